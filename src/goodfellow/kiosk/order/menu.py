"""A menu: read from a file, or as much of a kiosk's as has been seen."""

from decimal import Decimal

from pydantic import BaseModel, ConfigDict


class _Named(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    aliases: tuple[str, ...] = ()


class Choice(_Named):
    price: Decimal = Decimal(0)
    sold_out: bool = False


class OptionGroup(_Named):
    required: bool = False
    many: bool = False
    choices: tuple[Choice, ...] = ()


class Item(_Named):
    price: Decimal | None = None
    category: str = ""
    sold_out: bool = False
    options: tuple[OptionGroup, ...] = ()
    options_complete: bool = True
    """False while the kiosk may still offer options that have not been seen."""


class Menu(BaseModel):
    model_config = ConfigDict(frozen=True)

    items: tuple[Item, ...] = ()
