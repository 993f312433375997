"""When a look ends, on a device that shows a scripted series of trees."""

from dataclasses import replace

from goodfellow.kiosk.actions import ChooseItem, Tap
from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.order.model import Wish
from goodfellow.kiosk.screen.screen import read_screen
from goodfellow.kiosk.steps.expectations import awaiting
from goodfellow.kiosk.steps.eyes import Eyes
from goodfellow.kiosk.tree import Node


class Slideshow:
    def __init__(self, *trees):
        self._trees = list(trees)

    async def tree(self):
        return self._trees.pop(0) if len(self._trees) > 1 else self._trees[0]

    async def wait(self, seconds):
        pass


def showing(*labels):
    boxes = [Box(20, 100 * row + 20, 380, 100 * row + 80) for row in range(len(labels))]
    buttons = (
        Node(box, "button", clickable=True, children=(Node(box, "text", label),))
        for box, label in zip(boxes, labels, strict=True)
    )
    return Node(Box(0, 0, 400, 800), children=tuple(buttons))


async def test_a_lull_between_two_transitions_is_not_taken_for_the_end():
    between, last = showing("Back"), showing("Dine in", "Take out")
    device = Slideshow(replace(between, busy=True), between, replace(last, busy=True), last)

    screen = await Eyes(device, None, pixels_only=False).look(lambda _screen, _waited_s: True)

    assert [control.label for control in screen.all_controls] == ["Dine in", "Take out"]


async def test_a_button_that_bobs_for_ever_is_not_waited_for():
    (button,) = showing("Start").children
    heights = [replace(button, box=button.box._replace(top=top), looping=True) for top in range(20)]
    device = Slideshow(*(Node(Box(0, 0, 400, 800), children=(one,)) for one in heights))

    screen = await Eyes(device, None, pixels_only=False).look(lambda _screen, _waited_s: True)

    assert screen.all_controls[0].part.box.top == 1


def test_a_new_count_on_the_cart_ends_the_wait_for_an_item_and_a_highlight_does_not():
    tree = showing("Latte", "Mocha", "Cart (1)")
    highlighted = replace(tree, children=(replace(tree.children[0], selected=True), *tree.children[1:]))
    before = read_screen(tree)
    is_outcome = awaiting(Tap("", ChooseItem(Wish(said="latte", quantity=1)), before.all_controls[0]), before)

    assert is_outcome(read_screen(showing("Latte", "Mocha", "Cart (2)")), 0.05)
    assert not is_outcome(read_screen(highlighted), 0.05)


def test_a_countdown_on_the_cart_is_not_taken_for_an_added_item():
    before, later = (read_screen(showing("Latte", "Mocha", f"Cart ({left})")) for left in ("0:59", "0:58"))
    is_outcome = awaiting(Tap("", ChooseItem(Wish(said="latte", quantity=1)), before.all_controls[0]), before)

    assert before.find("cart")
    assert not is_outcome(later, 0.05)
