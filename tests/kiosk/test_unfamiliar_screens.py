"""Ways through a kiosk that the practice generator does not make."""

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.tree import Node
from tests.support.kiosk.ordering import agent_on
from tests.support.kiosk.screens import button, column, row, text

STALLS = {"Harbour": {"Fish Soup": 8, "Crab Roll": 9}, "Orchard": {"Apple Tart": 4, "Pear Cider": 5}}


class FoodHall:
    """Stalls with no familiar names, no way back but through the cart, and an odd question before payment."""

    def __init__(self):
        self.page, self.cart, self.seat = "hall", [], None

    async def tree(self):
        prices = {name: price for stall in STALLS.values() for name, price in stall.items()}
        lines = [
            text(f"{name} x{self.cart.count(name)} - ${prices[name] * self.cart.count(name)}.00")
            for name in dict.fromkeys(self.cart)
        ]
        pages = {
            "hall": [row(*map(button, STALLS))],
            "cart": [
                *lines,
                text(f"Total: ${sum(map(prices.get, self.cart))}.00"),
                button("Add more"),
                button("Checkout"),
            ],
            "seat": [row(button("Terrace"), button("Balcony"))],
            "pay": [row(button("Card"), button("Cash"))],
        }
        for stall, items in STALLS.items():
            pages[stall] = [row(*(button(name, f"${price}.00") for name, price in items.items())), button("View cart")]
        return Node(Box(0, 0, 900, 900), children=column(*pages[self.page]).children)

    async def tap(self, point):
        touched = next(node for node in (await self.tree()).walk() if node.clickable and node.box.holds(point))
        label = touched.children[0].text
        if self.page == "seat":
            self.page, self.seat = "pay", label
        elif label in STALLS.get(self.page, ()):
            self.cart.append(label)
        else:
            self.page = {"View cart": "cart", "Add more": "hall", "Checkout": "seat"}.get(label, label)

    async def wait(self, seconds):
        pass


async def test_unpriced_buttons_are_tried_and_an_unknown_question_goes_to_the_person():
    hall = FoodHall()
    agent = agent_on(hall, "a crab roll and two apple tarts")

    question = (await agent.run()).question
    assert (question.options, hall.page) == (("Terrace", "Balcony"), "seat")
    async for _ in agent.resume("the balcony"):
        pass

    assert (agent.report.status, hall.page, hall.seat) == ("finished", "pay", "Balcony")
    assert sorted(hall.cart) == ["Apple Tart", "Apple Tart", "Crab Roll"]
