"""Short messages and questions, in the kiosk's own style or in the system's."""

from dataclasses import replace
from functools import partial

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.practice.boxes import centred, cut_bottom, cut_right, inset, row
from goodfellow.kiosk.practice.screens.kit import BUTTON_HEIGHT, GAP, Kit, Offer
from goodfellow.kiosk.practice.visit import Notice
from goodfellow.kiosk.practice.widgets import Widget


def dialog(kit: Kit, message: str, *offers: Offer) -> Widget:
    """The last offer is the one that the dialog suggests."""
    if kit.traits.native_dialogs:
        return _native_dialog(kit, message, offers)

    def lay_out(box: Box) -> list[Widget]:
        foot, body = cut_bottom(box, BUTTON_HEIGHT, GAP)
        buttons = [
            kit.button(cell, *offer, "strong" if offer is offers[-1] else "plain")
            for cell, offer in zip(row(foot, len(offers), GAP), offers, strict=True)
        ]
        return [kit.text(body, message, 27, bold=True), *buttons]

    return kit.pop_up(560, 300, lay_out)


def _native_dialog(kit: Kit, message: str, offers: tuple[Offer, ...]) -> Widget:
    box = centred(kit.whole, 540, 220)
    foot, body = cut_bottom(inset(box, 28, 16), 56, GAP)
    parts = [kit.text(body, message, 23, align="left", colour="#202124")]
    for cell, (label, action) in zip(row(cut_right(foot, 150 * len(offers))[0], len(offers), 8), offers, strict=True):
        caption = replace(kit.text(cell, label, 21, bold=True, colour="#1a66d2"), listed=False)
        parts.append(Widget(cell, "button", (caption,), text=label, action=action))
    return Widget(box, "dialog", tuple(parts), fill="#fafafa", radius=6)


def notice_dialog(kit: Kit, notice: Notice) -> Widget:
    yes, no = partial(kit.visit.answer_notice, True), partial(kit.visit.answer_notice, False)
    if notice.on_yes:
        return dialog(kit, notice.message, (kit.words["answer.no"], no), (kit.words["answer.yes"], yes))
    return dialog(kit, notice.message, (kit.words["ok"], yes))


def idle_warning(kit: Kit, left_s: int) -> Widget:
    # Any touch restarts the idle time, so the button that keeps the order has nothing more to do.
    keep_going = kit.words["idle_continue"], lambda: None
    message = kit.words["idle_warning"].format(seconds=left_s)
    return dialog(kit, message, (kit.words["home"], kit.visit.start_over), keep_going)
