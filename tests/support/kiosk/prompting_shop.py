"""A small kiosk with one awkward screen."""

from PIL import Image

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.tree import Node
from tests.support.kiosk.screens import button, column, row, text

PRICES = {"Latte": 4, "Mocha": 5, "Scone": 3}


class PromptingShop:
    """Shows `words` and `buttons` after a touch on any of `after`. The last button sends the order, or pays for it."""

    def __init__(self, after, words, *buttons):
        self._after, self._is_prompting = after, False
        self._prompt = [text(words), row(*(button(one) if isinstance(one, str) else one for one in buttons))]
        self.cart, self.has_sent = [], False

    async def tree(self):
        cards = row(*(button(name, f"${price}.00") for name, price in PRICES.items()))
        rows = [row(text(name), text("1"), text(f"${PRICES[name]}.00"), button("Remove")) for name in self.cart]
        total = text(f"Total ${sum(PRICES[name] for name in self.cart)}.00")
        menu = [cards, text("Your cart"), *rows, total, row(button("Checkout"), button("Start over"))]
        return Node(Box(0, 0, 900, 900), children=column(*(self._prompt if self._is_prompting else menu)).children)

    async def screenshot(self):
        return Image.new("RGB", (900, 900), "white")

    async def tap(self, point):
        buttons = [node for node in (await self.tree()).walk() if node.clickable]
        touched = next(node for node in buttons if node.box.holds(point))
        label = touched.children[0].text
        if self._is_prompting:
            self.has_sent |= touched is buttons[-1]
        elif label in PRICES:
            self.cart.append(label)
        elif label in ("Remove", "Start over") and label not in self._after:
            self.cart.clear()
        self._is_prompting = not self._is_prompting and label in self._after

    async def back(self):
        self._is_prompting = False

    async def wait(self, seconds):
        pass
