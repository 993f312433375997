import json

import pytest
import typer
from typer.testing import CliRunner

from goodfellow.cli.kiosk.parse import parse
from goodfellow.core.errors import InputError
from tests.support.kiosk.order_menus import MENUS


@pytest.fixture
def run(tmp_path):
    menu = tmp_path / "menu.json"
    menu.write_text(MENUS["cafe"].model_dump_json(), encoding="utf-8")
    app = typer.Typer()
    app.command()(parse)
    return lambda *arguments, stdin=None: CliRunner().invoke(app, [*arguments, "--menu", str(menu)], input=stdin)


def test_json_holds_what_is_settled_and_the_first_question(run):
    report = json.loads(run("아아 두 잔이랑 케이크 포장", "--json").stdout)
    assert report["lines"] == [{"item": "아메리카노", "quantity": 2, "options": ["ICE"]}]
    assert report["dine"] == "out"
    assert report["question"]["options"] == ["치즈케이크", "초코케이크"]


def test_plain_output(run):
    assert run("two iced americanos to go").stdout == "2 × 아메리카노 (ICE); take out\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_a_line_out_for_each_line_in(run, encoding):
    lines = ["소금빵 하나", "", "소금빵 100개", "가" * 100_000, "\x00\x07", "크로플 둘"]
    result = run("-", "--json", stdin="\r\n".join(lines).encode(encoding))
    reports = [json.loads(line) for line in result.stdout.splitlines()]
    assert [report["question"] is None for report in reports] == [True, False, False, False, False, True]
    assert reports[-1]["lines"] == [{"item": "크로플", "quantity": 2, "options": []}]
    assert isinstance(result.exception, InputError)
    assert str(result.exception).startswith("Line 3: ")
