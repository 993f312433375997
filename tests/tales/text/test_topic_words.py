import pytest

from goodfellow.tales.text.topic_words import TopicWords, singular_words


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("puppy", "Puppies"),
        ("cookie", "cookies"),
        ("fox", "foxes"),
        ("witch", "witches"),
        ("princess", "princesses"),
        ("horse", "horses"),
        ("volcano", "volcanoes"),
        ("volcano", "volcanos"),
        ("shoe", "shoes"),
        ("bus", "buses"),
        ("wolf", "wolves"),
        ("pie", "pies"),
        ("dragon", "dragon’s"),
        ("pokemon", "POKÉMON!"),
        ("t rex", "T-Rex"),
    ],
)
def test_forms_of_a_word_are_the_same(one, other):
    assert singular_words(one) == singular_words(other)


@pytest.mark.parametrize(("one", "other"), [("prince", "princess"), ("car", "care"), ("plan", "planes")])
def test_different_words_stay_different(one, other):
    assert singular_words(one) != singular_words(other)


@pytest.mark.parametrize(
    ("topic", "chief", "lesser"),
    [
        ("a baby dragon who hates baths", "dragon", "baby"),
        ("tell me a story about a cat in space", "cat", "space"),
        ("a wizard school", "wizard", "school"),
        ("a big fire truck", "fire truck", "truck"),
    ],
)
def test_what_a_topic_is_chiefly_about_counts_most(topic, chief, lesser):
    words = TopicWords(topic)
    assert words.strength([singular_words(chief)]) > words.strength([singular_words(lesser)]) > 0


def test_part_of_a_word_and_a_name_without_letters_match_nothing():
    assert TopicWords("a caterpillar").strength([singular_words("cat"), singular_words("🐛")]) == 0
