"""A tiny kiosk that only records what is done to it: a title, a field, a list and a red button."""

from PIL import Image, ImageDraw

from goodfellow.kiosk.geometry import Box, around
from goodfellow.kiosk.tree import Node

FIELD, SELECT = Box(10, 40, 150, 70), Box(10, 80, 90, 110)


class Slate:
    def __init__(self, size=(240, 400)):
        self.size = size
        self.value = "old"
        self.chosen, self.choices = "1", ("1", "2", "3")
        self.lines = ["Welcome", "Coffee", "Tea"]
        self.touches = []

    @property
    def button(self):
        width, height = self.size
        return Box(width - 60, height - 50, width - 20, height - 20)

    async def tree(self):
        lines = [Node(Box(160, 20 * at, 230, 20 * at + 16), "text", line) for at, line in enumerate(self.lines, 2)]
        controls = [
            Node(FIELD, "field", self.value, clickable=True),
            Node(SELECT, "select", self.chosen, clickable=True, choices=self.choices),
            Node(self.button, "button", "Go", clickable=True),
        ]
        return Node(Box(0, 0, *self.size), children=(*lines, *controls))

    async def screenshot(self):
        picture = Image.new("RGB", self.size, "white")
        draw = ImageDraw.Draw(picture)
        draw.rectangle(self.button, "red")
        for node in (await self.tree()).children:
            draw.text((node.box.left + 2, node.box.top + 2), node.text, "black")
        return picture

    async def tap(self, point):
        self.touches.append(("tap", "button" if self.button.holds(point) else point))

    async def long_press(self, point):
        self.touches.append(("long_press", point))

    async def swipe(self, start, end):
        self.touches.append(("swipe", start, end))

    async def enter(self, point, text):
        if FIELD.holds(point):
            self.value = self.accept(text)
        elif SELECT.holds(point):
            self.chosen = text

    def accept(self, text):
        return text

    async def back(self):
        self.touches.append(("back",))

    async def home(self):
        self.touches.append(("home",))


def red_spot(picture):
    """Where the button is, by sight alone."""
    spots = [(x, y) for x in range(0, picture.width, 2) for y in range(0, picture.height, 2)]
    return around(Box(*spot, *spot) for spot in spots if picture.getpixel(spot) == (255, 0, 0)).centre
