"""A kiosk's colours, wording and way of writing money."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from random import Random
from typing import TypeVar

from goodfellow.kiosk.order.model import Language
from goodfellow.kiosk.practice.files import read_data

T = TypeVar("T")
Wording = dict[str, str]


@dataclass(frozen=True)
class Theme:
    background: str
    surface: str
    ink: str
    faint: str
    line: str
    accent: str
    on_accent: str
    header: str
    on_header: str
    radius: int


@dataclass(frozen=True)
class Currency:
    pattern: str
    places: int
    rate: str
    """What one unit of a menu file's prices comes to."""

    def convert(self, listed: int) -> Decimal:
        return self.rounded(listed * Decimal(self.rate))

    def rounded(self, amount: Decimal) -> Decimal:
        return amount.quantize(Decimal(10) ** -self.places, ROUND_HALF_UP)

    def write(self, amount: Decimal) -> str:
        return self.pattern.format(f"{amount:,.{self.places}f}")


def variant(variants: Sequence[T], random: Random | None) -> T:
    """One at random, or the first for the plain cafe."""
    return random.choice(variants) if random else variants[0]


def pick_theme(random: Random | None) -> Theme:
    return Theme(**variant(read_data("themes")["themes"], random), radius=variant((16, 0, 6, 12, 22), random))


def pick_currency(language: Language, random: Random | None) -> Currency:
    return Currency(**variant(read_data(f"{language}/money")["currencies"], random))


def pick_wording(language: Language, random: Random | None) -> Wording:
    """One variant of each phrase. The phrases of one table belong together, so they vary together."""
    wording: Wording = {}
    for key, entry in read_data(f"{language}/wording").items():
        if isinstance(entry, dict):
            together = variant(list(zip(*entry.values(), strict=True)), random)
            wording |= {f"{key}.{part}": phrase for part, phrase in zip(entry, together, strict=True)}
        else:
            wording[key] = variant(entry, random)
    return wording
