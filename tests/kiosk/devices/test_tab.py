import asyncio

from goodfellow.kiosk.devices.browser.tab import Dialog, Tab


class SilentPage:
    """Answers nothing, and sends one event as soon as it is called."""

    def __init__(self, event, fields):
        self.calls = []
        self._event, self._fields, self._handlers = event, fields, {}

    def on(self, event, handle):
        self._handlers[event] = handle

    async def send(self, method, parameters):
        self.calls.append(method)
        self._handlers[self._event](self._fields)
        await asyncio.Event().wait()


async def test_a_call_that_a_navigation_leaves_unanswered_is_dropped_and_not_repeated():
    page = SilentPage("Page.frameNavigated", {"frame": {"id": "top"}})

    assert await Tab(page).ask("Input.dispatchMouseEvent", {}) is None
    assert page.calls == ["Input.dispatchMouseEvent"]


async def test_nothing_is_sent_while_a_dialog_is_open():
    page = SilentPage("Page.javascriptDialogOpening", {"message": "Sure?", "type": "confirm"})
    tab = Tab(page)

    await tab.ask("Input.dispatchMouseEvent", {})
    await tab.ask("Runtime.evaluate", {})

    assert (tab.dialog, page.calls) == (Dialog("Sure?", can_cancel=True), ["Input.dispatchMouseEvent"])
