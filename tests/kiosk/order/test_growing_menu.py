"""Orders against a kiosk's menu as it is discovered: some tabs only, no options yet, groups named anyhow."""

import pytest

from goodfellow.kiosk.order.menu import Choice, Item, Menu, OptionGroup
from goodfellow.kiosk.order.model import Answer
from goodfellow.kiosk.order.understand import understand
from tests.support.kiosk.order_menus import group, seen, shelf, written

TWO_SETS = "불고기버거 세트 두 개, 사이드는 감자튀김으로, 음료는 콜라, 그리고 와퍼 주니어 세트 셋, 음료는 사이다로"


def only_wish(text, menu):
    (wish,) = understand(text, menu).wishes
    return wish


@pytest.mark.parametrize(
    ("text", "names", "wanted"),
    [
        (TWO_SETS, "불고기버거, 와퍼 주니어", [(2, "불고기버거"), (3, "와퍼 주니어")]),
        (TWO_SETS, "불고기버거", [(2, "불고기버거"), (3, None)]),
        ("버거 세트 하나, 음료는 콜라, 그리고 양념감자 네 개", "버거", [(1, "버거"), (4, None)]),
        ("버거 세트 하나, 음료는 콜라, 그리고 와퍼 단품", "버거, 와퍼", [(1, "버거"), (1, "와퍼")]),
        ("a burger meal with fries, plus two vanilla cones", "Burger", [(1, "Burger"), (2, None)]),
        ("a milk tea with pearls and pudding", "Milk Tea", [(1, "Milk Tea")]),
        ("three sorbets in a waffle cone", "Sorbet, Waffle", [(3, "Sorbet")]),
        ("라볶이 라면사리 추가로 둘", "라볶이, 라면", [(2, "라볶이")]),
        ("밀크티 밀크폼 추가로 둘", "밀크티", [(2, "밀크티")]),
        ("밀크티 당도 70%로 밀크폼 추가로 둘", "밀크티", [(2, "밀크티")]),
        ("라볶이 둘, 라면사리 추가", "라볶이, 라면", [(2, "라볶이")]),
        ("1988 버거 단품 토마토 추가로 두 개", "1988 버거", [(2, "1988 버거")]),
        ("a coke, three orders of 6 wings", "Coke", [(1, "Coke"), (3, None)]),
        ("a coke and two orders of 8 piece dumplings", "Coke", [(1, "Coke"), (2, None)]),
        ("a coke and 2 orders of 7 up", "Coke, 7 Up", [(1, "Coke"), (2, "7 Up")]),
        ("4 brownies, 3 orders of small 7 berry smoothie", "Brownie", [(4, "Brownie"), (3, None)]),
        ("매운 치킨버거 세트", "치킨버거 세트, 매운 치킨버거", [(1, "매운 치킨버거")]),
        ("따뜻한 카페라떼", "ice 카페라떼", [(1, None)]),
    ],
)
def test_each_wish_keeps_its_item_and_count_before_any_option_is_seen(text, names, wanted):
    assert [(wish.quantity, wish.item and wish.item.name) for wish in understand(text, seen(names)).wishes] == wanted


@pytest.mark.parametrize("word", ["컵", "와플콘", "쁘띠뚜"])
def test_a_word_with_ro_after_a_whole_name_waits_as_a_choice(word):
    wish = only_wish(f"민트 초콜릿 {word}으로 둘", seen("민트 초콜릿"))
    assert (wish.quantity, wish.item.name, wish.pending, wish.exact) == (2, "민트 초콜릿", (word,), False)


def test_names_with_nothing_between_them_may_be_one_not_yet_seen():
    wishes = understand("라면 볶음밥 하나", seen("라면, 볶음밥")).wishes
    assert [wish.exact for wish in wishes] == [False, False]


def test_a_trait_within_a_name_is_pending_in_the_persons_words():
    assert only_wish("매운 치킨버거 세트", seen("치킨버거 세트, 매운 치킨버거")).pending == ("세트",)
    assert only_wish("아아", seen("아메리카노")).pending == ("아이스",)


