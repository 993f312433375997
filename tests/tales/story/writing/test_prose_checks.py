import pytest

from goodfellow.tales.story.writing.prose_checks import ProseChecker, repeats_itself

EDITOR = ProseChecker(topic="Saturn", hero="Juno", pronoun="she", age=5)
SO_FAR = "Juno was a small rocket who lived on the moon. Every day, Juno"


@pytest.mark.parametrize(
    ("words", "flaw"),
    [
        ("polished her fins and waved at Saturn.", None),
        ("flew.", "too short or too long"),
        ("lived on the moon.", "says nothing new"),
        ("ran and hopped and skipped and sang.", "rambles"),
        ("saw an endless sea of endless stars.", "repeats itself"),
        ("polished his shiny fins.", "changes the hero's pronoun"),
        ("raced comets with Rocky.", "brings in a name"),
        ("pondered interplanetary journeys.", "has a hard word"),
        ("flew about, but nobody came.", "goes astray"),
        ("loved to eat rocket stew.", "goes astray"),
        ("*zoomed* past the stars.", "not plain prose"),
    ],
)
def test_a_sentence_is_judged(words, flaw):
    assert EDITOR.sentence_flaw(words, SO_FAR) == flaw


@pytest.mark.parametrize(("words", "whole"), [("moon rock", True), ("shiny", False), ("piece of", False), ("", False)])
def test_a_phrase_must_be_whole(words, whole):
    assert (EDITOR.phrase_flaw(words, most_words=3) is None) == whole


def test_a_refrain_is_allowed_and_a_loop_is_not():
    fresh = " ".join(f"word{number}x" for number in range(200))
    refrain = "and off they went over the hill "
    assert not repeats_itself(f"{refrain * 3}{fresh}")
    assert repeats_itself(f"{refrain * 30}{fresh}")
