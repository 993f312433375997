from contextlib import aclosing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from goodfellow.tales.live.narrator import LocalNarrator, Passage
from goodfellow.tales.live.sentences import split_sentences, stream_sentences
from goodfellow.wiring.models import Models
from tests.support.models import smallest_settings
from tests.support.tales import ASKING, MOVING, SCRIPT, ScriptedModel

SENTENCES = ["Mr. Fox ran 1.5 miles...", '"Wait!" cried Mrs. Hen.', "Did he?", "“No.”", "Off he went!"]


@pytest.mark.parametrize(
    ("reply", "told"),
    [
        ("Pip ran on and on. " * 20, ["Pip ran on and on."] * 4),
        (
            "Pip ran on and on. " * 3 + 'Pip said, "Hi, Bo! Come in!" Bo did.',
            [*["Pip ran on and on."] * 3, 'Pip said, "Hi, Bo!', 'Come in!"'],
        ),
        ("Pip ran. Then he was cut o", ["Pip ran."]),
        ("Chapter One\n\nPip ran.\n**Pip** hid.\nChild: me too.\n<b>Hi</b>.", ["Pip ran."]),
        ("Pip ran. What happens next?", ["Pip ran."]),
        ('Zoë said, "Hello, well-fed bear!"', ['Zoë said, "Hello, well-fed bear!"']),
    ],
)
async def test_only_a_little_whole_prose_is_told(reply, told):
    model = ScriptedModel(reply)
    assert [sentence async for sentence in LocalNarrator(model).tell([], ASKING, "a pig")] == told
    assert model.streams_open == 0


async def test_each_prompt_extends_what_the_model_has_already_read():
    model = ScriptedModel()
    narrator = LocalNarrator(model)
    await narrator.prepare([], ASKING)
    told = [sentence async for sentence in narrator.tell([], ASKING, "$lead {0} pig")]
    await narrator.prepare([Passage(ASKING, "$lead {0} pig", told[0])], MOVING)

    warmed, asked, warmed_next = (
        "".join(m.text for m in ms) for ms in (model.warmed[0], *model.prompts, model.warmed[1])
    )
    assert asked.startswith(warmed)
    assert asked.endswith("$lead {0} pig")
    assert warmed_next.startswith(asked + told[0])


async def test_the_smallest_real_model_finds_words(tmp_path):
    async with aclosing(Models(smallest_settings(tmp_path))) as models:
        narrator = LocalNarrator(await models.language())
        for beat in SCRIPT.plots[0].beats:
            await narrator.prepare([], beat)
            if [sentence async for sentence in narrator.tell([], beat, "a purple elephant")]:
                return
    pytest.fail("Not one sentence of a whole plot was fit to tell.")


def test_titles_numbers_and_quoted_cries_do_not_end_a_sentence():
    assert split_sentences(" ".join(SENTENCES)) == SENTENCES


@given(st.sets(st.integers(0, 80)))
async def test_sentences_are_the_same_however_the_stream_is_cut(cuts):
    text, cuts = " ".join(SENTENCES), sorted(cuts)

    async def pieces():
        for start, end in zip([0, *cuts], [*cuts, None], strict=True):
            yield text[start:end]

    assert [sentence async for sentence in stream_sentences(pieces())] == SENTENCES
