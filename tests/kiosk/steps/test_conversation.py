"""Talking to a run, judged by the practice kiosk's own cart."""

import pytest

from goodfellow.core.errors import InputError
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.steps import station
from tests.support.kiosk.interrupting import Interrupted, in_cart, plain_kiosk, say_and_run
from tests.support.kiosk.ordering import Shelf, agent_on

ORDER = "아아 한 잔 포장이요"
ICED = ("아메리카노", "ICE", "레귤러")
CAKE = ("치즈케이크",)


async def waiting(kiosk, text=ORDER, **options):
    agent = agent_on(PracticeDevice(kiosk), text, checkout="ask", **options)
    assert (await agent.run()).status == "needs_human"
    return agent


def price_of(kiosk, name):
    return f"{next(item.price for item in kiosk.menu.items if item.name == name):,}원"


@pytest.mark.parametrize(("at_tap", "after"), [(3, False), (3, True), (5, True)])
async def test_a_change_in_the_middle_of_a_step_is_followed(at_tap, after):
    kiosk = plain_kiosk()
    device = Interrupted(kiosk, at_tap=at_tap, after=after)
    agent = agent_on(device, ORDER)
    device.interruption = lambda: agent.say("아메리카노 말고 치즈케이크 두 개로요")

    report = await agent.run()

    assert (report.status, in_cart(kiosk), kiosk.record.at_payment) == ("finished", {CAKE: 2}, True)


async def test_a_change_withdraws_consent_even_if_it_is_changed_back():
    kiosk = plain_kiosk()
    agent = await waiting(kiosk)
    await agent.say("네")

    reply = await agent.say("make that three")
    await agent.say("아니 한 잔만요")
    report = await agent.run()

    assert (reply.kind, "3개" in reply.text) == ("changed", True)
    assert (report.question.topic, kiosk.record.at_payment) == ("checkout", False)


async def test_no_with_a_correction_is_not_an_abort():
    kiosk = plain_kiosk()
    agent = await waiting(kiosk, "an iced americano and a cheesecake to go")

    report = await say_and_run(agent, "no, the other thing", "no, make it two americanos, and no cheesecake", "yes")

    assert (report.status, in_cart(kiosk)) == ("finished", {ICED: 2})
    assert report.message.startswith(
        f"Your order is 2 × 아메리카노 (ICE), to take out. The total is {report.total:,}원."
    )
    assert "choose how to pay" in report.message


@pytest.mark.parametrize("dine", ["first", "toggle", "last"])
async def test_where_to_eat_can_change_after_the_kiosk_was_told(dine):
    kiosk = plain_kiosk(dine=dine)
    agent = await waiting(kiosk, "아아 한 잔 먹고 갈게요")

    report = await say_and_run(agent, "포장으로 바꿔 주세요", "네")

    assert (report.status, in_cart(kiosk), kiosk.record.dine) == ("finished", {ICED: 1}, "out")


async def test_at_a_question_an_addition_is_not_its_answer():
    kiosk = plain_kiosk()
    agent = await waiting(kiosk, "아메리카노 한 잔 포장이요")

    report = await say_and_run(agent, "치즈케이크도 하나 주세요", "아이스요", "네")

    assert (report.status, in_cart(kiosk)) == ("finished", {ICED: 1, CAKE: 1})


async def test_the_first_words_may_ask_what_there_is():
    kiosk = plain_kiosk(dine="last")
    agent = await waiting(kiosk, "뭐 있어요?")
    question = agent.report.question

    assert (question.topic, in_cart(kiosk)) == ("order", {})
    assert all(item.category in question.text for item in kiosk.menu.items)
    assert price_of(kiosk, "카페라떼") in (await agent.say("라떼 얼마예요?")).text
    assert ((await say_and_run(agent, ORDER, "네")).status, in_cart(kiosk)) == ("finished", {ICED: 1})


async def test_what_is_not_known_is_looked_up_and_the_order_kept():
    kiosk = plain_kiosk()
    agent = await waiting(kiosk, "an iced americano to go")

    assert (await agent.say("how much is the cheesecake?")).kind == "looking"
    assert price_of(kiosk, "치즈케이크") in (await agent.run()).question.text
    report = await say_and_run(agent, "no, thank you", "yes")

    assert (report.status, in_cart(kiosk)) == ("finished", {ICED: 1})


async def test_a_second_visit_answers_from_memory():
    shelf = Shelf()
    await waiting(plain_kiosk(dine="last"), "what do you have?", shelf=shelf)
    kiosk = plain_kiosk(dine="last")

    agent = await waiting(kiosk, "what desserts do you have?", shelf=shelf)

    assert ("치즈케이크" in agent.report.message, kiosk.record.taps) == (True, 1)


