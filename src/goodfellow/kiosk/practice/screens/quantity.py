"""The ways of saying how many."""

from dataclasses import replace
from functools import partial

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.practice.boxes import centred, cut_bottom, cut_right, cut_top, grid, inset, row
from goodfellow.kiosk.practice.cart import CartLine
from goodfellow.kiosk.practice.screens.kit import BUTTON_HEIGHT, GAP, Kit
from goodfellow.kiosk.practice.visit import CLEAR_KEY, DELETE_KEY, QuantityEntry
from goodfellow.kiosk.practice.widgets import Widget

_LISTED_QUANTITIES = range(1, 11)
_KEYS = (*"123456789", CLEAR_KEY, "0", DELETE_KEY)


def quantity_label(kit: Kit, box: Box, line: CartLine) -> Widget:
    return kit.text(box, kit.words["line_count"].format(count=line.quantity), 21, align="left")


def quantity_control(kit: Kit, box: Box, line: CartLine) -> Widget:
    visit, style, shown = kit.visit, kit.traits.quantity, str(line.quantity)
    if style == "repeat":
        return quantity_label(kit, box, line)
    if style == "stepper":
        return _stepper(kit, box, line)
    box = centred(box, min(box.width, 116), box.height)
    open_entry = partial(visit.open_entry, line, "list" if style == "select" else "keypad")
    if style == "keypad":
        return kit.button(box, kit.words["keypad_button"].format(count=shown), open_entry, size=20)
    arrow, value = cut_right(inset(box, GAP, 2), 20)
    paint = [kit.text(value, shown, 22, align="left")]
    if style == "select":
        paint.append(kit.text(arrow, "▼", 14))
    return replace(
        kit.card(box, [replace(part, listed=False) for part in paint], open_entry),
        role=style,
        outline=kit.theme.faint,
        radius=4,
        text=shown,
        description=kit.words["quantity"] if kit.traits.describes_icons else "",
        choices=tuple(map(str, _LISTED_QUANTITIES)) if style == "select" else (),
        on_text=partial(visit.type_quantity, line),
    )


def _stepper(kit: Kit, box: Box, line: CartLine) -> Widget:
    cells = row(box, 3, 0)
    fewer, value, more = reversed(cells) if kit.traits.plus_first else cells
    set_to = kit.visit.set_quantity
    parts = [
        kit.icon(fewer, kit.words["minus"], "icon_fewer", partial(set_to, line, line.quantity - 1)),
        kit.text(value, str(line.quantity), 23, bold=True),
        kit.icon(more, "+", "icon_more", partial(set_to, line, line.quantity + 1)),
    ]
    return Widget(box, children=tuple(sorted(parts, key=lambda part: part.box.left)))


def keypad(kit: Kit, box: Box, shown: str, placeholder: str) -> list[Widget]:
    display, keys = cut_top(box, 64, GAP)
    value = kit.text(inset(display, GAP, 4), shown or placeholder, 28, colour="" if shown else kit.theme.faint)
    cells = grid(keys, len(_KEYS), 3, (keys.height - 3 * 8) / 4, 8)
    buttons = (kit.button(cell, key, partial(kit.visit.press_key, key)) for cell, key in zip(cells, _KEYS, strict=True))
    return [replace(kit.card(display, [value]), fill=kit.theme.background), Widget(keys, children=tuple(buttons))]


def quantity_pop_up(kit: Kit, entry: QuantityEntry) -> Widget:
    visit, words = kit.visit, kit.words

    def as_list(box: Box) -> list[Widget]:
        cells = grid(box, len(_LISTED_QUANTITIES), 1, 54, 4)
        return [
            kit.toggle(cell, str(n), partial(visit.set_quantity, entry.line, n), selected=n == entry.line.quantity)
            for cell, n in zip(cells, _LISTED_QUANTITIES, strict=True)
        ]

    def as_keypad(box: Box) -> list[Widget]:
        title, free = cut_top(box, 44, GAP)
        buttons, free = cut_bottom(free, BUTTON_HEIGHT, GAP)
        accept = words["ok"], partial(visit.type_quantity, entry.line, entry.digits)
        return [
            kit.text(title, words["quantity_prompt"], 28, bold=True),
            *keypad(kit, free, entry.digits, words["quantity"]),
            *kit.back_and_forward(buttons, (words["cancel"], visit.close_entry), accept, enabled=bool(entry.digits)),
        ]

    return kit.pop_up(240, 632, as_list) if entry.by == "list" else kit.pop_up(460, 580, as_keypad)
