"""Parsing the XML of `uiautomator dump` into a UI tree."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from xml.etree import ElementTree

from goodfellow.kiosk.geometry import Box, Direction, around
from goodfellow.kiosk.order.names import is_hangul
from goodfellow.kiosk.screen.lexicon import Cue, meaning_of, says
from goodfellow.kiosk.screen.phrases import read_phrase
from goodfellow.kiosk.tree import Node, Role

WEB_HINT = "webview"

_MOST_BYTES = 5_000_000
_MOST_NODES = 3000
_MOST_DEPTH = 100
_LONGEST_TEXT = 500
_BOUNDS = re.compile(r"\[(-?\d{1,9}),(-?\d{1,9})\]\[(-?\d{1,9}),(-?\d{1,9})\]")
# Java's serializer writes an emoji as its two halves, and control characters as they come; neither is legal XML.
_ILLEGAL = re.compile(r"&#(?:5[5-7]\d{3}|[0-8]|1[124-9]|2\d|3[01]);|[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ROLES: tuple[tuple[tuple[str, ...], Role], ...] = (
    (("EditText", "AutoCompleteTextView"), "field"),
    (("Spinner",), "select"),
    (("Image", "ImageView", "ImageButton", "SurfaceView", "TextureView", "VideoView"), "image"),
    (("Button",), "button"),
)
_PROMPTS: tuple[Cue, ...] = ("name_field", "table_field", "phone_field", "count_field", "card_field")
_LISTS = ("ListView", "GridView")
_SIDEWAYS: frozenset[Direction] = frozenset({"left", "right"})
_UP_AND_DOWN: frozenset[Direction] = frozenset({"up", "down"})
_PAGE_SHARE = 0.85
_LISTED_COUNTS = range(1, 11)
_LINE_TO_LETTER = 1.35

Element = ElementTree.Element


@dataclass(frozen=True)
class Field:
    box: Box
    text: str
    """As dumped, so its hint if it is empty."""
    value: str
    is_focused: bool
    is_secret: bool


@dataclass(frozen=True)
class Dump:
    window: Node
    fields: tuple[Field, ...]


def read_dump(content: bytes, screen: Box) -> Dump | None:
    """None for anything but a whole dump with a window in it."""
    text = content[:_MOST_BYTES].decode(errors="replace")
    # Starting at the root also leaves out any entity declarations.
    start, end = text.find("<hierarchy"), text.rfind("</hierarchy>")
    try:
        root = ElementTree.fromstring(_ILLEGAL.sub("", text[start:end]) + "</hierarchy>")
    except ElementTree.ParseError:
        return None
    elements = list(root.iter("node"))
    if not 0 <= start < end or len(elements) > _MOST_NODES:
        return None
    described = sum(bool(one.get("content-desc")) for one in elements)
    # Flutter, and WebViews of old, give every drawn word as a description.
    describes_text = described > 3 * sum(bool(one.get("text")) for one in elements) and any(
        one.get("content-desc") and _kind(one) == "View" for one in elements
    )
    windows = [node for one in root if (node := _node(one, screen, 0, describes_text))]
    if not windows:
        return None
    window = windows[0] if len(windows) == 1 else Node(around(one.box for one in windows), children=tuple(windows))
    fields = tuple(
        Field(_box(one), one.get("text", "")[:_LONGEST_TEXT], _value(one), _is(one, "focused"), _is(one, "password"))
        for one in elements
        if _role(one) == "field"
    )
    is_alert = any(one.get("resource-id") == "android:id/message" for one in elements) or _only_tells(window, screen)
    return Dump(replace(window, role="dialog") if is_alert else window, fields)


def on_screen(window: Node, screen: Box) -> Node:
    """As for a web page, a panel that fills the screen scrolls as the screen itself."""
    page = next((node for node in window.walk() if node.scrolls and node.box.area > screen.area * _PAGE_SHARE), None)
    return Node(screen, scrolls=page.scrolls if page else frozenset(), children=(_stilled(window, page),))


def words_in(nodes: Iterable[Node]) -> str:
    return " ".join(word for node in nodes for part in node.walk() for word in part.text.split())


def _stilled(node: Node, page: Node | None) -> Node:
    if node is page:
        return replace(node, scrolls=frozenset())
    return replace(node, children=tuple(_stilled(child, page) for child in node.children))


def _node(element: Element, clip: Box, depth: int, describes_text: bool) -> Node | None:
    if depth > _MOST_DEPTH or element.get("visible-to-user") == "false":
        return None
    own, kind, role = _box(element).intersection(clip), _kind(element), _role(element)
    inner = list(element)
    if kind == "DrawerLayout":
        inner = [one for one in inner if _box(one).area][-1:]  # An open drawer takes every touch.
    within = own if _is(element, "scrollable") and own.area else clip
    children = tuple(node for one in inner if (node := _node(one, within, depth + 1, describes_text)))
    if not own.area and not children:
        return None
    box = own if own.area else around(child.box for child in children)
    text, description = _words(element, role, children, describes_text)
    if role == "select":
        text, children = " ".join(text.split()) or words_in(children), ()
    elif role != "field" and len(lines := [line for line in text.splitlines() if line.strip()]) > 1:
        text, children = "", (*_stacked(lines, box), *children)
    if role == "group" and not children and (text or description):
        role = "text" if text else "image"  # Compose draws an icon as a plain view with a description.
    node = Node(
        box,
        role,
        text,
        description,
        hint=WEB_HINT if kind == "WebView" else element.get("resource-id", "").rpartition("/")[2],
        line_px=_line_px(text, box) if role == "text" else 0,
        clickable=role in ("field", "select")
        or ((_is(element, "clickable") or role == "toggle") and kind != "WebView"),
        enabled=element.get("enabled") != "false",
        selected=_is(element, "selected") or _is(element, "checked"),
        scrolls=_scrolls(kind, children) if _is(element, "scrollable") and role != "select" else frozenset(),
        choices=_likely_choices(text) if role == "select" else (),
        children=_pressable(children, are_rows=kind in _LISTS and _is(element, "clickable")),
    )
    return replace(node, clickable=False) if kind in _LISTS else node


def _words(element: Element, role: Role, children: tuple[Node, ...], describes_text: bool) -> tuple[str, str]:
    """What is drawn in the node, and what is only said of it."""
    text, description = element.get("text", "")[:_LONGEST_TEXT], element.get("content-desc", "")[:_LONGEST_TEXT]
    if role == "field":
        value = _value(element)
        return "" if _is(element, "password") else value, description or element.get("hint") or text.removeprefix(value)
    if _kind(element) == "WebView":
        return "", ""  # The page's title.
    has_inner_words = bool(words_in(children))
    if describes_text and not text and not has_inner_words and (role != "image" or "\n" in description):
        return description, ""
    # A WebView gives a picture's alt text as text, and repeats a link's words on the link.
    if role == "image" or (has_inner_words and role != "select" and _repeats(text, children)):
        return "", description or (text if role == "image" else "")
    return text, description if description != text else ""


def _repeats(text: str, children: tuple[Node, ...]) -> bool:
    inner = ["".join(one.text.split()) for child in children for one in child.walk() if one.text]
    return all(words in "".join(text.split()) for words in inner)


def _stacked(lines: list[str], box: Box) -> list[Node]:
    step = box.height / len(lines)
    rows = [
        box._replace(top=box.top + place * step, bottom=box.top + (place + 1) * step) for place in range(len(lines))
    ]
    return [Node(row, "text", line) for row, line in zip(rows, lines, strict=True)]


def _pressable(children: tuple[Node, ...], *, are_rows: bool) -> tuple[Node, ...]:
    """A list takes the touches of its rows, and the open tab of a tab bar is marked as taking none."""
    are_tabs = any(child.clickable for child in children) and all(one.clickable or one.selected for one in children)
    return tuple(replace(child, clickable=True) for child in children) if are_rows or are_tabs else children


def _scrolls(kind: str, children: tuple[Node, ...]) -> frozenset[Direction]:
    """A dump tells neither the axis nor how far a panel has scrolled."""
    if kind == "ViewPager" and any(node.scrolls for child in children for node in child.walk()):
        return frozenset()  # Its pages are tabs, which have buttons.
    if kind in ("HorizontalScrollView", "ViewPager"):
        return _SIDEWAYS
    if kind.endswith(("ScrollView", "WebView", *_LISTS)):
        return _UP_AND_DOWN
    while len(children) == 1:
        children = children[0].children
    return _SIDEWAYS if children and all(one.box.beside(children[0].box) for one in children) else _UP_AND_DOWN


def _likely_choices(shown: str) -> tuple[str, ...]:
    """A closed list does not say what it holds, but one that shows a count holds the other counts."""
    phrase = read_phrase(shown)
    if phrase.count is None or phrase.words or phrase.prices:
        return (shown,) if shown else ()
    return tuple(shown.replace(str(phrase.count), str(count), 1) for count in _LISTED_COUNTS)


def _only_tells(window: Node, screen: Box) -> bool:
    """A small window with a message and an OK, but without the ids of the system's own alert."""
    buttons = [node for node in window.walk() if node.clickable]
    texts = [node for node in window.walk() if node.text and not node.clickable]
    is_small = window.box.area < screen.area / 2 and len(buttons) <= 2 and len(texts) == 1
    return is_small and any(meaning_of(button.text) == "confirm" for button in buttons)


