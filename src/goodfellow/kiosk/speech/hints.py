"""The menu's names as hints for speech recognition."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import get_args

from goodfellow.kiosk.order.lookup.labels import bare_label
from goodfellow.kiosk.order.menu import Menu
from goodfellow.kiosk.order.model import BuiltInLanguage, Language
from goodfellow.kiosk.order.names import is_hangul
from goodfellow.kiosk.speech.aloud import aloud
from goodfellow.kiosk.speech.foreign_words import in_language
from goodfellow.voice.ports import Hints

MAX_ORDER_S = 60
_MAX_LABEL_CHARACTERS = 100


def hints_for(menu: Menu, language: Language | None = None, choices: Sequence[str] = ()) -> Hints:
    """The choices are those of an open question. With no language given, the menu's own is the likelier."""
    items = [label for item in menu.items for label in (item.name, *item.aliases)]
    offered = (choice for item in menu.items for group in item.options for choice in group.choices)
    options = dict.fromkeys(label for choice in offered for label in (choice.name, *choice.aliases))
    labels = [label for label in (*choices, *items, *options) if len(label) <= _MAX_LABEL_CHARACTERS]
    is_korean = 2 * sum(map(is_hangul, items)) >= len(items)
    phrases: dict[str, Sequence[str]] = {
        spoken: list(dict.fromkeys(filter(None, (_as_said(label, spoken) for label in labels))))
        for spoken in get_args(BuiltInLanguage)
    }
    return Hints(phrases, language or ("ko" if is_korean else "en"))


@lru_cache(maxsize=16384)
def _as_said(label: str, language: Language) -> str:
    """Empty for a label that cannot be put in the language's script, which would lead the hearing into the other."""
    label = bare_label(label)
    said = aloud(label, language).replace(",", "") if language == "en" else in_language(label, language)
    said = " ".join(re.findall(r"[^\W_]+(?:['’.-][^\W_]+)*", said))
    is_foreign = language == "ko" and not is_hangul(label) and re.search("[A-Za-z]", said)
    return "" if is_foreign else said
