"""The public surface, and the examples in its docs."""

import importlib
import re
import threading
from contextlib import nullcontext
from pathlib import Path

import pytest
from langchain_core.runnables import RunnableLambda

from goodfellow import api
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.runners.base import MOST_TRIES_AT_A_QUESTION
from tests.support.kiosk.interrupting import in_cart, plain_kiosk

ROOT = Path(__file__).parents[1]
PAGES = {name: (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8") for name in ("python", "extending")}
EXAMPLES = [
    pytest.param(code, output, id=f"{name}-{number}")
    for name, page in PAGES.items()
    for number, (code, output) in enumerate(re.findall(r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?", page, re.S))
]
PROMISED = {
    "api": "BaseAgent DeviceError GoodfellowError InputError Line ModelError Options Question Reply Report SetupError "
    "Step StorageError open_order order",
    "extending": "BaseLLM Box Device Instruction Node Point Steps",
}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("one-store")


@pytest.fixture(autouse=True)
def one_store(own_home, home, monkeypatch):
    monkeypatch.setenv("GOODFELLOW_HOME", str(home))


@pytest.fixture
def kiosk(monkeypatch):
    kiosk = plain_kiosk()
    monkeypatch.setattr(
        "goodfellow.wiring.kiosk.agent.open_device", lambda *_, **__: nullcontext(PracticeDevice(kiosk))
    )
    return kiosk


@pytest.mark.parametrize(("name", "page"), [("api", "python"), ("extending", "extending")])
def test_what_is_exported_is_what_was_promised_and_is_documented(name, page):
    module = importlib.import_module(f"goodfellow.{name}")

    assert module.__all__ == PROMISED[name].split()
    assert [one for one in module.__all__ if not hasattr(module, one) or f"`{one}`" not in PAGES[page]] == []


def test_the_agent_offers_only_what_is_documented():
    offered = [name for name in dir(api.BaseAgent) if not name.startswith("_")]

    assert offered == ["abort", "drive", "keep_awake", "report", "resume", "run", "say", "stop", "stream"]


def test_every_typed_option_is_taken():
    assert api.Options.__annotations__.keys() <= api._Asked.model_fields.keys()


@pytest.mark.parametrize(("code", "output"), EXAMPLES)
def test_an_example_in_the_docs_prints_what_they_say(code, output, capsys):
    exec(code, {"input": lambda _prompt: "yes"})

    assert capsys.readouterr().out == output


def test_the_data_in_the_docs_is_the_example_packages():
    example = [file.read_text(encoding="utf-8") for file in (ROOT / "examples").rglob("*.toml")]
    shown = re.findall(r"```toml\n(.*?)```", PAGES["extending"], re.S)

    assert shown
    assert [block for block in shown if not any(block in file for file in example)] == []


def test_callbacks_run_on_the_callers_thread(kiosk):
    threads = set()

    def agree(_question_or_event):
        threads.add(threading.current_thread())
        return "yes"

    report = api.order("a cheesecake to go", on_question=agree, on_event=agree)

    assert (report.status, kiosk.record.at_payment, threads) == ("finished", True, {threading.current_thread()})


def test_ctrl_c_at_a_question_reaches_the_caller_and_ends_the_work(kiosk):
    def interrupt(_question):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        api.order("a cheesecake to go", on_question=interrupt)

    assert (in_cart(kiosk), kiosk.record.at_payment) == ({("치즈케이크",): 1}, False)
    assert "order" not in [thread.name for thread in threading.enumerate()]


def test_a_step_is_not_carried_out_if_its_callback_raises(kiosk):
    def refuse_the_second(step):
        if step.iteration == 2:
            threading.Event().wait(0.3)  # Time for an order that did not wait to go on.
            raise PermissionError

    with pytest.raises(PermissionError):
        api.order("a cheesecake to go", checkout="press", on_event=refuse_the_second)

    assert kiosk.record.taps == 1


async def test_an_order_is_no_part_of_the_callers_own_chain(kiosk):
    async def order(text):
        async with api.open_order(text, checkout="stop") as agent:
            return (await agent.run()).status

    events = [event async for event in RunnableLambda(order).astream_events("a cheesecake to go")]

    assert ({event["name"] for event in events}, events[-1]["data"]["output"]) == ({"order"}, "finished")


def test_a_callback_that_never_answers_is_not_asked_for_ever(kiosk):
    asked = []

    report = api.order("a cheesecake", on_question=lambda question: asked.append(question) or "pardon?")

    assert (report.status, len(asked), kiosk.record.at_payment) == ("needs_human", MOST_TRIES_AT_A_QUESTION, False)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"checkout": "pay"}, "checkout"),
        ({"answers": "yes"}, "answers"),
        ({"placed_by": "me"}, "no option called placed_by"),
        ({"device": "toaster"}, "toaster"),
        ({"runner": "autogen"}, "only langgraph, adk, ms-agent, crewai"),
    ],
)
def test_a_wrong_argument_is_named(options, cause):
    with pytest.raises(api.InputError, match=cause):
        api.order("a latte", **options)


def test_a_wrong_setting_is_named(monkeypatch):
    monkeypatch.setenv("GOODFELLOW_RUNNER", "autogen")

    with pytest.raises(api.InputError, match="GOODFELLOW_RUNNER"):
        api.order("a latte")


def test_crewai_says_how_to_get_it():
    with pytest.raises(api.SetupError, match=r"goodfellow\[crewai\]"):
        api.order("a latte", runner="crewai")
