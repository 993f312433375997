"""Stand-in vision models. Each knows only what its request holds, or what the practice kiosk's oracle does."""

import json
from dataclasses import dataclass
from types import SimpleNamespace

from PIL import Image, ImageDraw, ImageFont

from goodfellow.kiosk.geometry import Box, Point
from goodfellow.kiosk.policies.vision.fallback import FallbackPolicy
from goodfellow.kiosk.policies.vision.llm import BaseLLM
from goodfellow.kiosk.policies.vision.policy import VisionPolicy
from goodfellow.kiosk.screen.pixels.reader import PixelReader
from goodfellow.kiosk.tree import Node
from tests.support.kiosk.ordering import agent_on
from tests.support.kiosk.practice_oracle import Oracle
from tests.support.kiosk.screens import button, column, field, row, text

FINISH = {"action": "FINISH"}

_FONT = ImageFont.load_default(22)


class Model(BaseLLM):
    """A provider as a user would write one. `answer` takes the record, and gives a reply or its text."""

    def __init__(self, answer):
        self._answer = answer
        self.records, self.tasks, self.images = [], [], []

    async def generate(self, instruction, image):
        self.tasks.append(instruction.task)
        self.records.append(record_in(instruction.task))
        self.images.append(image)
        reply = self._answer(self.records[-1])
        return reply if isinstance(reply, str) else json.dumps(reply)

    @property
    def refusals(self):
        latest = (record["outcomes"][-1]["outcome"] for record in self.records if "outcomes" in record)
        return [outcome for outcome in latest if outcome.startswith("refused")]


def alone(model, timeout_s=60):
    return VisionPolicy(model, PixelReader(), timeout_s)


def after_the_reader(model):
    return FallbackPolicy(alone(model))


def record_in(task):
    return json.JSONDecoder().raw_decode(task, task.index("{"))[0]


@dataclass
class Move(Exception):  # noqa: N818
    """What the oracle would do next, in pixels."""

    verb: str
    start: Point | None = None
    end: Point | None = None
    text: str | None = None


class _Pointing:
    """A kiosk that can be looked at, and where a touch is only pointed out."""

    def __init__(self, kiosk):
        self._kiosk = kiosk

    def __getattr__(self, name):
        return getattr(self._kiosk, name)

    def tap(self, point):
        raise Move("CLICK", point)

    def swipe(self, start, end):
        raise Move("SWIPE", start, end)

    def enter(self, point, text):
        raise Move("INPUT", point, text=text)


class Guide(Oracle):
    """The oracle, one move at a time, from whatever state the kiosk is in."""

    def __init__(self, kiosk, wants, dine):
        super().__init__(_Pointing(kiosk))
        self.wants, self.dine = wants, dine

    def move(self):
        if self.kiosk.screen is not self.kiosk._current_screen():
            return Move("WAIT")
        try:
            self._go_on()
        except Move as move:
            return move
        return Move("FINISH")

    def reply(self, _record=None):
        """In the plain format."""
        move = self.move()
        if not move.start:
            return {"thought": "Next.", "action": move.verb, "box_2d": None, "value": None}
        (x, y), (x2, y2) = self._scaled(move.start), self._scaled(move.end or move.start)
        box = [min(y, y2) - 4, min(x, x2) - 4, max(y, y2) + 4, max(x, x2) + 4]
        finger = ("right" if x2 > x else "left") if abs(x2 - x) > abs(y2 - y) else ("down" if y2 > y else "up")
        value = finger if move.end else move.text
        return {"thought": "Next.", "action": move.verb, "box_2d": [min(max(n, 0), 1000) for n in box], "value": value}

    def agentcpm_reply(self, _record=None):
        move = self.move()
        if not move.start:
            return {"STATUS": "finish"} if move.verb == "FINISH" else {"duration": 500}
        more = {"to": self._scaled(move.end)} if move.end else {"TYPE": move.text} if move.text else {}
        return {"thought": "下一步。", "POINT": self._scaled(move.start), **more}

    def _scroll_towards(self, target, panel):
        """Along one axis, as the plain format has it."""
        x, y = panel.box.centre
        goal = target.box.centre._replace(**({"y": y} if panel.scroll.sideways else {"x": x}))
        super()._scroll_towards(SimpleNamespace(box=Box(*goal, *goal)), panel)

    def _scaled(self, point):
        return [round(1000 * place / side) for place, side in zip(point, self.traits.size_px, strict=True)]

    def _go_on(self):
        visit = self.visit
        if visit.notice:
            self.touch(visit.answer_notice, True)
        if entry := visit.entry:
            self._enter(entry, str(self._want_of(entry.line).quantity))
        if draft := visit.draft:
            self._fill_in(draft)
        if visit.stage == "payment":
            return
        if visit.position < visit.route.index("menu"):
            self.go_to("menu", self.dine)
        if visit.stage == "menu" and self.traits.dine == "toggle" and visit.dine != self.dine:
            self.touch(visit.choose_dine, self.dine)
        self._fill_cart()
        self.go_to("payment", self.dine)

    def _want_of(self, line):
        same = [want for want in self.wants if want.product == line.product]
        exact = [want for want in same if want.choices == line.as_line().options and line in self.visit.cart]
        held = {(other.product.name, other.as_line().options) for other in self.visit.cart}
        unmet = [want for want in same if (want.product.name, want.choices) not in held]
        return next(iter(exact + unmet + same), None)

    def _enter(self, entry, digits):
        if entry.digits != digits:
            self.touch(self.visit.press_key, digits[len(entry.digits)])
        self.touch(self.visit.type_quantity, entry.line, digits)

    def _fill_in(self, draft):
        visit, want = self.visit, self._want_of(draft.line)
        turns = visit.turns(draft)
        for group in turns[draft.step : draft.step + 1] or [one for one in draft.line.groups if one not in turns]:
            for name in (choice.name for choice in group.choices if choice.name in want.choices):
                if name not in draft.line.chosen or (group in turns and self.traits.sets == "in_turn"):
                    self.touch(visit.choose, draft, group, name)
            if group in turns:
                self.touch(visit.show_step, draft, draft.step + 1)
        if self.traits.quantity_in != "cart" and not draft.replaces:
            self._count(draft.line, want.quantity - self._held(want))
        self.touch(visit.finish_draft, draft)

    def _count(self, line, quantity):
        if line.quantity > quantity and self.traits.quantity == "stepper":
            self.touch(self.visit.set_quantity, line, line.quantity - 1)
        self._set_quantity(line, quantity)

    def _held(self, want):
        return sum(line.quantity for line in self.visit.cart if self._want_of(line) is want)

    def _fill_cart(self):
        visit, repeats = self.visit, self.traits.quantity == "repeat"
        strays = [line for line in visit.cart if not self._want_of(line)]
        lacking = [want for want in self.wants if self._held(want) < (want.quantity if repeats else 1)]
        if lacking and not strays:
            if visit.stage != "menu":
                self.touch(visit.go_back)
            self.browse_to(lacking[0].product)
            self.touch(visit.pick, lacking[0].product)
        if self.traits.cart == "page" and visit.stage == "menu":
            self.touch(visit.advance)
        for line in strays:
            self.touch(visit.set_quantity, line, 0)
        for line in visit.cart:
            if line.as_line().options != self._want_of(line).choices:
                is_editable = self._find(visit.customise, (line,))[0]
                self.touch(*((visit.customise, line) if is_editable else (visit.set_quantity, line, 0)))
            self._count(line, self._want_of(line).quantity)


