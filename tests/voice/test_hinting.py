import pytest

from goodfellow.voice.hinting import MAX_PROMPT_TOKENS, MAX_RESCORED, likest_first, prompt_from, with_phrases
from goodfellow.voice.ports import Hints
from goodfellow.voice.whisper import confirmed, hinted_language, is_beyond_doubt
from goodfellow.voice.whisper_model import Reading


def count_words(text):
    return len(text.split())


def test_a_prompt_spends_its_room_on_new_words():
    prompt = prompt_from(["Iced Tea", "Lemon Soda", "tea", "Lemon Tea", "Iced Lemon Soda"], count_words)
    assert prompt == ("Iced Tea, Lemon Soda, Lemon Tea.", True)
    assert prompt_from(["유자차", "소금빵"], count_words).text == "유자차 소금빵."
    assert prompt_from([], count_words) == ("", True)


def test_of_a_long_menu_the_names_like_what_was_heard_are_prompted():
    names = [f"dish{number}" for number in range(MAX_PROMPT_TOKENS)] + ["Char Kuey Teow"]
    assert not prompt_from(names, count_words).has_every_word
    assert prompt_from(likest_first(names, "One char koi tow, please"), count_words).text.startswith("Char Kuey Teow")


@pytest.mark.parametrize(
    ("text", "phrases", "mended"),
    [
        ("A forty inch pizza.", ["fourteen inch", "Pizza"], "A fourteen inch pizza."),
        ("Nasty lemak and a tea", ["Nasi Lemak"], "Nasi lemak and a tea"),
        ("Two flat whites and a cortardo", ["Flat White", "Cortado"], "Two flat whites and a cortado"),
        ("상하차를 두 잔 주세요", ["쌍화차", "상추"], "쌍화차를 두 잔 주세요"),
        ("흑임장 라떼랑 크로풀 주세요", ["흑임자라떼", "크로플"], "흑임자라떼랑 크로플 주세요"),
    ],
)
def test_a_near_miss_is_mended_only_if_the_sound_bears_it_out(text, phrases, mended):
    assert with_phrases(text, phrases, lambda words, hint: 0) == mended
    assert with_phrases(text, phrases, lambda words, hint: 0 if words == text else -9) == text


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("치즈와퍼 하나", ["와퍼"]),
        ("와퍼 하나", ["치즈와퍼"]),
        ("A cheeseburger", ["Burger"]),
        ("너겟 8조각", ["너겟 6조각"]),
        ("A matcha with milk", ["Mocha", "Matcha", "Milk", "Oat Milk"]),
        ("", ["Mocha"]),
    ],
)
def test_another_name_is_never_even_tried(text, phrases):
    assert with_phrases(text, phrases, lambda words, hint: pytest.fail(words)) == text


def test_the_work_is_bounded():
    scored = []
    with_phrases("cortardo " * 20, ["Cortado"], lambda words, hint: scored.append(words) or 0)
    assert len(scored) == 1 + MAX_RESCORED


def test_the_likelier_language_wins_unless_the_sound_is_plainly_the_other():
    hints = Hints({"ko": [], "en": []}, "ko")
    assert hinted_language({"<|en|>": 0.4, "<|ko|>": 0.1, "<|ja|>": 0.5}, hints) == "ko"
    assert hinted_language({"<|en|>": 0.95, "<|ko|>": 0.01, "<|ja|>": 0.04}, hints) == "en"


@pytest.mark.parametrize(
    ("prompted", "plain", "text"),
    [
        (("One cortado.", -0.6, 0.1), ("One court auto.", -0.9, 0.1), "One cortado."),
        (("Oat milk, honey.", -0.6, 0.1), ("Two scones, please", -0.9, 0.1), "Two scones, please"),
        (("Latte, mocha, scone, tea.", -0.6, 0.1), ("Latte, mocha.", -0.9, 0.1), "Latte, mocha."),
        (("Yes.", -0.3, 0.4), ("you", -2.3, 0.5), ""),
        (("Okay.", -1.1, 0.3), ("Okay.", -1.1, 0.65), ""),
    ],
    ids=["respelt", "recited", "added to", "a cough", "a voice far off"],
)
def test_a_doubtful_reading_needs_the_unprompted_one_to_agree(prompted, plain, text):
    prompted, plain = (Reading(words, False, *chances) for words, *chances in (prompted, plain))
    assert not is_beyond_doubt(prompted)
    assert confirmed(prompted, plain) == text
