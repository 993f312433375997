"""A quantity on a screen, and the controls that change it."""

from collections.abc import Sequence
from dataclasses import dataclass

from goodfellow.kiosk.screen.controls import Control
from goodfellow.kiosk.screen.outline import Part


@dataclass(frozen=True)
class Quantity:
    value: int
    part: Part
    plus: Control | None = None
    minus: Control | None = None
    box: Control | None = None
    """A field or select that takes the number itself."""


def find_quantities(root: Part, controls: Sequence[Control]) -> list[Quantity]:
    """Steppers, and fields and selects that hold a small number."""
    numbers = [text for text in root.texts if _number_in(text) is not None]
    boxes = {control.part: control for control in controls if control.part.role in ("field", "select")}
    lessers = [control for control in controls if control.meaning in ("minus", "down", "page_back")]
    found: dict[Part, Quantity] = {}
    for plus in (control for control in controls if control.meaning in ("plus", "up", "page_next")):
        near = [text for text in numbers if _is_within_reach(text, plus)]
        minus = min(
            (control for control in lessers if any(_is_within_reach(text, control) for text in near)),
            key=lambda control: control.box.gap_to(plus.box),
            default=None,
        )
        if plus.meaning == "page_next" and not (minus and minus.meaning == "minus"):
            continue
        ends = [plus, minus] if minus else [plus]
        if number := min(near, key=lambda text: sum(text.ink.gap_to(end.box) for end in ends), default=None):
            found[number] = Quantity(_number_in(number) or 0, number, plus, minus, boxes.get(number))
    for number in numbers:
        if number in boxes and number not in found:
            found[number] = Quantity(_number_in(number) or 0, number, box=boxes[number])
    return list(found.values())


def _number_in(text: Part) -> int | None:
    return None if text.phrase.prices or (text.is_name and not text.phrase.marked) else text.phrase.count


def _is_within_reach(number: Part, control: Control) -> bool:
    button = control.part.box
    is_lined_up = number.box.beside(button) or number.box.in_column_with(button)
    reach = max(button.height, number.line_px) * (5 if number.box.beside(button) else 0.8)
    return is_lined_up and number.box.gap_to(button) <= reach