async def test_asides_leave_the_question_open_and_the_kiosk_untouched():
    kiosk = plain_kiosk()
    agent = await waiting(kiosk)
    asked, taps = agent.report, kiosk.record.taps
    asides = [
        "다시 말해 줘",
        "지금까지 얼마예요?",
        "뭐라고요?",
        "직원 불러 주세요",
        "잠깐만요",
        "네?",
        "화장실 어디야",
        "백 잔 더",
    ]

    replies = [await agent.say(words) for words in asides]
    report = await agent.run()

    kinds = ["repeated", "informed", "repeated", "staff", "informed", "repeated", "unclear", "unclear"]
    assert [reply.kind for reply in replies] == kinds
    assert replies[0].text == asked.question.text
    assert f"{kiosk.record.total:,}원" in replies[1].text
    assert replies[2].text.startswith(replies[1].text)
    assert (report.question_id, kiosk.record.taps) == (asked.question_id, taps)


async def test_words_that_ask_for_nothing_neither_agree_nor_change_nor_cancel():
    agent = await waiting(plain_kiosk(), "two hot lattes and a cheesecake to go")
    asked = agent.report.question_id

    for words in [
        "that's right?",
        "does the latte have sugar in it?",
        "what happens if I cancel the order?",
        "can I cancel my order later?",
        "I don't want to cancel",
        "no no don't cancel it",
        "don't remove the cake",
        "취소하면 어떻게 돼요?",
        "라떼에 설탕 들어가요?",
        "케이크는 빼지 마세요",
        "진행해요 " * 100 + "말까",
    ]:
        await agent.say(words)
        assert agent.report.question_id == asked, words


async def test_a_question_about_the_choices_does_not_choose():
    agent = await waiting(plain_kiosk(), "an iced americano")

    for words in ("is it cheaper to take out?", "포장하면 더 싸요?"):
        assert ((await agent.say(words)).kind, agent.report.question.topic) == ("informed", "dine")


async def test_a_yes_with_a_number_in_it_agrees_to_nothing():
    kiosk = plain_kiosk()

    report = await say_and_run(await waiting(kiosk), "yes 3 please")

    assert (report.question.topic, in_cart(kiosk), kiosk.record.at_payment) == ("checkout", {ICED: 3}, False)


@pytest.mark.parametrize("words", ["포장은 안 할래요", "cancel the to go, I'll eat in"])
async def test_giving_up_taking_out_keeps_the_order(words):
    kiosk = plain_kiosk(dine="toggle")

    report = await say_and_run(await waiting(kiosk), words, "yes please, go ahead")

    assert (report.status, in_cart(kiosk), kiosk.record.dine) == ("finished", {ICED: 1}, "in")


async def test_pointing_at_someone_elses_row_never_drops_the_persons_own():
    agent = await waiting(plain_kiosk(leftover_cart=True))

    for words in ("저거 안 시켰는데요", "저거 빼 주세요", "get rid of that one", "yes, drop it"):
        await agent.say(words)
        assert agent.report.question.topic == "leftover_cart", words


async def test_an_answer_never_serves_a_later_question():
    kiosk = plain_kiosk(leftover_cart=True)
    agent = await waiting(kiosk)
    first = agent.report.question_id
    await agent.say("네", first)
    await agent.say("네")
    assert (await agent.run()).question.topic == "checkout"

    reply = await agent.say("네", first)

    assert (reply.kind, (await agent.run()).status, kiosk.record.at_payment) == ("stale", "needs_human", False)


async def test_a_finished_order_is_repeated_and_not_changed():
    kiosk = plain_kiosk()
    agent = agent_on(PracticeDevice(kiosk), ORDER)
    finished = await agent.run()

    assert (await agent.say("다시 말해 줘")).text == finished.message
    assert (await agent.say("두 잔으로요")).kind == "unclear"
    assert ((await agent.run()).status, in_cart(kiosk)) == ("finished", {ICED: 1})


@pytest.mark.parametrize(("words", "cause"), [(" ?! ", "empty"), ("네" * 2001, "2,000")], ids=["empty", "long"])
async def test_words_beyond_the_limits_are_refused(words, cause):
    with pytest.raises(InputError, match=cause):
        await agent_on(PracticeDevice(plain_kiosk()), ORDER).say(words)


@pytest.mark.parametrize("limit_s", [18, 60], ids=["by its warning", "by a touch"])
async def test_the_kiosk_is_kept_awake_for_as_long_as_is_stated(limit_s, monkeypatch):
    monkeypatch.setattr(station, "AWAKE_FOR_S", 100)
    kiosk = plain_kiosk(idle_limit_s=limit_s)
    agent = await waiting(kiosk, "치즈케이크 하나랑 아메리카노 한 잔 포장이요")
    before, since_s = in_cart(kiosk), kiosk.clock_s

    assert await agent.keep_awake() is False

    assert kiosk.clock_s - since_s >= 100
    assert (in_cart(kiosk), kiosk.visit.draft is not None) == (before, True)
    assert ((await say_and_run(agent, "아이스", "네")).status, in_cart(kiosk)) == ("finished", {ICED: 1, CAKE: 1})
