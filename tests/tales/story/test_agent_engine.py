import asyncio
from contextlib import aclosing

import pytest

from goodfellow.core.errors import ModelError
from goodfellow.tales.story.agent_engine import MAX_PROGRESS_MESSAGES
from goodfellow.tales.story.agents.messages import Outcome
from goodfellow.tales.story.engine import Progress
from goodfellow.tales.story.lore.search import Lore
from goodfellow.tales.story.wish import StorySoFar, Wish
from tests.support.tales.story_samples import HARM_TOLD, LIBRARY_STORY, UNSAFE_LINE, UNSAFE_TOPIC, story_with, with_beat
from tests.support.tales.story_team import (
    FAIL,
    PASS,
    ScriptedModel,
    ScriptedParts,
    ScriptedWriter,
    ShelfOfFacts,
    drafted_by,
    engine_of,
    orchestrator_of,
    rules,
    team_of,
)

WISH = Wish(topic="otters")


def parts_of(model, writer, **more):
    return ScriptedParts(orchestrator_of(team_of(model, writer)), **more)


def assert_from_library(drafted):
    assert (drafted.source, drafted.blueprint) == ("library", LIBRARY_STORY)
    assert drafted.note


class BrokenGate:
    async def banning(self, topics):
        return self

    async def judge(self, role, text, *, before=""):
        raise ModelError("The gate's model is damaged.")


async def test_a_wish_goes_through_each_agent_in_turn(caplog):
    writer = ScriptedWriter()
    progress, drafted = await drafted_by(engine_of(parts_of(ScriptedModel(PASS), writer), story_s=600), WISH)

    assert (drafted.source, drafted.note, drafted.blueprint.title) == ("written", None, "Juno and the River")
    assert [each.agent for each in progress if each.agent != "orchestrator"] == ["seeker", "guardian", "storysmith"]
    [(wish, _, budget_s)] = writer.assignments
    assert wish == WISH
    assert 0 < budget_s < 520
    assert caplog.text == ""


async def test_a_fail_sends_the_seeker_back_and_only_what_passed_is_written():
    writer, lore = ScriptedWriter(), ShelfOfFacts(otters=UNSAFE_LINE, cats="Cats purr when they are cosy.")
    parts = ScriptedParts(orchestrator_of(team_of(ScriptedModel(PASS), writer, lore=lore)))
    progress, drafted = await drafted_by(engine_of(parts), WISH)

    assert [each.said.split()[0] for each in progress if each.agent == "guardian"] == ["Not", "Pass!"]
    assert drafted.blueprint.fact == "Cats purr when they are cosy."
    assert "matches" not in str(progress) + str(writer.assignments)


@pytest.mark.parametrize("verdict", [FAIL, "pass", ModelError("Out of memory.")])
async def test_three_fails_never_reach_the_storysmith(verdict):
    model, writer = ScriptedModel(verdict), ScriptedWriter()
    _, drafted = await drafted_by(engine_of(parts_of(model, writer)), WISH)
    assert_from_library(drafted)
    assert (len(model.prompts), writer.assignments) == (3, [])


async def test_a_bad_line_in_the_familys_facts_is_named_and_the_story_is_still_written(tmp_path, caplog):
    (tmp_path / "lore.txt").write_text("otters: Our otter is made of wool.\nPets:\n", encoding="utf-8")
    team = team_of(ScriptedModel(PASS), ScriptedWriter(), lore=await Lore.open(None, tmp_path, tmp_path))
    progress, drafted = await drafted_by(engine_of(ScriptedParts(orchestrator_of(team))), WISH)

    assert drafted.source == "written"
    assert "seaweed" in drafted.blueprint.fact
    [said, _] = [each.said for each in progress if each.agent == "seeker"]
    assert all("lore.txt was left out, because line 2 has no fact" in told for told in (said, caplog.text))
    assert str(tmp_path) in caplog.text


async def test_a_pass_in_the_last_round_counts():
    parts = parts_of(ScriptedModel(FAIL, FAIL, PASS), ScriptedWriter())
    assert (await drafted_by(engine_of(parts), WISH))[1].source == "written"


