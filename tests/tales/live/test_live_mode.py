import asyncio
import json
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from goodfellow.core.errors import ModelError
from goodfellow.tales.live import events
from goodfellow.tales.live.ideas.finder import IdeaFinder
from goodfellow.tales.live.plot.steps import Ask, Improvise, Tell
from goodfellow.tales.live.story import BEDTIME_PACE
from goodfellow.tales.moves.catalogue import allowed_moves
from tests.support.tales.mirror import Page, cutting_in, leaves, says, stands, succeeds, types
from tests.support.tales.scripted import (
    HASTY,
    SCRIPT,
    STOCK,
    UNSAFE_SENTENCE,
    RecordingSpeaker,
    ScriptedModel,
    supplied,
)

QUESTION = Ask(text="Who came?", nudge="Say anyone.", suggestions=("A fox",))
IMPROVISED = Improvise(direction="Who came in?", fallback="A friend came in.")
WHO = QUESTION.model_copy(update={"wanted": "someone", "slot": "friend", "name": "Momo"})
CAME_IN = Improvise(opening="In came $idea!", direction="What did $friend do?", fallback="$friend sat down.")
IDEAS = ["Um, I want a purple elephant!", "The moon.", "A worm called Wendy.", "A bathtub."]
PUDDING = SCRIPT.model_copy(update={"arcs": {"pudding": SCRIPT.arcs["pudding"]}})
WHOLE_STORY = [says(IDEAS[0]), stands, says(IDEAS[1]), succeeds, says(IDEAS[2]), succeeds, says(IDEAS[3]), succeeds]


def plays_along(page):
    if isinstance(page.last(events.ListeningBegan | events.WatchingBegan), events.ListeningBegan):
        says("A teapot.")(page)
    else:
        (succeeds if page.all(events.MoveShown) else stands)(page)


async def test_puck_takes_up_every_idea_remembers_names_and_steers_to_three_moves_and_an_ending(store):
    page = await Page(store, *WHOLE_STORY).tell(mode="live", focus="earth", script=PUDDING)

    moves = {shown.move for shown in page.all(events.MoveShown)}
    hero = re.search(r"there lived a purple elephant called (\w+)\.", page.said)[1]
    assert page.said.startswith(STOCK.greeting)
    assert f"Off went {hero}, all the way to the moon!" in page.said
    assert f"What shall {hero} and Wendy ride on? Up they climbed, onto a bathtub!" in page.said
    assert len(moves) == 3
    assert moves <= set(allowed_moves("earth", "any"))
    assert page.energies == [0, 15, 30, 45]
    assert f"On they went for 7 miles. {STOCK.farewell}" in page.said


@pytest.mark.parametrize("name", SCRIPT.arcs)
async def test_every_arc_plays_to_its_end_with_no_slot_left_unfilled(store, name):
    arc, model = SCRIPT.arcs[name], ScriptedModel()
    script = SCRIPT.model_copy(update={"arcs": {name: arc}})
    page = await Page(store, *[plays_along] * 9).tell(
        mode="live", rules={"bedtime": arc.bedtime}, script=script, model=model
    )

    assert page.energies[-1] == 45
    assert "$" not in page.shown + model.everything_read() + store.stories.load("ada", "one")


async def test_each_prompt_extends_the_last_and_is_warmed_up_to_the_childs_words(store):
    model = ScriptedModel()
    await Page(store, *WHOLE_STORY).tell(mode="live", model=model, script=PUDDING)

    def read(messages):
        return "\n".join(message.text for message in messages)

    assert all(read(later).startswith(read(earlier)) for earlier, later in pairwise(model.prompts))
    # A name that the child gives cannot be known beforehand.
    assert sum(any(read(prompt).startswith(read(warmed)) for prompt in model.prompts) for warmed in model.warmed) == 3
    assert model.warmed[1][-1].text == "Once upon a time, there lived"


async def test_an_answer_that_only_describes_its_idea_has_it_named_by_the_model(store):
    model, naming = ScriptedModel(), ScriptedModel("a spider.")
    page = await Page(store, says("It has lots of legs.")).tell(
        WHO, CAME_IN, model=model, idea_finder=IdeaFinder(supplied(naming))
    )

    assert "Who came? In came a spider called Momo!" in page.said
    assert "lots of legs" in model.prompts[0][-2].text
    assert [messages[:-1] for messages in naming.warmed] == [naming.prompts[0][:-2]]


async def test_an_unsafe_name_for_an_idea_is_not_spoken(store):
    urging = CAME_IN.model_copy(update={"opening": "Go and play with $idea."})
    finder = IdeaFinder(supplied(ScriptedModel(" box of matches.")))
    page = await Page(store, says("They are little and warm.")).tell(QUESTION, urging, idea_finder=finder)

    assert "match" not in page.shown
    assert "Go and play with a fox." in page.said


