import re

import pytest

from goodfellow.tales.story.library.search import Library
from goodfellow.tales.story.wish import StorySoFar, Wish
from tests.support.tales.lore import ScriptedEmbedder, real_embedder

LIBRARY = Library.load()


@pytest.fixture(scope="module")
def embedder():
    return real_embedder()


async def hero_for(embedder=None, **wish):
    return (await LIBRARY.nearest(Wish(**wish), embedder)).hero


@pytest.mark.parametrize(
    ("wish", "hero"),
    [
        ({"topic": "a dinosaur who is scared of the dark"}, "dinosaur"),
        ({"topic": "minecraft", "age": 5}, "blocks"),
        ({"topic": "big trucks", "age": 4}, "digger"),
        ({"topic": "pirates", "bedtime": True}, "pirate"),
        ({"topic": "anything", "age": 4, "bedtime": True}, "otter"),
        ({"topic": "anything", "age": 11, "bedtime": True}, "cannot sleep"),
    ],
)
async def test_the_story_suits_the_topic_the_age_and_the_hour(embedder, wish, hero):
    assert hero in await hero_for(**wish)
    assert hero in await hero_for(embedder, **wish)


async def test_meaning_chooses_where_no_word_matches(embedder):
    assert "dinosaur" in await hero_for(embedder, topic="a brontosaurus")
    assert "space" in await hero_for(embedder, topic="a trip to Neptune", age=9)


async def test_with_no_match_the_story_varies_but_suits_the_age():
    heroes = {await hero_for(topic=f"zzz {number}", age=4) for number in range(12)}
    assert len(heroes) > 2
    assert heroes <= {story.hero for story in LIBRARY.stories if story.ages[0] == 4 and not story.bedtime}


@pytest.mark.parametrize(
    ("topic", "banned", "word"),
    [("a ghost", "scary GHOSTS", "ghost"), ("dinosaurs", "frogs", "frog"), ("pirates", "the whales", "whale")],
)
async def test_a_banned_word_is_nowhere_in_the_story(topic, banned, word):
    assert word in " ".join((await LIBRARY.nearest(Wish(topic=topic), None)).passages())
    blueprint = await LIBRARY.nearest(Wish(topic=topic, banned_topics=(banned,)), None)
    assert not re.search(word, " ".join(blueprint.passages()), re.I)


async def test_a_ban_goes_by_meaning_too(embedder):
    assert "ghost" not in await hero_for(embedder, topic="a ghost", banned_topics=("the supernatural",))


async def test_a_ban_that_every_story_touches_still_leaves_a_fitting_one():
    assert "digger" in await hero_for(topic="diggers", banned_topics=("magic",))
    assert "ghost" not in await hero_for(topic="wizards", banned_topics=("magic",))


async def test_a_failing_embedder_does_not_stop_the_story():
    broken = ScriptedEmbedder()
    broken.broken = True
    assert "unicorn" in await hero_for(broken, topic="unicorns")


async def test_in_mid_story_it_gives_a_chapter_with_the_same_hero():
    so_far = StorySoFar(hero="Juno, a young otter", last_told="Juno swam on.")
    chapter = await LIBRARY.nearest(Wish(topic="now it rains", so_far=so_far, focus="earth", ways="seated"), None)
    assert (chapter.hero, chapter.fact) == (so_far.hero, None)
    assert "cloud" in chapter.beats[0].text
    assert [beat.move for beat in chapter.beats] == ["bend", None]


async def test_texts_holds_whatever_a_story_says():
    texts = set(LIBRARY.texts())
    for story in LIBRARY.stories:
        for focus in ("sky", "earth"):
            assert set((await LIBRARY.nearest(Wish(topic=story.topics[0], focus=focus), None)).passages()) <= texts
