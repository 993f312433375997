"""What a touch could do: pay, send an order, or type what it should not."""

from goodfellow.kiosk.actions import Back, Enter, Tap, Touch, name_of
from goodfellow.kiosk.geometry import Box, around
from goodfellow.kiosk.memory.visit import Visit
from goodfellow.kiosk.screen.controls import Control
from goodfellow.kiosk.screen.form import detail_asked_by
from goodfellow.kiosk.screen.labels import is_cut_off_card
from goodfellow.kiosk.screen.lexicon import Meaning, hint_words, meaning_of, says, squeeze
from goodfellow.kiosk.screen.screen import Screen
from goodfellow.kiosk.screen.stakes import asks_to_pay, asks_to_send

_LONGEST_QUANTITY = 2
_TITLE_BAND_SHARE = 0.2
_ONWARD: frozenset[Meaning | None] = frozenset({"checkout", "commit", "next", "confirm", "yes"})


def may_pay(control: Control, screen: Screen, visit: Visit) -> bool:
    if control.meaning in ("pay_method", "final") or control.part.offsite:
        return True
    is_agreeing = control.meaning in _ONWARD or (control.meaning is None and not _is_chosen(control, visit))
    if is_agreeing and not screen.is_menu and (screen.says("charging") or asks_to_pay(screen)):
        return True
    return is_unfamiliar_past_cart(control, screen, visit)


def only_leaves(touch: Touch, screen: Screen, visit: Visit) -> bool:
    """Whether it is the back key, or a tap on nothing but a way back."""
    if not isinstance(touch, Tap):
        return isinstance(touch, Back)
    touched = [touch.target, *screen.controls_at(touch.target.box.centre)]
    return all(_is_a_way_back(one) and not may_pay(one, screen, visit) for one in touched)


def is_unfamiliar_past_cart(control: Control, screen: Screen, visit: Visit) -> bool:
    """There, any such button may be a payment method, unless the person has chosen it."""
    is_past_cart = visit.progress.is_checking_out and not (
        screen.tabs or screen.rows or visit.building or visit.is_typing
    )
    is_unfamiliar = control.meaning in (None, "commit", "aside") and control.part.role not in ("field", "select")
    return is_past_cart and is_unfamiliar and not _is_chosen(control, visit) and not _is_a_title(control, screen)


def is_a_stranger(control: Control, screen: Screen, visit: Visit) -> bool:
    """Whether it has no known meaning or place, and could be the order button of a cart that holds something."""
    if control.meaning or _is_for_the_item(control, screen, visit) or visit.is_typing or not _has_a_cart(screen, visit):
        return False
    if _is_accounted_for(control, screen, visit) or _is_a_title(control, screen):
        return False
    if visit.basket.holds(visit.order, visit.menu):
        return True
    return not _is_chosen(control, visit) and _stands_where_orders_are_sent(control, screen)


def is_safe_entry(entry: Enter, screen: Screen, visit: Visit) -> bool:
    if entry.target.part.role == "select":
        return entry.text in entry.target.part.choices and meaning_of(entry.text) != "pay_method"
    if entry.target.part.role != "field" and (entry.target.meaning or (entry.target.sure and not screen.guessed)):
        return False  # The touch would press it, and a space would press it again.
    if detail := detail_asked_by(entry.target, screen.root):
        return entry.text == visit.consent.details.get(detail)
    if says(f"{entry.target.part.description} {entry.target.label}", "card_field"):
        return False
    is_quantity = entry.text.isdigit() and len(entry.text) <= _LONGEST_QUANTITY
    return is_quantity or _is_a_search_for_the_order(entry.text, visit)


def may_send_anothers_order(control: Control, screen: Screen, visit: Visit) -> bool:
    is_ours = visit.basket.touched or visit.building
    return not is_ours and control.meaning in _ONWARD and asks_to_send(screen) and screen.says("order_in_hand")


def may_order_one_item(control: Control, screen: Screen, visit: Visit) -> bool:
    """On an item's card or sheet, "Order" mostly adds it to the cart, but on some kiosks sends it."""
    if control.meaning == "add":
        speaks_of_ordering = says(control.label, "ordering") and not says(control.label, "putting_in")
        return meaning_of(control.label) == "checkout" or (speaks_of_ordering and not meaning_of(control.label))
    agrees_to_send = control.meaning in _ONWARD and asks_to_send(screen)
    return (control.meaning in ("checkout", "commit") or agrees_to_send) and _is_for_the_item(control, screen, visit)


def may_commit(control: Control, screen: Screen, visit: Visit) -> bool:
    """Wording proves little: any way forward from a cart may be the point of no return."""
    if not _has_a_cart(screen, visit):
        return visit.may_hide_a_cart and _ends_the_ordering(control, screen)
    if control.meaning in ("checkout", "commit") or (control.meaning and says(control.label, "paying")):
        return True
    if control.meaning in _ONWARD and asks_to_send(screen):
        return True
    if _is_for_the_item(control, screen, visit) or visit.is_typing or _answers_an_aside(control, screen, visit):
        return False
    return _leads_on_from_cart(control, screen, visit)


