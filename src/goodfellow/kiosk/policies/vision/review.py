"""Checking a model's action against the order. The guard stops what cannot be undone; this stops cheaper slips."""

from dataclasses import dataclass
from functools import partial

from goodfellow.kiosk import wording
from goodfellow.kiosk.actions import (
    Action,
    Ask,
    ChooseItem,
    ConfirmSheet,
    Enter,
    Fail,
    Finish,
    Pick,
    Press,
    Touch,
    name_of,
)
from goodfellow.kiosk.guard import guard, risks
from goodfellow.kiosk.memory.basket import cart_moves
from goodfellow.kiosk.order.model import ABOUT_A_WISH, Wish
from goodfellow.kiosk.order.names import name_key
from goodfellow.kiosk.policies import cart, prompts
from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.policies.vision import intents
from goodfellow.kiosk.policies.vision.grounding import UNEXPLAINED
from goodfellow.kiosk.screen.form import detail_asked_by
from goodfellow.kiosk.screen.lexicon import meaning_of
from goodfellow.kiosk.screen.stakes import asks_to_pay, asks_to_send

_MENDABLE = ("wrong_cart", "wrong_total", "unread_cart", "dine_fixed", "lost")


@dataclass(frozen=True)
class Objection:
    reason: str
    """For the model."""
    if_insisted: Action | None = None
    """Where the reader may be the one that is wrong: what to do if the model proposes the same again."""
    failure: Fail | None = None
    """How the run ends if the model finds nothing better."""


def review(now: Situation, action: Action) -> Action | Objection:
    """The action, what must come before it, or why not."""
    if isinstance(action, Ask):
        answer = next((one for one in now.visit.talk if one.question.text == action.question.text), None)
        return Objection(f"The customer has answered that: “{answer.reply}”.", action) if answer else action
    if now.visit.is_at_payment(now.screen):
        return action
    checks = (_leftovers, _dining, _item, _options, _details, _guarded, _offers, _haste)
    return next(filter(None, (check(now, action) for check in checks)), action)


def _leftovers(now: Situation, action: Action) -> Action | None:
    is_about_cart = isinstance(action, Finish) or (
        isinstance(action, Press)
        and (action.intent in ("fix_cart", "forward") or isinstance(action.intent, ChooseItem))
    )
    basket = now.visit.basket
    # A row that names no item, in a cart that has been scrolled, is the lower half of one.
    is_cut = bool(cart_moves(now.screen, "back")) and any(not match.item for match in now.matches)
    may_be_ours = (now.visit.progress.has_blind_touch and basket.total is None) or (basket.touched and is_cut)
    return cart.ask_about_leftovers(now) if is_about_cart and not may_be_ours else None


def _dining(now: Situation, action: Action) -> Ask | Objection | None:
    order = now.visit.order
    if not isinstance(action, Press | Finish):
        return None
    chosen = None if isinstance(action, Finish) else action.target.meaning
    chosen = meaning_of(action.text) if isinstance(action, Enter) else chosen
    wanted = "delivery" if now.visit.consent.wants_delivery else f"dine_{order.dine}" if order.dine else None
    if chosen in ("dine_in", "dine_out", "delivery"):
        if wanted is None:
            return Ask("The order does not say where to eat.", wording.dine_question(order.language))
        return None if chosen == wanted else Objection(f"The customer asked for {wanted.replace('_', ' ')}.")
    is_leaving = isinstance(action, Finish) or action.intent in ("forward", "see_cart")
    if is_leaving and (unmade := prompts.choose_dining(now)):
        return unmade if isinstance(unmade, Ask) else Objection("Eating in or taking out is not yet chosen.", unmade)
    return None


def _item(now: Situation, action: Action) -> Ask | Objection | None:
    if not isinstance(action, Press) or now.visit.building:
        return None
    if isinstance(action.intent, ChooseItem):
        return _doubt_about(action.intent.wish, "sold_out")
    card = intents.card_at(now, action.target)
    if action.intent != UNEXPLAINED or not card or not card.prices or not now.screen.is_menu:
        return None
    wishes = now.visit.order.wishes
    if any(name_key(card.name) in name_key(words) for wish in wishes for words in wish.pending):
        return None  # A set's side or drink, which looks like a card.
    unfound = [wish.question for wish in wishes if not wish.item and wish.question]
    if rival := next((one for one in unfound if one.topic == "ambiguous" and card.name in one.options), None):
        asking = Ask("Several items fit the order.", rival)
        is_early = any(one.topic == "absent" for one in unfound)
        return Objection("Several items fit. Find the rest of the order first.", asking) if is_early else asking
    if not unfound:
        return Objection(f"“{card.name}” is not in the order.")
    options = tuple(dict.fromkeys((card.name, *unfound[0].options)))
    return Objection(
        f"“{card.name}” is not in the order. If it is what “{unfound[0].about}” means, ask, with it as an option.",
        Ask(f"The model takes this to mean “{card.name}”.", unfound[0].model_copy(update={"options": options})),
    )


