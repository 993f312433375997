"""Where in the menu this visit is, and how much of the menu it has seen."""

from collections.abc import Hashable

from goodfellow.kiosk.actions import Browse, OpenTab, Probe, Swipe, Touch
from goodfellow.kiosk.memory.atlas import Atlas
from goodfellow.kiosk.memory.sweep import Sweep
from goodfellow.kiosk.screen.navigation import Move, Way, arrows, page_numbers, scrolls_around
from goodfellow.kiosk.screen.screen import Screen


class Search:
    def __init__(self) -> None:
        self.tab = ""
        self.swept: set[str] = set()
        self.items = Sweep("on")
        self.route = Sweep("on", "back")
        self.tabs = Sweep("on", "back")
        self.tab_route = Sweep("on", "back")
        self.has_probed = False
        self.has_scrolled = False
        """Whether the menu may be somewhere other than its top. Kiosks often keep the place from tab to tab."""
        self._has_wizard_buttons = False
        """Whether "next" and "back" have turned out to leave the menu, not to turn its pages."""
        self._tabs_passed: set[str] = set()
        self._seen: dict[str, set[str]] = {}

    def record(self, touch: Touch, before: Screen, after: Screen, atlas: Atlas) -> None:
        match touch.intent:
            case OpenTab(label):
                self._enter(label)
                self.tab_route, self._tabs_passed = Sweep("on", "back"), set()
                # Tabs that come into view by opening another are its sub-categories.
                is_nested = not set(atlas.tabs) >= {tab.label for tab in after.tabs}
                if is_nested and (not before.cards or {tab.label for tab in after.tabs} >= {label}):
                    atlas.tabs |= {tab.label: label for tab in after.tabs if tab.label not in atlas.tabs}
                if not after.is_menu:
                    self.swept.add(label)
            case Probe(label):
                self._record_probe(label, before, after, atlas)
            case Browse("items" | "route" as what, way):
                # A move that left the items behind has gone past their end.
                view = _view(after if after.cards else before)
                self._has_wizard_buttons |= not isinstance(touch, Swipe) and not after.is_menu and not after.is_notice
                sweep = self.items if what == "items" else self.route
                sweep.record(touch.target, way, _view(before), view, one_pass=what == "items")
                if view != _view(before):
                    self.has_scrolled |= isinstance(touch, Swipe)
                    self.items = self.items if what == "items" else Sweep("back", "on")
            case Browse("tabs", way):
                self.tabs.record(touch.target, way, _tab_view(before), _tab_view(after))
            case Browse("tab_route", way):
                self.tab_route.record(touch.target, way, _tab_view(before), _tab_view(after), one_pass=False)

    def _record_probe(self, label: str, before: Screen, after: Screen, atlas: Atlas) -> None:
        self.has_probed = True
        if after.is_menu and after.fingerprint != before.fingerprint and not after.find("add", "confirm"):
            doors = [card.name for card in before.cards]
            atlas.items = [item for item in atlas.items if item.name not in doors or item.price is not None]
            atlas.tabs |= dict.fromkeys(doors, "")
            self._enter(label)

    def observe(self, screen: Screen, atlas: Atlas, *, is_same_tab: bool) -> None:
        """`is_same_tab` says that the last touch settled which tab is open; else it is told from the screen."""
        atlas.tabs |= {tab.label: "" for tab in screen.tabs if tab.label not in atlas.tabs}
        self._forget_lost_tabs(screen, atlas)
        if not is_same_tab and (tab := self._tab_shown(screen, atlas)) != self.tab:
            self._enter(tab)
        atlas.learn_cards(screen.cards, self.tab)
        self._seen.setdefault(self.tab, set()).update(card.name for card in screen.cards)
        if self.tab not in self.swept and not self.items.next_move(lambda way: self.item_moves(screen, way)):
            self.swept.add(self.tab)
            atlas.explored.add(self.tab)
            atlas.forget(self.tab, but=self._seen[self.tab])

    def _forget_lost_tabs(self, screen: Screen, atlas: Atlas) -> None:
        """Once the row of tabs has been moved to both its ends, a tab that did not turn up is not there."""
        self._tabs_passed |= {tab.label for tab in screen.tabs}
        if self.tab_route.has_moved and not self.tab_route.next_move(lambda way: self.tab_moves(screen, way)):
            atlas.tabs = {tab: parent for tab, parent in atlas.tabs.items() if tab in self._tabs_passed or parent}

    def item_moves(self, screen: Screen, way: Way) -> list[Move]:
        if not screen.cards:
            return []
        parts = [card.parts[0] for card in screen.cards]
        pagers = arrows(screen.controls, way, tabs=screen.tabs, for_tabs=False) or page_numbers(screen.controls, way)
        real = [pager for pager in pagers if pager.meaning not in ("next", "back") or not self._has_wizard_buttons]
        return [*scrolls_around(parts, way, guessed=screen.guessed), *real]

    def tab_moves(self, screen: Screen, way: Way) -> list[Move]:
        scrolls = scrolls_around([tab.part for tab in screen.tabs], way, guessed=screen.guessed)
        own = [scroll for scroll in scrolls if scroll not in self.item_moves(screen, way)]
        return [*arrows(screen.controls, way, tabs=screen.tabs, for_tabs=True), *own]

    def left_menu(self) -> None:
        """The menu may come back at its start, or where it was."""
        self.route = Sweep("on", "back")

    def _enter(self, tab: str) -> None:
        self.tab = tab
        self.items = Sweep("back", "on") if self.has_scrolled else Sweep("on")
        self.route = Sweep("on", "back")

    def _tab_shown(self, screen: Screen, atlas: Atlas) -> str:
        selected = [tab.label for tab in screen.tabs if tab.selected]
        known = atlas.tabs_showing(screen.cards)
        if self.tab in selected or (self.tab and self.tab in known and (screen.guessed or not selected)):
            return self.tab
        if selected and not (screen.guessed and known):
            return selected[-1]
        return known[0] if known and screen.cards else ""


def _view(screen: Screen) -> Hashable:
    return tuple((card.name, round(card.box.left / 8), round(card.touch.box.top / 8)) for card in screen.cards)


def _tab_view(screen: Screen) -> Hashable:
    return tuple((tab.label, tab.selected and not screen.guessed) for tab in screen.tabs)
