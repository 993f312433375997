"""The accessibility rules, and one note for each rule that is broken, however often."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from PIL.Image import Image

from goodfellow.kiosk.check.pictures import Picture, close_up, picture_of
from goodfellow.kiosk.geometry import Box

Kind = Literal["small_target", "low_contrast", "small_text", "short_timeout", "many_taps"]

LEAST_TARGET_MM = 12
LEAST_CONTRAST = 4.5
LEAST_LETTER_MM = 7.25
LEAST_WARNING_S = 20
LEAST_TIME_LIMIT_S = 120
TAPS_FOR_AN_ORDER = 5
TAPS_FOR_AN_ITEM = 3
_MOST_PLACES = 6
_KOREA = "Korea's kiosk accessibility criteria (Ministry of Science and ICT notice, annex 5"


@dataclass(frozen=True)
class Rule:
    title: str
    threshold: str
    source: str


RULES: dict[Kind, Rule] = {
    "small_target": Rule(
        "Small targets",
        f"Each side of a button should be at least {LEAST_TARGET_MM} mm.",
        f"{_KOREA}, 1.c). WCAG 2.2, 2.5.5, asks for 44 CSS pixels, which is about the same.",
    ),
    "low_contrast": Rule(
        "Low contrast",
        f"Text should stand out from its background by at least {LEAST_CONTRAST} to 1.",
        "KS X 9211, and WCAG 2.2, 1.4.3, which lets large text go down to 3 to 1.",
    ),
    "small_text": Rule(
        "Small text",
        f"Letters should be at least {LEAST_LETTER_MM} mm high.",
        f"{_KOREA}, 3.g) and KS X 9211:2025, 5.2.3.",
    ),
    "short_timeout": Rule(
        "Short timeouts",
        f"Before a kiosk starts over, it should warn, and allow {LEAST_WARNING_S} seconds to ask for more time. "
        f"Where that was not seen, a countdown should be of at least {LEAST_TIME_LIMIT_S} seconds.",
        f"WCAG 2.2, 2.2.1. The {LEAST_TIME_LIMIT_S} seconds are Goodfellow's own rule of thumb.",
    ),
    "many_taps": Rule(
        "Many taps",
        f"An order should need at most {TAPS_FOR_AN_ORDER} taps, {TAPS_FOR_AN_ITEM} more for each item, and one for "
        "each option and each further helping. Looking through the menu is not counted.",
        "Goodfellow's own rule of thumb: neither WCAG nor KS X 9211 gives a number.",
    ),
}


@dataclass(frozen=True)
class Finding:
    kind: Kind
    key: Hashable
    """Equal for those that one change would mend, such as every price in the same grey."""
    shortfall: float
    """How many times over it misses its threshold."""
    detail: str
    place: Box | None = None


@dataclass
class Sighting:
    finding: Finding
    devices: list[str]
    case_name: str
    step: int
    picture: Picture


@dataclass
class Note:
    kind: Kind
    sightings: list[Sighting] = field(default_factory=list)
    """The worst, and the worst of those first."""
    keys: set[Hashable] = field(default_factory=set)

    @property
    def rule(self) -> Rule:
        return RULES[self.kind]

    @property
    def unlisted(self) -> int:
        return len(self.keys) - len(self.sightings)


class Notes:
    def __init__(self, inches: float) -> None:
        self.inches = inches
        """The screens' diagonal, which turns pixels into millimetres."""
        self._notes = {kind: Note(kind) for kind in RULES}

    def __iter__(self) -> Iterator[Note]:
        return (note for note in self._notes.values() if note.sightings)

    def add(self, finding: Finding, screenshot: Image, device: str, case_name: str, step: int) -> None:
        note = self._notes[finding.kind]
        note.keys.add(finding.key)
        if same := next((one for one in note.sightings if one.finding.key == finding.key), None):
            same.devices += [device] * (device not in same.devices)
        elif len(note.sightings) < _MOST_PLACES or finding.shortfall > note.sightings[-1].finding.shortfall:
            picture = close_up(screenshot, finding.place) if finding.place else picture_of(screenshot)
            seen = [*note.sightings, Sighting(finding, [device], case_name, step, picture)]
            note.sightings = sorted(seen, key=lambda one: -one.finding.shortfall)[:_MOST_PLACES]
