import itertools
import random
from contextlib import aclosing
from typing import get_args

import pytest

from goodfellow.llm.adk import PortLlm
from goodfellow.llm.gemini import GeminiModel
from goodfellow.tales.moves.catalogue import Focus, Ways, allowed_moves
from goodfellow.tales.story.agents.messages import Ruling, SeekerRequest
from goodfellow.tales.story.agents.seeker import seeker_agent
from goodfellow.tales.story.agents.typed_agent import ask
from goodfellow.tales.story.findings import Findings
from goodfellow.tales.story.wish import Wish
from tests.support.services.model_services import in_turn, model_service
from tests.support.tales.story_team import ScriptedModel, ShelfOfFacts, given

OTTERS, MICE = "Otters hold hands.", "Mice have long whiskers."
LORE = given(ShelfOfFacts(otters=OTTERS, mouse=MICE))


def seeker_on(model):
    return seeker_agent(model.as_llm(), LORE, random.Random(0), searches_web=False)


async def test_play_ideas_suit_the_child_and_vary_and_cost_no_model_time():
    model, chosen = ScriptedModel(""), set()
    seeker = seeker_on(model)
    for focus, ways, bedtime in itertools.product(get_args(Focus), get_args(Ways), (False, True)):
        wish = Wish(topic="otters", focus=focus, ways=ways, bedtime=bedtime)
        moves = [play.move for play in (await ask(seeker, SeekerRequest(wish=wish), Findings)).play_ideas]
        assert len(moves) == len(set(moves)) in (3, 4)
        assert set(moves) <= set(allowed_moves(focus, ways, bedtime=bedtime))
    for _ in range(3):
        chosen.add((await ask(seeker, SeekerRequest(wish=Wish(topic="otters")), Findings)).play_ideas)
    assert (len(chosen), model.prompts) == (3, [])


@pytest.mark.parametrize(("reply", "first"), [("A mouse.", MICE), ("Nobody knows.", OTTERS), ("", OTTERS)])
async def test_with_no_near_fact_the_model_may_steer_the_search(reply, first):
    findings = await ask(seeker_on(ScriptedModel(reply)), SeekerRequest(wish=Wish(topic="{a} squeakster")), Findings)
    assert [fact.text for fact in findings.facts] == [first, *{OTTERS, MICE} - {first}]


async def test_what_the_guardian_objected_to_is_not_offered_again():
    seeker, wish = seeker_on(ScriptedModel("")), Wish(topic="otters")
    ideas = {play.idea for play in (await ask(seeker, SeekerRequest(wish=wish), Findings)).play_ideas}
    ruling = Ruling(status="fail", feedback="No.", unfit=(OTTERS, *ideas))
    again = await ask(seeker, SeekerRequest(wish=wish, feedback=[ruling]), Findings)
    assert [fact.text for fact in again.facts] == [MICE]
    assert not ideas & {play.idea for play in again.play_ideas}


@pytest.mark.parametrize(
    ("reply", "facts"),
    [
        (
            'Your facts:\n* Otters keep a **favourite** "stone". [1]\n2. Otters have very thick fur!\nOtters al',
            ["Otters keep a favourite 'stone'.", "Otters have very thick fur!"],
        ),
        ("Sorry", [OTTERS, MICE]),
    ],
)
async def test_on_gemini_it_searches_the_web_and_else_the_lore(reply, facts):
    quest = SeekerRequest(wish=Wish(topic="otters"), feedback=[Ruling(status="fail", feedback="Be gentler.")])
    with model_service(in_turn(reply)) as service:
        async with aclosing(GeminiModel("gemini-test", service.url, "key")) as gemini:
            model = PortLlm(model="gemini-test", load=given(gemini))
            findings = await ask(seeker_agent(model, LORE, random.Random(0), searches_web=True), quest, Findings)
    assert [fact.text for fact in findings.facts] == facts
    [(_, _, body)] = service.requests
    assert body["tools"] == [{"googleSearch": {}}]
    assert "Be gentler." in str(body["contents"])
