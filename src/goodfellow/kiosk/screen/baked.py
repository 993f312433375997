"""Words that are baked into pictures, which a UI tree does not hold."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.screen.entries import Entry, mute_tiles
from goodfellow.kiosk.screen.lexicon import squeeze
from goodfellow.kiosk.screen.outline import Part
from goodfellow.kiosk.screen.screen import Screen
from goodfellow.kiosk.tree import Node

_SMALLEST_PX = (30, 14)
_MOST_PICTURES = 40


def unread_pictures(screen: Screen, *, every: bool) -> list[Box]:
    """Reading is slow, so without `every` these are only the pictures that stand in for the names in a set."""
    listed = {part for entry in screen.cards + screen.rows for part in entry.parts}
    pictures = [part for part in screen.root.parts if _is_picture(part) and part not in listed]
    if every:
        return [picture.ink for picture in pictures][:_MOST_PICTURES]
    mute = [
        control.part
        for control in screen.controls
        if control.meaning is None and not any(text.is_name for text in control.part.texts)
        if not squeeze(control.label) or any(text.phrase.prices for text in control.part.texts)
    ]
    tiles = mute_tiles(screen.root)
    wanted = [picture for picture in pictures if any(panel.holds(picture) for panel in mute + tiles)]
    wanted = [picture for picture in wanted if not _is_a_photo_among(picture, screen.cards)]
    in_sets = [
        one for one in wanted if (len(wanted) == 1 and tiles) or sum(_is_like(one, other) for other in wanted) > 1
    ]
    return [picture.ink for picture in in_sets][:_MOST_PICTURES]


def with_words(tree: Node, words: Mapping[Box, Sequence[Node]]) -> Node:
    if tree.role == "image" and words.get(tree.box):
        return replace(tree, children=(*tree.children, *words[tree.box]))
    return replace(tree, children=tuple(with_words(child, words) for child in tree.children))


def is_mostly_picture(screen: Screen) -> bool:
    """Whether the tree says too little to go on, as for a kiosk drawn on a canvas."""
    return not any(control.meaning or control.label for control in screen.all_controls) and len(screen.root.texts) < 3


def _is_picture(part: Part) -> bool:
    is_large = part.ink.width >= _SMALLEST_PX[0] and part.ink.height >= _SMALLEST_PX[1]
    return part.role == "image" and is_large and not part.texts


def _is_a_photo_among(picture: Part, cards: Sequence[Entry]) -> bool:
    """Where cards have their names as text, a picture in line with them is a card that is cut off."""
    named = [card for card in cards if (card.touch.sure or card.add) and any(part.is_name for part in card.parts)]
    return any(
        card.prices and picture.ink.in_column_with(card.box) and picture.ink.width > card.box.width / 8
        for card in named
    )


def _is_like(one: Part, other: Part) -> bool:
    return abs(one.ink.height - other.ink.height) <= one.ink.height * 0.25
