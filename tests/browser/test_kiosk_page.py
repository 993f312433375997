import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing

import numpy as np
from playwright.sync_api import expect

from goodfellow.core.settings import Settings
from goodfellow.voice.audio import wav_bytes
from goodfellow.wiring.models import Models
from tests.support.browser.axe import serious_findings
from tests.support.browser.child import ALLOW_DEVICES, FAKE_DEVICES

PATIENCE_MS = 120_000
PHONE = {"width": 360, "height": 740}
# Gives the loudest sample that is on its way to the speakers.
EAVESDROP = """
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (to) {
    const ear = new AnalyserNode(to.context), wave = new Float32Array(ear.fftSize);
    window.loudness = () => (ear.getFloatTimeDomainData(wave), Math.max(...wave));
    connect.call(this, ear);
    return connect.call(this, to);
  };"""


def recording_of(words, path):
    async def say():
        async with aclosing(Models(Settings())) as models:
            return await (await models.speaker()).speak(words)

    # Playwright has this thread's event loop.
    with ThreadPoolExecutor() as elsewhere:
        audio = elsewhere.submit(asyncio.run, say()).result()
    path.write_bytes(wav_bytes(type(audio)(np.pad(audio.samples, audio.sample_rate_hz), audio.sample_rate_hz)))
    return path


def beside(page, url):
    another = page.context.new_page()
    another.set_default_timeout(PATIENCE_MS)
    another.goto(url)
    return another


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def check_usable(page):
    assert serious_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


# Without a graphics card, the pulse that shows an order at work is redrawn by the processor, so motion is reduced.
def test_a_customer_orders_by_voice_and_keyboard_while_the_console_watches(server, open_page, tmp_path):
    order = recording_of("Two iced americanos to go, please.", tmp_path / "order.wav")
    microphone = [FAKE_DEVICES, ALLOW_DEVICES, f"--use-file-for-fake-audio-capture={order}%noloop"]
    console = open_page(f"{server.url}/kiosk?lang=en", flags=microphone, reduced_motion="reduce")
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


def test_with_no_microphone_a_customer_types_and_calls_the_staff_who_stop_the_order(server, open_page):
    page = open_page(f"{server.url}/kiosk/simple", locale="ko-KR", viewport=PHONE, reduced_motion="reduce")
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


def test_the_api_reference_links_each_route_to_its_types(server, open_page):
    page = open_page(f"{server.url}/docs")
    page.get_by_role("link", name="RespondBody").click()

    expect(page.locator(":target")).to_contain_text("interrupt_id")
    check_usable(page)
