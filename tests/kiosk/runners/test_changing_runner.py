"""The store's record is the one authority, and a framework keeps to itself."""

import asyncio
import json
import os
import sys
from contextlib import nullcontext
from pathlib import Path

from goodfellow.core.settings import Settings
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.request import Request
from goodfellow.wiring.kiosk.agent import open_agent
from goodfellow.wiring.store import local_store
from tests.support.kiosk.interrupting import in_cart, plain_kiosk

ROOT = Path(__file__).parents[3]


def other_than(runner):
    return "ms-agent" if runner == "langgraph" else "langgraph"


async def resume_elsewhere(runners, settings, folder):
    """The process inherits none of this one's switches, and has an empty home to start in."""
    home = folder / "user"
    home.mkdir()
    environment = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    environment |= dict.fromkeys(["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP"], str(home))
    environment |= {"GOODFELLOW_HOME": str(settings.home), "PYTHONPATH": f"{ROOT}{os.pathsep}{ROOT / 'src'}"}
    process = await asyncio.create_subprocess_exec(
        *[sys.executable, "-m", "tests.support.kiosk.resuming_process", folder / "results.json", *runners],
        cwd=home,
        env=environment,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    output, _ = await process.communicate()
    assert (output, process.returncode) == (b"", 0), output.decode()
    assert list(home.rglob("*")) == []
    return json.loads((folder / "results.json").read_bytes())


async def test_an_order_passes_between_runners_and_processes_which_say_write_and_send_nothing(
    runners, tmp_path, monkeypatch
):
    settings = Settings()
    with local_store(settings) as store:
        for runner in runners:
            request = Request(text="two cheesecakes")
            async with open_agent(store, settings, runner, request, runner=other_than(runner)) as agent:
                assert (await agent.run()).question.topic == "dine"

        results = await resume_elsewhere(runners, settings, tmp_path)

        for runner in runners:
            module = f"goodfellow.kiosk.runners.{runner.replace('-', '_')}"
            assert results[runner] == {"agent": module, "cart": [["치즈케이크", 2]], "dine": "out"}
            kiosk = plain_kiosk()
            opening = nullcontext(PracticeDevice(kiosk))
            monkeypatch.setattr("goodfellow.wiring.kiosk.agent.open_device", lambda *_, opening=opening, **__: opening)
            async with open_agent(store, settings, runner, runner=other_than(runner)) as agent:
                assert agent.report.question.topic == "checkout"
                await agent.say("yes")
                assert (await agent.run()).status == "finished"
            assert (in_cart(kiosk), kiosk.record.dine, kiosk.record.at_payment) == ({("치즈케이크",): 2}, "out", True)
