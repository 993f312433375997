"""What is done between a child's pause and the end of their turn."""

import asyncio

import pytest

from goodfellow.tales.live import events
from goodfellow.tales.live.plot.steps import Ask, Choose, Improvise
from goodfellow.tales.live.timeouts import Timeouts
from tests.support.tales.mirror import Page, says, taps
from tests.support.tales.scripted import (
    BREATH,
    OPTIONS,
    STOCK,
    TELLING_OF_HARM,
    RecordingSpeaker,
    ScriptedModel,
    sound,
)

WHO = Ask(text="Who came?", nudge="Say anyone.", suggestions=("A fox",), wanted="someone", slot="friend", name="Momo")
CAME_IN = Improvise(opening="In came $idea!", direction="What did $friend do?", fallback="$friend sat down.")
PATIENT = Timeouts(pause_in_telling_s=60)


def says_and_pauses(page, words):
    page.transcriber.transcripts.append(words)
    page.hear(sound(0.4, BREATH), sound(0.5, 0.5), sound(0.2, BREATH))


def falls_silent(page):
    page.hear(sound(0.1, 0))


async def everything_settles():
    for _ in range(300):
        await asyncio.sleep(0)


def child(act):
    return lambda page: asyncio.ensure_future(act(page))


async def test_a_reply_is_written_and_voiced_during_a_pause_and_played_only_once_the_turn_has_ended(store):
    model, speaker, in_the_pause = ScriptedModel("It sat."), RecordingSpeaker(), []

    async def answers(page):
        says_and_pauses(page, "An owl.")
        await everything_settles()
        in_the_pause.extend([len(model.prompts), speaker.voiced[-1], page.played[-1]])
        falls_silent(page)

    page = await Page(store, child(answers)).tell(WHO, CAME_IN, model=model, speaker=speaker, timeouts=PATIENT)

    assert in_the_pause == [1, "In came an owl called Momo!", "Who came?"]
    assert "In came an owl called Momo! It sat." in page.said
    assert (len(page.transcriber.heard), len(model.prompts), speaker.voiced.count(in_the_pause[1])) == (1, 1, 1)


async def test_a_reply_to_half_an_answer_is_thrown_away(store):
    model = ScriptedModel(None, "It roared.")

    async def answers(page):
        says_and_pauses(page, "A sea.")
        await everything_settles()
        says_and_pauses(page, "A sea lion.")
        falls_silent(page)

    page = await Page(store, child(answers)).tell(WHO, CAME_IN, model=model, timeouts=PATIENT)

    assert "Who came? In came a sea lion called Momo! It roared." in page.said
    assert page.all(events.ChildHeard) == [events.ChildHeard(text="A sea lion.")]
    assert model.streams_open == 0


async def test_words_that_the_gate_stops_never_reach_the_model_in_a_pause(store):
    model = ScriptedModel()

    async def tells(page):
        says_and_pauses(page, TELLING_OF_HARM)
        await everything_settles()
        page.telling.cancel()

    page = await Page(store, child(tells)).tell(WHO, CAME_IN, model=model, timeouts=PATIENT)

    assert (len(page.transcriber.heard), model.prompts) == (1, [])


async def test_an_expected_answer_is_taken_at_the_first_pause(store):
    choice = Choose(text="The owl, or the bridge?", options=OPTIONS)
    page = await Page(store, lambda page: says_and_pauses(page, "The bridge.")).tell(choice, timeouts=PATIENT)

    assert "The owl, or the bridge? It held." in page.said


async def test_a_child_who_goes_on_while_being_made_out_has_one_turn(store):
    async def answers(page):
        says_and_pauses(page, "A big.")
        falls_silent(page)
        says_and_pauses(page, "blue whale.")
        await everything_settles()
        falls_silent(page)

    page = await Page(store, child(answers)).tell(WHO, timeouts=PATIENT)

    assert page.all(events.ChildHeard) == [events.ChildHeard(text="A big blue whale.")]


@pytest.mark.parametrize(
    ("first", "whole"),
    [
        ("I'm scared.", "I'm scared of spiders."),
        ("Go.", "Go to the moon."),
        ("Is it a cat?", "Is it a cat called Tom?"),
    ],
)
async def test_what_may_be_only_a_beginning_does_not_end_the_turn(store, first, whole):
    async def answers(page):
        says_and_pauses(page, first)
        await everything_settles()
        page.ended_early = not page.story.ears.busy
        says_and_pauses(page, whole)
        falls_silent(page)

    page = await Page(store, child(answers)).tell(WHO, timeouts=PATIENT)

    assert (page.ended_early, page.all(events.ChildHeard)) == (False, [events.ChildHeard(text=whole)])


async def test_a_microphone_that_is_unplugged_in_a_pause_leaves_the_question_open(store):
    async def unplugs(page):
        says_and_pauses(page, "A sea.")
        await everything_settles()
        page.plug(microphone=False)

    page = await Page(store, child(unplugs), taps("A fox")).tell(WHO, CAME_IN, timeouts=PATIENT)

    assert f"{STOCK.cannot_hear} In came a fox called Momo!" in page.said


async def test_a_narrator_that_keeps_the_child_waiting_is_bridged_twice_and_then_gives_way(store):
    model = ScriptedModel(None)
    page = await Page(store, says("Owl.")).tell(WHO, CAME_IN, model=model, timeouts=Timeouts(pause_in_telling_s=0))

    after = page.played[page.played.index("In came an owl called Momo!") + 1 :]
    assert len(set(after[:2]) & set(STOCK.bridges)) == 2
    assert (after[2], model.streams_open) == ("Momo sat down.", 0)
    assert "took too long" in page.last(events.TroubleMet).message


async def test_a_narrator_that_answers_during_a_bridge_is_heard_and_the_bridge_is_no_part_of_the_story(store):
    class Slow(ScriptedModel):
        async def stream(self, messages, **options):
            self.prompts.append(messages)
            await bridged.wait()
            yield f"It sat {len(self.prompts)} times."

    bridged, model = asyncio.Event(), Slow()
    page = Page(store, says("Owl."), at=dict.fromkeys(STOCK.bridges, lambda _: bridged.set()))
    again = Improvise(direction="And then?", fallback="So.")
    await page.tell(WHO, CAME_IN, again, model=model, timeouts=Timeouts(pause_in_telling_s=0.02))

    assert model.prompts[1][2].text == "In came an owl called Momo! It sat 1 times."
