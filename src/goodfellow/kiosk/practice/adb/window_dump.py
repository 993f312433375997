"""A UI tree as `uiautomator dump` would write it, which leaves much out."""

from xml.etree.ElementTree import Element, SubElement, tostring

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.tree import Node, Role

PACKAGE = "org.goodfellow.practice"

_DECLARATION = b"<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>"
_CLASSES: dict[Role, str] = {
    "group": "android.view.View",
    "text": "android.widget.TextView",
    "image": "android.widget.ImageView",
    "button": "android.widget.Button",
    "toggle": "android.widget.CheckBox",
    "field": "android.widget.EditText",
    "select": "android.widget.Spinner",
    "dialog": "android.widget.FrameLayout",
}


def window_dump(tree: Node, *, rotation: int, focus: Box | None) -> bytes:
    hierarchy = Element("hierarchy", rotation=str(rotation))
    # A dialog is a window of its own, and only the front window is dumped.
    dialog = next((child for child in tree.children if child.role == "dialog"), None)
    _add(hierarchy, dialog or tree, focus, is_in_dialog=False)
    return _DECLARATION + tostring(hierarchy, encoding="unicode").encode(errors="replace")


def _add(parent: Element, node: Node, focus: Box | None, *, is_in_dialog: bool) -> None:
    is_message = is_in_dialog and node.role == "text"
    own_id = f"{PACKAGE}:id/{node.hint}" if node.hint else ""
    flags = {
        "checkable": node.role == "toggle",
        "checked": node.role == "toggle" and node.selected,
        "clickable": node.clickable,
        "enabled": node.enabled,
        "focusable": node.clickable,
        "focused": node.role == "field" and node.box == focus,
        "scrollable": bool(node.scrolls),
        "long-clickable": False,
        "password": False,
        "selected": node.role != "toggle" and node.selected,
    }
    is_unlabelled = node.clickable and node.enabled and not any(one.text or one.description for one in node.walk())
    attributes = {
        **({"NAF": "true"} if is_unlabelled else {}),
        "index": str(len(parent)),
        "text": node.text,
        "resource-id": "android:id/message" if is_message else own_id,
        "class": _class_of(node),
        "package": PACKAGE,
        "content-desc": node.description,
        **{name: str(value).lower() for name, value in flags.items()},
        "bounds": "[{:.0f},{:.0f}][{:.0f},{:.0f}]".format(*node.box),
    }
    element = SubElement(parent, "node", attributes)
    for child in node.children:
        _add(element, child, focus, is_in_dialog=node.role == "dialog")


def _class_of(node: Node) -> str:
    if not node.scrolls:
        return _CLASSES[node.role]
    return "android.widget.ScrollView" if node.scrolls & {"up", "down"} else "android.widget.HorizontalScrollView"
