import pytest

from goodfellow.core.errors import InputError
from goodfellow.kiosk.order.menu import Item, Menu
from goodfellow.kiosk.order.understand import check_order, understand
from tests.support.kiosk.order_menus import MENUS, group, seen, shelf, written

SET_ORDER = "리아새우 세트 두 개 포장이요. 사이드는 치즈스틱, 음료는 아이스티 레귤러로 바꿔 주세요."


def only_wish(text, menu):
    (wish,) = understand(text, menu).wishes
    return wish


def test_an_empty_menu_still_gives_rough_wishes():
    order = understand("녹차프라페 두 잔이랑 모찌볼 하나 포장해 주세요", Menu())
    assert [(wish.said, wish.quantity, wish.item) for wish in order.wishes] == [
        ("녹차프라페", 2, None),
        ("모찌볼", 1, None),
    ]
    assert (order.dine, order.language) == ("out", "ko")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("치즈와퍼 하나", "와퍼"),
        ("와퍼 하나", "치즈와퍼"),
        ("와퍼 주니어", "와퍼"),
        ("불고기버거 하나", "한우불고기버거"),
        ("게살버거", "목살버거"),
        ("밀냉면", "물냉면"),
        ("오늘의 커피", "커피"),
        ("a matcha latte", "Latte"),
        ("a mango shake", "Tango Shake"),
        ("a chicken burger", "Chicken, Burger"),
        ("a tea", "Iced Tea"),
        ("따뜻한 카페라떼", "ice_카페라떼"),
    ],
)
def test_a_near_name_is_offered_but_never_taken(text, names):
    wish = only_wish(text, seen(names))
    assert wish.item is None
    assert wish.question.options
    assert set(wish.question.options) <= set(names.split(", "))


@pytest.mark.parametrize(
    ("text", "name", "exact"),
    [
        ("아메리카노 하나", "아메리카노", True),
        ("아메리카노 하나", "아메리카노 Americano", True),
        ("two lattes", "LATTE", True),
        ("아이스 아메리카노", "ice_아메리카노", True),
        ("아이스 아메리카노", "아메리카노", False),
        ("아메리카누", "아메리카노", False),
        ("아메리카노", "아메리가노", False),
        ("an americano", "Americamo", False),
        ("an americano", "아메리카노", False),
        ("티라미수 케이크", "티라미수", False),
        ("a zinger burger", "징거버거", False),
        ("타워버거", "Tower Burger", False),
        ("나시 르막", "Nasi Lemak", False),
        ("비타오백", "비타500", False),
    ],
)
def test_only_the_very_name_is_exact(text, name, exact):
    wish = only_wish(text, seen(name))
    assert (wish.item.name, wish.exact) == (name, exact)


def test_requests_wait_until_the_options_are_seen():
    before = only_wish(SET_ORDER, seen("리아새우, 치즈스틱, 아이스티"))
    assert (before.item.name, before.quantity) == ("리아새우", 2)
    assert before.pending == ("세트", "치즈스틱", "아이스티 레귤러")

    groups = group("", "단품, 세트"), group("", "포테이토, 치즈스틱"), group("", "콜라(R), 아이스티(R), 아이스티(L)")
    after = only_wish(SET_ORDER, seen("리아새우, 치즈스틱, 아이스티", *groups))
    assert (after.options, after.pending, after.question) == (("세트", "치즈스틱", "아이스티(R)"), (), None)


def test_with_an_item_is_an_option_until_there_is_no_such_option():
    assert only_wish("a burger with fries", seen("Burger, Fries")).pending == ("fries",)
    assert written(understand("a burger with fries", Menu(items=shelf("", "Burger, Fries")))) == "1 Burger; 1 Fries"


def test_picks_tell_groups_with_the_same_label_apart():
    groups = group("농도", "기본, 연하게"), group("시럽", "없음, 1펌프"), group("휘핑", "없음, 있음")
    wish = only_wish("아메리카노 한 잔 연하게 시럽 빼고 휘핑 올려서", seen("아메리카노", *groups))
    assert wish.picks == (("농도", "연하게"), ("시럽", "없음"), ("휘핑", "있음"))


def test_a_group_name_may_be_said_with_its_choice():
    groups = group("Sugar", "0%, 50%, 100%"), group("Ice", "Regular, Less, None")
    wish = only_wish("a milk tea, 50% sugar, no ice", seen("Milk Tea", *groups))
    assert (wish.picks, wish.pending) == ((("Sugar", "50%"), ("Ice", "None")), ())


