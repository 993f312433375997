"""Saying what a survey found, and what it did not."""

import re
from collections.abc import Sequence

from goodfellow.kiosk.memory.atlas import MOST_ITEMS
from goodfellow.kiosk.order.menu import Item, Menu, OptionGroup
from goodfellow.kiosk.report import Report
from goodfellow.kiosk.screen.lexicon import says
from goodfellow.kiosk.survey.findings import Cart, Findings, ListedItem
from goodfellow.kiosk.survey.policy import SurveyPolicy

_MOST_NAMES = 5
_TAG = re.compile(r"\s*[(\[][^()\[\]]*[)\]]$")
_CART: dict[Cart, str] = {
    "empty": "The cart is empty.",
    "as_found": "Nothing was put in the cart.",
    "unseen": "An item may be in the cart, which could not be seen: empty it on the kiosk.",
    "not_empty": "The cart could not be emptied: empty it on the kiosk.",
}


def menu_found(policy: SurveyPolicy) -> Menu:
    """A button with no price is no item if it opened and added nothing, or is under none of the categories."""
    has_tabs = bool(policy.visit.atlas.tabs)
    unanswered = [one for one in policy.inspections if not one.has_answered]
    mute = [one.item for one in unanswered if one.was_touched or (has_tabs and not one.item.category)]
    buttons = {(item.name, item.category) for item in mute if item.price is None}
    items = (item for item in policy.visit.atlas.items if (item.name, item.category) not in buttons)
    return Menu(items=tuple(item.model_copy(update={"options": tuple(map(_untagged, item.options))}) for item in items))


def _untagged(group: OptionGroup) -> OptionGroup:
    """A heading's "(required)" is no part of the group's name."""
    name = _TAG.sub(lambda tag: "" if says(tag[0], "required") or says(tag[0], "optional") else tag[0], group.name)
    return group.model_copy(update={"name": name.strip() or group.name})


def findings_of(policy: SurveyPolicy, reports: Sequence[Report]) -> Findings:
    """The first report is the survey's own, and any others are of emptying the cart after it."""
    report = reports[0]
    items, cart = menu_found(policy).items, policy.cart
    gaps = _gaps(policy, items)
    is_whole = not gaps and not cart.is_in_doubt
    found = f"Found {len(items):,} item{'' if len(items) == 1 else 's'}"
    opening = f"{found}." if is_whole else f"{found}, but the survey is incomplete."
    is_failed = not items or report.status == "failed"
    return Findings(
        status="needs_human"
        if report.question
        else "failed"
        if is_failed
        else "finished"
        if is_whole
        else "incomplete",
        message=" ".join([opening if items else "No menu was found.", *gaps, _CART[cart.state]]),
        gaps=gaps,
        cart=cart.state,
        question=report.question,
        steps=sum(one.steps for one in reports),
        seconds=round(sum(one.seconds for one in reports), 2),
        items=[ListedItem.of(item) for item in items],
    )


def _gaps(policy: SurveyPolicy, items: Sequence[Item]) -> list[str]:
    atlas, search = policy.visit.atlas, policy.visit.search
    filled = {*(item.category for item in items), *atlas.tabs.values()}
    unswept = [tab for tab in atlas.tabs if tab not in search.swept]
    bare = [tab for tab in atlas.tabs if tab not in {*filled, *unswept, *search.passed}]
    read = {(one.item.name, one.item.category) for one in policy.inspections if one.was_read}
    unopened = [item.name for item in items if (item.name, item.category) not in read and not item.sold_out]
    gaps = [
        policy.cut_short,
        "Someone else's order is in the cart, so no item was opened." if policy.cart.holds_anothers_order else None,
        "The end of the menu was not reached." if items and not atlas.tabs and "" not in search.swept else None,
        f"Only the first {MOST_ITEMS:,} items are kept." if len(atlas.items) >= MOST_ITEMS else None,
        _naming("These categories were not seen to their end", unswept),
        _naming("No item could be read under", bare),
        _naming("No price was found for", [item.name for item in items if item.price is None]),
        _naming("The options were not seen of", unopened if policy.visit.opens_items else []),
    ]
    return [gap for gap in gaps if gap]


def _naming(what: str, names: Sequence[str]) -> str | None:
    rest = f" and {len(names) - _MOST_NAMES:,} more" if len(names) > _MOST_NAMES else ""
    return f"{what}: {', '.join(f'“{name}”' for name in names[:_MOST_NAMES])}{rest}." if names else None
