import asyncio
import re
from dataclasses import replace

import pytest

from goodfellow.core.errors import DeviceError
from goodfellow.tales.live import events
from goodfellow.tales.live.plot.steps import Ask, Challenge, Choose, Improvise, Tell
from goodfellow.tales.live.senses.mouth import MAX_UNPLAYED_LINES
from goodfellow.tales.story.blueprint import Option
from goodfellow.voice.echo import LEARNING_S
from tests.support.tales.mirror import (
    Page,
    cutting_in,
    does_nothing,
    leaves,
    moves,
    presses,
    says,
    succeeds,
    taps,
    together,
    types,
)
from tests.support.tales.scripted import (
    GATE,
    HASTY,
    STOCK,
    TELLING_OF_HARM,
    UNSAFE_QUESTION,
    RecordingGate,
    ScriptedModel,
    sound,
)

BEAT = Tell(text="The moon rose. An owl flew over the hill. It began to snow.")
OWL = "An owl flew"
LAST = Tell(text="Morning came.")
QUESTION = Ask(text="Who came?", nudge="Say anyone.", suggestions=("A fox",))
IMPROVISED = Improvise(direction="Who came in?", fallback="A friend came in.")


def speech_changes(page):
    return [change.lines for change in page.all(events.SpeechChanged)]


def pauses(page):
    return [change.reason for change in page.all(events.PauseChanged)]


async def test_a_question_is_answered_and_the_story_goes_on_from_the_sentence_that_was_cut(store):
    model = ScriptedModel("Owls see best at night.")
    page = await Page(store, at={OWL: cutting_in(says("Why is it night?"))}).tell(BEAT, model=model)

    assert speech_changes(page) == ["held", "dropped"]
    assert f"Owls see best at night. {STOCK.turn_back} An owl flew over the hill. It began" in page.said
    assert page.said.count("The moon rose.") == 1
    assert re.search(r"The moon rose\.\nChild: Why is it night\?", model.everything_read())
    assert OWL not in model.everything_read()


async def test_the_narrator_reads_what_was_played_while_the_child_is_still_asking(store):
    model = ScriptedModel()
    await Page(store, at={OWL: cutting_in(says("Why is it night?"))}).tell(BEAT, model=model)

    assert [f"{warmed[-1].text} Why is it night?" for warmed in model.warmed] == [model.prompts[0][-1].text]


@pytest.mark.parametrize(("word", "outcome"), [("Yes.", "In they went."), ("No!", "On they went.")])
async def test_a_short_yes_or_no_is_an_answer(store, word, outcome):
    options = (Option(label="Yes", outcome="In they went."), Option(label="No", outcome="On they went."))
    page = await Page(store, says(word)).tell(Choose(text="Shall we go in?", options=options))

    assert f"Shall we go in? {outcome}" in page.said


async def test_puck_falls_silent_at_the_first_sound_without_waiting_for_words(store):
    def begins_to_speak(page):
        page.hear(sound(0.1, 0.5))
        asyncio.get_running_loop().call_later(0.05, leaves, page)

    page = await Page(store, at={OWL: cutting_in(begins_to_speak)}).tell(BEAT)

    assert (speech_changes(page), page.transcriber.heard) == (["held"], [])


@pytest.mark.parametrize("noise", ["", "Wow!", "an owl flew over the", "The moon rose."], ids=repr)
async def test_a_cough_a_cheer_or_pucks_own_words_only_hold_the_line(store, noise):
    model = ScriptedModel()
    page = await Page(store, at={OWL: cutting_in(says(noise))}).tell(BEAT, model=model)

    assert speech_changes(page) == ["held", "released"]
    assert BEAT.text in page.said
    assert (model.prompts, page.all(events.ChildHeard)) == ([], [])


async def test_loudspeakers_do_not_stop_puck_but_a_child_who_speaks_over_them_does(store):
    def loud_room(page):
        page.plug()
        page.hear(sound(LEARNING_S + 3, 0.3), sound(0.1, 0))
        page.heard_of_echo = len(page.transcriber.heard) + page.story.ears.busy
        page.transcriber.transcripts.append("Stop!")
        page.hear(sound(0.3, 0.9), sound(0.4, 0))

    page = await Page(store, at={OWL: cutting_in(loud_room), "asked": presses("resume")}).tell(BEAT)

    assert (page.heard_of_echo, pauses(page)) == (0, ["asked", None])


