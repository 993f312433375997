"""The things on a screen that can be touched, and what each one means."""

from collections import Counter
from dataclasses import dataclass, field, replace

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.screen.lexicon import Meaning, has_hangul, meaning_of, meaning_of_hint, says
from goodfellow.kiosk.screen.outline import Part
from goodfellow.kiosk.screen.phrases import read_phrase

# Words that name a value on the screen, not something to do.
PASSIVE: frozenset[Meaning] = frozenset({"sold_out", "subtotal", "total", "fee", "discount", "count", "caption"})
_MOST_TEXTS_IN_A_BUTTON = 7
_LARGEST_ICON_SHARE = 0.012


@dataclass(frozen=True)
class Control:
    label: str
    meaning: Meaning | None
    box: Box
    """Where to touch: the label itself, since that is known to be uncovered."""
    sure: bool
    """False for words that nothing marks as a button."""
    part: Part = field(compare=False, repr=False)

    @property
    def enabled(self) -> bool:
        return self.part.enabled

    @property
    def selected(self) -> bool:
        return any(part.selected for part in self.part.parts)

    @property
    def place(self) -> Box:
        return self.box

    @property
    def key(self) -> str:
        """The same from one look to the next."""
        return f"{self.meaning or ''}:{self.label or (round(self.box.left, -1), round(self.box.top, -1))}"


def find_controls(root: Part) -> list[Control]:
    buttons = [part for part in root.parts if _is_button(part)]
    descriptions = Counter(_description(part) for part in buttons)
    controls = [_button(part, root, is_unique=descriptions[_description(part)] == 1) for part in buttons]
    # "Order" on every card adds that item; it is not the checkout.
    orders = [control.label for control in controls if control.meaning == "checkout"]
    repeats = Counter(label for label in orders if not says(label, "paying"))
    controls = [replace(control, meaning="add") if repeats[control.label] > 2 else control for control in controls]
    spoken_for = {text for control in controls if control.meaning for text in control.part.texts}
    loose = [text for text in root.texts if text not in spoken_for and text.meaning and text.meaning not in PASSIVE]
    return controls + [Control(text.phrase.words or text.text, text.meaning, text.ink, False, text) for text in loose]


def plain_control(part: Part) -> Control:
    """For touching words that have no known meaning."""
    return Control(part.phrase.words, None, part.ink, part.clickable, part)


def _is_button(part: Part) -> bool:
    """The innermost thing that takes a touch. Pages also listen on whole panels, which are not buttons."""
    inner = [other for other in part.parts[1:] if other.clickable]
    if inner and not (part.texts and all(other.role in ("toggle", "image") and not other.texts for other in inner)):
        return False
    if part.parent and part.parent.clickable and not part.texts and _is_button(part.parent):
        return part.role == "image" and meaning_of_hint(part.hint) is not None
    return part.clickable and len(part.texts) <= _MOST_TEXTS_IN_A_BUTTON and not part.scrolls


def _button(part: Part, root: Part, *, is_unique: bool) -> Control:
    if part.role in ("field", "select"):
        return Control(part.description, None, part.box, True, part)
    if part.role == "toggle" and not part.texts and (caption := _caption_of(part)):
        return Control(caption.phrase.words, _active(caption.meaning), part.box, True, part)
    worded = [text for text in part.texts if text.phrase.words]
    if worded:
        label = " ".join(text.phrase.words for text in worded)
        return Control(label, _worded_meaning(part, label, worded, root.box), worded[0].ink, True, part)
    described = read_phrase(_description(part)).words
    meaning = next((text.meaning for text in part.texts if text.meaning), None) or meaning_of(described)
    is_icon = part.box.area < root.box.area * _LARGEST_ICON_SHARE
    hinted = meaning_of_hint(" ".join(inner.hint for inner in part.parts))
    if not meaning and (is_icon or hinted in ("dine_in", "dine_out", "start", "aside")):
        meaning = hinted
    label = _named_by_id(part) or (described if is_unique else "")
    meaning = meaning or meaning_of(label)
    return Control(
        label or " ".join(text.text for text in part.texts if not text.phrase.prices),
        _active(meaning),
        part.box,
        True,
        part,
    )


def _caption_of(toggle: Part) -> Part | None:
    texts = toggle.parent.texts if toggle.parent else ()
    beside = [text for text in texts if text.phrase.words and text.ink.beside(toggle.box)]
    return min(beside, key=lambda text: (text.ink.left < toggle.box.left, text.ink.gap_to(toggle.box)), default=None)


def _worded_meaning(part: Part, label: str, worded: list[Part], screen: Box) -> Meaning | None:
    if whole := _active(meaning_of(label)):
        return whole
    if part.box.area > screen.area / 2 and any(text.meaning == "start" for text in worded):
        return "start"
    if any(text.is_name for text in worded) and any(text.phrase.prices for text in part.texts):
        return None
    # A tile says what it is in its first line, and may explain itself below.
    first = _active(next((text.meaning for text in worded if text.meaning not in PASSIVE), None))
    # Unfamiliar wording that speaks of ordering or paying must not be taken for a tab or an option.
    return first or ("commit" if len(worded) == 1 and says(label, "ordering") else None)


def _active(meaning: Meaning | None) -> Meaning | None:
    return None if meaning in PASSIVE else meaning


def _description(part: Part) -> str:
    return next((inner.description for inner in part.parts if inner.description), "")


def _named_by_id(part: Part) -> str:
    """An id in Hangul was written for people to read. One in Latin letters is as likely to be "img_03"."""
    names = (word for inner in part.parts for word in inner.hint.split() if has_hangul(word))
    return next(names, "").rsplit(".", 1)[0].replace("_", " ")