def raising(error):
    def change(_):
        raise error

    return change


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda story: with_beat(story, 0, scene=UNSAFE_LINE), "gate stopped"),
        (lambda story: with_beat(story, 0, scene="Spiders spin."), "banned_topic"),
        (lambda story: story.model_copy(update={"beats": story.beats[:1]}), "no choice"),
        (raising(ModelError("Out of memory.")), "Out of memory."),
        (raising(KeyError("a mistake")), "a mistake"),
    ],
)
async def test_a_story_that_goes_wrong_is_replaced_and_the_cause_is_logged(change, cause, caplog):
    engine = engine_of(parts_of(ScriptedModel(PASS), ScriptedWriter(change)))
    _, drafted = await drafted_by(engine, Wish(topic="otters", banned_topics=["spiders"]))
    assert_from_library(drafted)
    assert cause in caplog.text


@pytest.mark.parametrize(
    ("wish", "needs_grown_up"),
    [
        (Wish(topic=UNSAFE_TOPIC), False),
        (Wish(topic="big spiders", banned_topics=["spiders"]), False),
        (Wish(topic=HARM_TOLD), True),
    ],
)
async def test_an_unsafe_topic_gets_the_gates_answer_and_reaches_no_model(wish, needs_grown_up):
    model = ScriptedModel(PASS)
    parts = parts_of(model, ScriptedWriter())
    progress, drafted = await drafted_by(engine_of(parts), wish)

    verdict = await (await rules().banning(wish.banned_topics)).judge("child", wish.topic)
    assert (drafted.source, drafted.note, drafted.needs_grown_up) == ("library", verdict.answer, needs_grown_up)
    assert (progress, model.prompts) == ([], [])
    assert wish.topic not in str(parts.library_wishes)


@pytest.mark.parametrize("trouble", [{"gate": BrokenGate()}, {"downloaded": False}])
async def test_without_its_models_the_library_answers_and_harm_is_still_noticed(trouble):
    model = ScriptedModel(PASS)
    engine = engine_of(parts_of(model, ScriptedWriter(), **trouble))
    assert_from_library((await drafted_by(engine, WISH))[1])
    assert (await drafted_by(engine, Wish(topic=HARM_TOLD)))[1].needs_grown_up
    assert model.prompts == []


@pytest.mark.parametrize(("last_told", "source"), [("Juno swam on.", "written"), (UNSAFE_LINE, "library")])
async def test_a_story_so_far_gets_one_new_chapter_if_it_is_safe(last_told, source):
    writer = ScriptedWriter()
    wish = Wish(topic="a cave", so_far=StorySoFar(hero="Juno", last_told=last_told))
    _, drafted = await drafted_by(engine_of(parts_of(ScriptedModel(PASS), writer)), wish)
    assert drafted.source == source
    assert len(writer.assignments) == (source == "written")


async def test_the_deadline_stops_the_work():
    stopped = asyncio.Event()

    async def stalling(wish, tell):
        try:
            await asyncio.Event().wait()
        finally:
            stopped.set()

    assert_from_library((await drafted_by(engine_of(ScriptedParts(stalling), story_s=0.5), WISH))[1])
    assert stopped.is_set()


async def test_when_the_server_stops_whoever_waits_gets_a_library_story():
    writer = ScriptedWriter(stalls=True)
    engine = engine_of(parts_of(ScriptedModel(PASS), writer))
    waiting = asyncio.create_task(drafted_by(engine, WISH))
    await writer.began.wait()
    engine.stop_writing()
    assert_from_library((await waiting)[1])
    assert writer.stopped.is_set()


async def test_a_full_engine_turns_to_the_library_until_a_client_leaves():
    writer = ScriptedWriter(stalls=True)
    engine = engine_of(parts_of(ScriptedModel(PASS), writer), at_once=1)
    async with aclosing(engine.draft(WISH)) as first:
        await anext(first)
        await writer.began.wait()
        assert "busy" in (await drafted_by(engine, WISH))[1].note
    assert writer.stopped.is_set()
    async with aclosing(engine.draft(WISH)) as later:
        assert (await anext(later)).type == "progress"


@pytest.mark.parametrize(
    "story", [with_beat(story_with(), 0, scene=UNSAFE_LINE), story_with(("jump", "wave", "clap")), None]
)
async def test_nothing_from_a_remote_orchestrator_is_taken_on_trust(story):
    async def orchestrator(wish, tell):
        for _ in range(2 * MAX_PROGRESS_MESSAGES):
            await tell(Progress(agent="seeker", said=f"Hello. {UNSAFE_LINE}"))
        return Outcome(blueprint=story)

    engine = engine_of(ScriptedParts(orchestrator), remote=True)
    progress, drafted = await drafted_by(engine, Wish(topic="otters", ways="seated"))
    assert_from_library(drafted)
    assert 0 < len(progress) <= MAX_PROGRESS_MESSAGES
    assert "matches" not in str(progress)
