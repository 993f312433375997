"""The browser device, attached to a Chromium that the test owns, and judged by the page's own state."""

import socket
from pathlib import Path

import pytest
from playwright.async_api import async_playwright

from goodfellow.core.chromium import QUIET_FLAGS
from goodfellow.core.errors import DeviceError
from goodfellow.kiosk.devices.browser.attaching import attach
from goodfellow.kiosk.devices.browser.launching import launch
from goodfellow.kiosk.devices.port import DeviceBusyError
from goodfellow.kiosk.geometry import Point
from tests.support.browser.loopback import LOOPBACK_ONLY
from tests.support.kiosk.ordering import agent_on

BAKERY = Path(__file__).with_name("bakery.html").as_uri()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def words_in(tree):
    return [node.text for node in tree.walk() if node.text]


@pytest.fixture
async def bakery(chromium, tmp_path):
    """The page, and the address to attach to."""
    port = free_port()
    async with async_playwright() as playwright:
        flags = [*QUIET_FLAGS, LOOPBACK_ONLY, f"--remote-debugging-port={port}"]
        context = await playwright.chromium.launch_persistent_context(
            tmp_path, executable_path=chromium, no_viewport=True, args=[*flags, "--window-size=700,900"]
        )
        page = context.pages[0]
        page.on("dialog", lambda dialog: None)  # With no listener, Playwright would dismiss them.
        await page.goto(BAKERY)
        yield page, f"http://127.0.0.1:{port}"
        await context.close()


async def test_an_order_goes_through_scrolling_a_select_a_field_and_dialogs(bakery):
    page, address = bakery

    async with attach(address) as device:
        report = await agent_on(device, "Four scones with jam, please.").run()

    assert await page.evaluate("[lines, paid, pay.hidden]") == [[["Scone", "Jam", 4]], False, False]
    assert (report.status, report.total) == ("finished", 14)


async def test_only_what_is_visible_and_uncovered_is_in_the_tree(bakery):
    page, address = bakery

    async with attach(address) as device:
        on_menu = words_in(await device.tree())
        await page.evaluate("pay.hidden = false; pay.title = 'a' + '🥯'.repeat(300)")  # Too long, and cut in a bagel.
        covered = words_in(await device.tree())

    assert "Bagel" in on_menu
    assert {"Pretzel", "Invisible ink", "Card"}.isdisjoint(on_menu)
    assert covered == ["Card", "Cash"]


async def test_links_and_forms_that_lead_to_another_site_are_marked(bakery):
    page, address = bakery
    await page.set_content(
        '<a href="cart.html">Cart</a> <a href="https://elsewhere.invalid/"><b>Follow us</b></a>'
        "<form><button>Checkout</button></form>"
        '<form action="https://elsewhere.invalid/"><button>Pay</button><button type="button">Edit</button></form>'
    )

    async with attach(address) as device:
        offsite = [node for node in (await device.tree()).walk() if node.offsite]

    assert [words_in(node) for node in offsite] == [["Follow us"], ["Pay"]]


async def test_a_browser_of_its_own_has_the_size_asked_for(chromium):
    async with launch(BAKERY, (480, 800), chromium) as device:
        assert (await device.screenshot()).size == (480, 800)


async def test_a_page_that_closes_ends_the_run_with_one_sentence(bakery):
    page, address = bakery
    await page.context.new_page()

    async with attach(address) as device:
        await page.close()
        report = await agent_on(device, "a bagel").run()

    assert report.status == "failed"
    assert report.message.startswith("The browser stopped answering")


async def test_a_missing_page_says_so(chromium, tmp_path):
    with pytest.raises(DeviceError, match="could not be opened"):
        async with launch((tmp_path / "none.html").as_uri(), (480, 800), chromium):
            pass


async def test_what_takes_a_touch_and_what_has_scrolled_away_are_told(bakery):
    page, address = bakery
    await page.set_content(
        """<label>Size</label> <label>Table <input></label>
        <div id=tiles><span data-id=1>Rye</span> <span data-id=2>Spelt</span></div>
        <div id=list style="height: 40px; overflow: auto; line-height: 40px">
          <div id=card><h3 style="margin: 0">Brioche</h3>Soft and sweet</div>
        </div>
        <script>tiles.onclick = () => {}; list.scrollTop = 40</script>"""
    )

    async with attach(address) as device:
        nodes = list((await device.tree()).walk())

    touchable = [words_in(node) or node.description for node in nodes if node.clickable]
    assert touchable == ["Table", ["Rye", "Spelt"], ["Rye"], ["Spelt"]]
    assert next(node for node in nodes if node.hint == "card").cut_line_px > 0


async def test_a_long_press_is_held_and_back_and_home_stay_on_the_kiosk(bakery):
    page, address = bakery
    await page.evaluate(
        """onpointerdown = (down) => (onpointerup = (up) => (window.heldMs = up.timeStamp - down.timeStamp));
        for (const place of ["#a", "#b", "#c"]) history.pushState(null, "", place)"""
    )

    async with attach(address) as device:
        await device.long_press(Point(2, 2))
        assert await page.evaluate("heldMs") >= 500
        await device.back()
        await page.wait_for_url(f"{BAKERY}#b")
        await device.home()
        await page.wait_for_url(BAKERY)
        await device.back()
        assert "Bagel" in words_in(await device.tree())
        with pytest.raises(DeviceBusyError):
            async with attach(address):
                pass


async def test_only_a_transition_that_moves_or_reveals_something_makes_the_page_busy(bakery):
    page, address = bakery
    await page.set_content(
        """<style>button { transition: all 1.4s; background: white } @keyframes bob { to { scale: 1.1 } }</style>
        <p id=advert style="animation: bob 1s infinite">New!</p>
        <div><button id=small>Small</button><button>Medium</button><button>Large</button></div>
        <p style="animation: bob linear; animation-timeline: scroll(); height: 200vh">Our story</p>"""
    )
    # Time all but stands still, so that however slow the machine, each transition is under way when it is looked at.
    await (await page.context.new_cdp_session(page)).send("Animation.setPlaybackRate", {"playbackRate": 0.001})

    async with attach(address) as device:
        await device.tree()
        await page.evaluate("small.style.background = 'green'")
        tinted = await device.tree()
        await page.evaluate("small.style.translate = '0 200px'")
        sliding = await device.tree()

    assert (tinted.busy, sliding.busy) == (False, True)
    assert [words_in(node) for node in tinted.walk() if node.selected] == [["Small"]]
    assert [node.hint for node in tinted.walk() if node.looping] == ["advert"]
