"""A survey's result, as `--json` prints it."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator

from goodfellow.kiosk.order.menu import Item
from goodfellow.kiosk.order.model import Question

Cart = Literal["empty", "as_found", "unseen", "not_empty"]
Amount = Annotated[int | float, BeforeValidator(lambda amount: int(amount) if amount == int(amount) else float(amount))]


class ListedChoice(BaseModel):
    name: str
    price: Amount
    sold_out: bool


class ListedGroup(BaseModel):
    name: str
    required: bool
    many: bool
    choices: list[ListedChoice]


class ListedItem(BaseModel):
    """An item as a menu file has it, with amounts as plain numbers."""

    name: str
    aliases: list[str]
    price: Amount | None
    category: str
    sold_out: bool
    options: list[ListedGroup]

    @classmethod
    def of(cls, item: Item) -> Self:
        return cls.model_validate(item.model_dump())


class Findings(BaseModel):
    """As JSON it is also a menu file."""

    status: Literal["finished", "incomplete", "needs_human", "failed"]
    message: str
    gaps: list[str]
    """Each thing that keeps it from being complete, in a sentence."""
    cart: Cart
    question: Question | None
    steps: int
    seconds: float
    items: list[ListedItem]
