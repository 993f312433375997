import pytest

from goodfellow.kiosk.order.model import Answer, Question
from goodfellow.kiosk.order.names import language_of
from goodfellow.kiosk.order.replies.fitting import fits
from goodfellow.kiosk.order.replies.phrases import wants_to_cancel, yes_or_no
from goodfellow.kiosk.order.replies.picking import pick
from goodfellow.kiosk.order.understand import understand
from tests.support.kiosk.order_menus import MENUS, written

CAFE = MENUS["cafe"]
CAKES = ("치즈케이크", "초코케이크")


def converse(text, *replies, menu=CAFE):
    answers = []
    for reply in replies:
        question = next(wish.question for wish in understand(text, menu, answers).wishes if wish.question)
        answers.append(Answer(question=question, reply=reply))
    return written(understand(text, menu, answers))


@pytest.mark.parametrize(
    ("text", "replies", "result"),
    [
        ("케이크 두 개", ["초코요"], "2 초코케이크"),
        ("케이크 두 개", ["티라미수로 주세요"], "2 티라미수"),
        ("케이크 두 개", ["치즈케이크 하나 초코케이크 하나"], "1 초코케이크; 1 치즈케이크"),
        ("케이크 두 개랑 소금빵", ["빼 주세요"], "1 소금빵"),
        ("케이크 두 개", ["포장"], "?ambiguous"),
        ("베이글", ["네"], "1 플레인 베이글"),
        ("카페라떼 두 잔", ["하나는 아이스 하나는 따뜻하게"], "1 카페라떼 [HOT]; 1 카페라떼 [ICE]"),
        ("카페라떼", ["아이스 라지로"], "1 카페라떼 [ICE, 라지]"),
        ("카페라떼", ["아무거나요"], "1 카페라떼 [HOT]"),
        ("라떼랑 카푸치노", ["차갑게", "the first one"], "1 카페라떼 [ICE]; 1 카푸치노 [HOT]"),
        ("딸기라떼 아이스 두 잔", ["그럼 녹차라떼"], "2 녹차라떼 [ICE]"),
        ("딸기라떼", ["녹차라떼", "따뜻하게"], "1 녹차라떼 [HOT]"),
        ("디카페인 아아", ["그냥 주세요"], "1 아메리카노 [ICE]"),
        ("아아 시럽 추가", ["바닐라"], "1 아메리카노 [ICE, 바닐라 시럽]"),
        ("청포도에이드 2개", ["자몽"], "2 자몽에이드"),
        ("아아 몇 잔", ["세 잔"], "3 아메리카노 [ICE]"),
        ("hello", ["two tiramisu"], "2 티라미수"),
        ("아아 하나는 포장 하나는 매장", ["포장이요"], "2 아메리카노 [ICE] @out"),
    ],
)
def test_an_answer_settles_its_question(text, replies, result):
    assert converse(text, *replies) == result


def test_a_name_on_the_menu_is_not_taken_for_a_longer_one_offered():
    assert converse("콰트로치즈와퍼", "와퍼요", menu=MENUS["burger"]) == "1 와퍼"


def test_a_sold_out_choice_can_be_replaced():
    assert converse("a soy latte", "oat then", menu=MENUS["coffee"]) == "1 Latte [Oat Milk]"


def test_the_answer_about_dining_is_applied():
    answer = Answer(question=Question(topic="dine", text="?"), reply="eat in")
    assert understand("소금빵", CAFE, [answer]).dine == "in"


@pytest.mark.parametrize(
    ("topic", "options", "fitting", "unfitting"),
    [
        (
            "absent",
            CAKES[:1],
            ["skip it", "빼 주세요", "티라미수요", "the first one"],
            ["포장", "English", "yes", "dine in", "팥빙수"],
        ),
        ("ambiguous", CAKES, ["the second one", "치즈요"], ["매장", "케이크", "large", "네"]),
        ("option_needed", ("Small", "Large"), ["large please", "작은 걸로"], ["take out", "iced", "yes"]),
        ("option_absent", (), ["yes", "그냥 주세요"], ["포장", "English"]),
        ("unclear", (), ["ignore it", "large"], ["take out", "한국어"]),
        ("dine", (), ["포장", "for here", "in", "먹고 갈게요"], ["yes", "English", "large"]),
        ("button", ("한국어", "ENGLISH"), ["English", "영어요", "Korean please"], ["포장", "yes"]),
        ("checkout", (), ["yes", "아니요"], ["포장", "English", "dine in"]),
    ],
)
def test_a_reply_fits_only_its_own_question(topic, options, fitting, unfitting):
    question = Question(topic=topic, text="?", options=options)
    assert [reply for reply in fitting + unfitting if fits(question, reply, CAFE)] == fitting


@pytest.mark.parametrize(
    ("meaning", "replies"),
    [
        (True, ["네", "네 좋아요", "맞아요", "yes please", "sure, go ahead", "no problem", "OK!"]),
        (False, ["아니요", "안돼요", "잠깐만요", "no", "not right", "wait", "cancel"]),
        (None, ["", "네 개요", "예약", "yes but make it large", "네 포장이요", "I don't know", "is that right?"]),
    ],
)
def test_yes_or_no(meaning, replies):
    assert {reply: yes_or_no(reply) for reply in replies} == dict.fromkeys(replies, meaning)


def test_cancelling_means_the_whole_order():
    whole = ["cancel", "cancel my order", "stop", "취소할게요", "주문 전부 취소해 주세요", "그만할래요"]
    others = ["cancel the coke", "cancel that", "그건 취소", "콜라 취소", "don't cancel", "취소하지 마세요", "no"]
    assert [reply for reply in whole + others if wants_to_cancel(reply)] == whole


@pytest.mark.parametrize(
    ("reply", "options", "picked"),
    [
        ("두 번째 거요", CAKES, "초코케이크"),
        ("2번", CAKES, "초코케이크"),
        ("the last one", CAKES, "초코케이크"),
        ("cheesecake", CAKES, "치즈케이크"),
        ("cake", CAKES, None),
        ("두 개", CAKES, None),
        ("not the first", CAKES, None),
        ("아이스 말고 따뜻한 거", ("HOT", "ICE"), "HOT"),
        ("the cold one", ("Latte (Hot Coffee)", "Latte (Cold Coffee)"), "Latte (Cold Coffee)"),
        ("take out", ("매장에서 식사", "포장주문"), "포장주문"),
    ],
)
def test_pick(reply, options, picked):
    assert pick(reply, options) == picked


def test_a_borrowed_name_does_not_change_the_language():
    assert language_of("Americano 두 잔") == "ko"
    assert language_of("can I get one 비빔밥 please") == "en"