def _options(now: Situation, action: Action) -> Ask | Objection | None:
    building = now.visit.building
    wish = building.wish_in(now.visit.order) if building else None
    if not (building and building.sheet and wish and isinstance(action, Press)):
        return None
    picked = {choice for _, choice in building.picked}
    if isinstance(action.intent, ConfirmSheet):
        offers = [offer for group in building.sheet.groups for offer in group.offers]
        unmade = {one.choice.name for one in offers if not one.selected} & set(wish.options) - picked
        return Objection(f"“{min(unmade)}” was asked for, and is not yet chosen.", action) if unmade else None
    if not isinstance(action.intent, Pick) or action.intent.is_undone:
        return None
    choice = action.intent.choice
    if choice in (*wish.options, *wish.without, *now.visit.basket.defaults) or wish.pending:
        return None
    return _doubt_about(wish, "option_needed") or Objection(f"“{choice}” was not asked for.", action)


def _details(now: Situation, action: Action) -> Ask | None:
    detail = detail_asked_by(action.target, now.screen.root) if isinstance(action, Enter) else None
    if detail and detail not in now.visit.consent.details:
        return Ask("Only the person can say what goes here.", wording.detail_question(detail, now.visit.order.language))
    return None


def _guarded(now: Situation, action: Action) -> Action | Objection | None:
    """The guard will judge again. Asking it now lets a model mend what would otherwise end the run."""
    screen, visit = now.screen, now.visit
    verdict = guard(action, screen, visit, now.checkout)
    unknown = action.target if isinstance(action, Press) and not action.target.meaning else None
    if unknown and name_of(unknown) and risks.is_unfamiliar_past_cart(unknown, screen, visit):
        return _leave_to_person(now, name_of(unknown))
    if not isinstance(verdict, Fail) or verdict is action or verdict.trouble not in _MENDABLE:
        return None
    if unknown and name_of(unknown) and risks.is_a_stranger(unknown, screen, visit):
        return Objection(
            f"{verdict.thought} If it is an item, bring it whole into view.",
            _leave_to_person(now, name_of(unknown)),
            verdict,
        )
    if scroll := _rest_of_cart(now):
        return scroll
    doubts = (_doubt_about(wish, *ABOUT_A_WISH - {"absent"}) for wish in visit.order.wishes)
    doubt = next(filter(None, doubts), None) if visit.basket.rows else None
    return doubt or Objection(f"{verdict.thought} {_cart_faults(now)}".strip(), failure=verdict)


def _offers(now: Situation, action: Action) -> Objection | None:
    """What a yes adds may not show again before the payment screen, and so would never be checked."""
    screen, visit = now.screen, now.visit
    if not isinstance(action, Press) or action.target.meaning not in ("yes", "confirm", "add"):
        return None
    is_a_question = screen.find("no", "skip") and not (screen.tabs or screen.rows or screen.bill.total)
    if not is_a_question or isinstance(action.intent, ChooseItem | ConfirmSheet) or not visit.basket.rows:
        return None
    prices = {price for text in screen.root.texts for price in text.phrase.prices} - {visit.basket.total}
    is_about_the_order = asks_to_send(screen) or asks_to_pay(screen) or screen.says("removal") or screen.says("added")
    return Objection("That takes up an offer. Decline it.") if prices and not is_about_the_order else None


def _haste(now: Situation, action: Action) -> Objection | None:
    screen, visit = now.screen, now.visit
    if isinstance(action, Finish) and action.place == "checkout" and now.checkout != "stop":
        can_go_on = any(visit.can_try(way, screen) for way in screen.find("checkout", "cart", "next", "skip"))
        return Objection("The cart is right, but this is not yet the payment screen.", action) if can_go_on else None
    if not isinstance(action, Press) or action.intent != "forward":
        return None
    if guard(action, screen, visit, now.checkout) is action and not visit.can_try(action.target, screen):
        return Objection("That button has been pressed already, and a second press could order twice.")
    if not visit.basket.is_read and action.target.meaning in ("checkout", "commit") and screen.has_cart_page:
        return Objection("Open the cart and check it first.", action)
    return None


def _rest_of_cart(now: Situation) -> Touch | None:
    """A cart is not held against a model while part of it is out of view."""
    basket = now.visit.basket
    if not now.screen.rows or now.visit.building or (basket.is_read and all(match.item for match in now.matches)):
        return None
    return now.sweep("cart", basket.sweep, partial(cart_moves, now.screen), "Scroll to check the rest of the cart.")


def _leave_to_person(now: Situation, button: str) -> Ask:
    question = wording.button_question([button], now.visit.order.language)
    return Ask(f"Nothing says what “{button}” does, and it could order or pay.", question)


def _doubt_about(wish: Wish, *topics: str) -> Ask | None:
    question = wish.question
    return Ask("The order does not settle this.", question) if question and question.topic in topics else None


def _cart_faults(now: Situation) -> str:
    visit = now.visit
    faults = [f"Not as ordered: {wording.describe(match.line, 'en')}." for match in now.matches if not match.wish]
    for wish, line in zip(visit.order.wishes, visit.plan(), strict=True):
        held = visit.basket.count_of(wish, visit.order, visit.menu) if wish.item else 0
        if held != wish.quantity:
            faults.append(f"Wanted {wording.describe(line, 'en')}, and the cart holds {held}.")
    return " ".join(faults if visit.basket.is_read else [*faults, "Bring the cart and its total into view."])
