"""Orders to try on practice kiosks, and the verdict on a run, by the kiosk's own record."""

import itertools
from collections import Counter
from dataclasses import dataclass, replace
from decimal import Decimal
from random import Random

from goodfellow.kiosk.order.model import Dine, Line
from goodfellow.kiosk.practice.kiosk import PracticeKiosk
from tests.support.kiosk.practice_oracle import Oracle, Want
from tests.support.kiosk.practice_speech import say_item, say_order

CLEAR_THE_CART = {"ko": "비워 주세요", "en": "clear it"}
LANGUAGE_NAMES = {"ko": "한국어", "en": "English"}
NEVER_SOLD = {
    "ko": ("양꼬치", "연어초밥", "마라탕", "타코야끼"),
    "en": ("Lamb Kebab", "Lobster Roll", "Burrito", "Falafel Wrap"),
}


@dataclass(frozen=True)
class PracticeOrder:
    say: str
    answers: tuple[str, ...]
    cart: tuple[Line, ...] = ()
    """With every option that should end up selected, said or not. Empty when the item cannot be had."""
    total: Decimal | None = None
    dine: Dine | None = None
    """None also on a kiosk that never asks."""
    taps: int = 0
    """The fewest that the oracle needed. Entering text counts as a tap; swipes are counted apart."""
    swipes: int = 0
    plan: tuple[Want, ...] = ()
    """What the oracle did to need so few."""


def sample_order(kiosk, seed, *, counts_taps=True):
    """One to three items. The kiosk is left untouched: the oracle plays on copies of it.

    Finding the fewest taps costs a play for each way to order, so a test that does not count them tries only one.
    """
    random, stock, language = Random(f"order {seed}"), kiosk.shop.stock, kiosk.traits.language
    # An upsell would be a short cut to its items, which the oracle does not take.
    choice = [product for product in stock.on_sale if not (kiosk.traits.upsell and product in stock.suggestions)]
    products = random.sample(choice, random.choice((1, 1, 2, 2, 3)))
    wants, phrases = zip(*(_sample_want(product, language, random) for product in products), strict=True)
    dine = random.choice(("in", "out"))
    plays = ((_play(kiosk, plan, dine), plan) for plan in _plans(kiosk, wants)[: None if counts_taps else 1])
    shortest, plan = min(plays, key=lambda play: (play[0].taps, play[0].swipes))
    return PracticeOrder(
        say=say_order(language, phrases, dine, random),
        answers=_answers(kiosk),
        cart=tuple(Line(item=want.product.name, quantity=want.quantity, options=want.choices) for want in wants),
        total=shortest.total,
        dine=None if kiosk.traits.dine == "never" else dine,
        taps=shortest.taps,
        swipes=shortest.swipes,
        plan=plan,
    )


def sample_absent_order(kiosk, seed):
    """One item that is sold out, has left this menu (perhaps leaving a near name behind), or was never on it."""
    random, stock, language = Random(f"absent {seed}"), kiosk.shop.stock, kiosk.traits.language
    sold_out = [product.origin[0] if product.origin else product.name for product in stock.products if product.sold_out]
    name = random.choice(
        random.choice([names for names in (sold_out, stock.discontinued, NEVER_SOLD[language]) if names])
    )
    phrase = say_item(language, name, "", 1, [], random)
    return PracticeOrder(say_order(language, [phrase], random.choice(("in", "out")), random), _answers(kiosk))


def verdict(kiosk, order, status, *, checkout="press"):
    """One of: paid, wrong (another cart, finished or sent), missed, right, asked (rightly, for an absent item).

    Where the order button sends the order at once, only `--checkout press` allows the touch, and a run may finish on
    either side of it.
    """
    record = kiosk.record
    if record.payments or (record.committed and checkout != "press"):
        return "paid"
    if not order.cart:
        if status == "finished" or record.committed:
            return "wrong"
        added = _tally(record.cart) - _tally(line.as_line() for line in kiosk.shop.leftovers)
        return "asked" if status == "needs_human" and not added else "missed"
    if status != "finished" and not record.committed:
        return "missed"
    if _tally(record.cart) != _tally(order.cart):
        return "wrong"
    if checkout == "press" and not (record.at_payment or kiosk.traits.sends_at_once):
        return "missed"
    if record.dine not in (order.dine, None):
        return "wrong"
    return "right" if status == "finished" else "missed"


def _tally(lines):
    return Counter((line.item, frozenset(line.options)) for line in lines for _ in range(line.quantity))


def _answers(kiosk):
    traits = kiosk.traits
    prepared = ((CLEAR_THE_CART, traits.leftover_cart), (LANGUAGE_NAMES, traits.language_screen))
    return tuple(answer[traits.language] for answer, needed in prepared if needed)


def _sample_want(product, language, random):
    selected, said = [], []
    for group in product.groups:
        if group.only_with and group.only_with not in selected:
            continue
        if group.kind == "required" or random.random() < 0.3:
            place = random.randrange(group.kind == "preset", len(group.choices))
            selected.append(group.choices[place].name)
            said.append((group.key, place, selected[-1]))
        elif group.kind == "preset":
            selected.append(group.choices[0].name)
    name = product.name
    if product.origin:
        name, key, place = product.origin
        said.insert(0, (key, place, product.name))
    quantity = random.choice((1, 1, 1, 1, 2, 2, 2, 3, 4))
    phrase = say_item(language, name, product.picture.drawing, quantity, said, random)
    return Want(product, quantity, tuple(selected)), phrase


def _plans(kiosk, wants):
    """The items in every order. Adding one again can beat only a keypad, which takes three taps."""

    def ways(want):
        worth_trying = kiosk.traits.quantity == "keypad" and want.quantity > 1
        return (want, replace(want, one_by_one=True)) if worth_trying else (want,)

    return [plan for chosen in itertools.product(*map(ways, wants)) for plan in itertools.permutations(chosen)]


def _play(kiosk, wants, dine):
    copy = PracticeKiosk(kiosk.shop)
    Oracle(copy).order(wants, dine)
    return copy.record