async def test_a_question_in_place_of_an_answer_finds_the_story_already_read(store):
    model = ScriptedModel("Juno was home.", "Because it was cold.")
    await Page(store, says("Why did it knock?"), says("Owl.")).tell(IMPROVISED, QUESTION, IMPROVISED, model=model)

    *before, asked = model.prompts[1]
    assert asked.text == "Story: Juno was home.\nChild: Why did it knock?"
    assert [*before, replace(asked, text="Story: Juno was home.\nChild:")] in model.warmed


async def test_with_no_model_to_name_it_an_answer_is_said_back_and_given_to_the_narrator_whole(store):
    model = ScriptedModel()
    page = await Page(store, says("I think nobody was there.")).tell(WHO, CAME_IN, model=model)

    assert "You think nobody was there! In came someone very special called Momo!" in page.said
    assert "nobody was there" in model.prompts[0][-2].text


async def test_an_answer_that_would_make_puck_say_something_unsafe_gives_way_to_an_idea_of_pucks_own(store):
    urging = CAME_IN.model_copy(update={"opening": "Go and play with $idea."})
    page = await Page(store, says("The matches.")).tell(QUESTION, urging)

    assert "match" not in page.said
    assert "Go and play with a fox." in page.said


async def test_written_words_follow_the_opening_when_the_model_fails(store):
    model = ScriptedModel(ModelError("Out of memory."))
    page = await Page(store, says("Owl.")).tell(WHO, CAME_IN, model=model)

    assert "In came an owl called Momo! Momo sat down." in page.said


async def test_what_follows_a_move_is_written_while_the_child_moves(store):
    model = ScriptedModel()
    challenge = SCRIPT.challenge("A log!", "jump", "bubble")
    await Page(store, leaves).tell(challenge, IMPROVISED, model=model)

    assert IMPROVISED.direction in model.everything_read()


async def test_the_next_story_recalls_the_last_hero_and_nothing_else_is_kept(store):
    await Page(store, *WHOLE_STORY).tell(mode="live", script=PUDDING)
    page = await Page(store, leaves, session_id="two").tell(mode="live")

    hero = re.search(r"Last time, our hero was (\w+, a purple elephant)\.", page.said)[1]
    assert page.last(events.ChoicesOffered).choices[0] == events.Choice(label=hero, picture="🐘")
    assert "bathtub" not in store.stories.load("ada", "one")


async def test_bedtime_slows_the_voice_and_calms_the_plot_and_the_moves(store):
    speaker = RecordingSpeaker()
    page = await Page(store, *[plays_along] * 9).tell(mode="live", rules={"bedtime": True}, speaker=speaker)

    assert speaker.paces == {BEDTIME_PACE}
    assert {shown.move for shown in page.all(events.MoveShown)} <= set(allowed_moves("solar", "any", bedtime=True))
    assert SCRIPT.arcs[json.loads(store.stories.load("ada", "one"))["arc"]].bedtime
    assert STOCK.bedtime_farewell in page.said


async def test_a_why_is_answered_and_the_question_is_asked_again(store):
    model = ScriptedModel("Because it was cold.")
    page = await Page(store, says("Why did it knock?"), says("Owl.")).tell(QUESTION, IMPROVISED, model=model)

    assert f"Because it was cold. {STOCK.turn_back} Who came?" in page.said
    assert model.prompts[1][-1].text.endswith("answer: Owl.")


async def test_three_questions_earn_the_curious_explorer_badge(store):
    page = await Page(store, *[types("why?")] * 3).tell(QUESTION)

    assert "Curious Explorer" in [event.badge.name for event in page.all(events.BadgeAwarded)]


@pytest.mark.parametrize(
    "answer", ["", "Um...", "Um, I don't know, you pick.", "Nobody.", "Ha ha ha!", "Thanks for watching!", "[Music]"]
)
async def test_a_mumble_gets_a_gentle_prompt_and_then_an_idea_of_pucks_own(store, answer):
    model = ScriptedModel()
    page = await Page(store, says(answer), says(answer)).tell(QUESTION, IMPROVISED, model=model)

    assert f"{STOCK.unclear} Say anyone. I know! How about this? A fox!" in page.said
    assert model.prompts[0][-1].text.endswith("answer: A fox")


@pytest.mark.parametrize("answer", ["Is it a fox?", "Can it be a fox?", "The first one."])
async def test_a_guess_or_a_place_among_the_pictures_is_an_idea(store, answer):
    page = await Page(store, says(answer)).tell(WHO, CAME_IN)

    assert "Who came? In came a fox called Momo!" in page.said


