import asyncio
from dataclasses import replace

import pytest

from goodfellow.core.errors import ModelError
from goodfellow.tales.live import events
from goodfellow.tales.live.plot.steps import steps_of
from goodfellow.tales.live.supply import STILL_COMING
from goodfellow.tales.story.blueprint import Beat
from goodfellow.tales.story.engine import Drafted, Progress
from tests.support.tales.mirror import Page, cutting_in, does_nothing, presses, says, stands, succeeds, taps, types
from tests.support.tales.scripted import (
    BLUEPRINT,
    HASTY,
    SCRIPT,
    STOCK,
    UNSAFE_SENTENCE,
    RecordingGate,
    ScriptedEngine,
    ScriptedModel,
)

WAKING = {"Press the big button": taps("Wake up")}
CHAPTER = BLUEPRINT.model_copy(update={"beats": (Beat(text="A dragon came to tea."),)})
UNDER_WAY = {"drafted": True, "title": BLUEPRINT.title, "hero": BLUEPRINT.hero}


def written(**changes):
    return Drafted(blueprint=BLUEPRINT.model_copy(update=changes), source="written")


@pytest.mark.parametrize(
    ("naming", "topic"), [(says("A kite."), "A kite."), (types(" a kite "), "a kite"), (taps("Space"), "Space")]
)
async def test_a_topic_is_drafted_and_told_beat_by_beat(store, naming, topic):
    engine, model = ScriptedEngine(), ScriptedModel()
    page = Page(store, naming, stands, succeeds, says("The bridge!"), at=WAKING)
    await page.tell(
        engine=engine, model=model, focus="sky", rules={"age": 9, "ways": "seated", "banned_topics": ["bees"]}
    )

    (wish,) = engine.wishes
    assert (wish.topic, wish.age, wish.focus, wish.ways, wish.banned_topics) == (topic, 9, "sky", "seated", ("bees",))
    places = [page.said.index(text) for text in (STOCK.greeting, STOCK.woken, *(beat.text for beat in BLUEPRINT.beats))]
    assert places == sorted(places)
    assert page.said.count("It held. Juno was home") == 1
    assert [(report.agent, report.seconds) for report in page.all(events.AgentReported)] == [
        ("seeker", 1.5),
        ("guardian", 2),
    ]
    assert (page.energies, page.seen[-1], model.prompts) == ([0, 15], events.StoryEnded(), [])


async def test_puck_sleeps_through_other_words_until_woken(store):
    def chatter_then_wake(page):
        types("hmm a banana")(page)
        asyncio.get_running_loop().call_later(0.05, says("Wake up, Puck!"), page)

    page = await Page(store, taps("Space"), at={"Press the big button": chatter_then_wake}, camera=False).tell()

    assert len(page.transcriber.heard) == 1
    assert [heard.text for heard in page.all(events.ChildHeard)] == ["Space", "Wake up"]
    assert f"{STOCK.drafted} {STOCK.woken}" in page.said


async def test_puck_says_what_the_agents_are_doing_during_the_wait(store):
    story = asyncio.get_running_loop().create_future()
    page = Page(store, taps("Space"), at={STOCK.at_work["guardian"]: lambda _: story.set_result(written()), **WAKING})
    await page.tell(engine=ScriptedEngine(story))

    assert f"{STOCK.at_work['seeker']} {STOCK.at_work['guardian']} {STOCK.drafted}" in page.said


async def test_a_silent_child_gets_a_suggested_topic_that_is_not_banned(store):
    engine, (*banned, left) = ScriptedEngine(), SCRIPT.topic.suggestions
    page = await Page(store, at=WAKING).tell(engine=engine, rules={"banned_topics": banned})

    assert [choice.label for choice in page.all(events.ChoicesOffered)[0].choices] == [left]
    assert SCRIPT.topic.nudge in page.said
    assert engine.wishes[0].topic == left


async def test_the_engines_note_comes_before_a_story_from_the_library(store):
    drafted = Drafted(blueprint=BLUEPRINT, source="library", note="Here is one of my favourites.")
    page = await Page(store, taps("Space"), at=WAKING, camera=False).tell(engine=ScriptedEngine(drafted))

    assert "Here is one of my favourites. Juno had a kite." in page.said


async def test_a_topic_that_the_engine_finds_worrying_pauses_for_a_grown_up(store):
    drafted = Drafted(blueprint=BLUEPRINT, source="library", note="Please tell a grown-up.", needs_grown_up=True)
    engine = ScriptedEngine(drafted)
    page = Page(store, types("the bruise"), taps("Space"), at={"needs_grown_up": presses("resume"), **WAKING})
    await page.tell(engine=engine)

    assert "Please tell a grown-up. What shall" in page.said
    assert [wish.topic for wish in engine.wishes] == ["the bruise", "Space"]


@pytest.mark.parametrize(
    "answer",
    [
        ModelError("The Orchestrator is down."),
        written(title=UNSAFE_SENTENCE),
        written(beats=(Beat(text="Wave.", move="wave", magic_word=UNSAFE_SENTENCE),)),
    ],
    ids=["failure", "title", "magic word"],
)
async def test_a_draft_that_fails_or_would_show_something_unsafe_gives_way_to_the_library(store, answer):
    page = await Page(store, taps("Dinosaurs"), at=WAKING).tell(engine=ScriptedEngine(answer))

    assert STOCK.from_the_library in page.said
    assert "dinosaur" in page.said
    assert "matches" not in page.shown


