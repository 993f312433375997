"""Whole orders through the real adb, judged by the kiosk's own record."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from playwright.async_api import async_playwright

from goodfellow.core.chromium import QUIET_FLAGS
from goodfellow.kiosk.devices.browser.device import BrowserDevice
from goodfellow.kiosk.devices.browser.launching import tab_of
from goodfellow.kiosk.practice.adb.faults import Fault
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.practice.generate import build_shop
from goodfellow.kiosk.practice.kiosk import PracticeKiosk
from goodfellow.kiosk.practice.traits import Traits
from tests.support.browser.loopback import LOOPBACK_ONLY
from tests.support.kiosk.ordering import agent_on
from tests.support.server.serving import GOODFELLOW

BAKERY = (Path(__file__).parents[1] / "bakery.html").as_uri()


def small_kiosk(**traits):
    return PracticeKiosk(build_shop(Traits(size_px=(360, 640), attract=False, review="none", **traits)))


@pytest.mark.parametrize(
    ("quantity", "faults"),
    [("field", [Fault.two_displays, Fault.old_android]), ("select", [Fault.rotated, Fault.drop_after_touch])],
)
async def test_an_order_survives_an_awkward_device(plug_in, quantity, faults):
    kiosk = small_kiosk(quantity=quantity)
    device, _ = await plug_in(PracticeDevice(kiosk), *faults)

    report = await agent_on(device, "아이스 아메리카노 네 잔 포장이요").run()

    record = kiosk.record
    assert [(line.item, line.quantity, line.options) for line in record.cart] == [("아메리카노", 4, ("ICE", "레귤러"))]
    assert (report.status, record.dine, record.at_payment, record.payments) == ("finished", "out", True, ())


async def test_a_web_page_is_ordered_from_through_its_list_its_field_and_its_dialogs(plug_in, chromium):
    flags = [*QUIET_FLAGS, LOOPBACK_ONLY]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=flags)
        page = await browser.new_page(viewport={"width": 480, "height": 760})
        await page.goto(BAKERY)
        device, _ = await plug_in(BrowserDevice(await tab_of(page), BAKERY, as_webview=True))

        report = await agent_on(device, "Four scones with jam, please.").run()

        assert await page.evaluate("[lines, paid, pay.hidden]") == [[["Scone", "Jam", 4]], False, False]
        assert (report.status, report.total) == ("finished", 14)


@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [(Fault.black_capture, "needs_human", "protected"), (Fault.refused_input, "failed", "SecurityException")],
)
async def test_a_device_that_cannot_be_worked_ends_the_run_with_its_cause(plug_in, fault, status, words):
    kiosk = small_kiosk()
    device, face = await plug_in(PracticeDevice(kiosk), fault)

    report = await agent_on(device, "an iced americano to go").run()

    assert (report.status, kiosk.record.taps) == (status, 0)
    assert words in report.message
    assert [command[0] for command in face.android.history].count("input") == (fault is Fault.refused_input)


def test_the_face_and_doctor_from_the_command_line(adb):
    environment = os.environ | adb.variables
    showing = [*GOODFELLOW, "kiosk", "adb-face", "--fault", "no_keyboard_helper"]
    with subprocess.Popen(showing, env=environment, stdout=subprocess.PIPE, encoding="utf-8") as face:
        serial = face.stdout.readline().strip()
        try:
            named = environment | {"GOODFELLOW_DEVICES": f"counter=adb:{serial}"}
            doctor = subprocess.run(
                [*GOODFELLOW, "doctor", "--device=counter", "--json"], env=named, capture_output=True
            )
        finally:
            face.kill()
            adb.run("disconnect", serial)

    checks = {check["name"]: check for check in json.loads(doctor.stdout)["checks"]}
    assert [name for name, check in checks.items() if check["state"] != "ok"] == ["Hangul"]
    assert "720x1280" in checks["Screenshots"]["detail"]
    assert "install the ADBKeyboard" in checks["Hangul"]["detail"]
