from random import Random

import pytest

from goodfellow.tales.story.writing.template import TemplateFiller


def test_every_branch_of_a_nested_choice_is_reached():
    pen = TemplateFiller(Random(0).choice, age=6)
    assert {pen.fill("[a [b|c]\n|d]\n[.|, e.]", {}) for _ in range(200)} == {
        f"{start}{end}" for start in ("a b", "a c", "d") for end in (".", ", e.")
    }


@pytest.mark.parametrize(("age", "expected"), [(7, "big"), (8, "vast")])
def test_words_fit_the_age(age, expected):
    assert TemplateFiller(Random(0).choice, age).fill("<big~vast>", {}) == expected


@pytest.mark.parametrize(
    ("thing", "expected"),
    [
        ("old boot", "Old boot: An old boot, an old boot, boot"),
        ("unicorn", "Unicorn: A unicorn, a unicorn, unicorn"),
        ("hourglass", "Hourglass: An hourglass, an hourglass, hourglass"),
    ],
)
def test_a_slot_takes_its_forms(thing, expected):
    assert (
        TemplateFiller(Random(0).choice, 6).fill("{Thing}: {thing:A}, {thing:a}, {thing:short}", {"thing": thing})
        == expected
    )


def test_a_slot_s_words_stay_text():
    words = "{hero} [a|b] <c~d> \\1"
    assert TemplateFiller(Random(0).choice, 6).fill("{topic}", {"topic": words, "hero": "Juno"}) == words
