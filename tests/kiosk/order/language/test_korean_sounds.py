"""Model-labelled mis-hearings, of the kinds that Korean speech recognition makes."""

import pytest

from goodfellow.kiosk.order.menu import Menu
from goodfellow.kiosk.order.understand import understand
from tests.support.kiosk.order_menus import shelf, written

MISHEARD = {
    "a consonant carried over": {"김치 보끔밥": "김치볶음밥", "흐김자 라떼": "흑임자라떼", "떡뽀끼": "떡볶이"},
    "a consonant turned nasal": {
        "궁물 떡볶이": "국물떡볶이",
        "빙맥": "빅맥",
        "깬닙 김밥": "깻잎김밥",
        "설농탕": "설렁탕",
    },
    "ㄴ beside ㄹ": {"물랭면": "물냉면"},
    "ㅎ merged": {"시케": "식혜"},
    "a last consonant lost or changed": {"다깔비": "닭갈비", "유깨장": "육개장", "마초킹": "맛초킹"},
    "plain, tense and aspirated": {
        "짬봉": "짬뽕",
        "사이 버거": "싸이버거",
        "골드 브루": "콜드브루",
        "소금 방": "소금빵",
    },
    "close vowels": {"불고기 보거": "불고기버거", "감자 티김": "감자튀김", "크로풀": "크로플"},
}
CASES = [(heard, name) for kind in MISHEARD.values() for heard, name in kind.items()]
MENU = Menu(items=shelf("", ", ".join([*(name for _, name in CASES), "꿀차", "콜라", "와퍼"])))


@pytest.mark.parametrize(("heard", "name"), CASES)
def test_a_name_written_as_it_sounds_is_found(heard, name):
    assert written(understand(f"콜라 하나랑 {heard}도 두 개 주세요", MENU)) == "; ".join(["1 콜라", f"2 {name}"])


@pytest.mark.parametrize("other", ["시계", "굴차", "골라", "치즈와퍼", "물고기버거", "김치볶음", "소금꽃", "닭발"])
def test_another_word_is_still_asked_about(other):
    assert written(understand(f"{other} 두 개 주세요", MENU)).startswith("?")


def test_two_names_that_sound_the_same_are_told_apart_only_by_spelling():
    menu = Menu(items=shelf("", "고소롱, 거서렁"))
    assert written(understand("고소롱 하나", menu)) == "1 고소롱"
    assert written(understand("코서롱 하나", menu)).startswith("?")