def _line_px(text: str, box: Box) -> float:
    """A dump gives no type size. This is the tallest line with which the text would fit its box."""
    width_em = sum(1 if is_hangul(letter) else 0.45 for letter in text) / _LINE_TO_LETTER
    lines = next((count for count in range(1, 20) if width_em * box.height / count <= box.width * count), 20)
    return box.height / lines


def _role(element: Element) -> Role:
    if _is(element, "checkable") and _kind(element) != "CheckedTextView":
        return "toggle"
    return next((role for endings, role in _ROLES if _kind(element).endswith(endings)), "group")


def _value(field: Element) -> str:
    """An empty field gives its hint as its text, and only recent releases say what the hint is."""
    text, hint = field.get("text", "")[:_LONGEST_TEXT], field.get("hint")
    is_hint = any(says(text, cue) for cue in _PROMPTS) if hint is None else text == hint
    return "" if is_hint else text


def _kind(element: Element) -> str:
    return element.get("class", "").rpartition(".")[2]


def _is(element: Element, attribute: str) -> bool:
    return element.get(attribute) == "true"


def _box(element: Element) -> Box:
    found = _BOUNDS.fullmatch(element.get("bounds", ""))
    return Box(*map(int, found.groups())) if found else Box(0, 0, 0, 0)
