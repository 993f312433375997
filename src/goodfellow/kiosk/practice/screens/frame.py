"""What most pages share: the header and the advert."""

from dataclasses import replace
from functools import partial
from math import sin

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.order.model import Dine
from goodfellow.kiosk.practice.boxes import cut_left, cut_right, cut_top, inset, row
from goodfellow.kiosk.practice.screens.kit import GAP, MARGIN, Kit
from goodfellow.kiosk.practice.widgets import Widget

DINE_CHOICES: tuple[Dine, ...] = ("in", "out")
_HEADER_HEIGHT = 80
_SLIDE_S = 2.0


def header(kit: Kit, title: str) -> tuple[Widget, Box]:
    """The header, and the part of the screen below it."""
    bar, below = cut_top(kit.whole, _HEADER_HEIGHT)
    free = inset(bar, MARGIN, 15)
    visit, parts = kit.visit, []
    if visit.position > 0 and visit.stage != "done":
        place, free = cut_right(free, 124, GAP)
        parts.append(kit.button(place, kit.words["home"], visit.start_over, size=19))
    if kit.traits.dine == "toggle" and visit.page == "menu" and not visit.draft:
        place, free = cut_right(free, 230, GAP)
        parts += [
            kit.toggle(
                cell, kit.words[f"dine.{dine}"], partial(visit.choose_dine, dine), selected=visit.dine == dine, size=19
            )
            for cell, dine in zip(row(place, 2, 4), DINE_CHOICES, strict=True)
        ]
    if kit.traits.countdown:
        place, free = cut_right(free, 120, GAP)
        left_s = kit.idle_left_s or kit.traits.idle_limit_s or 0
        countdown = kit.words["countdown"].format(seconds=left_s, clock=f"{left_s // 60}:{left_s % 60:02}")
        parts.append(kit.text(place, countdown, 18, colour=kit.theme.on_header))
    parts.append(kit.text(free, title, 30, align="left", bold=True, colour=kit.theme.on_header))
    return Widget(bar, children=tuple(reversed(parts)), fill=kit.theme.header), below


def advert(kit: Kit, box: Box) -> Widget:
    slide = int(kit.advert_s / _SLIDE_S)
    product = kit.stock.on_sale[(slide + 2) % len(kit.stock.on_sale)]
    slogans = ["advert_item", "advert_offer", "advert_notice"]
    if kit.traits.advert_instructs:
        slogans.insert(0, "advert_instruction")
    slogan = kit.words[slogans[slide % len(slogans)]].format(item=product.name, price=kit.money(product.price))
    inside = inset(box, MARGIN, 6)
    stage, words = cut_left(inside, inside.height + 48, GAP)
    sway = 24 * sin(kit.advert_s * 3)
    picture = kit.image(stage._replace(left=stage.left + sway, right=stage.right + sway), product.picture)
    caption = kit.text(words, slogan, 24, align="left", bold=True, colour=kit.theme.ink)
    return replace(kit.card(box, [picture, caption]), fill=kit.theme.line)
