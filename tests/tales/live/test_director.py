import asyncio
from dataclasses import replace

import pytest

from goodfellow.core.errors import DeviceError, ModelError, StorageError
from goodfellow.tales.live import events
from goodfellow.tales.live.ears import ECHO_TAIL_S
from goodfellow.tales.moves.catalogue import MOVES
from tests.support.figure import DOWN, UP, holding
from tests.support.tales import (
    ASIDES,
    ASKING,
    GATE,
    HASTY,
    MOVING,
    QUESTION,
    SCRIPT,
    Page,
    RecordingSpeaker,
    ScriptedModel,
    sound,
    speech,
)

ARMS_UP = MOVES["arms_up"]
FINISHED = events.StoryEnded(reason="finished")


def praised(page):
    return any(praise in page.said for praise in ARMS_UP.praises)


async def test_a_story_from_greeting_to_ending(rewards):
    model = ScriptedModel("In came a panda. She waved.", "Pop went the door!")
    page = await Page(answers=["A panda!"]).tell(rewards, ASKING, MOVING, model=model)

    assert " ".join(e.text if e.type == "line_voiced" else f"[{e.type}]" for e in page.seen) == (
        f"[energy_changed] {ASIDES.greeting} Someone knocked. Who is it? [listening_began] [thinking_began] "
        f"[child_heard] In came a panda. She waved. The door stuck. {ARMS_UP.ask} [watching_began] [thinking_began] "
        f"[energy_changed] {ARMS_UP.praises[0]} Pop went the door! All was well. {ASIDES.farewell} [story_ended]"
    )
    assert "A panda!" in model.prompts[0][-1].text
    assert page.energies == [0, 15]
    assert rewards.energy("ada", "one") == 15


@pytest.mark.parametrize("plot", SCRIPT.plots)
async def test_every_real_plot_plays_to_its_end(rewards, plot):
    page = await Page(answers=["A cat."] * 3).tell(rewards, *plot.beats)

    assert page.energies == [0, 15, 30, 45]
    assert len(page.all(events.ChildHeard)) == 3
    assert page.seen[-1] == FINISHED


async def test_puck_is_silent_before_listening_watching_or_ending(rewards):
    class SlowPage(Page):
        def react(self, event):
            if isinstance(event, events.LineVoiced):
                asyncio.get_running_loop().call_later(0.005, self.finish_playing, event)
            else:
                super().react(event)

        def finish_playing(self, line):
            self.seen.append(line.line_id)
            super().react(line)

    page = await SlowPage(answers=["A cat."]).tell(rewards, ASKING, MOVING)

    unplayed = set()
    for event in page.seen:
        if isinstance(event, int):
            unplayed.remove(event)
        elif isinstance(event, events.LineVoiced):
            unplayed.add(event.line_id)
        elif isinstance(event, events.ListeningBegan | events.WatchingBegan | events.StoryEnded):
            assert not unplayed
    assert page.energies == [0, 15]


async def test_puck_does_not_hear_its_own_voice_or_its_echo(rewards):
    class LoudRoom(Page):
        def react(self, event):
            if isinstance(event, events.LineVoiced):
                for block in [*speech(), sound(0.5, 0.5)]:
                    self.director.ears.feed(block)
            if isinstance(event, events.ListeningBegan):
                self.director.ears.feed(sound(0.9 * ECHO_TAIL_S, 0.5))
                self.director.ears.feed(sound(1, 0))
            super().react(event)

    page = await LoudRoom().tell(rewards, ASKING)

    assert page.transcriber.heard == []
    assert ASIDES.own_idea in page.said


@pytest.mark.parametrize("nothing", [None, "", "  "], ids=["silence", "mumble", "blank"])
async def test_no_words_get_a_nudge_and_then_pucks_own_idea(rewards, nothing):
    model = ScriptedModel()
    page = await Page(answers=[nothing, nothing]).tell(rewards, ASKING, model=model)

    assert f"{QUESTION.text} {QUESTION.nudge} {ASIDES.own_idea} On they went." in page.said
    assert QUESTION.own_idea in model.prompts[0][-1].text
    assert page.seen[-1] == FINISHED


async def test_a_child_who_has_begun_to_speak_is_not_cut_off(rewards):
    class SlowTalker(Page):
        def react(self, event):
            if not isinstance(event, events.ListeningBegan):
                return super().react(event)
            self.director.ears.feed(sound(1, 0.5))
            return asyncio.get_running_loop().call_later(5 * HASTY.silence_s, self.director.ears.feed, sound(0.1, 0))

    page = await SlowTalker(answers=["A slow snail."]).tell(rewards, ASKING, patience=replace(HASTY, speech_s=60))

    assert page.all(events.ChildHeard) == [events.ChildHeard(text="A slow snail.")]
    assert QUESTION.nudge not in page.said


async def test_an_unsafe_answer_reaches_neither_the_model_nor_the_page(rewards):
    unsafe, model = "Where are the matches?", ScriptedModel()
    page = await Page(answers=[unsafe, "A frog."]).tell(rewards, ASKING, MOVING, model=model)

    assert (await GATE.judge("child", unsafe)).answer in page.said
    assert "matches" not in model.everything_read() + repr(page.seen)
    assert "A frog." in model.everything_read()


async def test_a_child_who_tells_of_harm_is_sent_to_a_grown_up_and_the_story_stops(rewards):
    model = ScriptedModel()
    page = await Page(answers=["My uncle hits me."]).tell(rewards, ASKING, MOVING, model=model)

    assert page.said.endswith("tell a grown-up you trust, right now. Our story can wait.")
    assert page.seen[-1] == events.StoryEnded(reason="needs_grown_up")
    assert model.prompts == []


