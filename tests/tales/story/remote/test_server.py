"""The agents as A2A servers on real sockets, in the test's own event loop."""

import asyncio
import socket
from contextlib import AsyncExitStack, aclosing

import httpx
import pytest

from goodfellow.core.errors import ModelError
from goodfellow.core.settings import Settings
from goodfellow.server.runtime.background import in_background
from goodfellow.server.runtime.ports import address_of, take_port
from goodfellow.tales.story.agents.orchestrator import Team
from goodfellow.tales.story.remote.callers import SecretHolders
from goodfellow.tales.story.remote.server import agent_app
from goodfellow.tales.story.wish import Wish
from goodfellow.wiring.tales.remote_agents import remote_agent
from tests.support.tales.story_samples import UNSAFE_LINE, with_beat
from tests.support.tales.story_team import (
    PASS,
    ScriptedModel,
    ScriptedParts,
    ScriptedWriter,
    drafted_by,
    engine_of,
    orchestrator_of,
    team_of,
)

SECRET = "a-secret-of-this-test"
CARD = "/.well-known/agent-card.json"
WISH = Wish(topic="otters")
MESSAGE = {"messageId": "1", "role": "ROLE_USER", "parts": [{"text": '{"wish": {"topic": "otters"}}'}]}


@pytest.fixture
async def held():
    async with AsyncExitStack() as stack:
        yield stack


async def serve(agent, held, public_url=None):
    listener = held.enter_context(take_port("127.0.0.1", 0))
    app = agent_app(agent, [SecretHolders(SECRET)], public_url)
    await held.enter_async_context(in_background(app, listener, lifespan=True))
    return address_of(listener)


async def call(url, method, **params):
    body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    # The address is plain http, and reading the machine's certificates is slow.
    async with httpx.AsyncClient(trust_env=False, timeout=60, verify=False) as client:
        return await client.post(url, json=body, headers={"Authorization": f"Bearer {SECRET}", "A2A-Version": "1.0"})


async def tasks_at(url):
    return (await call(url, "ListTasks")).json()["result"].get("tasks", [])


def caller_of(name, url, held, secret=SECRET):
    return remote_agent(name, url, Settings(agent_secret=secret), held)


async def remote_engine(writer, held, secret=SECRET, served=("seeker", "guardian", "storysmith"), **urls):
    """An agent that is neither served nor given an address runs in the Orchestrator's server."""
    team = vars(team_of(ScriptedModel(PASS), writer))
    urls |= {name: await serve(team[name], held) for name in served}
    callers = {name: await caller_of(name, url, held) for name, url in urls.items()}
    url = await serve(orchestrator_of(Team(**team | callers)), held)
    return engine_of(ScriptedParts(await caller_of("orchestrator", url, held, secret)), remote=True)


async def test_a_story_and_its_progress_cross_four_servers(held, caplog):
    writer = ScriptedWriter()
    progress, drafted = await drafted_by(await remote_engine(writer, held), WISH)
    assert drafted.source == "written"
    assert [each.agent for each in progress if each.agent != "orchestrator"] == ["seeker", "guardian", "storysmith"]
    assert [wish for wish, _, _ in writer.assignments] == [WISH]
    assert caplog.text == ""


async def test_a_client_that_leaves_stops_the_storysmith_two_servers_away(held):
    writer = ScriptedWriter(stalls=True)
    async with aclosing((await remote_engine(writer, held, served=["storysmith"])).draft(WISH)) as messages:
        assert (await anext(messages)).type == "progress"
        await writer.began.wait()
    await writer.stopped.wait()


async def test_with_the_guardian_down_nothing_is_written_until_it_is_back(held, caplog):
    unanswered = held.enter_context(socket.socket())
    unanswered.bind(("127.0.0.1", 0))
    writer = ScriptedWriter()
    engine = await remote_engine(writer, held, served=[], guardian=address_of(unanswered))
    _, drafted = await drafted_by(engine, WISH)
    assert (drafted.source, writer.assignments) == ("library", [])
    assert "The guardian agent could not be called" in caplog.text

    unanswered.listen()
    guardian = agent_app(team_of(ScriptedModel(PASS), writer).guardian, [SecretHolders(SECRET)], None)
    await held.enter_async_context(in_background(guardian, unanswered, lifespan=True))
    assert (await drafted_by(engine, WISH))[1].source == "written"