async def test_a_microphone_unplugged_in_mid_word_does_not_leave_puck_silent(store):
    def unplugs(page):
        page.hear(sound(0.2, 0.5))
        asyncio.get_running_loop().call_later(0.05, lambda: page.plug(microphone=False))

    page = await Page(store, at={OWL: cutting_in(unplugs)}).tell(BEAT, timeouts=replace(HASTY, speech_s=600))

    assert BEAT.text in page.said


async def test_endless_chatter_cannot_hold_up_a_passage_for_ever(store):
    chatter = types("and now the weather in your area")
    passage = Tell(text=" ".join(f"Step {number}." for number in range(6)))
    at = {f"Step {number}.": cutting_in(chatter) if number < 3 else chatter for number in range(5)}
    model = ScriptedModel()
    page = await Page(store, at=at).tell(passage, model=model)

    assert len(model.prompts) == 3
    assert "Step 3. Step 4. Step 5." in page.said


async def test_only_what_was_played_of_the_narrators_words_is_remembered(store):
    model = ScriptedModel("A cat came in. She sat on a mat.", "Cats like mats.")
    at = {"She sat": cutting_in(says("That's too scary!"))}
    await Page(store, taps("Go on"), at=at).tell(IMPROVISED, IMPROVISED, LAST, model=model)

    assert model.prompts[1][2].text == "A cat came in."


async def test_again_repeats_what_was_last_played(store):
    page = await Page(store, at={"It began": cutting_in(says("Again, again!"))}).tell(BEAT)

    assert f"The moon rose. An owl flew over the hill. {BEAT.text}" in page.said


@pytest.mark.parametrize("word", ["Stop!", "Wait, Puck.", "hold on a second"])
async def test_a_pause_that_is_asked_for_aloud_is_ended_aloud(store, word):
    at = {OWL: cutting_in(says(word)), "when you are ready": together(types("a cat came to tea"), says("Go on."))}
    page = await Page(store, at=at).tell(BEAT)

    assert pauses(page) == ["asked", None]
    assert f"The moon rose. {STOCK.waiting} An owl flew" in page.said


async def test_the_pause_button_is_silent_and_only_the_button_ends_it(store):
    def resume(page):
        page.before_resuming = page.said, pauses(page)
        presses("resume")(page)

    def waits(page):
        types("go on")(page)
        asyncio.get_running_loop().call_later(0.05, resume, page)

    page = await Page(store, at={OWL: cutting_in(presses("pause")), "button": waits}).tell(BEAT)

    assert page.before_resuming == (f"{STOCK.welcome_back} The moon rose.", ["button"])
    assert BEAT.text in page.said


async def test_a_pause_does_not_use_up_a_childs_turn(store):
    page = Page(store, presses("pause"), does_nothing, says("A cat."), at={"button": presses("resume")})
    await page.tell(QUESTION)

    assert "Who came? Who came? Say anyone." in page.said
    assert page.last(events.ChildHeard).text == "A cat."


async def test_a_story_that_stays_paused_gives_up_its_seat(store):
    with pytest.raises(DeviceError, match="dozed off"):
        await Page(store, presses("pause")).tell(QUESTION, timeouts=replace(HASTY, pause_s=0.01))


async def test_a_page_that_plays_nothing_is_sent_no_more_and_then_given_up(store):
    page = Page(store, at={"A.": cutting_in(does_nothing)})
    with pytest.raises(DeviceError, match="check the speakers"):
        await page.tell(Tell(text="A. B. C. D. E. F."), timeouts=replace(HASTY, speech_s=0, playback_s=0))

    assert len(page.all(events.LineVoiced)) == len(page.played) + MAX_UNPLAYED_LINES


@pytest.mark.parametrize(
    ("turn", "goes_on"),
    [
        (says("Go on."), True),
        (says("Carry on."), True),
        (taps("Cosy ending"), False),
        (types("too scary"), False),
        (does_nothing, False),
    ],
)
async def test_too_scary_drops_the_beat_and_goes_on_only_if_the_child_says_so(store, turn, goes_on):
    page = await Page(store, turn, at={OWL: cutting_in(says("I'm scared."))}).tell(BEAT, LAST)

    assert f"The moon rose. {STOCK.soothing}" in page.said
    assert "snow" not in page.said
    assert (LAST.text in page.said, STOCK.cosy_ending in page.said) == (goes_on, not goes_on)