@pytest.mark.parametrize(
    ("text", "item", "name", "choices", "picked"),
    [
        ("바닐라 컵으로 네 개", "바닐라", "담는 방법 (필수)", "컵, 와플콘", "컵"),
        ("바닐라 컵 하나", "바닐라", "", "컵, 와플콘", "컵"),
        ("바닐라 두 컵", "바닐라", "", "컵, 와플콘", "컵"),
        ("바닐라 와플콘으로 하나", "바닐라", "", "컵, 와플콘", "와플콘"),
        ("라떼 큰 컵으로", "라떼", "", "레귤러, 라지", "라지"),
        ("a large pizza", "Pizza", "", "Small 10 in, Large 14 in", "Large 14 in"),
        ("a 14 inch pizza", "Pizza", "", 'Small 10", Large 14"', 'Large 14"'),
        ("a small pizza", "Pizza", "", "Regular (serves 2), Large (serves 4)", "Regular (serves 2)"),
        ("two burgers on their own", "Burger", "", "Burger only, Meal", "Burger only"),
        ("a whopper, not the meal", "Whopper", "", "Single, Meal", "Single"),
        ("와퍼 단품", "와퍼", "메뉴 구성 골라 주세요", "버거만, 세트", "버거만"),
        ("밀크티 당도 30%로", "밀크티", "골라 주세요", "0%, 30%, 50%", "30%"),
        ("a milk tea with 50% sugar", "Milk Tea", "", "0%, 30%, 50%", "50%"),
        ("a latte, no ice", "Latte", "How much ice? (required)", "None, Less, Regular", "None"),
        ("a spicy curry", "Curry", "How spicy (required)", "Mild, Medium, Hot", "Hot"),
        ("a medium spicy curry", "Curry", "", "Mild, Medium, Hot", "Medium"),
    ],
)
def test_a_choice_is_found_whatever_its_group_is_called(text, item, name, choices, picked):
    wish = only_wish(text, seen(item, group(name, choices, required=True)))
    assert (wish.options, wish.pending, wish.question) == ((picked,), (), None)


def test_a_percentage_of_ice_is_not_taken_for_sugar():
    assert only_wish("a milk tea with 50% ice", seen("Milk Tea", group("", "0%, 50%"))).question


def test_a_cup_needs_no_choice_where_there_is_nothing_else():
    assert written(understand("아메리카노 컵으로 하나", Menu(items=shelf("", "아메리카노")))) == "1 아메리카노"


def test_an_item_under_two_tabs_is_offered_once():
    menu = Menu(items=shelf("추천", "치즈케이크") + shelf("디저트", "치즈케이크, 초코케이크"))
    assert only_wish("케이크 하나", menu).question.options == ("치즈케이크", "초코케이크")


@pytest.mark.parametrize(
    ("text", "menu", "result"),
    [
        ("따뜻한 카페라떼", seen("ice 카페라떼"), "1 ice 카페라떼"),
        ("라떼", seen("라떼", group("", "HOT, ICE!", required=True)), "1 라떼 [HOT]"),
    ],
)
def test_a_question_with_one_option_takes_a_yes(text, menu, result):
    question = only_wish(text, menu).question
    assert question.text.endswith("이걸로 할까요?")
    assert written(understand(text, menu, [Answer(question=question, reply="네")])) == result


def test_shots_before_a_drinks_name_wait_for_its_options():
    espresso = Item(name="Espresso", options_complete=False)
    shots = OptionGroup(name="Size", choices=(Choice(name="Single Shot"), Choice(name="Double Shot")))
    opened = espresso.model_copy(update={"options": (shots,)})

    (early,), (late,) = (understand("a double shot espresso", Menu(items=(one,))).wishes for one in (espresso, opened))

    assert (early.item, early.pending, late.options) == (espresso, ("double shot",), ("Double Shot",))
