import json
import subprocess

import pytest

from tests.support.serving import GOODFELLOW


def order(*arguments):
    command = [*GOODFELLOW, "kiosk", "order", *arguments]
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", check=False)


def test_json_is_all_that_reaches_standard_output():
    result = order("two iced americanos to go", "--device", "practice", "--checkout", "press", "--json")

    report = json.loads(result.stdout)
    assert (result.returncode, report["status"], report["question"]) == (0, "finished", None)
    assert report["cart"] == [{"item": "아메리카노", "quantity": 2, "options": ["ICE"]}]
    assert isinstance(report["total"], int)


def test_a_question_with_no_fitting_answer_needs_a_person():
    result = order("아메리카노 한 잔", "--answer", "포장", "--json")

    assert (result.returncode, json.loads(result.stdout)["question"]["options"]) == (3, ["HOT", "ICE"])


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
def test_bad_input_gets_one_sentence(arguments, cause):
    result = order(*arguments)

    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert cause in result.stderr