async def test_no_unsafe_sentence_of_a_draft_or_of_its_trace_is_shown(store):
    engine = ScriptedEngine(
        written(beats=(Beat(text=f"It was dark. {UNSAFE_SENTENCE} Morning came."),)),
        reports=[Progress(agent="seeker", said=UNSAFE_SENTENCE)],
    )
    page = await Page(store, taps("Space"), at=WAKING).tell(engine=engine)

    assert "It was dark. Morning came." in page.said
    assert "matches" not in page.shown


@pytest.mark.parametrize("mode", ["live", "agent"])
async def test_with_no_model_at_all_a_library_story_is_told_in_captions(store, mode):
    coming, engine = ModelError(STILL_COMING), ScriptedEngine()
    page = Page(store, taps("Dinosaurs"), at=WAKING)
    await page.tell(mode=mode, engine=engine, gate=coming, model=coming, speaker=coming, transcriber=coming)

    assert len(page.said.split()) > 250
    assert {line.sound for line in page.all(events.LineVoiced)} == {None}
    assert page.all(events.TroubleMet) == [events.TroubleMet(message=STILL_COMING)]
    assert (engine.wishes, page.seen[-1]) == ([], events.StoryEnded())


async def test_a_gate_that_hangs_is_waited_for_only_once(store):
    waits = []

    async def hanging():
        waits.append("wait")
        await asyncio.Event().wait()

    page = await Page(store).tell(*steps_of(BLUEPRINT), gate=hanging, timeouts=replace(HASTY, model_s=0.05))

    assert (len(waits), "Juno" in page.shown, page.seen[-1]) == (1, False, events.StoryEnded())


async def test_when_the_gate_fails_in_mid_story_only_the_library_is_spoken_from_then_on(store):
    gate = RecordingGate()
    page = Page(store, at={"Off it blew.": lambda _: setattr(gate, "broken", True)})
    await page.tell(*steps_of(BLUEPRINT), gate=gate)

    assert f"Off it blew. {STOCK.from_the_library}" in page.said
    assert "It stuck in a tree." not in page.shown
    assert len(page.said.split()) > 250


@pytest.mark.parametrize(
    ("choosing", "outcome"),
    [
        (taps("Ask the owl"), "The owl knew."),
        (says("The second one."), "It held."),
        (types("not the owl, the brij"), "It held."),
    ],
)
async def test_a_choice_is_taken_by_tap_place_or_sound(store, choosing, outcome):
    page = await Page(store, choosing).tell(steps_of(BLUEPRINT)[2])

    assert [(choice.label, choice.picture) for choice in page.last(events.ChoicesOffered).choices] == [
        ("Ask the owl", "🦉"),
        ("Cross the bridge", "🌉"),
    ]
    assert f"cross the bridge? {outcome}" in page.said


async def test_a_choice_that_is_not_made_is_offered_again_and_then_made_by_puck(store):
    page = await Page(store, says(""), taps("Something else")).tell(steps_of(BLUEPRINT)[2])

    assert f"{STOCK.unclear} Say the one you like" in page.said
    assert page.played[page.played.index(STOCK.own_choice) + 1] in ("The owl knew.", "It held.")


async def test_a_wished_for_chapter_is_written_while_the_story_goes_on(store):
    chapter = asyncio.get_running_loop().create_future()
    engine = ScriptedEngine(chapter)
    at = {
        "Off it blew.": cutting_in(says("I want a dragon in it!")),
        "Down it came.": lambda _: chapter.set_result(Drafted(blueprint=CHAPTER, source="written")),
    }
    page = Page(store, succeeds, taps("Ask the owl"), at=at)
    await page.tell(*steps_of(BLUEPRINT), SCRIPT.farewell(bedtime=False), tale=UNDER_WAY, engine=engine)

    (wish,) = engine.wishes
    assert (wish.topic, wish.so_far.hero) == ("I want a dragon in it!", BLUEPRINT.hero)
    assert wish.so_far.last_told.endswith("Juno had a kite.")
    assert f"{STOCK.chapter_begun} Off it blew. It stuck in a tree." in page.said
    assert f"The owl knew. {STOCK.chapter_ready} A dragon came to tea. {STOCK.chapter_over} Juno was home" in page.said


async def test_the_ending_waits_for_a_slow_chapter_with_games_and_not_for_ever(store):
    engine = ScriptedEngine(asyncio.get_running_loop().create_future())
    first, *_, last = steps_of(BLUEPRINT)
    page = Page(store, succeeds, does_nothing, at={"Off it blew.": cutting_in(types("what if a whale came"))})
    await page.tell(first, last, SCRIPT.farewell(bedtime=False), tale=UNDER_WAY, engine=engine)

    assert page.said.count(STOCK.chapter_awaited) == 2
    assert f"{STOCK.no_chapter} Juno was home" in page.said
