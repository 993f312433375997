"""Words that are about the conversation, and not about food."""

from typing import Literal

from goodfellow.kiosk.order.language.lexicon import is_food
from goodfellow.kiosk.order.language.scan import scan
from goodfellow.kiosk.order.lookup.index import MenuIndex, index_of
from goodfellow.kiosk.order.menu import Menu
from goodfellow.kiosk.order.settling.reply_words import plain_yes_or_no, wants_to_cancel
from goodfellow.kiosk.order.talk.cues import has_cue

Aside = Literal["staff", "repeat", "cancel", "wait"]


def aside_in(words: str, menu: Menu) -> Aside | None:
    """Words that name a food are none: 직원 줄 커피 orders one, and "wait, no muffin" drops one."""
    if names_food(words, index_of(menu)):
        return None
    if has_cue(words, "staff") and not has_cue(words, "no_staff"):
        return "staff"
    # 네? and "yes?" ask to hear it again, and agree to nothing.
    is_echo = words.rstrip().endswith("?") and len(words.split()) == 1 and plain_yes_or_no(words.rstrip("? ")) is True
    if is_echo or (has_cue(words, "repeat") and not has_cue(words, "asks_for_cart")):
        return "repeat"
    if wants_to_cancel(words) or (has_cue(words, "cancel") and not has_cue(words, "not_cancel")):
        return "cancel"
    return "wait" if has_cue(words, "wait") else None


def names_food(words: str, index: MenuIndex) -> bool:
    tokens = (token for token in scan(words, index.vocabulary) if token.role == "word" and not token.mended)
    # One syllable within a word, such as the 국 of 한국어, is a food only by chance.
    whole = (token for token in tokens if len(token.key) > 1 or not token.glued)
    return any(is_food(token.noun) or index.find(token.atoms) for token in whole)
