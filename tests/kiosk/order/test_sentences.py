"""Whole orders. Each line of sentences/*.txt is `order => result`, under the `# menu` that it is read against."""

import re
from pathlib import Path

import pytest

from goodfellow.kiosk.order.understand import understand
from tests.support.order_menus import MENUS, written


def cases():
    for path in sorted((Path(__file__).parent / "sentences").glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("# "):
                menu = line[2:]
            else:
                text, expected = line.split(" => ")
                yield pytest.param(menu, text, expected, id=f"{path.stem}: {text}")


def in_order(result):
    lines, at, dine = result.partition(" @")
    sorted_options = re.sub(r"\[([^\]]*)\](?=;|$)", lambda found: f"[{', '.join(sorted(found[1].split(', ')))}]", lines)
    return "; ".join(sorted(sorted_options.split("; "))) + at + dine


@pytest.mark.parametrize(("menu", "text", "expected"), list(cases()))
def test_sentence(menu, text, expected):
    assert written(understand(text, MENUS[menu])) == in_order(expected)