class Stall:
    """A small kiosk in words that the reader may not know, judged by its own cart. Subclasses lay out `nodes`."""

    PRICES = {"Latte": 4, "Mocha": 5}  # noqa: RUF012
    SIDE_PX = 1000

    def __init__(self):
        self.page, self.cart, self.touched, self.typed = "menu", [], [], []

    @property
    def total(self):
        return sum(map(self.PRICES.get, self.cart))

    def cards(self):
        return row(*(button(name, f"${price}.00") for name, price in self.PRICES.items()))

    def lines(self):
        return [row(text(f"{name} x1"), text(f"${self.PRICES[name]}.00"), button("Remove")) for name in self.cart]

    def nodes(self):
        if self.page == "pay":
            return [row(button("Card"), button("Cash"))]
        return [self.cards(), *self.lines(), text(f"Total: ${self.total}.00"), button("Checkout")]

    def press(self, words):
        if words in self.PRICES:
            self.cart.append(words)
        elif words == "Remove":
            self.cart.pop()
        elif words == "Checkout":
            self.page = "pay"

    def root(self):
        return Node(Box(0, 0, self.SIDE_PX, self.SIDE_PX), children=column(*self.nodes()).children)

    def click(self, words, **more):
        """The reply that points at the last thing with these words, or this hint."""
        left, top, right, bottom = [node for node in self.root().walk() if words in (node.text, node.hint)][-1].box
        return {"thought": f"Press {words}.", "action": "CLICK", "box_2d": [top, left, bottom, right], **more}

    async def tree(self):
        return self.root()

    async def screenshot(self):
        """What a node's hint says after "drawn:" is in the pixels and not in the tree."""
        image = Image.new("RGB", (self.SIDE_PX, self.SIDE_PX), "white")
        for node in self.root().walk():
            if words := node.text or node.hint.partition("drawn:")[2]:
                ImageDraw.Draw(image).text((node.box.left + 4, node.box.top + 2), words, "black", _FONT)
        return image

    async def tap(self, point):
        under = [node for node in self.root().walk() if node.box.holds(point)]
        named = next((node for node in reversed(under) if node.clickable), under[-1])
        self.touched.append(words := next((one.text or one.hint for one in named.walk() if one.text or one.hint), ""))
        self.press(words)

    async def enter(self, point, words):
        self.typed.append(words)

    async def wait(self, seconds):
        pass


def following(stall, *script):
    """A model that takes these steps whatever it is told, and the last for ever. Words stand for a touch on them."""
    steps = list(script)

    def answer(_record):
        step = steps.pop(0) if len(steps) > 1 else steps[0]
        step = step() if callable(step) else step
        return stall.click(step) if isinstance(step, str) else step

    return Model(answer)


def asking(question, *options, reason="AMBIGUOUS_CHOICE"):
    return {"action": "INTERRUPT", "interrupt": {"reason": reason, "question": question, "options": options}}


async def drive(stall, order, *script, **options):
    model = following(stall, *script)
    return await agent_on(stall, order, policy=alone(model), **options).run(), model


class Recording(Stall):
    def nodes(self):
        return [field("", "Search"), *super().nodes()]

    async def long_press(self, point):
        self.touched.append("hold")

    async def swipe(self, start, end):
        self.touched.append((start, end))

    async def back(self):
        self.touched.append("back")

    async def home(self):
        self.touched.append("home")
