"""The controls that screens are made of, in one kiosk's style."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Literal

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.practice.boxes import centred, cut_left, cut_right, inset
from goodfellow.kiosk.practice.lettering import ROW_HEIGHT, fit, width_of
from goodfellow.kiosk.practice.stock import Picture
from goodfellow.kiosk.practice.visit import Visit
from goodfellow.kiosk.practice.widgets import Action, Align, Lettering, Scroll, Widget

MARGIN = 20
GAP = 12
BUTTON_HEIGHT = 72
_SCROLL_BAR = 5
_ROUNDING_ERROR = 0.01

Look = Literal["strong", "plain"]
Offer = tuple[str, Action]
"""A button's label and what it does."""


class Kit:
    def __init__(self, visit: Visit, advert_s: float, idle_left_s: int | None) -> None:
        self.visit = visit
        self.advert_s = advert_s
        self.idle_left_s = idle_left_s
        self.traits = visit.traits
        self.words = visit.words
        self.stock = visit.shop.stock
        self.theme = visit.shop.theme
        self.money = visit.shop.currency.write
        self.whole = Box(0, 0, *(side / self.traits.px_per_dp for side in self.traits.size_px))

    def text(
        self, box: Box, text: str, size: float, *, align: Align = "centre", bold: bool = False, colour: str = ""
    ) -> Widget:
        """Words, wrapped and shrunk to fit the box. The widget is only as large as they are."""
        rows, size = fit(text, box.width, box.height, size, bold)
        width = max(width_of(row, size, bold) for row in rows)
        left = {"left": box.left, "centre": box.centre.x - width / 2, "right": box.right - width}[align]
        snug = centred(box._replace(left=left, right=left + width), width, len(rows) * size * ROW_HEIGHT)
        return Widget(snug, "text", text=text, lettering=Lettering(rows, size, colour or self.theme.ink, bold, align))

    def image(self, box: Box, picture: Picture) -> Widget:
        side = min(box.width, box.height)
        return Widget(centred(box, side, side), "image", picture=picture)

    def card(self, box: Box, children: Iterable[Widget], action: Action | None = None) -> Widget:
        theme = self.theme
        return Widget(
            box, children=tuple(children), fill=theme.surface, outline=theme.line, radius=theme.radius, action=action
        )

    def button(
        self, box: Box, label: str, action: Action, look: Look = "plain", *, size: float = 24, enabled: bool = True
    ) -> Widget:
        theme = self.theme
        fill, ink = (theme.accent, theme.on_accent) if look == "strong" else (theme.surface, theme.ink)
        if not enabled:
            fill, ink = theme.line, theme.faint
        caption = self.text(inset(box, min(10, box.width / 8), 2), label, size, bold=True, colour=ink)
        plate = replace(self.card(box, [caption], action), fill=fill, enabled=enabled)
        if look == "strong":
            plate = replace(plate, outline=None)
        if self.traits.labels_on_children:
            return plate
        return replace(plate, role="button", text=label, children=(replace(caption, listed=False),))

    def toggle(self, box: Box, label: str, action: Action, *, selected: bool, size: float = 22) -> Widget:
        button = self.button(box, label, action, "strong" if selected else "plain", size=size)
        return replace(button, selected=selected, role="toggle" if button.text else "group")

    def icon(self, box: Box, glyph: str, meaning: str, action: Action, *, enabled: bool = True) -> Widget:
        """A button that shows one sign. `meaning` is the wording's key for what a screen reader would say."""
        button = self.button(box, glyph, action, size=28, enabled=enabled)
        if not self.traits.describes_icons:
            return button
        sign = replace(button.children[0], listed=False)
        return replace(button, role="button", text="", description=self.words[meaning], children=(sign,))

    def back_and_forward(self, box: Box, back: Offer, forward: Offer | None, *, enabled: bool = True) -> list[Widget]:
        left, right = cut_left(box, box.width * 0.36, GAP)
        buttons = [self.button(left, *back)]
        if forward:
            buttons.append(self.button(right, *forward, "strong", size=26, enabled=enabled))
        return buttons

    def scroller(
        self, box: Box, key: str, lay_out: Callable[[Box], Sequence[Widget]], *, sideways: bool = False
    ) -> Widget:
        """A panel that scrolls if `lay_out`, starting from the corner of the box it is given, overflows it."""
        content = lay_out(box)
        overflow = max((w.box.right - box.right if sideways else w.box.bottom - box.bottom for w in content), default=0)
        if overflow < _ROUNDING_ERROR:
            return Widget(box, children=tuple(content))
        offset = min(self.visit.scrolled_dp.get(key, 0), overflow)
        scroll = Scroll(key, sideways, offset, overflow)
        if offset:
            across, down = (offset, 0.0) if sideways else (0.0, offset)
            content = lay_out(Box(box.left - across, box.top - down, box.right - across, box.bottom - down))
        if sideways:
            return Widget(box, children=tuple(content), scroll=scroll)
        panel = box._replace(right=box.right + 2 * _SCROLL_BAR)
        return Widget(panel, children=(*content, self._scroll_bar(panel, scroll)), scroll=scroll)

    def _scroll_bar(self, panel: Box, scroll: Scroll) -> Widget:
        share = panel.height / (panel.height + scroll.limit)
        top = panel.top + scroll.offset * share
        thumb = cut_right(panel, _SCROLL_BAR)[0]._replace(top=top, bottom=top + panel.height * share)
        return Widget(thumb, fill=self.theme.faint, radius=_SCROLL_BAR, listed=False)

    def page(self, children: Iterable[Widget]) -> Widget:
        return Widget(self.whole, children=tuple(children), fill=self.theme.background)

    def pop_up(self, width: float, height: float, lay_out: Callable[[Box], Iterable[Widget]]) -> Widget:
        box = centred(self.whole, width, min(height, self.whole.height - 2 * MARGIN))
        return replace(self.card(box, lay_out(inset(box, 28))), outline=None)
