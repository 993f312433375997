"""The menu page: tabs, the items under one of them, and the cart or the way to it."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.practice.boxes import centred, cut_bottom, cut_left, cut_right, cut_top, grid, inset, row
from goodfellow.kiosk.practice.screens.cart import cart_bar, cart_panel
from goodfellow.kiosk.practice.screens.frame import advert, header
from goodfellow.kiosk.practice.screens.kit import GAP, MARGIN, Kit
from goodfellow.kiosk.practice.screens.products import product_card, smallest_card
from goodfellow.kiosk.practice.stock import Product
from goodfellow.kiosk.practice.widgets import Widget

_TAB_HEIGHT = 60
_ARROW_WIDTH = 52


def menu_page(kit: Kit) -> Widget:
    bar, free = header(kit, kit.stock.shop_name)
    traits = kit.traits
    if traits.cart == "beside":
        place, free = cut_right(free, 390 if traits.landscape else 300)
    else:
        place, free = cut_bottom(free, 350 if traits.cart == "below" else 104)
    cart = cart_bar(kit, place) if traits.cart == "page" else cart_panel(kit, place)
    free = inset(free, MARGIN, GAP)
    parts = [bar]
    if traits.advert != "none":
        place, free = cut_top(free, 60 if traits.landscape else 88, GAP)
        parts.append(advert(kit, place))
    place, free = cut_left(free, 140, GAP) if traits.tabs == "side" else cut_top(free, _TAB_HEIGHT, GAP)
    items = _paged_items(kit, free) if traits.browsing == "paged" else _scrolling_items(kit, free)
    return kit.page([*parts, _tab_strip(kit, place), items, cart])


def _tab_strip(kit: Kit, box: Box) -> Widget:
    tabs = kit.stock.tabs
    match kit.traits.tabs:
        case "top":
            return Widget(box, children=_tabs(kit, tabs, row(box, len(tabs), 6)))
        case "side":
            height = min(72, box.height / len(tabs) - 8)
            return Widget(box, children=_tabs(kit, tabs, grid(box, len(tabs), 1, height, 8)))
        case "sliding":
            # Part of a tab shows at the edge, which tells a person that there are more.
            length = len(tabs) * box.width / (_tabs_at_once(box) + 0.5)
            return kit.scroller(
                box, "tabs", lambda at: _tabs(kit, tabs, row(cut_left(at, length)[0], len(tabs), 6)), sideways=True
            )
        case "paged":
            return _paged_tabs(kit, box)


def _tabs_at_once(box: Box) -> int:
    return 3 if box.width > 500 else 2


def _tabs(kit: Kit, tabs: Sequence[str], cells: list[Box]) -> tuple[Widget, ...]:
    return tuple(
        kit.toggle(cell, tab, partial(kit.visit.show_tab, tab), selected=tab == kit.visit.tab)
        for tab, cell in zip(tabs, cells, strict=False)
    )


def _paged_tabs(kit: Kit, box: Box) -> Widget:
    visit, page = kit.visit, kit.visit.tab_page
    left, free = cut_left(box, _ARROW_WIDTH, 6)
    right, free = cut_right(free, _ARROW_WIDTH, 6)
    at_once = _tabs_at_once(box)
    onward = kit.stock.tabs[page * at_once :]
    parts = (
        kit.icon(left, "‹", "icon_earlier", partial(visit.show_tab_page, page - 1), enabled=page > 0),
        *_tabs(kit, onward, row(free, at_once, 6)),
        kit.icon(right, "›", "icon_later", partial(visit.show_tab_page, page + 1), enabled=len(onward) > at_once),
    )
    return Widget(box, children=parts)


def _cards(kit: Kit, box: Box, products: list[Product], columns: int, height: float) -> list[Widget]:
    cells = grid(box, len(products), columns, height, GAP)
    return [product_card(kit, cell, product) for cell, product in zip(cells, products, strict=True)]


def _fitting(length: float, smallest: float) -> int:
    return max(1, int((length + GAP) // (smallest + GAP)))


def _scrolling_items(kit: Kit, box: Box) -> Widget:
    width, height = smallest_card(kit)
    products, columns = kit.stock.under(kit.visit.tab), _fitting(box.width, width)
    return kit.scroller(box, "menu", lambda at: _cards(kit, at, products, columns, min(height * 1.1, box.height * 0.7)))


def _paged_items(kit: Kit, box: Box) -> Widget:
    visit, page = kit.visit, kit.visit.menu_page
    pager, shelf = cut_bottom(box, 48, GAP)
    width, height = smallest_card(kit)
    # Large cards give up some height sooner than leave a page with one row.
    squeeze = 0.8 if kit.traits.card_scale > 1 else 1
    columns, rows = _fitting(shelf.width, width), _fitting(shelf.height, height * squeeze)
    height = min((shelf.height + GAP) / rows - GAP, height * 1.45)
    products, capacity = kit.stock.under(visit.tab), columns * rows
    pages = ceil(len(products) / capacity)
    parts = _cards(kit, shelf, products[page * capacity : (page + 1) * capacity], columns, height)
    if pages > 1:
        left, middle, right = row(centred(pager, 330, pager.height), 3, GAP)
        for cell, key, target in ((left, "earlier", page - 1), (right, "later", page + 1)):
            label, turn = kit.words[f"pager.{key}"], partial(visit.show_menu_page, target)
            if len(label) == 1:
                parts.append(kit.icon(cell, label, f"icon_{key}", turn, enabled=0 <= target < pages))
            else:
                parts.append(kit.button(cell, label, turn, size=20, enabled=0 <= target < pages))
        parts.append(kit.text(middle, f"{page + 1} / {pages}", 20, colour=kit.theme.faint))
    return Widget(box, children=tuple(parts))
