"""Additions that are broken, each of which gets one sentence."""

import re
import shutil
from itertools import count
from pathlib import Path

import pytest

from goodfellow.core.errors import GoodfellowError, ModelError
from goodfellow.core.settings import Settings
from goodfellow.kiosk.memory.menus import Menus
from goodfellow.kiosk.order.language.added import added_languages
from goodfellow.kiosk.policies.reader import reader_policy
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.request import Request
from goodfellow.wiring.kiosk.agent import HeldKiosk
from goodfellow.wiring.kiosk.devices import open_device
from goodfellow.wiring.kiosk.plugin_models import added_llm
from goodfellow.wiring.kiosk.runners import load_runner
from goodfellow.wiring.kiosk.vision import policy_for
from tests.support.kiosk.interrupting import plain_kiosk
from tests.support.kiosk.ordering import Shelf, agent_on

SPANISH = Path(__file__).parents[2] / "examples/goodfellow-example/src/goodfellow_example/spanish"
HEADER = "import contextlib\nfrom goodfellow.api import *\nfrom goodfellow.extending import *\n"
_numbers = count()


@pytest.fixture
def add(tmp_path, monkeypatch):
    # What is read once for the whole process must not be read while a test's language is there.
    added_languages()

    def add(kind, name, source="", target=":It"):
        package = f"added_{next(_numbers)}"
        (info := tmp_path / package / f"{package}-1.dist-info").mkdir(parents=True)
        (info / "METADATA").write_text(f"Name: {package}\nVersion: 1\n", encoding="utf-8")
        (info / "entry_points.txt").write_text(f"[goodfellow.{kind}s]\n{name} = {package}{target}\n", encoding="utf-8")
        (folder := info.parent / package).mkdir()
        (folder / "__init__.py").write_text(HEADER + source, encoding="utf-8")
        monkeypatch.syspath_prepend(info.parent)
        return folder

    return add


async def use(kind, name):
    if kind == "device":
        async with open_device(name, None, Settings()):
            pass
    elif kind == "model":
        policy_for("vlm", Settings(vision_models=(f"{name}:any",)))
    else:
        await order_with(name, plain_kiosk())


async def order_with(runner, kiosk):
    held = HeldKiosk(PracticeDevice(kiosk), Menus(Shelf(), Shelf()), None, load_runner(runner))
    return await held.agent(Request(text="a cheesecake to go", checkout="press"), reader_policy).run()


@pytest.mark.parametrize("kind", ["device", "model", "runner"])
@pytest.mark.parametrize(
    "source", ["import no_such_library", "raise SystemExit('one\\ntwo')", "def (", "", "It = 3", "It = lambda _: 3"]
)
async def test_one_that_cannot_be_used_is_named(add, kind, source):
    add(kind, "odd", source)

    with pytest.raises(GoodfellowError, match=rf"\AThe added {kind} “odd” [^\n]*\.\Z"):
        await use(kind, "odd")


async def test_broken_ones_do_not_touch_the_rest_and_take_no_built_in_name(add):
    for kind, name in [("device", "practice"), ("runner", "langgraph"), ("runner", "odd"), ("model", "odd")]:
        add(kind, name, "raise RuntimeError")
    kiosk = plain_kiosk()

    await use("device", "practice")

    assert ((await order_with("langgraph", kiosk)).status, kiosk.record.at_payment) == ("finished", True)


def test_two_packages_with_one_name_are_both_named(add):
    first, second = sorted(add("runner", "odd").name for _ in range(2))

    with pytest.raises(GoodfellowError, match=f"{first} and {second}: uninstall"):
        load_runner("odd")


async def test_a_device_that_fails_under_way_fails_the_run(add):
    add("device", "odd", "It = lambda address: contextlib.nullcontext(object())")

    async with open_device("odd", None, Settings()) as device:
        report = await agent_on(device, "a latte").run()

    assert (report.status, report.is_fault) == ("failed", True)
    assert report.message.startswith("The added device “odd” failed (AttributeError")


@pytest.mark.parametrize("body", ["return 1 / 0", "return None"])
async def test_a_model_that_fails_under_way_is_a_model_error(add, body):
    add("model", "odd", f"class A(BaseLLM):\n async def generate(self, instruction, image): {body}\nIt = lambda _: A()")

    with pytest.raises(ModelError, match="The added model “odd” failed"):
        await added_llm("odd", "any").generate(None, None)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("pass", "The runner It stopped before the order did."),
        ("1 / 0", "The runner It failed (ZeroDivisionError: division by zero)."),
        (
            "[await steps.sequence[name]() for name in ('look', 'decide', 'act')]",
            "The runner It stopped before the order did.",
        ),
    ],
)
async def test_a_runner_that_goes_wrong_fails_the_run_and_cannot_act_round_the_guard(add, body, message):
    add("runner", "odd", f"class It(BaseAgent):\n async def drive(self, steps): {body}")
    kiosk = plain_kiosk()

    report = await order_with("odd", kiosk)

    assert (report.status, report.message, kiosk.record.taps) == ("failed", message, 0)


def spanish(add, code="es", file="order.toml", old="", new=""):
    folder = add("language", code, target="")
    shutil.copytree(SPANISH, folder, dirs_exist_ok=True)
    text = (folder / file).read_text(encoding="utf-8")
    assert old in text
    (folder / file).write_text(text.replace(old, new, 1), encoding="utf-8-sig", newline="\r\n")


@pytest.mark.parametrize(
    ("code", "file", "old", "new", "cause"),
    [
        ("en", "order.toml", "", "", "a new code"),
        ("ca", "order.toml", "[roles]", "[roles", "order.toml is not TOML"),
        ("ca", "order.toml", "dos = 2", 'dos = "2"', "numbers.free.dos in order.toml must be a whole number"),
        ("ca", "order.toml", "vague =", "vage =", "roles.vage in order.toml is not a key"),
        ("ca", "order.toml", "{said}", "{dicho}", "questions.absent in order.toml may fill in only {said}"),
        ("ca", "foods.toml", "latte =", "late =", "“late” in foods.toml"),
        ("ca", "talk.toml", '"un momento', '"(un momento', "wait in talk.toml is not a regular expression"),
        ("ca", "screen.toml", "\npay_method =", "\n#", "labels.pay_method in screen.toml is missing"),
        ("ca", "wording.toml", 'yes = "sí', 'yes = "|sí', "replies.yes in wording.toml matches an empty text"),
        ("ca", "wording.toml", '["Sí", "No"]', '["Sí"]', "must hold 2 texts"),
    ],
)
def test_a_broken_language_is_left_out_and_its_mistake_named(add, caplog, code, file, old, new, cause):
    spanish(add, code, file, old, new)

    assert added_languages.__wrapped__() == {}
    (warning,) = caplog.messages
    assert re.fullmatch(rf"The added language “{code}” is left out: .*{re.escape(cause)}.*\.", warning)


def test_a_language_keeps_out_of_english_and_outlives_a_broken_one(add):
    spanish(add, old="dos = 2", new="dos = 2\ntea = 5\nten = 7")
    add("language", "ca", "import no_such_library", target="")

    ((code, language),) = added_languages.__wrapped__().items()

    assert (code, {"dos", "tea", "ten"} & language.order["numbers"]["free"].keys()) == ("es", {"dos"})
    assert language.wording["remarks"]["step_limit"].startswith("I stopped")
