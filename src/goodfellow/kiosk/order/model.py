"""An order as understood so far, and the questions that stand in its way."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from goodfellow.kiosk.order.menu import Item

BuiltInLanguage = Literal["ko", "en"]
Language = str
"""One of those, or the code of a language that another package adds."""
Dine = Literal["in", "out"]
Topic = Literal[
    "absent",  # nothing on the menu has this name
    "ambiguous",  # several items fit, or one fits only nearly
    "sold_out",
    "option_needed",  # a required group has no choice
    "option_absent",  # the item does not offer what was asked for
    "unclear",  # words that may matter could not be placed
    "dine",
    "order",  # the person asked about the menu, and has been told
    "button",  # the screen was not understood
    "detail",  # a form wants a name, a table or a phone number
    "hidden_screen",  # the screen is protected, so the person must get past it
    "model",  # a vision model's own question
    "leftover_cart",
    "checkout",
]
Reason = Literal["AMBIGUOUS_CHOICE", "MISSING_INFO", "CONFIRMATION_REQUIRED"]
"""The coarser kinds of question that HTTP clients and vision models know."""
ABOUT_A_WISH: frozenset[Topic] = frozenset(
    {"absent", "ambiguous", "sold_out", "option_needed", "option_absent", "unclear"}
)


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Line(_Frozen):
    """One line of a cart, in the menu's own names."""

    item: str
    quantity: int
    options: tuple[str, ...] = ()


class Question(_Frozen):
    topic: Topic
    text: str
    options: tuple[str, ...] = ()
    about: str = ""
    """The person's words that the question concerns."""


class Answer(_Frozen):
    question: Question
    reply: str


class Change(_Frozen):
    """Words that change the order after it was first given."""

    words: str
    about: str = ""
    """What the open question concerned, if there was one: "make that three" is said of it."""


Turn = Answer | Change


class Wish(_Frozen):
    """One thing that the person asked for."""

    said: str
    quantity: int
    item: Item | None = None
    """None until the menu holds exactly what was meant."""
    exact: bool = True
    """False when an item not yet seen could fit the words better than this one."""
    options: tuple[str, ...] = ()
    """The item's choices that were asked for."""
    picks: tuple[tuple[str, str], ...] = ()
    """The same choices as (group name, choice name), since groups may share a label."""
    without: tuple[str, ...] = ()
    """The item's choices that must not be selected."""
    pending: tuple[str, ...] = ()
    """Words that ask for an option which the item has not been seen to offer yet."""
    question: Question | None = None
    """What to ask if the menu holds no more than has been seen."""


class Order(_Frozen):
    wishes: tuple[Wish, ...]
    dine: Dine | None = None
    language: Language = "en"