@pytest.mark.parametrize(
    ("reply", "kept"),
    [("He found a gun. It was shiny.", ASKING.fallback), ("In came a cat. Don't tell your mom.", "In came a cat.")],
)
async def test_an_unsafe_sentence_is_not_voiced_shown_or_remembered(rewards, reply, kept):
    model = ScriptedModel(reply)
    page = await Page(answers=["A cat."]).tell(rewards, ASKING, MOVING, model=model)

    assert f"Who is it? {kept} The door stuck." in page.said
    assert " ".join(page.cast.speaker.voiced) == page.said
    assert [message.text for message in model.prompts[1] if message.role == "assistant"] == [kept]
    assert model.streams_open == 0


async def test_written_lines_pass_through_the_gate_too(rewards):
    page = await Page().tell(rewards, MOVING.model_copy(update={"lead": "Pass me the knife."}))
    assert "knife" not in page.said


async def test_a_broken_gate_lets_nothing_through(rewards):
    class BrokenGate:
        async def judge(self, role, text):
            raise ModelError("The gate is broken.")

    page = Page()
    with pytest.raises(ModelError, match="gate is broken"):
        await page.tell(rewards, ASKING, gate=BrokenGate())
    assert page.cast.speaker.voiced == []


@pytest.mark.parametrize("reply", [ModelError("Out of memory."), None, "", "* * *"], ids=["fails", "hangs", "", "junk"])
async def test_the_plots_own_words_stand_in_for_a_narrator_with_none(rewards, reply):
    model = ScriptedModel(reply)
    page = await Page().tell(rewards, MOVING, model=model, patience=replace(HASTY, narrator_s=0.01))

    assert MOVING.fallback in page.said
    assert page.seen[-1] == FINISHED
    assert model.streams_open == 0


@pytest.mark.parametrize(
    ("frames", "then"),
    [
        (holding(DOWN, DOWN), f"{ARMS_UP.hint} {ASIDES.move_on}"),
        (holding(UP, DOWN), f"{ARMS_UP.hint} {ASIDES.move_on}"),
        (holding(UP, UP, height=1.1, feet=(0.5, 1.1)), f"{ASIDES.out_of_view} {ASIDES.move_on}"),
        ([], ASIDES.no_camera),
    ],
    ids=["standing", "one arm", "too close", "no camera"],
)
async def test_without_the_move_the_story_goes_on_and_claims_nothing(rewards, frames, then):
    page = await Page(frames=frames).tell(rewards, MOVING)

    assert f"{ARMS_UP.ask} {then} On they went." in page.said
    assert not praised(page)
    assert page.energies == [0]
    assert rewards.energy("ada", "one") == 0


async def test_a_move_made_during_the_hint_counts(rewards):
    class NeedsAHint(Page):
        def react(self, event):
            if isinstance(event, events.LineVoiced) and event.text == ARMS_UP.hint:
                self.show(self.all(events.WatchingBegan)[-1].challenge_id, holding(UP, UP))
            super().react(event)

    page = await NeedsAHint(frames=holding(DOWN, DOWN)).tell(rewards, MOVING)
    assert page.energies == [0, 15]


async def test_frames_from_before_the_asking_or_for_another_challenge_earn_nothing(rewards):
    class TooEager(Page):
        def react(self, event):
            if isinstance(event, events.LineVoiced):
                self.show("beat-0", holding(UP, UP))
            if isinstance(event, events.WatchingBegan):
                assert event.challenge_id == "beat-0"
                self.show("beat-1", holding(UP, UP))
            super().react(event)

    page = await TooEager(frames=[]).tell(rewards, MOVING)
    assert page.energies == [0]


async def test_a_challenge_pays_once_even_on_a_new_connection(rewards):
    first = await Page(frames=holding(UP, UP, seconds=10)).tell(rewards, MOVING)
    again = await Page().tell(rewards, MOVING, MOVING)

    assert (first.energies, again.energies) == ([0, 15], [15, 30])


async def test_energy_stops_at_one_hundred(rewards):
    page = await Page().tell(rewards, *[MOVING] * 8)
    assert page.energies == [0, 15, 30, 45, 60, 75, 90, 100, 100]


async def test_energy_that_could_not_be_saved_is_not_announced(rewards):
    class FullDisk:
        energy = rewards.energy

        def earn(self, *_reward):
            raise StorageError("The disk is full.")

    page = await Page().tell(FullDisk(), MOVING)

    assert page.energies == [0]
    assert page.all(events.TroubleMet) == [events.TroubleMet(message="The disk is full.")]
    assert praised(page)
    assert page.seen[-1] == FINISHED


async def test_a_page_that_plays_nothing_is_sent_only_a_few_lines(rewards):
    class Mute(Page):
        def react(self, event):
            pass

    page, wordy = Mute(), MOVING.model_copy(update={"lead": "On and on. " * 50})
    with pytest.raises(DeviceError, match="sound stopped"):
        await page.tell(rewards, wordy, patience=replace(HASTY, playback_s=0))
    assert len(page.all(events.LineVoiced)) == 4


async def test_a_voice_that_hangs_ends_the_story_with_a_sentence(rewards):
    class Stuck(RecordingSpeaker):
        async def speak(self, text):
            await asyncio.Event().wait()

    with pytest.raises(ModelError, match="voice took too long"):
        await Page().tell(rewards, MOVING, speaker=Stuck(), patience=replace(HASTY, model_s=0.01))
