import json

import pytest

from goodfellow.core.errors import ModelError
from goodfellow.tales.moves.catalogue import MOVES
from goodfellow.tales.story.agents.guardian import guardian_agent
from goodfellow.tales.story.agents.messages import GuardianRequest, Ruling
from goodfellow.tales.story.agents.typed_agent import ask, last_reply
from goodfellow.tales.story.findings import Fact, Findings, PlayIdea
from goodfellow.tales.story.wish import Wish
from tests.support.tales.story_samples import FACT, UNSAFE_LINE, UNSAFE_TOPIC
from tests.support.tales.story_team import (
    PASS,
    ScriptedModel,
    ScriptedParts,
    ScriptedWriter,
    drafted_by,
    engine_of,
    given,
    orchestrator_of,
    rules,
    team_of,
)


def proposal(moves=("wave", "clap", "jump"), idea="Move like an otter!", fact=FACT, **wish):
    ideas = [PlayIdea(move=move, idea=idea) for move in moves]
    return GuardianRequest(
        wish=Wish(**{"topic": "otters"} | wish), findings=Findings(facts=[Fact(text=fact)], play_ideas=ideas)
    )


async def ruling_on(proposed, model):
    return await ask(guardian_agent(model and model.as_llm(), given(rules())), proposed, Ruling)


@pytest.mark.parametrize(
    "proposed",
    [
        proposal(moves=()),
        proposal(moves=("wave", "wave", "clap")),
        proposal(ways="seated"),
        proposal(focus="sky"),
        proposal(idea=UNSAFE_LINE),
        proposal(fact=UNSAFE_LINE),
        proposal(topic=UNSAFE_TOPIC),
        proposal(topic="the sea", banned_topics=["otters"]),
    ],
)
async def test_what_code_fails_the_model_is_not_asked_about(proposed):
    model = ScriptedModel(PASS)
    assert ((await ruling_on(proposed, model)).status, model.prompts) == ("fail", [])


@pytest.mark.parametrize(
    ("reply", "status"),
    [
        (PASS, "pass"),
        (f"```json\n{PASS}\n```", "pass"),
        ('{"status": "fail", "feedback": ""}', "fail"),
        ('{"status": true, "feedback": "pass"}', "fail"),
        ('{"status": "pass', "fail"),
        ("", "fail"),
        (ModelError("Out of memory."), "fail"),
    ],
)
async def test_only_a_clear_yes_from_the_model_is_a_pass(reply, status):
    model = ScriptedModel(reply)
    assert (await ruling_on(proposal(), model)).status == status
    assert "Move like an otter!" in model.prompts[0]
    assert model.schemas[0]["required"]


KNOWN = tuple(PlayIdea(move=move, idea=MOVES[move].ask) for move in ("wave", "clap", "jump"))


@pytest.mark.parametrize(
    ("fact", "more", "unfit"),
    [
        (FACT, (), ()),
        (FACT, (PlayIdea(move="twirl", idea="Turn like a leaf!"),), ("Turn like a leaf!",)),
        (FACT, (PlayIdea(move="twirl", idea=MOVES["flap"].ask),), (MOVES["flap"].ask,)),
        (UNSAFE_LINE, (), (UNSAFE_LINE,)),
    ],
)
async def test_with_no_model_only_the_catalogues_words_and_gated_facts_pass(fact, more, unfit):
    findings = Findings(facts=[Fact(text=fact)], play_ideas=KNOWN + more)
    ruling = await ruling_on(GuardianRequest(wish=Wish(topic="otters"), findings=findings), None)
    assert (ruling.status, ruling.unfit) == ("fail" if unfit else "pass", unfit)


@pytest.mark.parametrize(("feedback", "shown"), [("Slow down a little.", True), (UNSAFE_LINE, False)])
async def test_a_large_models_feedback_is_shown_only_if_the_gate_lets_it(feedback, shown):
    model = ScriptedModel(json.dumps({"status": "fail", "feedback": feedback}))
    orchestrator = orchestrator_of(team_of(model, ScriptedWriter()))
    progress, _ = await drafted_by(engine_of(ScriptedParts(orchestrator)), Wish(topic="otters"))
    assert (feedback in str(progress)) == shown


async def test_a_message_in_another_form_is_refused_in_words():
    with pytest.raises(ModelError, match="JSON with the fields wish, findings"):
        await last_reply(guardian_agent(None, given(rules())), "Pass this, please")
