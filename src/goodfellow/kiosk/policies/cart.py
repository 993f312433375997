"""Making the cart equal the order."""

from functools import partial

from goodfellow.kiosk import wording
from goodfellow.kiosk.actions import Action, Ask, ChooseItem, Tap, Touch
from goodfellow.kiosk.memory.basket import cart_moves, row_of, wanted
from goodfellow.kiosk.order.cart import Match
from goodfellow.kiosk.order.model import Wish
from goodfellow.kiosk.policies.counting import set_quantity
from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.screen.entries import Entry


def ask_about_leftovers(now: Situation) -> Action | None:
    visit, basket = now.visit, now.visit.basket
    if visit.consent.may_clear_cart:
        return None
    foreign = [match for match in now.matches if not basket.is_ours(match)]
    shows_a_sum = not basket.touched and now.screen.is_menu and bool(now.screen.bill.total)
    if not shows_a_sum and not (foreign and basket.is_read and (basket.total is not None or not basket.touched)):
        return None
    question = wording.leftover_question([match.line for match in foreign], visit.order.language)
    return Ask("The cart holds something that this run did not put there.", question)


def mend_cart(now: Situation) -> Action | None:
    visit, basket, screen = now.visit, now.visit.basket, now.screen
    if not screen.rows or screen.is_payment or basket.agrees_with(visit.order, visit.menu):
        return None
    if basket.is_read and not basket.touched and len(basket.rows) > 1 and (cleared := _clear(now)):
        return cleared
    rows = [row_of(entry, visit.menu, guessed=screen.guessed) for entry in screen.rows]
    if basket.is_read:
        for match in reversed(basket.match(rows, visit.order, visit.menu)):
            if mending := _mend_row(now, screen.rows[match.place], match):
                return mending
    has_strays = basket.is_read and any(not match.wish for match in now.matches)
    is_needed = not now.open_wishes or not basket.touched or not screen.is_menu
    if is_needed and (not basket.is_read or has_strays or len(basket.rows) > len(rows)):
        moves = partial(cart_moves, screen)
        if scroll := now.sweep("cart", basket.sweep, moves, "Scroll to see the rest of the cart."):
            return scroll
    is_last_resort = has_strays and basket.total is not None and not now.open_wishes
    return _clear(now) if is_last_resort and not any(control.sure for control in screen.find("cart")) else None


def _mend_row(now: Situation, entry: Entry, match: Match) -> Touch | None:
    visit = now.visit
    wish = match.wish
    unmet = wish if wish and wish.pending else None if wish else _wish_to_refit(now, match)
    if unmet and (edit := now.usable([entry.edit])):
        return Tap(f"Open the options of “{entry.name}” in the cart.", ChooseItem(unmet, "cart"), edit)
    if wish and not wish.question:
        surplus = visit.basket.count_of(wish, visit.order, visit.menu) - wanted(wish, visit.order)
        target = max(0, match.row.count - surplus)
        if surplus == 0 or (target and (counting := set_quantity(now, entry.quantity, target, "fix_cart"))):
            return counting if surplus else None
        return remove_row(now, entry) if surplus > 0 else None
    is_ours = visit.basket.is_ours(match)
    has_cart_page = now.screen.has_cart_page and not visit.progress.has_seen_cart_page
    may_edit_later = unmet and (has_cart_page or (not entry.edit and any(row.edit for row in now.screen.rows)))
    # While a wish is still being looked for, a row of ours may turn out to be it after all.
    is_undecided = is_ours and any(not other.item for other in visit.order.wishes)
    return (
        remove_row(now, entry)
        if (is_ours or visit.consent.may_clear_cart) and not may_edit_later and not is_undecided
        else None
    )


def _wish_to_refit(now: Situation, match: Match) -> Wish | None:
    visit = now.visit
    for wish in visit.order.wishes:
        is_same_item = match.item and wish.item and wish.item.name == match.item.name and not wish.question
        if is_same_item and visit.basket.count_of(wish, visit.order, visit.menu) < wanted(wish, visit.order):
            return wish
    return None


def remove_row(now: Situation, entry: Entry) -> Tap | None:
    control = now.usable([entry.remove, entry.quantity.minus if entry.quantity else None])
    return Tap(f"Take “{entry.name}” out of the cart.", "fix_cart", control) if control else None


def _clear(now: Situation) -> Tap | None:
    is_allowed = now.visit.consent.may_clear_cart or all(map(now.visit.basket.is_ours, now.matches))
    return now.press("fix_cart", "to empty the cart", "clear") if is_allowed else None
