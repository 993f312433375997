"""Getting what is still missing from the menu: take it if it is in view, else go where it was seen, else explore."""

from functools import partial

from goodfellow.kiosk.actions import Action, Ask, ChooseItem, OpenTab, Probe, Tap, Touch, Wait
from goodfellow.kiosk.memory.atlas import shows
from goodfellow.kiosk.order.categories import category_likelihood
from goodfellow.kiosk.order.menu import Item
from goodfellow.kiosk.order.model import Wish
from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.screen.entries import Entry
from goodfellow.kiosk.screen.lexicon import says
from goodfellow.kiosk.screen.navigation import Way

_SPARE_ADDITIONS = 2
_WORTH_A_LOOK = 0.3
_WORTH_LEAVING_A_TAB = 0.25


def take_item(now: Situation) -> Action | None:
    for wish in _ready(now):
        if card := _card_for(now, wish):
            if card.has_options and (
                wish.pending or wish.options or card.quantity or not (card.add or card.touch.sure)
            ):
                return Wait(f"“{card.name}” has its options on its card.", ChooseItem(wish, "card"))
            plus = card.quantity.plus if card.quantity else None
            customise = card.edit if wish.pending or wish.options else None
            if control := now.usable([customise, card.add, plus, card.touch]):
                return Tap(f"Choose “{card.name}”.", ChooseItem(wish), control)
    return None


def follow_route(now: Situation) -> Action | None:
    """Replays the way to an item that was seen before, one step at a time and only while the screen offers it."""
    search = now.visit.search
    for wish in sorted(_ready(now), key=lambda wish: not wish.item or wish.item.category != search.tab):
        assert wish.item
        if wish.item.category != search.tab:
            step = towards_tab(now, wish.item.category) if wish.item.category else None
        else:
            why = f"“{wish.item.name}” was seen further along here."
            step = now.sweep(
                "route", search.route, partial(now.visit.search.item_moves, now.screen), why, _way_to(now, wish.item)
            )
        if step:
            return step
    return None


def open_menu(now: Situation) -> Action | None:
    """A front page shows a few favourites, and links to the whole menu."""
    screen, search = now.screen, now.visit.search
    if not now.open_wishes or screen.tabs or screen.rows or now.visit.basket.touched or _ready(now):
        return None
    links = [link for link in screen.find("more", "start") if link.key not in search.menu_links and not link.selected]
    link = now.usable([link for link in links if link.sure and says(link.label, "menu_link")])
    return Tap(f"Press “{link.label}” to see the whole menu.", "open_menu", link) if link else None


def explore(now: Situation) -> Action | None:
    if not now.open_wishes or not now.visit.has_seen_menu or _is_settled_by_survey(now):
        return None
    search = now.visit.search
    if again := now.usable([tab for tab in now.screen.tabs if tab.label == search.unopened]):
        return Tap(f"Touch “{again.label}” once more, since nothing opened.", OpenTab(again.label), again)
    promise = partial(_promise, now)
    in_view = [tab.label for tab in now.screen.tabs]
    others = sorted(_unswept(now), key=lambda tab: (-promise(tab), tab not in in_view))
    elsewhere = next(filter(None, (towards_tab(now, tab) for tab in others)), None)
    here = now.sweep(
        "items",
        search.items,
        partial(now.visit.search.item_moves, now.screen),
        "See the rest of this part of the menu.",
    )
    is_better_elsewhere = elsewhere and promise(others[0]) > promise(search.tab) + _WORTH_LEAVING_A_TAB
    if here and search.tab not in search.swept and not is_better_elsewhere:
        return here
    more_tabs = partial(now.visit.search.tab_moves, now.screen)
    return elsewhere or now.sweep("tabs", search.tabs, more_tabs, "See whether there are more categories.")


def probe(now: Situation) -> Action | None:
    """Buttons with no prices and no way to a cart are more likely categories than items."""
    screen = now.screen
    if screen.tabs or screen.rows or screen.bill.total is not None or _ready(now):
        return None
    doors = [card for card in screen.cards if not card.prices and not card.add and now.usable([card.touch])]
    known = {item.name for item in now.visit.menu.items}
    if now.visit.basket.touched or any(door.name in now.visit.search.probed & known for door in doors):
        return None
    has_cart = any(control.sure for control in screen.find("cart", "checkout"))
    if not now.open_wishes or len(doors) < 2 or (has_cart and not any(says(door.name, "category") for door in doors)):
        return None
    door = max(doors, key=lambda door: (_promise(now, door.name), says(door.name, "free_choice")))
    return Tap(f"See what is behind “{door.name}”.", Probe(door.name), door.touch)


def return_to_menu(now: Situation) -> Action | None:
    screen, visit = now.screen, now.visit
    if not now.open_wishes or not visit.has_seen_menu or screen.tabs or _is_settled_by_survey(now):
        return None
    # Without tabs, a list of items is either the whole menu or one category's page, which has a way back.
    if (
        screen.is_menu
        and not visit.progress.is_checking_out
        and not (visit.atlas.tabs and (_ready(now) or _unswept(now)))
    ):
        return None
    may_be_scrolled_past = visit.search.has_scrolled and not visit.progress.is_checking_out
    why = "to go back to the menu"
    return (
        (now.scroll_for("the menu", first="back") if may_be_scrolled_past else None)
        or now.press("to_menu", why, "more", "back", "page_back", "remove", "no")
        or (None if screen.rows or screen.is_menu else now.press("to_menu", why, "confirm", "next", "start"))
        or (now.press("see_cart", f"{why} by way of the cart", "cart") if visit.basket.rows else None)
        or (None if visit.basket.rows else now.press("start", why, "home"))
    )


