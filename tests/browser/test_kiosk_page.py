import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def page(server, open_page):
    return open_page(f"{server.url}/kiosk")


def order(page, words):
    page.get_by_label("Your order, in Korean or English").fill(words)
    page.keyboard.press("Enter")


def test_an_empty_order_gets_one_sentence(page):
    order(page, "  ")
    expect(page.get_by_role("alert")).to_contain_text("empty")
    expect(page.get_by_role("button", name="Order", exact=True)).to_be_visible()


def test_an_order_is_watched_to_the_payment_screen(page):
    order(page, "two iced americanos to go")
    expect(page.get_by_role("img", name="The next touch")).to_be_visible()
    question = page.get_by_role("region", name="Shall I go on?")
    expect(question).to_be_visible()
    asked_on = page.get_by_role("img", name="The kiosk's screen").get_attribute("src")

    question.get_by_role("button", name="Yes").click()

    expect(page.get_by_role("status")).to_have_text("Done")
    expect(page.get_by_role("region", name="In the cart")).to_contain_text(re.compile("아메리카노.*ICE.*× 2.*6,000"))
    expect(page.get_by_role("img", name="The kiosk's screen")).not_to_have_attribute("src", asked_on)
    expect(page.get_by_role("img", name="The next touch")).to_be_hidden()


def test_a_question_can_be_answered_in_words(page):
    order(page, "아아 한 잔")
    page.get_by_label("Answer in your own words").fill("포장해 주세요")
    page.keyboard.press("Enter")

    expect(page.get_by_role("region", name="In the cart")).to_contain_text(re.compile("아메리카노.*ICE.*× 1"))


def test_stop_ends_the_order_and_another_can_follow(page):
    with page.expect_request("**/screenshots/*") as picture:
        order(page, "아아 한 잔 포장이요")
    page.get_by_role("button", name="Stop").click()

    expect(page.get_by_role("status")).to_have_text("Stopped")
    session = page.request.get(picture.value.url.partition("/screenshots/")[0]).json()
    assert session["status"] == "aborted"

    page.get_by_role("button", name="two iced americanos to go").click()
    expect(page.get_by_role("region", name="Your order", exact=True)).to_contain_text("two iced americanos to go")
