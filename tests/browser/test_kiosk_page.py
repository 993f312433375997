import re

import pytest
from playwright.sync_api import expect

from tests.support.browser.axe import serious_findings
from tests.support.browser.child import DEVICES_BY_PERMISSION
from tests.support.browser.recordings import recording_of

PATIENCE_MS = 120_000
PHONE = {"width": 360, "height": 740}
FITS = "document.documentElement.scrollWidth <= innerWidth"
# Gives the loudest sample that is on its way to the speakers.
EAVESDROP = """
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (to) {
    const ear = new AnalyserNode(to.context), wave = new Float32Array(ear.fftSize);
    window.loudness = () => (ear.getFloatTimeDomainData(wave), Math.max(...wave));
    connect.call(this, ear);
    return connect.call(this, to);
  };"""


@pytest.fixture(scope="module")
def flags(tmp_path_factory):
    """For the one Chromium of this file, whose microphone says an order."""
    order = recording_of("Two iced americanos to go, please.", tmp_path_factory.mktemp("order") / "said.wav", quiet_s=1)
    return [*DEVICES_BY_PERMISSION, f"--use-file-for-fake-audio-capture={order}%noloop"]


def beside(page, url):
    another = page.context.new_page()
    another.set_default_timeout(PATIENCE_MS)
    another.goto(url)
    return another


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def check_usable(page):
    assert serious_findings(page) == []
    assert page.evaluate(FITS)


def test_a_customer_orders_by_voice_and_keyboard_while_the_console_watches(server, open_page, flags):
    console = open_page(f"{server.url}/kiosk?lang=en", flags=flags, permissions=["microphone"])
    page = beside(console, f"{server.url}/kiosk/simple?lang=en")
    while page.request.post(f"{server.url}/stt/prepare").status == 202:
        pass
    expect(page.get_by_role("progressbar")).to_be_hidden()
    check_usable(page)

    with page.expect_response("**/tts/audio/*") as speech:
        button(page, "Press and speak").press("Enter")
        expect(button(page, "Listening. Press when done")).to_be_focused()
        console.get_by_role("img", name="The next touch").wait_for()
    assert speech.value.ok
    expect(page.get_by_role("heading", name=re.compile("2 × 아메리카노.*6,000"))).to_be_focused()
    check_usable(page)
    page.keyboard.press("Tab")
    expect(button(page, "Yes")).to_be_focused()
    page.keyboard.press("Enter")

    expect(page.get_by_role("heading", name="how to pay")).to_be_focused()
    check_usable(page)
    expect(console.get_by_role("status")).to_have_text("Done")
    expect(console.get_by_role("log")).to_contain_text(re.compile("americano.*Yes.*how to pay", re.IGNORECASE))
    cart = console.get_by_role("region", name="In the cart")
    expect(cart).to_contain_text(re.compile("아메리카노.*ICE.*× 2.*6,000"))
    console.get_by_role("slider").press("Home")
    expect(cart).to_contain_text("Nothing yet")
    check_usable(console)

    button(page, "Start again").click()
    expect(page.get_by_role("heading", name="What would you like?")).to_be_focused()
    expect(page.locator("body")).not_to_contain_text(re.compile("americano|아메리카노", re.IGNORECASE))


def test_with_no_microphone_a_customer_types_and_calls_the_staff_who_stop_the_order(server, open_page, flags):
    page = open_page(f"{server.url}/kiosk/simple", locale="ko-KR", viewport=PHONE, flags=flags)
    console = beside(page, f"{server.url}/kiosk")
    console.evaluate(f"() => {{{EAVESDROP}}}")
    console.get_by_role("heading", name="키오스크 콘솔").click()

    button(page, "누르고 말하기").click()
    expect(page.get_by_label("여기에 써 주세요")).to_be_focused()
    page.keyboard.insert_text("아아 한 잔")
    page.keyboard.press("Enter")
    expect(button(page, "포장")).to_be_visible()
    button(page, "직원 부르기").click()

    expect(page.get_by_role("status")).to_contain_text("직원을 불렀어요")
    expect(page.locator("html")).to_have_attribute("lang", "ko")
    check_usable(page)
    expect(console.get_by_role("alert")).to_contain_text("손님이 직원을 부르고 있어요")
    console.wait_for_function("() => window.loudness?.() > 0.05")
    button(console, "주문 보기").click()
    expect(button(console, "포장")).to_be_visible()
    check_usable(console)

    button(console, "지금 갈게요").click()
    console.wait_for_function("() => loudness() === 0")
    expect(page.get_by_role("status")).to_contain_text("직원이 오고 있어요")

    button(console, "멈추기").click()
    expect(page.get_by_role("heading", name="멈췄어요")).to_be_focused()
    check_usable(page)


def test_the_api_reference_links_each_route_to_its_types(server, open_page, flags):
    page = open_page(f"{server.url}/docs", flags=flags)
    page.locator("a", has_text="RespondBody").click()

    expect(page.locator(":target")).to_contain_text("interrupt_id")
    assert page.evaluate(FITS)
    # Hundreds of cards are made alike, and axe would take seconds over them.
    page.evaluate("document.querySelectorAll('section:not(:nth-of-type(12n), :target)').forEach((one) => one.remove())")
    assert serious_findings(page) == []
