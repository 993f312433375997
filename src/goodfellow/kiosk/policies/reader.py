"""The policy that needs no model: the first of these rules that has something to do, does it."""

from goodfellow.kiosk.actions import Action
from goodfellow.kiosk.policies import cart, checkout, counting, forms, inquiries, menu, options, prompts, recovery
from goodfellow.kiosk.policies.situation import Rule, Situation

_ANYWHERE: tuple[Rule, ...] = (
    checkout.stop_at_payment,
    prompts.answer_interruption,
    recovery.find_bearings,
    counting.type_count,
    recovery.do_as_told,
    prompts.choose_language,
    forms.fill_in_form,
    prompts.start,
    prompts.choose_dining,
)
_ON_A_SHEET: tuple[Rule, ...] = (options.fill_in_sheet,)
_ELSEWHERE: tuple[Rule, ...] = (
    prompts.answer_anything_else,
    prompts.decline_offer,
    cart.ask_about_leftovers,
    cart.mend_cart,
    inquiries.tell_what_is_known,
    prompts.go_back_for_dining,
    menu.take_item,
    menu.follow_route,
    menu.open_menu,
    menu.probe,
    menu.explore,
    menu.return_to_menu,
    inquiries.tell_what_was_found,
    menu.ask_about_order,
    checkout.check_out,
    recovery.enter_kiosk,
)


def attempt(now: Situation) -> Action | None:
    """None when the reader abstains: it has waited and looked closer, and still understands nothing here."""
    rules = (*_ANYWHERE, *(_ON_A_SHEET if now.visit.building else _ELSEWHERE), recovery.look_again)
    return next(filter(None, (rule(now) for rule in rules)), None)


def decide(now: Situation) -> Action:
    return attempt(now) or recovery.last_resort(now)


async def reader_policy(now: Situation) -> Action:
    return decide(now)