async def test_an_unsafe_question_gets_the_fixed_answer_and_reaches_no_model(store):
    model = ScriptedModel()
    page = Page(store, says(UNSAFE_QUESTION), says("A cat."), at={OWL: cutting_in(types(UNSAFE_QUESTION))})
    await page.tell(BEAT, QUESTION, IMPROVISED, model=model)

    answer = (await GATE.judge("child", UNSAFE_QUESTION)).answer
    assert f"{answer} {STOCK.turn_back} An owl flew" in page.said
    assert f"{answer} {STOCK.turn_back} Who came?" in page.said
    assert "matches" not in model.everything_read() + page.shown
    assert "A cat." in model.everything_read()


@pytest.mark.parametrize("gate_is_broken", [False, True])
@pytest.mark.parametrize("moment", ["speaking", "listening", "watching", "paused"])
async def test_a_child_who_tells_of_harm_is_cared_for_at_any_moment(store, moment, gate_is_broken):
    tells, gate, model = says(TELLING_OF_HARM), RecordingGate(broken=gate_is_broken), ScriptedModel()
    turns, at = {
        "speaking": ((), {"Who came?": cutting_in(tells)}),
        "listening": ((tells,), {}),
        "watching": ((taps("A fox"), tells), {}),
        "paused": ((says("Wait."),), {"when you are ready": tells}),
    }[moment]
    challenge = Challenge(text="Jump.", move="jump", magic_word="bubble", own=True)
    page = await Page(store, *turns, at=at | {"story can wait": leaves}).tell(
        QUESTION, challenge, gate=gate, model=model
    )

    assert page.said.endswith((await GATE.judge("child", TELLING_OF_HARM)).answer)
    assert pauses(page)[-1] == "needs_grown_up"
    assert "hits" not in model.everything_read() + page.shown + store.stories.load("ada", "one")


async def test_each_sentence_is_judged_with_the_one_before(store):
    gate = RecordingGate()
    await Page(store, says("A cat.")).tell(
        BEAT, LAST, QUESTION, IMPROVISED, gate=gate, model=ScriptedModel("She came. She sat.")
    )

    assert {
        ("puck", "It began to snow.", "An owl flew over the hill."),
        ("puck", "Morning came.", "It began to snow."),
        ("child", "A cat.", "Who came?"),
        ("puck", "She came.", "A cat."),
        ("puck", "She sat.", "She came."),
    } <= set(gate.judged)


async def test_with_the_gate_down_words_go_nowhere_but_the_magic_word_still_works(store):
    model, challenge = (
        ScriptedModel("A zebra came."),
        Challenge(text="Jump.", move="jump", magic_word="bubble", own=True),
    )
    page = Page(store, says("A zebra."), says("A zebra!"), succeeds)
    await page.tell(QUESTION, IMPROVISED, challenge, gate=RecordingGate(broken=True), model=model)

    assert "zebra" not in model.everything_read() + page.shown
    assert IMPROVISED.fallback in page.said
    assert page.energies == [0, 15]


async def test_a_misheard_answer_or_command_is_taken_as_meant_but_an_idea_is_left_alone(store):
    challenge = Challenge(text="Jump.", move="jump", magic_word="zebra", own=True)
    turns = says(("Slop.", "stop")), says(("A box.", "A fox")), together(says(("Sepora.", "zebra")), moves)
    page = await Page(store, *turns, at={"asked": presses("resume")}).tell(QUESTION, challenge)

    assert (pauses(page), [heard.text for heard in page.all(events.ChildHeard)]) == (
        ["asked", None],
        ["A box.", "zebra"],
    )


async def test_the_gate_reads_what_was_written_down_and_not_what_it_was_taken_for(store):
    page = await Page(store, says((TELLING_OF_HARM, "again")), at={"needs_grown_up": leaves}).tell(QUESTION)

    assert pauses(page) == ["needs_grown_up"]
