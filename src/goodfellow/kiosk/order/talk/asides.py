"""Words that are about the conversation, and not about food."""

from typing import Literal

from goodfellow.kiosk.order.language.lexicon import is_food
from goodfellow.kiosk.order.language.scan import scan
from goodfellow.kiosk.order.lookup.index import MenuIndex, index_of
from goodfellow.kiosk.order.menu import Menu
from goodfellow.kiosk.order.settling.reply_words import wants_to_cancel
from goodfellow.kiosk.order.talk.cues import has_cue

Aside = Literal["staff", "repeat", "cancel", "wait"]


def aside_in(words: str, menu: Menu) -> Aside | None:
    """Words that name a food are none: 직원 줄 커피 orders one, and "wait, no muffin" drops one."""
    if names_food(words, index_of(menu)):
        return None
    if has_cue(words, "staff") and not has_cue(words, "no_staff"):
        return "staff"
    if has_cue(words, "repeat") and not has_cue(words, "asks_for_cart"):
        return "repeat"
    if wants_to_cancel(words) or (has_cue(words, "cancel") and not has_cue(words, "not_cancel")):
        return "cancel"
    return "wait" if has_cue(words, "wait") else None


def names_food(words: str, index: MenuIndex) -> bool:
    tokens = (token for token in scan(words, index.vocabulary) if token.role == "word" and not token.mended)
    return any(is_food(token.noun) or index.find(token.atoms) for token in tokens)
