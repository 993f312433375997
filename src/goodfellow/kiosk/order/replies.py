"""What a reply to a question means."""

import re
from collections.abc import Sequence

from goodfellow.kiosk.order.menu import Menu
from goodfellow.kiosk.order.model import Language, Question
from goodfellow.kiosk.order.names import name_key


def language_of(text: str) -> Language:
    return "ko" if re.search("[가-힣]", text) else "en"


def yes_or_no(reply: str) -> bool | None:
    if re.match(r"(?i)\s*(no\b|아니)", reply):
        return False
    return True if re.match(r"(?i)\s*(yes|ok|네|예|응)", reply) else None


def wants_to_cancel(reply: str) -> bool:
    return bool(re.search("(?i)cancel|취소", reply))


def pick(reply: str, options: Sequence[str]) -> str | None:
    found = [option for option in options if name_key(option) in name_key(reply)]
    return max(found, key=len, default=None)


def fits(question: Question, reply: str, menu: Menu) -> bool:
    if question.topic == "dine":
        return bool(re.search(r"(?i)포장|매장|먹고|\b(in|out|here|go|away)\b", reply))
    if question.topic in ("checkout", "leftover_cart"):
        return yes_or_no(reply) is not None
    return pick(reply, [*question.options, *(item.name for item in menu.items)]) is not None
