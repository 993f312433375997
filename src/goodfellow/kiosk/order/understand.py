"""Words and a menu in, an order out."""

import re
from collections.abc import Sequence

from goodfellow.core.errors import InputError
from goodfellow.kiosk.order.menu import Menu
from goodfellow.kiosk.order.model import Answer, Dine, Order, Question, Wish
from goodfellow.kiosk.order.names import name_key
from goodfellow.kiosk.order.replies import language_of

_OUT = r"포장\w*|to go|to take away|take ?out"
_IN = r"(?:먹고|마시고) 갈\w+|매장\w*|for here|eating in|dine in"
_COUNTS = {"하나": 1, "한": 1, "두": 2, "세": 3, "a": 1, "an": 1, "one": 1, "two": 2, "three": 3}
_FILLER = {"주세요", "해", "잔", "개", "그릇", "단품", "please", "can", "i", "get"}


def check_order(text: str) -> None:
    if not text.strip():
        raise InputError("The order is empty: say what you would like.")
    if len(text) > 2000:
        raise InputError("The order is longer than 2,000 characters.")


def understand(text: str, menu: Menu, answers: Sequence[Answer] = ()) -> Order:
    check_order(text)
    told = " ".join([text, *(answer.reply for answer in answers if answer.question.topic == "dine")]).lower()
    dine: Dine | None = "out" if re.search(_OUT, told) else "in" if re.search(_IN, told) else None
    wishes = []
    for part in re.split(r"랑 | and ", re.sub(f"{_OUT}|{_IN}", " ", text.lower())):
        words = [word for word in re.findall(r"\w+", part) if word not in _FILLER]
        said = " ".join(word for word in words if word not in _COUNTS)
        quantity = next((_COUNTS[word] for word in words if word in _COUNTS), 1)
        item = next((item for item in menu.items if name_key(item.name) == name_key(said)), None)
        question = None if item else Question(topic="absent", text=f"{said}?", about=said)
        wishes.append(Wish(said=said, quantity=quantity, item=item, question=question))
    return Order(wishes=tuple(wishes), dine=dine, language=language_of(text))
