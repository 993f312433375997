"""A decision, put the way that watchers are told it."""

from PIL.Image import Image

from goodfellow.kiosk import wording
from goodfellow.kiosk.actions import NAMES, Action, Press, Swipe
from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.memory.visit import Visit
from goodfellow.kiosk.report import Step
from goodfellow.kiosk.screen.screen import Screen


def step_event(iteration: int, action: Action, screen: Screen, visit: Visit, picture: Image | None) -> Step:
    return Step(
        iteration=iteration,
        thought=action.thought,
        action=NAMES[type(action)],
        box_2d=_box_2d(action.target.place, screen.box) if isinstance(action, Press | Swipe) else None,
        plan=tuple(wording.describe(line, visit.order.language) for line in visit.plan()),
        cart=visit.lines(),
        screenshot=picture,
    )


def _box_2d(box: Box, screen: Box) -> tuple[int, int, int, int]:
    left, top, right, bottom = box.intersection(screen)
    ymin, ymax = (round(1000 * y / screen.height) for y in (top, bottom))
    xmin, xmax = (round(1000 * x / screen.width) for x in (left, right))
    return ymin, xmin, ymax, xmax
