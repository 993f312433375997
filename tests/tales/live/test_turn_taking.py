"""What is done between a child's pause and the end of their turn."""

import asyncio

from goodfellow.tales.live import events
from goodfellow.tales.live.patience import Patience
from goodfellow.tales.live.plot.steps import Ask, Choose, Improvise
from tests.support.mirror import Page
from tests.support.tales import BREATH, OPTIONS, TELLING_OF_HARM, RecordingSpeaker, ScriptedModel, sound

WHO = Ask(text="Who came?", nudge="Say anyone.", suggestions=("A fox",), wanted="someone", slot="friend", name="Momo")
CAME_IN = Improvise(opening="In came $idea!", direction="What did $friend do?", fallback="$friend sat down.")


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

    page = await Page(store, child(answers)).tell(WHO, CAME_IN, model=model, speaker=speaker, patience=Patience())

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

    page = await Page(store, child(answers)).tell(WHO, CAME_IN, model=model, patience=Patience())

    assert "Who came? In came a sea lion called Momo! It roared." in page.said
    assert page.all(events.ChildHeard) == [events.ChildHeard(text="A sea lion.")]
    assert model.streams_open == 0


async def test_words_that_the_gate_stops_never_reach_the_model_in_a_pause(store):
    model = ScriptedModel()

    async def tells(page):
        says_and_pauses(page, TELLING_OF_HARM)
        await everything_settles()
        page.telling.cancel()

    page = await Page(store, child(tells)).tell(WHO, CAME_IN, model=model, patience=Patience())

    assert (len(page.transcriber.heard), model.prompts) == (1, [])


async def test_an_expected_answer_is_taken_at_the_first_pause(store):
    choice = Choose(text="The owl, or the bridge?", options=OPTIONS)
    page = await Page(store, lambda page: says_and_pauses(page, "The bridge.")).tell(choice, patience=Patience())

    assert "The owl, or the bridge? It held." in page.said


async def test_a_child_who_goes_on_while_being_made_out_has_one_turn(store):
    async def answers(page):
        says_and_pauses(page, "A big.")
        falls_silent(page)
        says_and_pauses(page, "blue whale.")
        await everything_settles()
        falls_silent(page)

    page = await Page(store, child(answers)).tell(WHO, patience=Patience())

    assert page.all(events.ChildHeard) == [events.ChildHeard(text="A big blue whale.")]