def ask_about_order(now: Situation) -> Action | None:
    """Comes after exploring, so nothing is called absent until the whole menu has been seen."""
    question = next((wish.question for wish in now.visit.ordered if wish.question), None)
    is_informed = now.visit.has_seen_menu and bool(now.visit.menu.items)
    return Ask("The menu does not settle this.", question) if question and is_informed else None


def _is_settled_by_survey(now: Situation) -> bool:
    """An item that is known, but was not where it should be, is still searched for."""
    return all(wish.question for wish in now.open_wishes) and now.visit.may_skip_search


def _promise(now: Situation, label: str) -> float:
    return max(category_likelihood(wish.said, label) for wish in now.open_wishes) if label else 0


def _ready(now: Situation) -> list[Wish]:
    if now.visit.progress.is_checking_out and not now.screen.tabs and now.visit.atlas.tabs:
        return []
    settled = [wish for wish in now.open_wishes if wish.item and not wish.question]
    return [wish for wish in settled if _is_certain(now, wish) and not _keeps_failing(now, wish)]


def _keeps_failing(now: Situation, wish: Wish) -> bool:
    """If adding an item again and again does not show in the cart, more of it would only make things worse."""
    assert wish.item
    name = wish.item.name
    asked = sum(other.quantity for other in now.visit.order.wishes if other.item and other.item.name == name)
    return now.visit.basket.additions[name] >= asked + _SPARE_ADDITIONS


def _is_certain(now: Situation, wish: Wish) -> bool:
    """A near match waits until the places where a better one could be have been seen."""
    atlas, search = now.visit.atlas, now.visit.search
    if wish.exact or now.visit.idle_looks or (wish.item and wish.item.name in now.visit.basket.touched):
        return True
    places = {search.tab, *atlas.tabs} - atlas.explored - search.swept
    # Options are pending until their sheet has been seen, so a later visit must search no further than the first.
    if wish.pending or wish.options:
        places = {tab for tab in places if tab == search.tab or category_likelihood(wish.said, tab) >= _WORTH_A_LOOK}
    return not places


def _unswept(now: Situation) -> list[str]:
    search = now.visit.search
    return [tab for tab in now.visit.atlas.tabs if tab not in search.swept and tab != search.tab]


def _card_for(now: Situation, wish: Wish) -> Entry | None:
    item, cards = wish.item, now.screen.cards
    assert item
    tab = now.visit.search.tab
    has_twin = any(other.name == item.name and other.category != item.category for other in now.visit.menu.items)
    if has_twin and item.category != tab and not _are_interchangeable(now, item, tab):
        return None
    needs_button = sum(card.add is not None for card in cards) * 2 > len(cards)
    usable = [
        card
        for card in cards
        if shows(card, item) and (card.add or card.quantity or not (needs_button or _may_hide_its_button(card)))
    ]
    return usable[0] if usable else None


def _may_hide_its_button(card: Entry) -> bool:
    panels = [panel for panel in card.parts[0].ancestors() if "down" in panel.scrolls]
    return not card.parts[0].clickable and any(panel.box.bottom - card.box.bottom < 2 for panel in panels)


def _are_interchangeable(now: Situation, item: Item, tab: str) -> bool:
    """An item under "Popular" is the same as under its own tab. One under "Hot" is not the one under "Iced"."""
    here = [other for other in now.visit.menu.items if other.name == item.name and other.category == tab]
    is_plain = not says(tab, "variant") and not says(item.category, "variant")
    return not item.category or (is_plain and any(other.price == item.price for other in here))


def _way_to(now: Situation, item: Item) -> Way:
    cards = now.screen.cards
    if cut_off := next((card for card in cards if shows(card, item)), None):
        return "on" if cut_off.box.centre.y > now.screen.box.centre.y else "back"
    order = [known for known in now.visit.atlas.items if known.category == item.category]
    here = [place for place, known in enumerate(order) if any(shows(card, known) for card in cards)]
    there = next((place for place, known in enumerate(order) if known.name == item.name), len(order))
    return "back" if here and there < min(here) else "on"


def towards_tab(now: Situation, label: str) -> Touch | None:
    tabs, visit = now.screen.tabs, now.visit
    for wanted in (label, visit.atlas.tabs.get(label)):
        if wanted != visit.search.tab and (tab := now.usable([tab for tab in tabs if tab.label == wanted])):
            return Tap(f"Open “{tab.label}”.", OpenTab(tab.label), tab)
    order = list(visit.atlas.tabs)
    here = [order.index(tab.label) for tab in tabs if tab.label in order]
    if label not in order or not here or order.index(label) in here:
        return None
    way: Way = "back" if order.index(label) < min(here) else "on"
    return now.sweep(
        "tab_route",
        visit.search.tab_route,
        partial(now.visit.search.tab_moves, now.screen),
        f"Bring “{label}” into view.",
        way,
    )