async def test_an_agents_own_reason_for_failing_reaches_the_app(held, caplog):
    def fail(_):
        raise ModelError("The key was refused.")

    _, drafted = await drafted_by(await remote_engine(ScriptedWriter(fail), held, served=["storysmith"]), WISH)
    assert drafted.source == "library"
    assert "The library gave the story. The key was refused." in caplog.text


async def test_the_wrong_secret_gets_a_library_story(held, caplog):
    writer = ScriptedWriter()
    _, drafted = await drafted_by(await remote_engine(writer, held, served=[], secret="another-secret-entirely"), WISH)
    assert (drafted.source, writer.assignments) == ("library", [])
    assert "401" in caplog.text


async def test_a_story_that_fails_its_check_never_leaves_the_orchestrator(held):
    writer = ScriptedWriter(lambda story: with_beat(story, 0, scene=UNSAFE_LINE))
    url = await serve(orchestrator_of(team_of(ScriptedModel(PASS), writer)), held)
    sent = await call(url, "SendStreamingMessage", message=MESSAGE)
    assert "gate stopped" in sent.text
    assert "matches" not in sent.text


@pytest.mark.parametrize(("name", "state"), [("seeker", "TASK_STATE_COMPLETED"), ("guardian", "TASK_STATE_FAILED")])
async def test_an_answered_task_is_forgotten(held, name, state):
    url = await serve(getattr(team_of(ScriptedModel(PASS), ScriptedWriter()), name), held)
    task = (await call(url, "SendMessage", message=MESSAGE)).json()["result"]["task"]
    assert task["status"]["state"] == state
    assert await tasks_at(url) == []
    assert "not found" in (await call(url, "GetTask", id=task["id"])).json()["error"]["message"]


@pytest.mark.parametrize("hangs_up", [False, True])
async def test_a_task_that_is_given_up_is_forgotten(held, hangs_up):
    writer = ScriptedWriter(stalls=True)
    url = await serve(orchestrator_of(team_of(ScriptedModel(PASS), writer)), held)
    asking = asyncio.create_task(call(url, "SendStreamingMessage", message=MESSAGE))
    await writer.began.wait()
    [task] = await tasks_at(url)
    if hangs_up:
        asking.cancel()
    else:
        cancelled = (await call(url, "CancelTask", id=task["id"])).json()["result"]
        assert cancelled["status"]["state"] == "TASK_STATE_CANCELED"
    await asyncio.wait([asking])
    await writer.stopped.wait()
    # The workflow winds down after the writer, with nobody left to tell.
    async with asyncio.timeout(60):
        while await tasks_at(url):
            pass


async def test_only_the_card_can_be_had_without_a_token(held):
    seeker = team_of(ScriptedModel(PASS), ScriptedWriter()).seeker
    url, behind_proxy = await serve(seeker, held), await serve(seeker, held, "https://seeker.example")
    async with httpx.AsyncClient(base_url=url, trust_env=False) as client:
        for header in ("", "Bearer", "Bearer wrong", f"Basic {SECRET}", "Bearer é".encode()):
            refused = await client.post("/", json={}, headers={"Authorization": header})
            assert (refused.status_code, refused.headers["WWW-Authenticate"]) == (401, "Bearer")
        assert (await client.post(CARD)).status_code == 401
        too_big = await client.post("/", content=b" " * 100_000, headers={"Authorization": f"Bearer {SECRET}"})
        assert too_big.status_code == 413

        cards = [
            (await client.get(CARD, headers={"Host": "localhost:1"})).json(),
            (await client.get(behind_proxy + CARD)).json(),
        ]
    assert [card["supportedInterfaces"][0]["url"] for card in cards] == [
        "http://localhost:1/",
        "https://seeker.example",
    ]
    assert (cards[0]["name"], list(cards[0]["securitySchemes"])) == ("seeker", ["bearer"])
