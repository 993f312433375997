"""From a seed to a kiosk."""

from decimal import Decimal
from random import Random

from goodfellow.kiosk.practice.cart import CartLine
from goodfellow.kiosk.practice.files import read_data
from goodfellow.kiosk.practice.kiosk import PracticeKiosk
from goodfellow.kiosk.practice.shop import Shop
from goodfellow.kiosk.practice.stock import pick_stock
from goodfellow.kiosk.practice.style import pick_currency, pick_theme, pick_wording, variant
from goodfellow.kiosk.practice.traits import Traits, pick_traits


def build_kiosk(seed: int | None) -> PracticeKiosk:
    """The kiosk of this seed, or with no seed the plain Korean cafe."""
    random = None if seed is None else Random(seed)
    return PracticeKiosk(build_shop(pick_traits(random) if random else Traits(), random))


def build_shop(traits: Traits, random: Random | None = None) -> Shop:
    """A shop with these traits. Without a source of chance it takes the first variant of everything."""
    currency = pick_currency(traits.language, random)
    stock = pick_stock(traits, currency, random)
    money = read_data(f"{traits.language}/money")
    abandoned = stock.on_sale[: variant((1, 2), random)] if traits.leftover_cart else []
    return Shop(
        traits=traits,
        stock=stock,
        theme=pick_theme(random),
        currency=currency,
        wordings={"ko": pick_wording("ko", random), "en": pick_wording("en", random)},
        tax_rate=Decimal(variant(money["tax_rates"], random)),
        take_out_fee=currency.convert(variant(money["take_out_fees"], random)),
        leftovers=tuple(CartLine.starting(product, defaults=True) for product in abandoned),
    )
