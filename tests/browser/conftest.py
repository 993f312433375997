from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from goodfellow.core.chromium import QUIET_FLAGS
from tests.support.browser.loopback import LOOPBACK_ONLY
from tests.support.server.serving import serving

PATIENCE_MS = 60_000
UNWANTED = (
    # Even a headless window loads its address bar's menus, as pages that cost more than ours.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI", "WebUIReloadButton"),
    *("PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"),
    # This list replaces Playwright's own, of which these matter here.
    *("AimEnabled", "HttpsUpgrades", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
    *("PaintHolding", "PreconnectToSearch"),
)

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def server(chromium, tmp_path_factory):
    """A real server with a new home and the smallest models."""
    with serving(tmp_path_factory.mktemp("server")) as running:
        yield running
    assert "Traceback" not in running.errors()


@pytest.fixture(scope="module")
def browser_with(chromium):
    """`browser_with(*flags)` gives a Chromium, which a file's tests share."""
    # Playwright's blocking API keeps an event loop running, so it must end before any async test begins.
    with sync_playwright() as playwright, ExitStack() as browsers:

        @cache
        def browser_with(*flags):
            arguments = [*QUIET_FLAGS, LOOPBACK_ONLY, f"--disable-features={','.join(UNWANTED)}", *flags]
            return browsers.enter_context(playwright.chromium.launch(executable_path=chromium, args=arguments))

        yield browser_with


@pytest.fixture
def open_page(browser_with):
    """`open_page(url, flags=[...], **context_options)` gives a page with cookies and storage of its own.

    The test fails if the page throws, or if its content security policy has to refuse anything.
    """
    faults = []

    def note_refusal(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with ExitStack() as contexts:

        def open_page(url, *, flags=(), **context_options):
            # Without a graphics card, every frame of an animation is drawn by the processor.
            context = browser_with(*flags).new_context(**{"reduced_motion": "reduce"} | context_options)
            page = contexts.enter_context(context).new_page()
            page.set_default_timeout(PATIENCE_MS)
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.on("console", note_refusal)
            page.goto(url)
            return page

        yield open_page
    assert faults == []
