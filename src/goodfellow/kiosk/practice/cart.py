"""The lines of a cart, and what they come to."""

from dataclasses import dataclass, field
from decimal import Decimal

from goodfellow.kiosk.order.menu import Choice
from goodfellow.kiosk.order.model import Line
from goodfellow.kiosk.practice.stock import Group, Product

MOST_OF_AN_ITEM = 99


@dataclass(eq=False)
class CartLine:
    product: Product
    quantity: int = 1
    chosen: set[str] = field(default_factory=set)

    @classmethod
    def starting(cls, product: Product, *, defaults: bool) -> "CartLine":
        kinds = ("preset", "required") if defaults else ("preset",)
        return cls(product, chosen={group.choices[0].name for group in product.groups if group.kind in kinds})

    @property
    def groups(self) -> list[Group]:
        """Those that apply, given what has been chosen."""
        return [group for group in self.product.groups if group.only_with is None or group.only_with in self.chosen]

    @property
    def choices(self) -> list[Choice]:
        return [choice for group in self.groups for choice in group.choices if choice.name in self.chosen]

    @property
    def unit_price(self) -> Decimal:
        return sum((choice.price for choice in self.choices), self.product.price)

    @property
    def price(self) -> Decimal:
        return self.unit_price * self.quantity

    def lacks(self, group: Group) -> bool:
        return group.kind == "required" and not any(choice.name in self.chosen for choice in group.choices)

    def choose(self, group: Group, name: str) -> None:
        if group.kind == "many":
            self.chosen ^= {name}
        else:
            self.chosen = self.chosen - {choice.name for choice in group.choices} | {name}

    def same_as(self, other: "CartLine") -> bool:
        return self.product is other.product and self.choices == other.choices

    def copy(self) -> "CartLine":
        return CartLine(self.product, self.quantity, set(self.chosen))

    def as_line(self) -> Line:
        options = tuple(choice.name for choice in self.choices)
        return Line(item=self.product.name, quantity=self.quantity, options=options)
