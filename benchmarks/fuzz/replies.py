"""What language models reply to Tales: to the story agents, to the writers, and over Gemini Live."""

import asyncio
import base64
import json
import os
from contextlib import suppress
from random import Random
from unittest.mock import patch

from hypothesis import strategies as st

from benchmarks.fuzz.shapes import ODD_TEXTS, floods, garbled, jumbles, mostly, spoilt, spoilt_json
from benchmarks.fuzz.stories import IMPATIENT, pages
from goodfellow.core.errors import ModelError
from goodfellow.tales.live.gemini.adk_session import AdkSession, live_client
from goodfellow.tales.live.gemini.turn import LiveTimeouts
from goodfellow.tales.live.plot.steps import Improvise
from goodfellow.tales.story.agents.guardian import guardian_agent
from goodfellow.tales.story.agents.messages import GuardianRequest, Ruling, SeekerRequest
from goodfellow.tales.story.agents.seeker import seeker_agent
from goodfellow.tales.story.agents.typed_agent import ask
from goodfellow.tales.story.blueprint import Blueprint
from goodfellow.tales.story.findings import Findings
from goodfellow.tales.story.wish import Wish
from goodfellow.tales.story.writing.whole_story import WholeStoryWriter
from tests.support.services.gemini_live import KEY, GeminiLive, write_certificate
from tests.support.tales.scripted import GATE
from tests.support.tales.story_samples import story_with
from tests.support.tales.story_team import ScriptedModel, ShelfOfFacts, given
from tests.support.tales.writing import FACT, findings_for, stepwise

_WISH = Wish(topic="a shy dragon")
_FINDINGS = findings_for(_WISH)
_PIECES = st.sampled_from(
    [
        *("The otter swam home.", "a red kite", "Juno", "said", "and", "the", "Mr.", "- ", "1. ", "[1]", "*", "#"),
        *(".", "!", "?", ",", " ", "\n", '"', "“", "'", "(", "{", "}", "${", "$x", "```", "<think>", "\0", "é", "달"),
    ]
)
# About as much as 2,500 tokens can hold.
_LONGEST_REPLY_CHARS = 12_000
_PROSE = mostly(jumbles(_PIECES, 12, " "), floods(_PIECES, _LONGEST_REPLY_CHARS) | ODD_TEXTS)
# No model's adapter gives half of a character.
_SAYABLE = _PROSE.map(lambda text: text.encode(errors="ignore").decode())


def agents(_folder):
    """The Seeker and the Guardian answer in their agreed forms, or fail with a sentence."""

    async def check(reply):
        model = ScriptedModel(reply).as_llm()
        seeker = seeker_agent(model, given(ShelfOfFacts()), Random(0), searches_web=False)
        with suppress(ModelError):
            await ask(seeker, SeekerRequest(wish=_WISH), Findings)
        proposal = GuardianRequest(wish=_WISH, findings=_FINDINGS)
        ruling = await ask(guardian_agent(model, given(GATE)), proposal, Ruling)
        assert ruling.status == "fail" or "pass" in reply

    verdicts = st.sampled_from([{"status": status, "feedback": "Fine."} for status in ("pass", "fail")])
    yield _SAYABLE | mostly(spoilt_json(verdicts), garbled(spoilt_json(verdicts), _PIECES)), check


def writers(folder):
    """A whole story at once, one written in steps, and the narrator's sentences in a live story."""

    async def check(case):
        whole, prose = case
        writer = WholeStoryWriter(ScriptedModel(whole), GATE, Random(0), stepwise(ScriptedModel(*prose)))
        with suppress(ModelError):
            blueprint = await writer.write(_WISH, _FINDINGS, budget_s=600)
            Blueprint.model_validate_json(blueprint.model_dump_json())
        narrator = ScriptedModel(*prose)
        narrator.warm = lambda _messages: asyncio.sleep(0)
        step = Improvise(direction="Who came in?", fallback="A friend came in.")
        await new_page().tell(step, model=narrator, timeouts=IMPATIENT)

    story = story_with([idea.move for idea in _FINDINGS.play_ideas], FACT.text).model_dump(mode="json")
    with pages(folder) as new_page:
        yield (
            st.tuples(garbled(spoilt_json(st.just(story)), _PIECES), st.lists(_SAYABLE, min_size=1, max_size=4)),
            check,
        )


_SOUND = {"mimeType": "audio/pcm;rate=24000", "data": base64.b64encode(bytes(24_000)).decode()}
_LIVE_MESSAGES = [
    {"serverContent": {"modelTurn": {"parts": [{"inlineData": _SOUND}, {"text": "Hm."}]}}},
    {"serverContent": {"outputTranscription": {"text": "A cat came in.", "finished": True}}},
    {"serverContent": {"inputTranscription": {"text": "A cat.", "finished": True}}},
    *({"serverContent": {flag: True}} for flag in ("interrupted", "generationComplete", "turnComplete")),
    {"toolCall": {"functionCalls": [{"id": "call-1", "name": "award_badge", "args": {"badge": "brave"}}]}},
    {"toolCallCancellation": {"ids": ["call-1"]}},
    {"goAway": {"timeLeft": "1s"}},
    {"sessionResumptionUpdate": {"newHandle": "other", "resumable": True}},
    {"usageMetadata": {"totalTokenCount": 5}},
]
_WAITS = LiveTimeouts(answer_s=2, turn_s=2, transcript_s=0, after_tool_s=0, give_way_s=0.05, settle_s=0)


def gemini(folder):
    """Through ADK and the real SDK, from a stand-in on loopback. A turn gives sound, nothing, or a sentence of ours."""

    async def check(messages):
        async def reply(connection):
            for message in messages:
                await connection.socket.send(json.dumps(message).encode())
            await connection.end_turn()

        async with GeminiLive(readings={"Read.": reply}).serving(certificate) as url:
            line = AdkSession(live_client(url, KEY), "gemini-3.8-live", _WAITS, "Read aloud.", ())
            try:
                with suppress(ModelError):
                    await (await line.ask('"Read."')).sound()
            finally:
                await line.aclose()

    certificate = write_certificate(folder / "loopback.pem")
    with patch.dict(os.environ, SSL_CERT_FILE=str(certificate)):
        messages = st.sampled_from(_LIVE_MESSAGES)
        yield st.lists(messages | spoilt(messages), max_size=6), check
