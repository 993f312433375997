"""What stands between the cart and the kitchen."""

from dataclasses import replace
from functools import partial

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.practice.boxes import centred, cut_bottom, cut_top, grid, inset, row
from goodfellow.kiosk.practice.screens.cart import TOTALS_HEIGHT, page_with_foot, totals
from goodfellow.kiosk.practice.screens.dialogs import dialog
from goodfellow.kiosk.practice.screens.frame import header
from goodfellow.kiosk.practice.screens.kit import BUTTON_HEIGHT, GAP, MARGIN, Kit
from goodfellow.kiosk.practice.screens.products import tile_face
from goodfellow.kiosk.practice.screens.quantity import keypad
from goodfellow.kiosk.practice.screens.welcome import dine_question, picture_tile
from goodfellow.kiosk.practice.widgets import Widget

_METHOD_DRAWINGS = {"first": "card", "second": "phone", "third": "banknote", "fourth": "voucher"}


def upsell_pop_up(kit: Kit) -> Widget:
    def lay_out(box: Box) -> list[Widget]:
        title, free = cut_top(box, 70, GAP)
        decline, shelf = cut_bottom(free, BUTTON_HEIGHT, MARGIN)
        offered = kit.stock.suggestions
        cards = [
            kit.card(cell, tile_face(kit, inset(cell, 10), product), partial(kit.visit.take_suggestion, product))
            for cell, product in zip(row(shelf, len(offered), GAP), offered, strict=True)
        ]
        heading = kit.text(title, kit.words["upsell"], 30, bold=True)
        return [heading, *cards, kit.button(decline, kit.words["upsell_decline"], kit.visit.advance)]

    return kit.pop_up(640, 460, lay_out)


def dine_pop_up(kit: Kit) -> Widget:
    def lay_out(box: Box) -> list[Widget]:
        cancel, question = cut_bottom(box, 60, MARGIN)
        return [*dine_question(kit, question), kit.button(cancel, kit.words["back"], kit.visit.go_back)]

    return kit.pop_up(620, 520, lay_out)


def points_pop_up(kit: Kit) -> Widget:
    visit, words = kit.visit, kit.words
    if visit.phone is None:
        offers = (words["points_ask.no"], visit.advance), (words["points_ask.yes"], visit.want_points)
        return dialog(kit, words["points_ask.question"], *offers)

    def lay_out(box: Box) -> list[Widget]:
        title, free = cut_top(box, 80, GAP)
        foot, free = cut_bottom(free, BUTTON_HEIGHT, MARGIN)
        skip, collect = (words["points_skip"], visit.advance), (words["points_collect"], visit.collect_points)
        return [
            kit.text(title, words["points_prompt"], 28, bold=True),
            *keypad(kit, free, visit.phone or "", words["phone_placeholder"]),
            *kit.back_and_forward(foot, skip, collect),
        ]

    return kit.pop_up(560, 640, lay_out)


def confirm_pop_up(kit: Kit) -> Widget:
    visit, words = kit.visit, kit.words
    message = words["confirm_order"].format(price=kit.money(visit.bill.total))
    return dialog(kit, message, (words["answer.no"], visit.go_back), (words["answer.yes"], visit.advance))


def payment_page(kit: Kit) -> Widget:
    visit, words = kit.visit, kit.words
    bar, body, foot = page_with_foot(kit, words["payment_title"])
    prompt, free = cut_top(body, 80 if kit.traits.landscape else 150, GAP)
    sums, free = cut_bottom(free, TOTALS_HEIGHT + 2 * GAP, MARGIN)
    methods = {label: drawing for key, drawing in _METHOD_DRAWINGS.items() if (label := words[f"methods.{key}"])}
    cells = grid(free, len(methods), len(methods) if kit.traits.landscape else 2, 250, MARGIN)
    tiles = []
    for cell, (label, drawing) in zip(cells, methods.items(), strict=True):
        tile = picture_tile(kit, cell, drawing, label, partial(visit.touch_method, label))
        tiles.append(replace(tile, selected=True, outline=kit.theme.accent) if label == visit.method else tile)
    pay = (words["pay_now"], visit.pay) if kit.traits.pay_button else None
    return kit.page(
        [
            bar,
            kit.text(prompt, words["payment_prompt"], 34, bold=True),
            *tiles,
            kit.card(sums, [totals(kit, inset(sums, MARGIN, GAP))]),
            *kit.back_and_forward(foot, (words["back"], visit.go_back), pay),
        ]
    )


def done_page(kit: Kit) -> Widget:
    bar, below = header(kit, kit.stock.shop_name)
    message, number = cut_top(centred(below, 620, 240), 140, MARGIN)
    thanks = kit.text(message, kit.words["sent" if kit.traits.sends_at_once else "paid"], 38, bold=True)
    return kit.page([bar, thanks, kit.text(number, kit.words["order_number"], 44, bold=True, colour=kit.theme.accent)])