@pytest.mark.parametrize("cheer", ["Hello, Puck!", "Yay!"])
async def test_a_greeting_or_a_cheer_over_a_question_is_not_its_answer(store, cheer):
    page = await Page(store, says("A cat."), at={"Who came?": cutting_in(says(cheer))}).tell(WHO, CAME_IN)

    assert "Who came? In came a cat called Momo!" in page.said


async def test_a_pause_in_mid_sentence_does_not_end_the_turn(store):
    def hesitates(page):
        says("Um, I want a...")(page)
        asyncio.get_running_loop().call_later(0.05, says("big red cat."), page)

    page = await Page(store, hesitates).tell(QUESTION, timeouts=replace(HASTY, hesitation_s=60))

    assert page.all(events.ChildHeard) == [events.ChildHeard(text="Um, I want a big red cat.")]


async def test_an_answer_given_while_the_hearing_loads_is_not_lost(store):
    loaded = asyncio.Event()

    async def slowly():
        await loaded.wait()
        return page.transcriber

    page = Page(store, lambda page: (says("A cat.")(page), asyncio.get_running_loop().call_later(0.05, loaded.set)))
    await page.tell(QUESTION, transcriber=slowly)

    assert page.all(events.ChildHeard) == [events.ChildHeard(text="A cat.")]


async def test_an_idea_that_is_called_out_early_is_taken(store):
    page = await Page(store, at={"Who came?": cutting_in(says("A big cat!"))}).tell(QUESTION)

    assert (page.last(events.ChildHeard).text, page.all(events.ListeningBegan)) == ("A big cat!", [])


@pytest.mark.parametrize("reply", [ModelError("Out of memory."), None, f"{UNSAFE_SENTENCE} So she did.", "1. *list*"])
async def test_a_narrator_that_fails_stalls_or_is_unsafe_gives_way_to_written_words(store, reply):
    model = ScriptedModel(reply)
    page = await Page(store).tell(IMPROVISED, model=model, timeouts=replace(HASTY, narrator_s=0.05))

    assert page.said.startswith(f"{STOCK.welcome_back} {IMPROVISED.fallback}")
    assert model.streams_open == 0


async def test_a_long_talk_keeps_the_prompt_bounded_and_the_hero_in_it(store):
    model = ScriptedModel("Her name was Juno.")
    await Page(store).tell(*[IMPROVISED] * 40, model=model)

    assert max(map(len, model.prompts)) <= 50
    assert model.prompts[-1][2].text == "Her name was Juno."


async def test_a_story_resumes_at_the_same_beat_with_what_was_told_and_the_idea_in_hand(store):
    steps = (IMPROVISED, Tell(text="Knock knock."), QUESTION, IMPROVISED)
    first = Page(store, says("A cat."), at={"Cut off.": cutting_in(leaves)})
    await first.tell(*steps, model=ScriptedModel("Juno was home.", "Cut off."))
    model = ScriptedModel("A cat came in.")
    again = await Page(store).tell(model=model)

    assert "Knock" not in again.said
    assert "A cat came in." in again.said
    assert [message.text for message in model.prompts[0][2:]] == [
        "Juno was home.",
        "Question: Who came in?\nUse the child's answer: A cat.",
    ]


async def test_a_finished_story_is_not_told_twice(store):
    await Page(store).tell(IMPROVISED)
    again = await Page(store).tell()

    assert (again.said, again.seen[-1]) == ("", events.StoryEnded())


async def test_a_saved_story_that_cannot_be_read_begins_afresh(store):
    store.stories.save("ada", "one", '{"steps": [{"kind": "juggle"}]}', finished=False)
    page = await Page(store, leaves).tell(mode="live")

    assert page.said.startswith(STOCK.greeting)


def test_only_unfinished_stories_are_forgotten_and_only_once_old(store):
    store.stories.save("ada", "left", "{}", finished=False)
    store.stories.save("ada", "ended", "{}", finished=True)

    for hours, kept in [(-1, ["{}", "{}"]), (1, [None, "{}"])]:
        store.stories.forget_unfinished(saved_before=datetime.now(UTC) + timedelta(hours=hours))
        assert [store.stories.load("ada", session_id) for session_id in ("left", "ended")] == kept


async def test_a_puck_who_cannot_hear_says_so_and_never_asks_the_child_to_speak(store):
    page = await Page(store, microphone=False).tell(QUESTION, QUESTION)

    assert f"Who came? {STOCK.cannot_hear}" in page.said
    assert page.said.count(STOCK.cannot_hear) == 3, "Once at first, and as each question's nudge."
    assert QUESTION.nudge not in page.said


async def test_a_place_that_begins_with_where_is_an_answer_and_no_question(store):
    finder = IdeaFinder(supplied(ScriptedModel(" pond.")))
    page = await Page(store, says("Where the ducks swim.")).tell(WHO, CAME_IN, idea_finder=finder)

    assert "In came a pond called Momo!" in page.said
