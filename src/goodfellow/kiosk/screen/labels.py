"""Buttons with no price and no known meaning: either categories, or items whose price is not shown."""

import re
from collections.abc import Sequence
from dataclasses import replace

from goodfellow.kiosk.geometry import Box, around
from goodfellow.kiosk.screen.bill import Bill
from goodfellow.kiosk.screen.controls import Control, plain_control
from goodfellow.kiosk.screen.entries import Entry
from goodfellow.kiosk.screen.lexicon import says, squeeze
from goodfellow.kiosk.screen.outline import Part
from goodfellow.kiosk.screen.phrases import is_clock

_LARGEST_BUTTON_SHARE = 0.4
_LONGEST_TAB = 28
_FLATTEST_TILE = 10
_MOST_CART_BUTTONS = 3
_FURTHEST_UNDER_TOTAL_LINES = 3
_WORD_BREAKS = re.compile(r"[/·&,(+_]")


def find_labels(
    root: Part, controls: Sequence[Control], free: Sequence[Control], listed: set[Part], *, guessed: bool
) -> list[Control]:
    """`free` controls are in no card or row. In pixels, a tab may be bare words."""
    labels = [titled(control) for control in free if _is_label(control, root)]
    if not guessed:
        return labels
    taken = listed | {part for control in controls if control.sure for part in control.part.parts}
    words = [text for text in root.texts if text not in taken and (text.is_name or text.meaning == "caption")]
    return labels + [
        plain_control(text) for text in words if not text.phrase.prices and not says(text.text, "ordering")
    ]


def sort_labels(
    labels: Sequence[Control],
    cards: Sequence[Entry],
    controls: Sequence[Control],
    bill: Bill,
    *,
    has_rows: bool,
    guessed: bool,
) -> tuple[list[Control], list[Entry]]:
    """The tabs, and the unpriced cards."""
    strips: list[Sequence[Control]] = []
    unpriced: list[Entry] = []
    for family in _families(
        [label for label in labels if not is_cut_off_card(label, cards, guessed=guessed)], guessed=guessed
    ):
        if _is_site_navigation(family, controls) or _are_the_carts_buttons(family, cards, bill):
            continue
        strip = _straightest(family) if guessed else family
        if _are_tabs(strip, cards, controls):
            strips.append(strip)
        elif len(cards) < 2 and len(buttons := [label for label in family if label.sure]) >= (3 if has_rows else 2):
            unpriced += map(_unpriced_card, buttons)
    # Beside real categories, a row that is set to "All" only filters the open one, and hides nothing as it is.
    real = [strip for strip in strips if not any(tab.selected and says(tab.label, "everything") for tab in strip)]
    return [tab for strip in (real if any(map(are_categories, real)) else strips) for tab in strip], unpriced


def are_categories(family: Sequence[Control]) -> bool:
    hits = sum(any(says(word, "category") for word in _WORD_BREAKS.split(label.label)) for label in family)
    return hits > 0 and (hits * 2 >= len(family) or any(label.selected for label in family))


def is_cut_off_card(control: Control, cards: Sequence[Entry], *, guessed: bool = False) -> bool:
    """A card at the edge of a scrolling panel shows its picture or name, but not yet its price."""
    priced = [card for card in cards if card.prices]
    if len(priced) < 2:
        return False
    box, grid = control.part.box, around(card.box for card in priced)
    if guessed:
        return grid.left <= box.centre.x <= grid.right and box.top > grid.top and not says(control.label, "category")
    photos = [part.box for card in priced for part in card.parts if part.clickable and not part.texts]
    if not control.part.texts and any(
        box.in_column_with(photo) and abs(box.width - photo.width) < 2 for photo in photos
    ):
        return True
    edges = [panel.box for panel in control.part.ancestors() if panel.scrolls]
    is_at_an_edge = any(min(box.top - edge.top, edge.bottom - box.bottom) < 4 for edge in edges)
    return any(
        box.in_column_with(card.box) and abs(box.width - card.box.width) < card.box.width * 0.1
        for card in priced
        if is_at_an_edge or (card.parts[0].parent is control.part.parent and not _spans_the_panel(box))
    )


def titled(control: Control) -> Control:
    """A tile may explain itself under its name."""
    worded = [text for text in control.part.texts if squeeze(text.phrase.words) and text.meaning != "sold_out"]
    is_explained = len(worded) > 1 and (
        worded[0].wrapped
        or worded[1].line_px < worded[0].line_px * 0.85
        or worded[1].ink.top - worded[0].ink.bottom > worded[1].line_px * 0.7
    )
    return replace(control, label=worded[0].phrase.words) if is_explained or len(worded) == 1 else control


def _spans_the_panel(box: Box) -> bool:
    return box.width > box.height * _FLATTEST_TILE


def _is_label(control: Control, root: Part) -> bool:
    part = control.part
    is_button = part.role not in ("field", "select") and part.box.area < root.box.area * _LARGEST_BUTTON_SHARE
    return control.meaning is None and is_button and bool(squeeze(control.label)) and not is_clock(control.label)


def _is_site_navigation(family: Sequence[Control], controls: Sequence[Control]) -> bool:
    """Links that stand among "About" and "Contact" lead to other pages, unless several of them name foods."""
    first = family[0].part
    peers = [one for one in controls if one.sure and one.part.parent is first.parent and one.box.beside(first.box)]
    is_among_links = sum(peer.meaning == "aside" for peer in peers) >= 2 and any(
        peer.meaning == "more" for peer in peers
    )
    return is_among_links and sum(are_categories([label]) for label in family) < 2


