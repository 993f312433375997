"""What the agent can do. Each action says why, so that the next look can check its effect."""

from dataclasses import dataclass
from typing import Literal

from goodfellow.kiosk.order.model import Question, Wish
from goodfellow.kiosk.report import ActionName
from goodfellow.kiosk.screen.controls import Control
from goodfellow.kiosk.screen.navigation import Move, Scroll, Way
from goodfellow.kiosk.screen.screen import Screen
from goodfellow.kiosk.wording import Trouble

Browsable = Literal["items", "route", "tabs", "tab_route", "sheet", "cart", "page"]


@dataclass(frozen=True)
class OpenTab:
    label: str


@dataclass(frozen=True)
class Probe:
    """Find out whether a button with no price is an item or a category."""

    label: str


@dataclass(frozen=True)
class Browse:
    """Bring more of something into view."""

    what: Browsable
    way: Way


@dataclass(frozen=True)
class ChooseItem:
    wish: Wish
    where: Literal["menu", "card", "cart"] = "menu"
    """Its options come on a sheet opened from the menu, on the card itself, or on a sheet opened from the cart."""


@dataclass(frozen=True)
class Pick:
    group: str
    choice: str
    is_undone: bool = False


@dataclass(frozen=True)
class TypeCount:
    digits_left: str


@dataclass(frozen=True)
class ConfirmSheet:
    count: int


Intent = (
    Literal[
        "start",
        "pass",
        "language",
        "dine",
        "count",
        "leave_sheet",
        "fix_cart",
        "see_cart",
        "close_cart",
        "to_menu",
        "open_menu",
        "forward",
        "told",
        "detail",
    ]
    | OpenTab
    | Probe
    | Browse
    | ChooseItem
    | Pick
    | TypeCount
    | ConfirmSheet
)


@dataclass(frozen=True)
class Spot(Control):
    """Where a vision model pointed. Its label is only what could be read there."""

    called: str = ""
    """The model's own name for it."""


@dataclass(frozen=True)
class Tap:
    thought: str
    intent: Intent
    target: Control


@dataclass(frozen=True)
class LongTap:
    thought: str
    intent: Intent
    target: Control


@dataclass(frozen=True)
class Swipe:
    thought: str
    intent: Browse
    target: Scroll


@dataclass(frozen=True)
class Enter:
    thought: str
    intent: Intent
    target: Control
    text: str


@dataclass(frozen=True)
class Back:
    """The device's own key. Its target is the whole screen."""

    thought: str
    intent: Intent
    target: Control


@dataclass(frozen=True)
class Home:
    """The device's own key, which may leave the kiosk's app. Its target is the whole screen."""

    thought: str
    intent: Intent
    target: Control


@dataclass(frozen=True)
class Wait:
    thought: str
    intent: Literal["settle", "look_closer", "reconsider"] | ChooseItem


@dataclass(frozen=True)
class Ask:
    thought: str
    question: Question


@dataclass(frozen=True)
class Finish:
    thought: str
    place: Literal["payment", "checkout", "sent", "paid"]


@dataclass(frozen=True)
class Fail:
    thought: str
    trouble: Trouble


Press = Tap | LongTap | Enter
"""What lands on one spot."""
Touch = Press | Swipe | Back | Home
Action = Touch | Wait | Ask | Finish | Fail

NAMES: dict[type[Action], ActionName] = {
    Tap: "CLICK",
    LongTap: "LONG_CLICK",
    Swipe: "SWIPE",
    Enter: "INPUT",
    Back: "BACK",
    Home: "HOME",
    Wait: "WAIT",
    Ask: "INTERRUPT",
    Finish: "FINISH",
    Fail: "FAIL",
}


def name_of(control: Control) -> str:
    """What to call it in a sentence."""
    return control.label or (control.called if isinstance(control, Spot) else "")


def whole_screen(screen: Screen, label: str = "") -> Control:
    return Control(label, None, screen.box, False, screen.root)


def browse(thought: str, intent: Browse, move: Move) -> Touch:
    return Swipe(thought, intent, move) if isinstance(move, Scroll) else Tap(thought, intent, move)
