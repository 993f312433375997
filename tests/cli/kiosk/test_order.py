import json
import subprocess
import sys
import threading
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
import typer

from goodfellow.cli import main
from goodfellow.kiosk.practice.device import PracticeDevice
from tests.support.kiosk.interrupting import in_cart, plain_kiosk
from tests.support.server.serving import GOODFELLOW


@pytest.fixture
def order(monkeypatch, capsys):
    """The whole command, in this process."""

    def order(*arguments):
        monkeypatch.setattr(sys, "argv", ["goodfellow", "kiosk", "order", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        return subprocess.CompletedProcess(arguments, ended.value.code, *capsys.readouterr())

    return order


def test_json_is_all_that_reaches_standard_output():
    line = [*GOODFELLOW, "kiosk", "order", "two iced americanos to go", "--checkout", "press", "--json"]
    result = subprocess.run(line, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", check=False)

    report = json.loads(result.stdout)
    assert (result.returncode, report["status"], report["question"]) == (0, "finished", None)
    assert report["cart"] == [{"item": "아메리카노", "quantity": 2, "options": ["ICE"]}]
    assert isinstance(report["total"], int)


def test_a_question_with_no_fitting_answer_needs_a_person(order):
    result = order("아메리카노 한 잔", "--answer", "포장", "--json")

    assert (result.returncode, json.loads(result.stdout)["question"]["options"]) == (3, ["HOT", "ICE"])


def test_the_kiosk_is_kept_awake_while_the_terminal_waits(order, monkeypatch):
    kiosk, has_idled, seen = plain_kiosk(idle_limit_s=30), threading.Event(), []

    class Idling(PracticeDevice):
        async def wait(self, seconds):
            await super().wait(seconds)
            if kiosk.clock_s > 90:
                has_idled.set()

    def answer_slowly(*_question, **_options):
        seen.append((has_idled.wait(timeout=60), in_cart(kiosk)))
        return "yes"

    monkeypatch.setattr(
        "goodfellow.wiring.kiosk.agent.open_device", lambda *_name, **_options: nullcontext(Idling(kiosk))
    )
    monkeypatch.setattr("sys.stdin", SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr(typer, "prompt", answer_slowly)

    result = order("a cheesecake to go")

    assert (result.returncode, seen, kiosk.record.at_payment) == (0, [(True, {("치즈케이크",): 1})], True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["  "], "empty"),
        (["latte " * 400], "2,000"),
        (["100 lattes"], "99"),
        (["a latte", "--device", "toaster"], "toaster"),
        (["a latte", "--device", "practice:x"], "seed"),
        (["a latte", "--device", "cdp:9222"], "address"),
        (["a latte", "--device", "browser:file:///kiosk.html", "--viewport", "big"], "viewport"),
    ],
)
def test_bad_input_gets_one_sentence(order, arguments, cause):
    result = order(*arguments)

    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert cause in result.stderr
