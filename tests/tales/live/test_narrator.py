from contextlib import aclosing

import pytest

from goodfellow.llm.port import Message
from goodfellow.tales.family.house_rules import HouseRules
from goodfellow.tales.live.narration.narrator import LocalNarrator
from goodfellow.tales.live.narration.port import Prompt
from goodfellow.tales.live.plot.steps import Improvise
from goodfellow.wiring.models import Models
from tests.support.models import smallest_settings
from tests.support.tales.scripted import SCRIPT, ScriptedModel, supplied

PROMPT = Prompt("Someone knocked.", "Who came?", "$story {0} pig")
RUNNING = [f"Pip ran on {miles} miles." for miles in range(20)]


@pytest.mark.parametrize(
    ("reply", "told"),
    [
        (" ".join(RUNNING), RUNNING[:3]),
        ("Pip ran. Pip ran. Pip hid.", ["Pip ran.", "Pip hid."]),
        ("Someone knocked. Pip hid.", ["Pip hid."]),
        (
            " ".join(RUNNING[:2]) + ' Pip said, "Hi, Bo! Come in!" Bo did.',
            [*RUNNING[:2], 'Pip said, "Hi, Bo!', 'Come in!"'],
        ),
        ("Pip ran. Then he was cut o", ["Pip ran."]),
        ("Chapter One\n\nPip ran.\n**Pip** hid.\nChild: me too.\n<b>Hi</b>.", ["Pip ran."]),
        ("Pip ran. What happens next?", ["Pip ran."]),
        ('Zoë said, "Hello, well-fed bear!"', ['Zoë said, "Hello, well-fed bear!"']),
    ],
)
async def test_only_a_little_new_and_whole_prose_is_told(reply, told):
    model = ScriptedModel(reply)
    assert [sentence async for sentence in LocalNarrator(supplied(model), HouseRules()).tell([], PROMPT)] == told
    assert model.streams_open == 0
    assert model.prompts[0][-1].text.endswith(PROMPT.child_said)


async def test_a_written_opening_is_told_before_the_model_is_asked_and_the_model_goes_on_from_it():
    model = ScriptedModel(" A pig came. It sat down.")
    prompt = Prompt("", "Who came?", "Um, a pig!", opening="A pig came.", opening_holds_answer=True)
    sentences = LocalNarrator(supplied(model), HouseRules()).tell([], prompt)

    assert (await anext(sentences), model.prompts) == ("A pig came.", [])
    assert [sentence async for sentence in sentences] == ["It sat down."]
    assert model.prompts[0][1:] == [Message("user", "Question: Who came?"), Message("assistant", "A pig came.")]


async def test_the_smallest_real_model_finds_words(tmp_path):
    async with aclosing(Models(smallest_settings(tmp_path))) as models:
        narrator = LocalNarrator(models.language, HouseRules())
        for step in SCRIPT.arcs["party"].steps:
            if isinstance(step, Improvise):
                await narrator.prepare([], Prompt("", step.direction, None))
                if [sentence async for sentence in narrator.tell([], Prompt("", step.direction, "a purple elephant"))]:
                    return
    pytest.fail("Not one sentence of a whole arc was fit to tell.")
