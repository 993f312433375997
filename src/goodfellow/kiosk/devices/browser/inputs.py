"""The mouse and the keyboard, as DevTools calls."""

from goodfellow.kiosk.devices.browser.tab import Call
from goodfellow.kiosk.geometry import Point

_SCROLL_PX_PER_S = 20_000
_KEY_CODES = {"Tab": 9, "Delete": 46}


def finger_down(point: Point) -> list[Call]:
    return [_mouse("mouseMoved", point), _mouse("mousePressed", point, button="left", buttons=1, clickCount=1)]


def finger_up(point: Point) -> list[Call]:
    # A finger leaves no hover behind, which would look like a selection.
    return [_mouse("mouseReleased", point, button="left", clickCount=1), _mouse("mouseMoved", Point(-1, -1))]


def scroll(start: Point, end: Point) -> Call:
    """Dragging a mouse selects text, or presses what it started on; the wheel scrolls as a finger would."""
    distances = {"xDistance": end.x - start.x, "yDistance": end.y - start.y, "speed": _SCROLL_PX_PER_S}
    return "Input.synthesizeScrollGesture", {"x": start.x, "y": start.y, "gestureSourceType": "mouse", **distances}


def retyping(text: str) -> list[Call]:
    """Types over all that the focused field holds, and leaves it."""
    select_all: Call = ("Input.dispatchKeyEvent", {"type": "rawKeyDown", "commands": ["selectAll"]})
    typed = [call for letter in text for call in _letter(letter)] or _key("Delete")
    return [select_all, *typed, *_key("Tab")]


def _mouse(kind: str, point: Point, **more: object) -> Call:
    return "Input.dispatchMouseEvent", {"type": kind, "x": point.x, "y": point.y, **more}


def _letter(letter: str) -> list[Call]:
    code = ord(letter.upper()) if letter.isascii() and (letter.isalnum() or letter == " ") else 0
    return _stroke({"key": letter, "windowsVirtualKeyCode": code}, text=letter)


def _key(name: str) -> list[Call]:
    return _stroke({"key": name, "code": name, "windowsVirtualKeyCode": _KEY_CODES[name]}, text="")


def _stroke(key: dict[str, object], text: str) -> list[Call]:
    down = {"type": "keyDown", "text": text} if text else {"type": "rawKeyDown"}
    return [("Input.dispatchKeyEvent", key | down), ("Input.dispatchKeyEvent", key | {"type": "keyUp"})]
