"""What a kiosk sells: a menu file, varied by the seed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from random import Random
from typing import Any, Literal, NamedTuple

from goodfellow.kiosk.order.menu import Choice, Item, Menu, OptionGroup
from goodfellow.kiosk.practice.files import read_data
from goodfellow.kiosk.practice.style import Currency, variant
from goodfellow.kiosk.practice.traits import Traits


class Picture(NamedTuple):
    drawing: str
    tint: str


@dataclass(frozen=True)
class Group:
    key: str
    name: str
    kind: Literal["required", "preset", "many"]
    """A preset group always starts at its first choice."""
    choices: tuple[Choice, ...]
    only_with: str | None
    """The choice that brings this group up, as a set brings up its side and drink."""
    in_turn: bool
    """Whether a kiosk may ask for it on a step of its own."""


@dataclass(frozen=True)
class Product:
    name: str
    price: Decimal
    picture: Picture
    tab: str
    groups: tuple[Group, ...]
    sold_out: bool = False
    origin: tuple[str, str, int] | None = None
    """For a choice sold as an item: the plain item's name, the group's key and the choice's place in it."""


@dataclass(frozen=True)
class Stock:
    shop_name: str
    tabs: tuple[str, ...]
    products: tuple[Product, ...]
    discontinued: tuple[str, ...]

    def under(self, tab: str) -> list[Product]:
        return [product for product in self.products if product.tab == tab]

    @property
    def on_sale(self) -> list[Product]:
        return [product for product in self.products if not product.sold_out]

    @property
    def suggestions(self) -> list[Product]:
        """What an upsell offers: things that one touch can add."""
        return [product for product in self.on_sale if not product.groups][-3:]

    def as_menu(self) -> Menu:
        return Menu(items=tuple(_as_item(product) for product in self.products))


def _as_item(product: Product) -> Item:
    options = tuple(
        OptionGroup(
            name=group.name,
            required=group.kind == "required" and group.only_with is None,
            many=group.kind == "many",
            choices=group.choices,
        )
        for group in product.groups
    )
    return Item(
        name=product.name, price=product.price, category=product.tab, sold_out=product.sold_out, options=options
    )


def pick_stock(traits: Traits, currency: Currency, random: Random | None) -> Stock:
    listed = read_data(f"{traits.language}/menus/{traits.menu}")
    groups = _read_groups(listed["groups"], currency, random)
    tabs = [variant(tab["names"], random) for tab in listed["tabs"]]
    markup = variant(listed["markups"], random)
    products = [
        Product(
            name, currency.convert(price + markup), Picture(drawing, tint), tab, tuple(map(groups.__getitem__, keys))
        )
        for tab, section in zip(tabs, listed["tabs"], strict=True)
        for name, price, drawing, tint, *keys in section["items"]
    ]
    discontinued: list[Product] = []
    if random:
        random.shuffle(products)
        discontinued, products = products[:3], _varied(products[3:], tabs, traits, random)
    if traits.choices_as_items:
        products = [each for product in products for each in _unfolded(product, listed["groups"])]
    return Stock(
        shop_name=variant(listed["shops"], random),
        tabs=tuple(tab for tab in tabs if any(product.tab == tab for product in products)),
        products=tuple(products),
        discontinued=tuple(product.name for product in discontinued),
    )


def _read_groups(listed: dict[str, Any], currency: Currency, random: Random | None) -> dict[str, Group]:
    groups: dict[str, Group] = {}
    for key, entry in listed.items():
        name, *names = variant(entry["wordings"], random)
        prices = map(currency.convert, entry["prices"])
        choices = tuple(Choice(name=choice, price=price) for choice, price in zip(names, prices, strict=True))
        only_with = groups[entry["follows"]].choices[-1].name if "follows" in entry else None
        groups[key] = Group(key, name, entry["kind"], choices, only_with, entry.get("in_turn", False))
    return groups


def _varied(products: list[Product], tabs: list[str], traits: Traits, random: Random) -> list[Product]:
    if traits.sold_out:
        for place in random.sample(range(len(products)), 2):
            products[place] = replace(products[place], sold_out=True)
    if traits.misplaced_item:
        stray = products.pop()
        products.append(replace(stray, tab=random.choice([tab for tab in tabs if tab != stray.tab])))
    return products


def _unfolded(product: Product, listed: dict[str, Any]) -> Iterator[Product]:
    """The product as one item for each choice of its leading group, if shops sell that group so."""
    if not product.groups or "as_items" not in listed[product.groups[0].key]:
        yield product
        return
    leading, *others = product.groups
    for place, (choice, (pattern, drawing)) in enumerate(
        zip(leading.choices, listed[leading.key]["as_items"], strict=True)
    ):
        yield replace(
            product,
            name=pattern.format(product.name),
            price=product.price + choice.price,
            picture=product.picture._replace(drawing=drawing),
            groups=tuple(replace(group, only_with=None) for group in others if group.only_with in (None, choice.name)),
            origin=(product.name, leading.key, place),
        )
