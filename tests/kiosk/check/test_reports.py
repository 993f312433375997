import json
from dataclasses import replace
from decimal import Decimal
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import sync_playwright
from typer.testing import CliRunner

from goodfellow.cli.kiosk import app
from goodfellow.core.chromium import find_chromium
from goodfellow.core.errors import InputError
from goodfellow.kiosk.check.accessibility.notes import Finding, Notes
from goodfellow.kiosk.check.pictures import picture_of
from goodfellow.kiosk.check.reports.html_report import html_report
from goodfellow.kiosk.check.reports.junit_report import junit_xml
from goodfellow.kiosk.check.results import TITLES, Frame, Result, Results
from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.order.model import Line
from tests.support.browser.axe import serious_findings
from tests.support.kiosk.check import case

MARKUP = '라떼 "><b id="made">]]>&amp;{{ 7*7 }}'
ODD = f"{MARKUP}\x00\x1b\ud800"
SCREEN = Image.new("RGB", (200, 400), "teal")
FRAME = Frame(1, ODD, picture_of(SCREEN, Box(50, 100, 150, 200)))


@pytest.fixture
def results():
    cases = [case(f"{outcome} {ODD}", 7500) for outcome in TITLES]
    results = Results(ODD, cases, [ODD], Notes(21.5), troubles=[ODD])
    results.notes.add(Finding("small_text", 1, 2, ODD, Box(1, 1, 9, 9)), SCREEN, ODD, cases[0].name, 1)
    for one, outcome in zip(cases, TITLES, strict=True):
        cart = (Line(item=MARKUP, quantity=1, options=(MARKUP,)),)
        results.add(Result(one, ODD, outcome, ODD, Decimal("4.5"), cart, seconds=1.5), [FRAME])
    return results


def test_junit_is_well_formed_whatever_the_screen_held(results):
    root = ElementTree.fromstring(junit_xml(results))
    (suite,) = root
    assert [suite.get(key) for key in ("tests", "failures", "errors", "skipped")] == ["6", "1", "3", "1"]
    verdicts = [one[0].tag for one in suite.iter("testcase")]
    assert verdicts == ["system-out", "failure", "error", "error", "error", "skipped"]
    assert suite.find("*/failure").get("message") == MARKUP + "\ufffd" * 3


def test_the_page_stands_alone_keeps_text_as_text_and_is_accessible(results, tmp_path):
    (tmp_path / "report.html").write_bytes(html_report(results))
    with sync_playwright() as playwright:
        offline = "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1"
        page = playwright.chromium.launch(executable_path=find_chromium(None), args=[offline]).new_page()
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto((tmp_path / "report.html").as_uri())
        assert [url for url in asked if not url.startswith("data:")] == [page.url]
        assert page.locator("#made").count() == 0
        assert MARKUP in page.locator("#order-2 li").inner_text()
        assert page.evaluate("[...document.images].map((image) => image.naturalWidth > 0)") == [True] * 7
        picture, mark = (page.locator(f"#order-2 {part}").bounding_box() for part in ("img", ".mark"))
        assert (mark["y"] - picture["y"]) / picture["height"] == pytest.approx(0.25, abs=0.01)
        assert mark["width"] / picture["width"] == pytest.approx(0.5, abs=0.01)
        assert serious_findings(page) == []


def test_steps_are_bounded_and_failures_are_the_last_to_lose_theirs():
    cases = [case(str(number), 1) for number in range(5)]
    results = Results("", cases, ["a"], Notes(21.5), most_frame_bytes=FRAME.size_bytes * 7)
    for one, outcome in zip(cases, ["passed", "passed", "fault", "fault", "fault"], strict=True):
        results.add(Result(one, "a", outcome, "", touches=3), [replace(FRAME, number=at) for at in (1, 2, 3)])
    assert [len(results.frames_of(result)) for result in results.in_order()] == [3, 0, 3, 1, 0]
    assert html_report(results).count(b"Steps are left out") == 3


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.setenv("GOODFELLOW_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)

    def run(rows, *options):
        (tmp_path / "orders.csv").write_text(f"주문;합계\n{rows}", encoding="cp949")
        return CliRunner().invoke(app, ["check", "orders.csv", *options], catch_exceptions=False)

    return run


@pytest.mark.parametrize(
    ("row", "outcome", "code"),
    [
        ("아아 한 잔 포장;3,000원", "passed", 0),
        ("아아 한 잔 포장;2500", "wrong_total", 1),
        ("아아;3000", "needs_answer", 3),
    ],
)
def test_the_command(command, tmp_path, row, outcome, code):
    ran = command(row, "--json", "--checkout", "stop")
    report = json.loads(ran.stdout)
    assert ([result["outcome"] for result in report["results"]], ran.exit_code) == ([outcome], code)
    assert f"[1/1] {TITLES[outcome]}" in ran.stderr
    assert ElementTree.parse(tmp_path / report["junit"]).getroot().get("tests") == "1"
    assert "data:image/webp" in (tmp_path / report["html"]).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ("아아;3000\n라떼;3.800", [], "cell B3"),
        ("아아;3000", ["--device", "practice", "--device", "toaster"], "toaster"),
        ("아아;3000", ["--device", "practice", "--device", "practice"], "twice"),
        ("아아;3000", ["--viewport", "400x800"], "--viewport"),
        ("아아;3000", ["--out", "orders.csv"], "cannot be written"),
    ],
)
def test_bad_input_is_refused_before_any_order(command, tmp_path, rows, options, message):
    with pytest.raises(InputError, match=message):
        command(rows, *options)
    assert not (tmp_path / "kiosk-check").exists()
