"""The pages before the menu."""

from dataclasses import replace
from functools import partial

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.practice.boxes import centred, cut_bottom, cut_top, inset, row
from goodfellow.kiosk.practice.screens.frame import DINE_CHOICES, advert, header
from goodfellow.kiosk.practice.screens.kit import GAP, MARGIN, Kit
from goodfellow.kiosk.practice.stock import Picture
from goodfellow.kiosk.practice.widgets import Action, Widget


def attract_page(kit: Kit) -> Widget:
    theme = kit.theme
    name, free = cut_top(centred(kit.whole, 640, 640), 90)
    greeting, free = cut_top(free, 50, 40)
    shelf, free = cut_top(free, 220, 40)
    start = centred(cut_top(free, 110)[0], 520, 96)
    tabs = kit.stock.tabs
    showpieces = [kit.stock.under(tab)[0].picture for tab in (tabs[0], tabs[len(tabs) // 2], tabs[-1])]
    parts = [
        kit.text(name, kit.stock.shop_name, 64, bold=True, colour=theme.on_header),
        kit.text(greeting, kit.words["greeting"], 26, colour=theme.on_header),
        kit.card(shelf, map(kit.image, row(inset(shelf, MARGIN), len(showpieces), GAP), showpieces)),
    ]
    if kit.traits.advert == "moving":
        parts.append(advert(kit, cut_bottom(inset(kit.whole, MARGIN), 76)[0]))
    if kit.traits.add_buttons:
        parts.append(kit.button(start, kit.words["start_button"], kit.visit.advance, size=32))
        return replace(kit.page(parts), fill=theme.header)
    parts.append(kit.text(start, kit.words["touch_to_start"], 36, bold=True, colour=theme.on_header))
    return replace(kit.page(parts), fill=theme.header, action=kit.visit.advance)


def language_page(kit: Kit) -> Widget:
    """Like many real kiosks, it translates its buttons and leaves the menu's names alone."""
    bar, below = header(kit, kit.stock.shop_name)
    question, choices = cut_top(centred(below, 600, 280), 100, 40)
    wordings = kit.visit.shop.wordings
    buttons = [
        kit.button(cell, wordings[language]["language_name"], partial(kit.visit.choose_language, language), size=34)
        for cell, language in zip(row(choices, len(wordings), MARGIN), wordings, strict=True)
    ]
    return kit.page([bar, kit.text(question, kit.words["language_question"], 34, bold=True), *buttons])


def dine_page(kit: Kit) -> Widget:
    bar, below = header(kit, kit.stock.shop_name)
    return kit.page([bar, *dine_question(kit, centred(below, 620, 460))])


def dine_question(kit: Kit, box: Box) -> list[Widget]:
    question, choices = cut_top(box, 90, 30)
    tiles = [
        picture_tile(kit, cell, drawing, kit.words[f"dine.{dine}"], partial(kit.visit.choose_dine, dine))
        for cell, dine, drawing in zip(row(choices, 2, MARGIN), DINE_CHOICES, ("table", "bag"), strict=True)
    ]
    return [kit.text(question, kit.words["dine_question"], 36, bold=True), *tiles]


def picture_tile(kit: Kit, box: Box, drawing: str, label: str, action: Action) -> Widget:
    caption, above = cut_bottom(inset(box, MARGIN), box.height * 0.22, GAP)
    parts = (
        kit.image(inset(above, GAP, 0), Picture(drawing, kit.theme.accent)),
        kit.text(caption, label, min(34, box.width / 8), bold=True),
    )
    return kit.card(box, parts, action)
