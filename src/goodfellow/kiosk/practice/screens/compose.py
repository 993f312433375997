"""The whole screen at one moment: a page, and the pop-ups over it."""

from collections.abc import Callable
from math import cos, sin, tau

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.practice.boxes import centred
from goodfellow.kiosk.practice.screens import cart, checkout, dialogs, menu, options, quantity, welcome
from goodfellow.kiosk.practice.screens.kit import Kit
from goodfellow.kiosk.practice.shop import Stage
from goodfellow.kiosk.practice.widgets import Screen, Widget

_IDLE_WARNING_S = 15

_WINDOWS: dict[Stage, Callable[[Kit], Widget]] = {
    "attract": welcome.attract_page,
    "language": welcome.language_page,
    "dine_first": welcome.dine_page,
    "menu": menu.menu_page,
    "cart": cart.cart_page,
    "upsell": checkout.upsell_pop_up,
    "review": cart.review_page,
    "dine_last": checkout.dine_pop_up,
    "points": checkout.points_pop_up,
    "confirm": checkout.confirm_pop_up,
    "payment": checkout.payment_page,
    "done": checkout.done_page,
}


def compose(kit: Kit) -> Screen:
    visit = kit.visit
    if visit.draft and kit.traits.options == "page":
        windows = [options.options_page(kit, visit.draft)]
    else:
        windows = [_WINDOWS[visit.page](kit)]
        if visit.draft:
            windows.append(options.options_pop_up(kit, visit.draft))
    if visit.stage != visit.page:
        windows.append(_WINDOWS[visit.stage](kit))
    if visit.entry:
        windows.append(quantity.quantity_pop_up(kit, visit.entry))
    if visit.notice:
        windows.append(dialogs.notice_dialog(kit, visit.notice))
    if kit.idle_left_s is not None and kit.idle_left_s <= _IDLE_WARNING_S:
        windows.append(dialogs.idle_warning(kit, kit.idle_left_s))
    return tuple(windows)


def with_spinner(kit: Kit, screen: Screen) -> Screen:
    def lay_out(box: Box) -> list[Widget]:
        x, y = box.centre
        spots = [(x + 30 * cos(tau * place / 8), y + 30 * sin(tau * place / 8)) for place in range(8)]
        dots = tuple(
            Widget(centred(Box(*spot, *spot), 6 + place, 6 + place), fill=kit.theme.accent, radius=8, listed=False)
            for place, spot in enumerate(spots)
        )
        return [Widget(box, "image", dots)]

    return (*screen, kit.pop_up(140, 140, lay_out))
