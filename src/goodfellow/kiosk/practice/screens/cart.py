"""The cart, wherever it appears: by the menu, on a page of its own, or in the review."""

from functools import partial

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.practice.boxes import centred, cut_bottom, cut_left, cut_right, cut_top, grid, inset
from goodfellow.kiosk.practice.cart import CartLine
from goodfellow.kiosk.practice.lettering import ROW_HEIGHT, wrap
from goodfellow.kiosk.practice.screens.frame import header
from goodfellow.kiosk.practice.screens.kit import BUTTON_HEIGHT, GAP, MARGIN, Kit, Offer
from goodfellow.kiosk.practice.screens.quantity import quantity_control, quantity_label
from goodfellow.kiosk.practice.widgets import Widget

TOTALS_HEIGHT = 96
_CONTROL_HEIGHT = 44
_OPTION_SIZE = 17
_NARROWEST_ONE_LEVEL_LINE = 600


def cart_panel(kit: Kit, box: Box) -> Widget:
    heading, free = cut_top(inset(box, MARGIN, GAP), _CONTROL_HEIGHT, 6)
    if kit.traits.cart == "below":
        foot, free = cut_bottom(free, TOTALS_HEIGHT, 6)
        button, sums = cut_right(foot, 280, 32)
        button = centred(button, button.width, 80)
    else:
        button, free = cut_bottom(free, BUTTON_HEIGHT, GAP)
        sums, free = cut_bottom(free, TOTALS_HEIGHT, 6)
    parts = (
        *_heading(kit, heading),
        _lines(kit, free, "cart", editable=True),
        totals(kit, sums),
        kit.button(button, *_forward(kit, "order"), "strong", size=28, enabled=bool(kit.visit.cart)),
    )
    return Widget(box, children=parts, fill=kit.theme.surface, outline=kit.theme.line)


def cart_bar(kit: Kit, box: Box) -> Widget:
    visit = kit.visit
    button, summary = cut_right(inset(box, MARGIN, 16), 300, GAP)
    count = sum(line.quantity for line in visit.cart)
    gist = kit.words["cart_gist"].format(count=count, price=kit.money(visit.bill.subtotal))
    parts = (
        kit.text(summary, gist, 24, align="left", bold=True),
        kit.button(button, kit.words["view_cart"].format(count=count), visit.advance, "strong"),
    )
    return Widget(box, children=parts, fill=kit.theme.surface, outline=kit.theme.line)


def cart_page(kit: Kit) -> Widget:
    bar, body, foot = page_with_foot(kit, kit.stock.shop_name)
    heading, body = cut_top(body, _CONTROL_HEIGHT, GAP)
    back = kit.words["keep_shopping"], kit.visit.go_back
    buttons = kit.back_and_forward(foot, back, _forward(kit, "order"), enabled=bool(kit.visit.cart))
    return kit.page([bar, *_heading(kit, heading), _sheet(kit, body, "cart", editable=True), *buttons])


def review_page(kit: Kit) -> Widget:
    bar, body, foot = page_with_foot(kit, kit.words["review_title"])
    heading, body = cut_top(body, 56, GAP)
    dine, prompt = cut_right(heading, 170, GAP)
    parts = [bar, kit.text(prompt, kit.words["review_prompt"], 28, align="left", bold=True)]
    if kit.visit.dine:
        chosen = kit.words[f"dine.{kit.visit.dine}"]
        parts.append(kit.text(dine, chosen, 24, align="right", bold=True, colour=kit.theme.accent))
    buttons = kit.back_and_forward(foot, (kit.words["back"], kit.visit.go_back), _forward(kit, "review_forward"))
    return kit.page([*parts, _sheet(kit, body, "review", editable=False), *buttons])


def page_with_foot(kit: Kit, title: str) -> tuple[Widget, Box, Box]:
    """The header, the body's place and the buttons' place, which is the same on every such page."""
    bar, below = header(kit, title)
    foot, body = cut_bottom(centred(below, min(below.width - 2 * MARGIN, 900), below.height - 2 * MARGIN), 84, MARGIN)
    return bar, body, foot


def totals(kit: Kit, box: Box) -> Widget:
    bill, words = kit.visit.bill, kit.words
    rows = [(words["total"], kit.money(bill.total))]
    if bill.charge:
        percent = f"{(kit.visit.shop.tax_rate * 100).normalize():f}"
        charge = words[kit.traits.charge].format(percent=percent), kit.money(bill.charge)
        rows = [(words["subtotal"], kit.money(bill.subtotal)), charge, *rows]
    elif count := words["total_count.label"]:
        rows.insert(0, (count, words["total_count.value"].format(count=sum(x.quantity for x in kit.visit.cart))))
    cells = grid(centred(box, box.width, 32 * len(rows)), len(rows), 1, 32, 0)
    parts = []
    for cell, (label, amount) in zip(cells, rows, strict=True):
        last = cell is cells[-1]
        right, left = cut_right(cell, cell.width * 0.46, 4)
        colour = kit.theme.accent if last else ""
        pair = (
            kit.text(left, label, 21 if last else 18, align="left", bold=last),
            kit.text(right, amount, 24 if last else 18, align="right", bold=last, colour=colour),
        )
        parts.append(Widget(cell, children=pair))
    return Widget(box, children=tuple(parts))


