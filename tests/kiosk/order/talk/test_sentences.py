"""Things said after the order. Each line of sentences.txt is `menu | order | words => meaning`.

A meaning is the order afterwards, a kind of aside, or a kind of question with one item that it must take in.
"""

from pathlib import Path

import pytest

from goodfellow.kiosk.order.lookup.index import index_of
from goodfellow.kiosk.order.model import Answer, Change
from goodfellow.kiosk.order.talk.asides import aside_in
from goodfellow.kiosk.order.talk.change_words import could_change
from goodfellow.kiosk.order.talk.inquiries import inquiry_in
from goodfellow.kiosk.order.understand import understand
from tests.support.kiosk.order_menus import MENUS, in_order, written

LINES = (Path(__file__).parent / "sentences.txt").read_text(encoding="utf-8").splitlines()


def meaning(menu, order, words):
    aside = aside_in(words, menu)
    if aside and aside != "wait":
        return aside, []
    if inquiry := inquiry_in(words, menu):
        return inquiry.kind, [item.name for item in inquiry.items or ()]
    after = understand(order, menu, [Change(words=words)]) if could_change(words, index_of(menu)) else None
    return (written(after) if after not in (None, understand(order, menu)) else aside or "nothing"), []


@pytest.mark.parametrize("line", LINES)
def test_sentence(line):
    said, expected = line.split(" => ")
    menu, order, words = said.split(" | ")

    found, items = meaning(MENUS[menu], order, words)

    if expected[0].isalpha():
        kind, _, item = expected.partition(" ")
        assert (found, item in items if item else not items) == (kind, True)
    else:
        assert found == in_order(expected)


def test_changes_and_answers_apply_in_the_order_given():
    menu, text = MENUS["cafe"], "아메리카노 한 잔이랑 크로플 하나"
    asked = understand(text, menu).wishes[0].question
    turns = [Change(words="세 잔으로요", about=asked.about), Answer(question=asked, reply="하나는 핫 둘은 아이스")]

    assert written(understand(text, menu, turns)) == "1 아메리카노 [HOT]; 1 크로플; 2 아메리카노 [ICE]"


def test_a_later_wish_overrules_an_answer():
    menu, text = MENUS["cafe"], "아메리카노 한 잔"
    turns = [Answer(question=understand(text, menu).wishes[0].question, reply="HOT"), Change(words="아이스로 바꿔요")]

    assert written(understand(text, menu, turns)) == "1 아메리카노 [ICE]"