def _is_a_way_back(control: Control) -> bool:
    """Class names mislead here: a way to pay may be a "logo", or a "cash-back-btn"."""
    if squeeze(control.label):
        return control.meaning in ("back", "home") and meaning_of(control.label) in ("back", "home")
    if control.meaning != "back":
        return meaning_of(control.label) == "home"
    words = hint_words(" ".join(part.hint for part in control.part.parts)).split()
    speaks_of_paying = any(says(word, "paying") or meaning_of(word) == "pay_method" for word in words)
    return meaning_of(control.label) == "back" or not speaks_of_paying


def _ends_the_ordering(control: Control, screen: Screen) -> bool:
    if control.meaning in ("skip", "no"):
        return screen.asks_for_more or says(control.label, "ordering")
    return control.meaning in _ONWARD and asks_to_send(screen)


def _is_for_the_item(control: Control, screen: Screen, visit: Visit) -> bool:
    return visit.building is not None and not visit.building.is_beside_sheet(control, screen)


def _is_a_title(control: Control, screen: Screen) -> bool:
    """Words at the top that the device's own tree says take no touch."""
    spot = control.box.centre
    if screen.guessed or control.meaning or not control.part.text or spot.y > screen.box.height * _TITLE_BAND_SHARE:
        return False
    return not any(part.clickable and part.box.holds(spot) for part in screen.root.parts)


def _has_a_cart(screen: Screen, visit: Visit) -> bool:
    return bool(visit.basket.rows or screen.rows or screen.bill.total or visit.progress.has_blind_touch)


def _is_chosen(control: Control, visit: Visit) -> bool:
    return visit.consent.button is not None and name_of(control).startswith(visit.consent.button)


def _leads_on_from_cart(control: Control, screen: Screen, visit: Visit) -> bool:
    is_ready = visit.basket.agrees_with(visit.order, visit.menu)
    is_past_menu = not screen.is_menu and bool(screen.rows or visit.has_seen_menu or visit.progress.has_blind_touch)
    match control.meaning:
        case "skip" | "no":
            is_on_cart = bool(screen.rows) or (is_ready and _is_a_summary(screen, visit))
            return is_on_cart or says(control.label, "ordering") or screen.asks_for_more
        case "dine_in" | "dine_out" | "delivery":
            return is_past_menu and not screen.find("checkout")
        case "cart" | "start":
            may_confirm = is_ready and says(control.label, "sending")
            return (is_past_menu or may_confirm) and control.sure and bool(screen.rows)
        case None:
            return is_ready and bool(screen.rows) and _is_chosen(control, visit)
        case "next" if screen.is_menu:
            return control.part not in {pager.part for pager in _pagers(screen, visit)}
        case "next" | "confirm" | "yes":
            is_only_a_message = screen.is_notice and not screen.find("back", "no")
            return screen.is_menu or (is_past_menu and not is_only_a_message)
    return False


def _answers_an_aside(control: Control, screen: Screen, visit: Visit) -> bool:
    """A cart's small print may speak of time running out or of tax being added, and it is the cart all the same."""
    if screen.rows or (control.meaning == "confirm" and _is_a_summary(screen, visit)):
        return False
    wants_more = control.meaning == "yes" and screen.asks_for_more
    return wants_more or screen.says("idle") or screen.says("removal") or screen.says("added")


def _is_a_summary(screen: Screen, visit: Visit) -> bool:
    return visit.progress.is_checking_out and bool(screen.bill.total) and not (screen.is_menu or screen.is_dialog)


def _pagers(screen: Screen, visit: Visit) -> list[Control]:
    finders = (visit.search.item_moves, visit.search.tab_moves)
    moves = [move for find in finders for move in (*find(screen, "on"), *find(screen, "back"))]
    return [move for move in moves if isinstance(move, Control)]


def _is_accounted_for(control: Control, screen: Screen, visit: Visit) -> bool:
    if control.part.role in ("field", "select") or is_cut_off_card(control, screen.cards):
        return True
    steppers = [end for one in screen.quantities for end in (one.plus, one.minus, one.keypad) if end]
    known = [*screen.tabs, *screen.keys.values(), *steppers, *_pagers(screen, visit)]
    places = [*(one.part.box for one in known), *(entry.box for entry in screen.cards + screen.rows)]
    return any(place.holds(control.box.centre) for place in places)


def _stands_where_orders_are_sent(control: Control, screen: Screen) -> bool:
    """After the menu's items, or level with the total or below it."""
    spot = control.box.centre
    sums = [part.ink for part in screen.bill.parts]
    if screen.is_menu and screen.cards:
        cards = around(card.box for card in screen.cards)
        return spot.y > cards.bottom or spot.x > cards.right or any(_is_next_to(one, control.box) for one in sums)
    ends = [*sums, *(row.box for row in screen.rows[-1:])]
    return any(spot.y >= end.top for end in ends) if ends else not control.label


def _is_next_to(one: Box, other: Box) -> bool:
    return one.gap_to(other) <= max(one.height, other.height)


def _is_a_search_for_the_order(text: str, visit: Visit) -> bool:
    names = [name for wish in visit.order.wishes for name in (wish.said, wish.item.name if wish.item else "")]
    is_words = bool(squeeze(text)) and not any(map(str.isdigit, text))
    return is_words and any(squeeze(text) in squeeze(name) for name in names)
