"""Choosing an item's options, in a pop-up or on a page, all together or in turn."""

from dataclasses import replace
from functools import partial

from goodfellow.kiosk.geometry import Box, around
from goodfellow.kiosk.order.menu import Choice
from goodfellow.kiosk.practice.boxes import centred, cut_bottom, cut_left, cut_right, cut_top, grid, inset
from goodfellow.kiosk.practice.screens.cart import page_with_foot
from goodfellow.kiosk.practice.screens.kit import BUTTON_HEIGHT, GAP, MARGIN, Kit, Offer
from goodfellow.kiosk.practice.screens.quantity import quantity_control
from goodfellow.kiosk.practice.stock import Group
from goodfellow.kiosk.practice.visit import Draft
from goodfellow.kiosk.practice.widgets import Action, Widget

_HEADING_HEIGHT = 96
_AMOUNT_HEIGHT = 52
_TALLEST_POP_UP = 900


def options_page(kit: Kit, draft: Draft) -> Widget:
    bar, body, foot = page_with_foot(kit, kit.words["options_title"])
    return kit.page([bar, kit.card(body, _body(kit, inset(body, MARGIN), draft)), *_buttons(kit, foot, draft)])


def options_pop_up(kit: Kit, draft: Draft) -> Widget:
    def lay_out(box: Box) -> list[Widget]:
        foot, body = cut_bottom(box, BUTTON_HEIGHT, GAP)
        return [*_body(kit, body, draft), *_buttons(kit, foot, draft)]

    choices_height = max((part.box.bottom for part in _groups(kit, Box(0, 0, 600, 0), draft)), default=0)
    height = choices_height + _HEADING_HEIGHT + _AMOUNT_HEIGHT + BUTTON_HEIGHT + 104
    return kit.pop_up(760 if kit.traits.landscape else 640, min(height, _TALLEST_POP_UP), lay_out)


def _turn(kit: Kit, draft: Draft) -> Group | None:
    """The group that this step asks for, or None on the last step."""
    return next(iter(kit.visit.turns(draft)[draft.step :]), None)


def _body(kit: Kit, box: Box, draft: Draft) -> list[Widget]:
    line = draft.line
    heading, free = cut_top(box, _HEADING_HEIGHT, GAP)
    amounts, free = cut_bottom(free, _AMOUNT_HEIGHT, GAP)
    picture, words = cut_left(heading, _HEADING_HEIGHT, MARGIN)
    name, detail = cut_top(inset(words, 0, 6), 46)
    settled = kit.visit.turns(draft)[: draft.step]
    so_far = [choice.name for group in settled for choice in group.choices if choice.name in line.chosen]
    price, count = cut_right(amounts, 240, GAP)
    parts = [
        kit.image(picture, line.product.picture),
        kit.text(name, line.product.name, 32, align="left", bold=True),
        kit.text(detail, " / ".join(so_far) or kit.money(line.product.price), 22, align="left", colour=kit.theme.faint),
        kit.scroller(free, "options", lambda at: _groups(kit, at, draft)),
    ]
    if kit.traits.quantity_in != "cart" and not _turn(kit, draft):
        label, count = cut_left(count, 100, GAP)
        parts.append(kit.text(label, kit.words["quantity"], 22, align="left", bold=True))
        parts.append(quantity_control(kit, cut_left(count, 168)[0], line))
    return [*parts, kit.text(price, kit.money(line.price), 30, align="right", bold=True, colour=kit.theme.accent)]


def _buttons(kit: Kit, box: Box, draft: Draft) -> list[Widget]:
    visit, words = kit.visit, kit.words
    back: Offer = words["cancel"], visit.drop_draft
    if draft.step:
        back = words["back"], partial(visit.show_step, draft, draft.step - 1)
    if _turn(kit, draft):
        onward = words["next"], partial(visit.show_step, draft, draft.step + 1)
        return kit.back_and_forward(box, back, onward if kit.traits.sets == "in_turn_with_next" else None)
    label = words["save" if draft.replaces else "add"].format(price=kit.money(draft.line.price))
    return kit.back_and_forward(box, back, (label, partial(visit.finish_draft, draft)))


def _groups(kit: Kit, free: Box, draft: Draft) -> list[Widget]:
    turn, turns = _turn(kit, draft), kit.visit.turns(draft)
    widgets = []
    for group in [turn] if turn else [group for group in draft.line.groups if group not in turns]:
        title, below = cut_top(free, 40, 4)
        mark = {"required": kit.words["marks.required"], "many": kit.words["marks.many"], "preset": "{group}"}
        heading = kit.words["ask_in_turn"] if turn else mark[group.kind]
        columns = min(kit.traits.choice_columns, max(2, len(group.choices)))
        cells = grid(below, len(group.choices), columns, 56 if columns == 1 else 72, 8)
        parts = (
            kit.text(title, heading.format(group=group.name), 22, align="left", bold=True),
            *(_choice(kit, cell, draft, group, choice) for cell, choice in zip(cells, group.choices, strict=True)),
        )
        widgets.append(Widget(around([title, *cells]), children=parts))
        free = free._replace(top=cells[-1].bottom + GAP)
    return widgets


def _choice(kit: Kit, box: Box, draft: Draft, group: Group, choice: Choice) -> Widget:
    selected = choice.name in draft.line.chosen
    choose = partial(kit.visit.choose, draft, group, choice.name)
    surcharge = kit.words["surcharge"].format(price=kit.money(choice.price)) if choice.price else ""
    if kit.traits.choice_columns == 1:
        return _ticked_row(
            kit, box, choice.name, surcharge, round_mark=group.kind != "many", selected=selected, action=choose
        )
    if not surcharge or not kit.traits.labels_on_children:
        return kit.toggle(box, f"{choice.name} {surcharge}".strip(), choose, selected=selected, size=21)
    ink = kit.theme.on_accent if selected else kit.theme.ink
    name, price = cut_top(inset(box, 8), 32)
    words = kit.text(name, choice.name, 21, bold=True, colour=ink), kit.text(price, surcharge, 17, colour=ink)
    return replace(kit.toggle(box, choice.name, choose, selected=selected), children=words)


def _ticked_row(
    kit: Kit, box: Box, name: str, surcharge: str, *, round_mark: bool, selected: bool, action: Action
) -> Widget:
    """A radio button or a check box, with its words beside it."""
    theme = kit.theme
    place, free = cut_left(inset(box, 16, 4), 28, GAP)
    place = centred(place, 28, 28)
    tick = replace(kit.text(place, "✓", 18, bold=True, colour=theme.on_accent), listed=False)
    mark = Widget(
        place,
        "toggle",
        (tick,) if selected else (),
        fill=theme.accent if selected else theme.surface,
        outline=theme.accent if selected else theme.faint,
        radius=14 if round_mark else 4,
        selected=selected,
    )
    price, label = cut_right(free, 150, GAP)
    parts = [mark, kit.text(label, name, 22, align="left")]
    if surcharge:
        parts.append(kit.text(price, surcharge, 19, align="right", colour=theme.faint))
    return kit.card(box, parts, action)
