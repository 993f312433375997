"""Everything about one kiosk that stays the same from customer to customer."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from goodfellow.kiosk.order.model import Dine, Language
from goodfellow.kiosk.practice.cart import CartLine
from goodfellow.kiosk.practice.stock import Stock
from goodfellow.kiosk.practice.style import Currency, Theme, Wording
from goodfellow.kiosk.practice.traits import Traits

Stage = Literal[
    "attract",
    "language",
    "dine_first",
    "menu",
    "cart",
    "upsell",
    "review",
    "dine_last",
    "points",
    "confirm",
    "payment",
    "done",
]
POP_UP_STAGES: tuple[Stage, ...] = ("upsell", "dine_last", "points", "confirm")


class Bill(NamedTuple):
    subtotal: Decimal
    charge: Decimal
    """Tax or fee. Tax that prices already include is shown but not added."""
    total: Decimal


@dataclass(frozen=True)
class Shop:
    traits: Traits
    stock: Stock
    theme: Theme
    currency: Currency
    wordings: dict[Language, Wording]
    tax_rate: Decimal
    take_out_fee: Decimal
    leftovers: tuple[CartLine, ...]

    @property
    def route(self) -> list[Stage]:
        traits = self.traits
        stages: list[tuple[Stage, bool]] = [
            ("attract", traits.attract),
            ("language", traits.language_screen),
            ("dine_first", traits.dine == "first"),
            ("menu", True),
            ("cart", traits.cart == "page"),
            ("upsell", traits.upsell),
            ("review", traits.review == "early"),
            ("dine_last", traits.dine == "last"),
            ("points", traits.points != "none"),
            ("review", traits.review == "last"),
            ("confirm", traits.confirms_order),
            ("payment", not traits.sends_at_once),
            ("done", True),
        ]
        return [stage for stage, present in stages if present]

    def bill(self, cart: list[CartLine], dine: Dine | None) -> Bill:
        subtotal = sum((line.price for line in cart), Decimal(0))
        if self.traits.charge == "tax_included":
            return Bill(subtotal, self.currency.rounded(subtotal - subtotal / (1 + self.tax_rate)), subtotal)
        charge = Decimal(0)
        if self.traits.charge == "tax_added":
            charge = self.currency.rounded(subtotal * self.tax_rate)
        elif self.traits.charge == "take_out_fee" and dine == "out" and cart:
            charge = self.take_out_fee
        return Bill(subtotal, charge, subtotal + charge)
