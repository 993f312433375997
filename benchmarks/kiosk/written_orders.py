"""Written orders: the FoodOrdering sets of Rubino et al. (CC BY-NC 4.0), given only their menus and aliases.

An order is exact when no question is asked and its lines equal the labelled ones in item, quantity, options and
refusals. Equal lines are added up on both sides, and their order does not count.
"""

import json
import re
from collections import Counter, defaultdict
from pathlib import Path

from goodfellow.kiosk.order.menu import Choice, Item, Menu, OptionGroup
from goodfellow.kiosk.order.understand import understand

FOLDER = "amazon-science+food-ordering-semantic-parsing-dataset"
VENUES = ("burger", "coffee", "pizza")
GRAMMAR_SLOTS = ("NUMBER", "QUANTITY", "NOT")
ITEM_SLOTS = ("MAIN_DISH_TYPE", "SIDE_TYPE", "DRINK_TYPE", "DRINKTYPE")
ONE_CHOICE_SLOTS = ("SIZE", "ROAST_TYPE", "VOLUME", "CONTAINERTYPE")
AMOUNTS = ("extra", "light")

Cart = Counter[tuple[str, frozenset[str], frozenset[str]]]
Tree = list["Tree | str"]


def plain(label: str) -> str:
    return " ".join(re.findall(r"[^\s_()]+", label.lower()))


def read_aliases(path: Path) -> dict[str, list[str]]:
    aliases = defaultdict(list)
    for line in path.read_text(encoding="utf-8").splitlines():
        if "\t" in line:
            alias, value = line.split("\t")
            aliases[plain(value.partition("(")[2])].append(alias.strip())
    return aliases


def read_group(venue: Path, slot: dict) -> OptionGroup:
    """A slot that takes an amount gets an "extra" and a "light" choice for each of its values."""
    prefixes = ["", *(f"{amount} " for amount in AMOUNTS if slot.get("qualified"))]
    choices = [
        Choice(name=prefix + name, aliases=tuple(prefix + alias for alias in aliases))
        for name, aliases in read_aliases(venue / slot["path"]).items()
        for prefix in prefixes
        if not (prefix and any(alias.startswith(AMOUNTS) or "extra" in alias for alias in aliases))
    ]
    return OptionGroup(
        name=plain(slot["slotName"]), many=slot["slotName"] not in ONE_CHOICE_SLOTS, choices=tuple(choices)
    )


def read_menu(venue: Path) -> Menu:
    items = []
    for intent in json.loads((venue / "schema.json").read_text(encoding="utf-8"))["intents"]:
        slots = [slot for slot in intent["slots"] if slot["slotName"] not in GRAMMAR_SLOTS]
        groups = tuple(read_group(venue, slot) for slot in slots if slot["slotName"] not in ITEM_SLOTS)
        typed = [read_aliases(venue / slot["path"]) for slot in slots if slot["slotName"] in ITEM_SLOTS]
        names = typed[0] if typed else {intent["entityNames"][0]: intent["entityNames"]}
        items += [Item(name=name, aliases=tuple(aliases), options=groups) for name, aliases in names.items()]
    return Menu(items=tuple(items))


def read_trees(expression: str) -> Tree:
    stack: list[Tree] = [[]]
    for token in re.findall(r"[()]|[^\s()]+", expression):
        if token == "(":
            stack.append([])
        elif token == ")":
            done = stack.pop()
            stack[-1].append(done)
        else:
            stack[-1].append(token)
    return stack[0]


def value_of(slot: Tree) -> str:
    if slot[0] in ("COMPLEX", "NOT"):
        return " ".join(value_of(part) for part in slot[1:])
    return plain(" ".join(part if isinstance(part, str) else " ".join(part) for part in slot[1:]))


def labelled_cart(expression: str) -> Cart:
    cart: Cart = Counter()
    for _, *slots in read_trees(expression):
        item = next((value_of(slot) for slot in slots if slot[0] in ITEM_SLOTS), "pizza")
        options = frozenset(value_of(slot) for slot in slots if slot[0] not in GRAMMAR_SLOTS + ITEM_SLOTS)
        refused = frozenset(value_of(slot) for slot in slots if slot[0] == "NOT")
        cart[item, options, refused] += next((int(slot[1]) for slot in slots if slot[0] == "NUMBER"), 1)
    return cart


def parsed_cart(text: str, menu: Menu) -> Cart | None:
    """None when the parser asks a question."""
    cart: Cart = Counter()
    for wish in understand(text, menu).wishes:
        if wish.item is None or wish.question:
            return None
        # Refusing a topping also refuses its extra and its light form, which the labels do not spell out.
        refused = frozenset(
            name for name in wish.without if name.partition(" ")[2] not in wish.without or not name.startswith(AMOUNTS)
        )
        cart[wish.item.name, frozenset(wish.options), refused] += wish.quantity
    return cart


def score(venue: Path) -> dict:
    menu = read_menu(venue)
    outcomes = Counter({"exact": 0, "asked": 0, "wrong": 0})
    for line in (venue / "dev.json").read_text(encoding="utf-8").splitlines():
        example = json.loads(line)
        cart = parsed_cart(example["SRC"], menu)
        outcomes["asked" if cart is None else "exact" if cart == labelled_cart(example["EXR"]) else "wrong"] += 1
    return {"orders": outcomes.total(), **outcomes, "exact_share": round(outcomes["exact"] / outcomes.total(), 3)}


def run(data: Path) -> dict:
    return {venue: score(data / FOLDER / "data" / venue) for venue in VENUES}
