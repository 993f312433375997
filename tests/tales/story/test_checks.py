import pytest

from goodfellow.tales.safety.gate import Verdict
from goodfellow.tales.safety.rule_gate import RuleGate
from goodfellow.tales.story.blueprint import Option
from goodfellow.tales.story.checks import faults, objections
from goodfellow.tales.story.wish import StorySoFar, Wish
from tests.support.tales.story_samples import UNSAFE_LINE, story_with, with_beat

WISH = Wish(topic="otters")
STORY = story_with()
RIGHT = Option(label="Right", outcome="Juno went right.")


@pytest.mark.parametrize(
    ("story", "wish", "fault"),
    [
        (with_beat(STORY, 0, move=None, magic_word=None), WISH, "2 of the 3 challenges"),
        (with_beat(STORY, 0, move="jump"), Wish(topic="otters", ways="seated"), "do not suit this child: jump"),
        (with_beat(STORY, 0, text="Say sparkle!"), WISH, "of the 250 words"),
        (with_beat(STORY, 3, options=()), WISH, "no choice"),
        (STORY.model_copy(update={"fact": "Cats purr."}), WISH, "true fact"),
        (STORY.model_copy(update={"fact": None}), WISH, "true fact"),
    ],
)
def test_each_fault_of_shape_is_named(story, wish, fault):
    assert faults(STORY, wish) == []
    [found] = faults(story, wish)
    assert fault in found


def test_a_chapter_needs_only_one_challenge():
    wish = Wish(topic="a cave", so_far=StorySoFar(hero="Juno", last_told="Juno swam on."))
    chapter = story_with(chapter=True)
    assert faults(chapter, wish) == []
    assert faults(with_beat(chapter, 0, move=None, magic_word=None), wish)


@pytest.mark.parametrize(
    "story",
    [
        STORY.model_copy(update={"title": UNSAFE_LINE}),
        STORY.model_copy(update={"hero": UNSAFE_LINE}),
        with_beat(STORY, 1, text=f"{STORY.beats[1].text} {UNSAFE_LINE}"),
        with_beat(STORY, 1, scene=UNSAFE_LINE),
        with_beat(STORY, 1, magic_word=UNSAFE_LINE),
        with_beat(STORY, 3, options=(RIGHT, Option(label=UNSAFE_LINE, outcome="Juno went left."))),
        with_beat(STORY, 3, options=(RIGHT, Option(label="Left", outcome=UNSAFE_LINE))),
    ],
)
async def test_the_gate_reads_every_part(story):
    [objection] = await objections(story, WISH, RuleGate())
    assert "gate stopped" in objection
    assert "matches" not in objection


async def test_a_sentence_is_judged_after_each_one_that_can_come_before_it():
    class Recording:
        pairs = ()

        async def judge(self, role, text, *, before=""):
            self.pairs += ((before, text),)
            return Verdict()

    gate = Recording()
    assert await objections(STORY, WISH, gate) == []
    assert {
        ("Say sparkle!", "Left or right?"),
        ("Left or right?", "Juno went left."),
        ("Left or right?", "Juno went right."),
        ("Juno went left.", STORY.fact),
        ("Juno went right.", STORY.fact),
    } <= set(gate.pairs)
