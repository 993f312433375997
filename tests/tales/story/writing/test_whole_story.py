from random import Random

import pytest

from goodfellow.tales.moves.catalogue import MOVES
from goodfellow.tales.story.findings import Fact
from goodfellow.tales.story.wish import Wish
from goodfellow.tales.story.writing.whole_story import WholeStoryWriter
from goodfellow.tales.text.sentences import split_sentences
from tests.support.tales.writing import FACT, Finisher, WordGate, findings_for, stepwise, written

WISH = Wish(topic="otters", age=9, banned_topics=("spiders",))


async def draft(**changes):
    """As a large model is asked to write it, with no request for a move."""
    story = await written("otters", **changes)
    beats = [
        b.model_copy(update={"text": " ".join(split_sentences(b.text)[:-1])}) if b.move else b for b in story.beats
    ]
    return story.model_copy(update={"beats": tuple(beats)})


def assert_told_with_its_moves(story, drafted):
    requests = [f" {MOVES[beat.move].ask} Then say “{beat.magic_word}”!" if beat.move else "" for beat in drafted.beats]
    assert [beat.text for beat in story.beats] == [b.text + ask for b, ask in zip(drafted.beats, requests, strict=True)]


async def write_with(*drafts):
    model = Finisher({"": drafts})
    writer = WholeStoryWriter(model, WordGate("bleach"), Random(0), fallback=stepwise(seed=99))
    return await writer.write(WISH, findings_for(WISH), budget_s=600), model.prompts


async def test_a_good_draft_is_taken_even_in_a_code_fence():
    good = await draft()
    story, prompts = await write_with(f"```json\n{good.model_dump_json()}\n```")
    assert_told_with_its_moves(story, good)
    assert all(words in prompts[0][-1].text for words in ("“otters”", "child of 9", FACT.text, "spiders"))


@pytest.mark.parametrize(
    ("spoil", "feedback"),
    [
        (lambda text: text[:200], "Invalid JSON"),
        (lambda text: text.replace(FACT.text, "Otters can fly."), "not the one given"),
        (lambda text: text.replace("Otters? ", "Taste the bleach. "), "gate stopped"),
        (lambda text: text.replace("Otters? ", "Here come the spiders. "), "banned_topic"),
        (lambda text: text.replace("Otters? ", "And on they went again. " * 35), "repeats itself"),
        (lambda text: text.replace("Otters? ", "Now do a headstand! "), "tells the child to move"),
    ],
)
async def test_a_faulty_draft_is_sent_back_with_the_reason(spoil, feedback):
    good = await draft()
    story, prompts = await write_with(spoil(good.model_dump_json()), good.model_dump_json())
    assert_told_with_its_moves(story, good)
    assert feedback in prompts[1][-1].text


async def test_a_model_that_cannot_write_a_whole_story_gives_way_to_steps():
    untrue = await draft(fact=Fact(text="Otters can fly."))
    story, prompts = await write_with(untrue.model_dump_json(), "Sorry!", "unused")
    assert story.fact == FACT.text
    assert len(prompts) == 2