def test_an_extra_that_is_refused_must_stay_unselected():
    wish = only_wish("따뜻한 카페모카 휘핑 빼고", MENUS["cafe"])
    assert (wish.options, wish.without, wish.question) == (("HOT",), ("휘핑크림",), None)


@pytest.mark.parametrize(
    ("text", "category", "result"),
    [
        ("a plain burger", "", "1 Burger"),
        ("burger 단품", "", "1 Burger"),
        ("a hot latte", "", "1 Latte"),
        ("an iced latte", "Cold Coffee", "1 Latte"),
        ("an iced lemonade", "", "1 Lemonade"),
        ("an iced latte", "", "?option_absent"),
        ("an iced latte", "Hot Coffee", "?ambiguous"),
        ("a hot burger", "", "?option_absent"),
        ("a burger meal", "", "?option_absent"),
        ("a burger without onions", "", "?option_absent"),
    ],
)
def test_a_request_with_no_choice_passes_only_if_it_is_already_true(text, category, result):
    assert written(understand(text, Menu(items=shelf(category, "Burger, Latte, Lemonade")))) == result


def test_the_tab_decides_between_items_of_one_name():
    menu = Menu(items=shelf("Hot Coffee", "Latte") + shelf("Cold Coffee", "Latte"))
    assert only_wish("two lattes, iced", menu).item.category == "Cold Coffee"
    assert only_wish("a latte", menu).question.options == ("Latte (Hot Coffee)", "Latte (Cold Coffee)")


def test_an_alias_names_the_item():
    menu = Menu(items=(Item(name="The Big One", aliases=("monster",)),))
    assert written(understand("two monsters", menu)) == "2 The Big One"


def test_a_question_is_in_the_language_of_the_order():
    assert "did you mean 치즈케이크 or 초코케이크?" in only_wish("a cake", MENUS["cafe"]).question.text
    assert "어느 것" in only_wish("케이크 하나", MENUS["cafe"]).question.text


@pytest.mark.parametrize(
    "text", ["0 burgers", "-2 burgers", "1.5 burgers", "two or three burgers", "hello", "포장이요"]
)
def test_no_usable_count_or_item_is_a_question(text):
    assert written(understand(text, seen("Burger"))) == "?unclear"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n", "empty"),
        ("?!", "empty"),
        ("a " * 1001, "2,000"),
        ("100 burgers", "99"),
        ("버거 백 개", "99"),
        ("1,000 cokes", "99"),
        ("one hundred and five cokes", "105"),
        ("콜라 60개랑 콜라 60개", "120"),
    ],
    ids=lambda value: value[:20],
)
def test_an_order_beyond_the_limits_is_refused(text, reason):
    with pytest.raises(InputError, match=reason):
        check_order(text)


@pytest.mark.parametrize(
    "text", ["버거 구십구 개", "1955버거 하나", "비타500", "a 1955 burger", "4000원짜리 커피", "콜라 500ml"]
)
def test_a_number_in_a_name_or_a_price_is_no_count(text):
    assert understand(text, Menu()).wishes[0].quantity in (1, 99)


def test_a_numbered_set_is_told_from_its_neighbours():
    assert only_wish("2번 세트", seen("1번 세트")).item is None
    assert written(understand("세트 2번 세 개", seen("1번 세트, 2번 세트"))) == "3 2번 세트"


def test_no_extra_cheese_is_not_no_cheese():
    wish = only_wish("a burger, no extra cheese", seen("Burger", group("", "No Cheese, Extra Cheese")))
    assert (wish.options, wish.without) == ((), ("Extra Cheese",))


def test_an_extra_sold_as_an_item_is_a_choice_where_it_can_be():
    menu = Menu(items=shelf("", "라면", group("", "치즈 추가")) + shelf("", "김밥, 치즈 추가, 공기밥 추가"))
    assert written(understand("라면 치즈 추가 하나랑 공기밥 둘", menu)) == "1 라면 [치즈 추가]; 2 공기밥 추가"
    assert written(understand("김밥 하나, 치즈 추가", menu)) == "1 김밥; 1 치즈 추가"


def test_a_choice_whose_syllables_look_like_grammar_keeps_its_name():
    menu = Menu(items=shelf("", "돼지국밥", group("", "파 빼기, 다대기 빼기", many=True)))
    assert written(understand("돼지국밥 다대기랑 파 빼고 하나", menu)) == "1 돼지국밥 [다대기 빼기, 파 빼기]"
    assert (
        written(understand("돼지국밥 네 개 두 개는 다대기 빼 주세요", menu)) == "2 돼지국밥; 2 돼지국밥 [다대기 빼기]"
    )
