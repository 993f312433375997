"""The ways in which kiosks differ. The defaults are those of the plain cafe."""

from dataclasses import dataclass, replace
from random import Random
from typing import Literal, TypeVar

from goodfellow.kiosk.order.model import Language

T = TypeVar("T")

SCREEN_SIZES_PX = ((720, 1280), (1080, 1920), (800, 1280), (600, 1024), (1280, 800), (1920, 1080), (1024, 768))
MENUS = ("cafe", "burger", "korean", "pizza", "dessert")


@dataclass(frozen=True)
class Traits:
    language: Language = "ko"
    menu: str = "cafe"
    size_px: tuple[int, int] = (720, 1280)

    attract: bool = True
    language_screen: bool = False
    dine: Literal["first", "last", "toggle", "never"] = "first"

    tabs: Literal["top", "side", "paged", "sliding"] = "top"
    browsing: Literal["paged", "scrolling"] = "paged"
    cards: Literal["tiles", "rows", "plain"] = "tiles"
    card_scale: float = 1.0
    add_buttons: bool = False
    misplaced_item: bool = False
    sold_out: bool = False
    baked_names: bool = False
    choices_as_items: bool = False
    """Whether hot and iced, or single and set, are separate items."""

    options: Literal["popup", "page", "cart"] = "popup"
    defaults: bool = False
    """Whether required options start with their first choice selected."""
    choice_columns: int = 3
    sets: Literal["together", "in_turn", "in_turn_with_next"] = "together"

    quantity: Literal["stepper", "repeat", "field", "select", "keypad"] = "stepper"
    quantity_in: Literal["options", "cart", "both"] = "both"
    plus_first: bool = False

    cart: Literal["below", "beside", "page"] = "below"
    unit_prices: bool = False
    charge: Literal["none", "tax_added", "tax_included", "take_out_fee"] = "none"
    leftover_cart: bool = False

    upsell: bool = False
    points: Literal["none", "question", "keypad"] = "none"
    review: Literal["none", "early", "last"] = "last"
    confirms_order: bool = False
    pay_button: bool = False
    """Whether the payment screen has a button that pays, where the review's forward button was."""
    sends_at_once: bool = False
    """Whether the last button sends the order to the kitchen, with no payment screen."""

    native_dialogs: bool = False
    announces_adding: bool = False
    advert: Literal["none", "still", "moving"] = "still"
    advert_instructs: bool = False
    idle_limit_s: int | None = None
    countdown: bool = False
    transition_s: float = 0.0
    spinner: bool = False

    labels_on_children: bool = True
    reports_states: bool = True
    describes_icons: bool = True
    hints: bool = False

    @property
    def landscape(self) -> bool:
        return self.size_px[0] > self.size_px[1]

    @property
    def px_per_dp(self) -> float:
        """Screens are laid out in density-independent units (dp), 720 or 1280 across."""
        return self.size_px[0] / (1280 if self.landscape else 720)


def pick_traits(random: Random) -> Traits:
    def chance(share: float) -> bool:
        return random.random() < share

    def one_of(weights: dict[T, int]) -> T:
        return random.choices(list(weights), list(weights.values()))[0]

    drawn = Traits(
        language=one_of({"ko": 3, "en": 2}),
        menu=random.choices(MENUS, (3, 3, 2, 1, 1))[0],
        size_px=random.choice(SCREEN_SIZES_PX),
        attract=chance(0.65),
        language_screen=chance(0.18),
        dine=one_of({"first": 4, "last": 3, "toggle": 2, "never": 1}),
        tabs=one_of({"top": 4, "side": 3, "paged": 2, "sliding": 1}),
        browsing=one_of({"paged": 1, "scrolling": 1}),
        cards=one_of({"tiles": 6, "rows": 3, "plain": 1}),
        card_scale=one_of({1.0: 1, 1.25: 1, 1.5: 2}),
        add_buttons=chance(0.3),
        misplaced_item=chance(0.3),
        sold_out=chance(0.5),
        baked_names=chance(0.06),
        choices_as_items=chance(0.35),
        options=one_of({"popup": 6, "page": 3, "cart": 1}),
        defaults=chance(0.5),
        choice_columns=one_of({1: 1, 2: 2, 3: 3}),
        sets=one_of({"together": 2, "in_turn": 2, "in_turn_with_next": 1}),
        quantity=one_of({"stepper": 6, "repeat": 1, "field": 1, "select": 1, "keypad": 1}),
        quantity_in=one_of({"options": 1, "cart": 2, "both": 2}),
        plus_first=chance(0.2),
        cart=one_of({"below": 4, "beside": 2, "page": 3}),
        unit_prices=chance(0.25),
        charge=one_of({"none": 6, "tax_added": 2, "tax_included": 1, "take_out_fee": 1}),
        leftover_cart=chance(0.08),
        upsell=chance(0.3),
        points=one_of({"none": 7, "question": 1, "keypad": 2}),
        review=one_of({"none": 1, "early": 1, "last": 1}),
        confirms_order=chance(0.15),
        pay_button=chance(0.3),
        sends_at_once=chance(0.04),
        native_dialogs=chance(0.25),
        announces_adding=chance(0.15),
        advert=one_of({"none": 4, "still": 2, "moving": 4}),
        advert_instructs=chance(0.15),
        idle_limit_s=one_of({None: 6, 45: 1, 60: 1, 90: 1, 120: 1}),
        countdown=chance(0.6),
        transition_s=one_of({0.0: 15, 0.4: 2, 0.8: 2, 1.5: 1}),
        spinner=chance(0.5),
        labels_on_children=chance(0.65),
        reports_states=chance(0.88),
        describes_icons=chance(0.55),
        hints=chance(0.5),
    )
    return _with_workable_flow(_with_workable_layout(drawn))


def _with_workable_layout(traits: Traits) -> Traits:
    if traits.landscape and traits.cart == "below":
        traits = replace(traits, cart="beside")
    if not traits.landscape and traits.cart == "beside" and traits.tabs != "sliding":
        traits = replace(traits, tabs="paged")
    if traits.baked_names:
        traits = replace(traits, cards="tiles")
    if traits.options == "cart":
        traits = replace(traits, defaults=True, quantity_in="cart", sets="together")
    if traits.quantity == "repeat":
        traits = replace(traits, quantity_in="cart")
    return replace(traits, advert_instructs=traits.advert_instructs and traits.advert != "none")


def _with_workable_flow(traits: Traits) -> Traits:
    if traits.sends_at_once:
        dine = "first" if traits.dine == "last" else traits.dine
        traits = replace(traits, dine=dine, upsell=False, points="none", confirms_order=False, pay_button=False)
    elif traits.transition_s:
        traits = replace(traits, review="last", confirms_order=False, pay_button=True)
    if traits.dine == "never" and traits.charge == "take_out_fee":
        traits = replace(traits, charge="none")
    return replace(traits, countdown=traits.countdown and traits.idle_limit_s is not None)
