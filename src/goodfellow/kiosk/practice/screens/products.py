"""One item as the menu shows it."""

from dataclasses import replace
from functools import partial

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.practice.boxes import centred, cut_bottom, cut_left, cut_right, inset
from goodfellow.kiosk.practice.screens.kit import GAP, Kit
from goodfellow.kiosk.practice.stock import Product
from goodfellow.kiosk.practice.widgets import Widget

_ADD_BUTTON_HEIGHT = 44


def smallest_card(kit: Kit) -> tuple[float, float]:
    """Width and height."""
    traits, scale = kit.traits, kit.traits.card_scale
    if traits.cards == "rows":
        return 370 * scale, 104 * scale
    height = 190 * scale if traits.cards == "tiles" else 116
    return 170 * scale, height + traits.add_buttons * _ADD_BUTTON_HEIGHT


def product_card(kit: Kit, box: Box, product: Product) -> Widget:
    traits, free = kit.traits, inset(box, 10)
    pick = partial(kit.visit.pick, product)
    # With native dialogs a sold-out item still answers, to say that it is sold out.
    enabled = not product.sold_out or traits.native_dialogs
    controls = []
    if traits.add_buttons or (product.sold_out and traits.cards != "tiles"):
        if traits.cards == "rows":
            place, free = cut_right(free, 92, 6)
            place = centred(place, place.width, 52)
        else:
            place, free = cut_bottom(free, _ADD_BUTTON_HEIGHT if traits.add_buttons else 28, 4)
        label = kit.words["card_add"]
        add = kit.button(place, label, pick, "strong", size=28 if len(label) == 1 else 19)
        controls.append(_sold_out_badge(kit, place) if product.sold_out else add)
    elif product.sold_out:
        controls.append(_sold_out_badge(kit, centred(cut_bottom(free, 76)[1], 130, 40)))
    face = _row_face(kit, free, product) if traits.cards == "rows" else tile_face(kit, free, product)
    return replace(kit.card(box, [*face, *controls], None if traits.add_buttons else pick), enabled=enabled)


def tile_face(kit: Kit, box: Box, product: Product) -> list[Widget]:
    price_place, poster = cut_bottom(box, 28)
    price = kit.text(price_place, kit.money(product.price), 20, bold=True, colour=_price_colour(kit, product))
    if kit.traits.cards == "plain":
        return [kit.text(poster, product.name, 23, bold=True), price]
    name_place, picture_place = cut_bottom(poster, 50)
    parts = [kit.image(picture_place, product.picture), kit.text(name_place, product.name, 21, bold=True)]
    if kit.traits.baked_names:
        parts = [Widget(poster, "image", tuple(replace(part, listed=False) for part in parts))]
    return [*parts, price]


def _row_face(kit: Kit, box: Box, product: Product) -> list[Widget]:
    picture, words = cut_left(box, min(box.height, box.width / 3), GAP)
    price, name = cut_bottom(centred(words, words.width, 84), 30)
    return [
        kit.image(picture, product.picture),
        kit.text(name, product.name, 23, align="left", bold=True),
        kit.text(price, kit.money(product.price), 20, align="left", colour=_price_colour(kit, product)),
    ]


def _price_colour(kit: Kit, product: Product) -> str:
    return kit.theme.faint if product.sold_out else kit.theme.accent


def _sold_out_badge(kit: Kit, box: Box) -> Widget:
    words = kit.text(inset(box, 4, 0), kit.words["sold_out"], 19, bold=True, colour="#ffffff")
    return Widget(box, children=(words,), fill="#55565a", outline="#ffffff", radius=6)
