"""Whole orders. Each line of sentences/MENU.txt is `order => result`. A bare ? is a question on any topic."""

from pathlib import Path

import pytest

from goodfellow.kiosk.order.understand import understand
from tests.support.kiosk.order_menus import MENUS, in_order, written


def cases():
    for path in sorted((Path(__file__).parent / "sentences").glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            text, expected = line.split(" => ")
            yield pytest.param(path.stem, text, expected, id=f"{path.stem}: {text}")


@pytest.mark.parametrize(("menu", "text", "expected"), list(cases()))
def test_sentence(menu, text, expected):
    result = written(understand(text, MENUS[menu]))
    assert result.startswith("?") if expected == "?" else result == in_order(expected)