def _are_the_carts_buttons(family: Sequence[Control], cards: Sequence[Entry], bill: Bill) -> bool:
    """A few buttons under the total, or after the items, more likely send or scrap the order than open categories."""
    if len(family) > _MOST_CART_BUTTONS or any(one.selected or are_categories([one]) for one in family):
        return False
    box = around(label.part.box for label in family)
    if bill.total is None:
        grid = around(card.box for card in cards) if len(cards) > 1 else None
        is_after = grid is not None and (box.top >= grid.bottom or box.left >= grid.right)
        return is_after and not any(_spans_the_panel(label.part.box) for label in family)
    sums = around(part.ink for part in bill.parts)
    reach = max(part.line_px for part in bill.parts) * _FURTHEST_UNDER_TOTAL_LINES
    return box.left < sums.right and sums.left < box.right and 0 <= box.top - sums.bottom <= reach


def _are_tabs(family: Sequence[Control], cards: Sequence[Entry], controls: Sequence[Control]) -> bool:
    has_a_button = any(label.sure for label in family)
    if len(family) == 1:
        return bool(cards) and has_a_button and _is_between_arrows(family[0], controls)
    if any(len(label.label) > _LONGEST_TAB for label in family):
        return False
    if are_categories(family):
        return has_a_button or bool(cards) or len({label.label for label in family if are_categories([label])}) >= 3
    return len(cards) >= 2 and (all(label.sure for label in family) or len(family) >= 3)


def _straightest(family: Sequence[Control]) -> Sequence[Control]:
    """Bare words near the tabs, such as the shop's name, are out of line with them."""
    if all(label.sure for label in family):
        return family
    rows = [[other for other in family if other.box.beside(label.box)] for label in family]
    columns = [[other for other in family if other.box.in_column_with(label.box)] for label in family]
    return max(rows + columns, key=lambda line: (sum(are_categories([label]) for label in line), len(line)))


def _is_between_arrows(label: Control, controls: Sequence[Control]) -> bool:
    """The last page of a row of tabs may hold only one."""
    beside = [control for control in controls if control.part.box.beside(label.part.box)]
    left = {control.meaning for control in beside if control.box.left < label.box.left}
    right = {control.meaning for control in beside if control.box.left > label.box.left}
    return bool(left & {"page_back", "back"} and right & {"page_next", "next"})


def _unpriced_card(control: Control) -> Entry:
    sold_out = not control.enabled or any(text.meaning == "sold_out" for text in control.part.texts)
    return Entry(control.label, control.part.box, control, sold_out=sold_out, parts=control.part.parts)


def _families(labels: Sequence[Control], *, guessed: bool) -> list[list[Control]]:
    """Labels that stand together in a row, a column or a grid, each family in reading order."""
    are_neighbours = _look_like_neighbours if guessed else _are_neighbours
    groups: list[list[Control]] = []
    for label in labels:
        joined = [group for group in groups if any(are_neighbours(label, other) for other in group)]
        groups = [group for group in groups if group not in joined]
        groups.append([*(member for group in joined for member in group), label])
    return [sorted(group, key=lambda label: (round(label.part.box.centre.y / 24), label.box.left)) for group in groups]


def _are_neighbours(one: Control, other: Control) -> bool:
    a, b = one.part.box, other.part.box
    # A tile at the edge of a scrolling grid is lower than the rest, but as wide.
    is_same_grid = one.part.parent is other.part.parent and abs(a.width - b.width) < 2 and a.in_column_with(b)
    if max(a.height, b.height) > min(a.height, b.height) * 2.2 and not is_same_grid:
        return False
    # The headings of an accordion stand apart, with the open one's items between them.
    if _spans_the_panel(a) and a.in_column_with(b) and abs(a.width - b.width) < 2:
        return abs(a.height - b.height) < 2 or a.gap_to(b) <= min(a.height, b.height)
    # A shop's name across the top may take a touch, but is no tab of the row under it.
    if one.part.parent is not other.part.parent and max(a.width, b.width) > min(a.width, b.width) * 3.5:
        return a.beside(b) and a.gap_to(b) <= min(a.width, b.width)
    if one.part.parent is other.part.parent:
        return a.gap_to(b) < max(a.height, a.width, b.width) * (2 if a.beside(b) or a.in_column_with(b) else 0.5)
    if a.beside(b):
        return a.gap_to(b) <= max(a.width, b.width) * 2
    return a.in_column_with(b) and a.gap_to(b) <= min(a.height, b.height)


def _look_like_neighbours(one: Control, other: Control) -> bool:
    """Often only the open tab has a shape, so the lettering is compared."""
    a, b = one.part.box, other.part.box
    low, high = sorted((one.box.height, other.box.height))
    if high > low * 1.7:
        return False
    if one.box.beside(other.box):
        return a.gap_to(b) <= max(a.width, b.width, high * 3) * 2
    is_aligned = min(abs(one.box.left - other.box.left), abs(one.box.centre.x - other.box.centre.x)) < high
    return is_aligned and a.gap_to(b) <= max(
        high * 5, min(a.width, b.width, max(a.height, b.height)) * 1.5, max(a.height, b.height) * 0.6
    )