def _forward(kit: Kit, key: str) -> Offer:
    label = kit.words["send_order" if kit.visit.next_sends_order else key]
    return label.format(price=kit.money(kit.visit.bill.total)), kit.visit.advance


def _heading(kit: Kit, box: Box) -> list[Widget]:
    clear, title = cut_right(box, 116, GAP)
    return [
        kit.text(title, kit.words["cart_title"], 24, align="left", bold=True),
        kit.button(clear, kit.words["clear_cart"], kit.visit.ask_to_clear, size=17, enabled=bool(kit.visit.cart)),
    ]


def _sheet(kit: Kit, box: Box, key: str, *, editable: bool) -> Widget:
    sums, lines = cut_bottom(inset(box, MARGIN, GAP), TOTALS_HEIGHT, GAP)
    return kit.card(box, [_lines(kit, lines, key, editable=editable), totals(kit, sums)])


def _lines(kit: Kit, box: Box, key: str, *, editable: bool) -> Widget:
    if not kit.visit.cart:
        return kit.text(box, kit.words["cart_empty"], 20, colour=kit.theme.faint)

    def lay_out(free: Box) -> list[Widget]:
        widgets = []
        for line in kit.visit.cart:
            widgets.append(_line(kit, free, line, editable=editable))
            free = free._replace(top=widgets[-1].box.bottom)
        return widgets

    return kit.scroller(box, key, lay_out)


def _line(kit: Kit, free: Box, line: CartLine, *, editable: bool) -> Widget:
    """A line at the top of the free space, as tall as it needs to be. In a narrow cart it has two levels."""
    traits, visit = kit.traits, kit.visit
    first, _ = cut_top(free._replace(top=free.top + 10), _CONTROL_HEIGHT)
    controls = []
    if editable:
        place, first = cut_right(first, _CONTROL_HEIGHT if len(kit.words["remove"]) == 1 else 76, GAP)
        controls.append(_remove_button(kit, place, line))
    one_level = free.width >= _NARROWEST_ONE_LEVEL_LINE
    figures, name = cut_right(first, 264, GAP) if one_level else (first, first)
    words = _name_and_options(kit, name, line)
    bottom = max(first.bottom, words[-1].box.bottom)
    if editable and traits.options == "cart" and line.product.groups:
        place = Box(name.left, bottom + 6, name.left + 130, bottom + 46)
        controls.append(kit.button(place, kit.words["customise"], partial(visit.customise, line), size=17))
        bottom = place.bottom
    if not one_level:
        figures = free._replace(top=bottom + 6, bottom=bottom + 6 + _CONTROL_HEIGHT)
        bottom = figures.bottom
    count, price = cut_left(figures, 138, 8)
    adjustable = editable and traits.quantity_in != "options"
    amount = kit.money(line.unit_price if traits.unit_prices else line.price)
    box = free._replace(bottom=bottom + GAP)
    parts = (
        *words,
        (quantity_control if adjustable else quantity_label)(kit, count, line),
        kit.text(price, amount, 21, align="right", bold=True),
        *controls,
        Widget(cut_bottom(box, 2)[0], fill=kit.theme.line, listed=False),
    )
    return Widget(box, children=parts)


def _name_and_options(kit: Kit, box: Box, line: CartLine) -> list[Widget]:
    options = kit.words["option_separator"].join(choice.name for choice in line.choices)
    if not options:
        return [kit.text(box, line.product.name, 22, align="left", bold=True)]
    options = kit.words["line_options"].format(options=options)
    name, below = cut_top(box, 30)
    height = len(wrap(options, box.width, _OPTION_SIZE, False)) * _OPTION_SIZE * ROW_HEIGHT + 1
    return [
        kit.text(name, line.product.name, 22, align="left", bold=True),
        kit.text(cut_top(below, height)[0], options, _OPTION_SIZE, align="left", colour=kit.theme.faint),
    ]


def _remove_button(kit: Kit, box: Box, line: CartLine) -> Widget:
    label, remove = kit.words["remove"], partial(kit.visit.set_quantity, line, 0)
    return kit.icon(box, label, "icon_remove", remove) if len(label) == 1 else kit.button(box, label, remove, size=16)
