"""Words that are about the conversation, and not about food."""

from typing import Literal

from goodfellow.kiosk.order.language.lexicon import is_food
from goodfellow.kiosk.order.language.scan import scan
from goodfellow.kiosk.order.lookup.index import MenuIndex, index_of
from goodfellow.kiosk.order.menu import Menu
from goodfellow.kiosk.order.replies.phrases import plain_yes_or_no, wants_to_cancel
from goodfellow.kiosk.order.talk.cues import has_cue, sentences_in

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
    if _gives_up(words, index_of(menu)):
        return "cancel"
    return "wait" if has_cue(words, "wait") else None


def only_wonders(words: str) -> bool:
    """Whether the words ask how something is, and for nothing: "does the latte have sugar in it?" adds none."""
    return all(has_cue(sentence, "wondering") for sentence in sentences_in(words))


def refuses_to_cancel(words: str, index: MenuIndex) -> bool:
    """Whether the words only ask for things to be left alone."""
    asks_for_more = any(token.is_trait or token.role == "count" for token in scan(words, index.vocabulary))
    return has_cue(words, "not_cancel") and not asks_for_more


def _gives_up(words: str, index: MenuIndex) -> bool:
    if has_cue(words, "not_cancel") or only_wonders(words):
        return False
    # 포장은 안 할래요 gives up only the taking out.
    tokens = scan(words, index.vocabulary)
    is_of_a_part = any(token.is_trait or token.role in ("dine_in", "dine_out") for token in tokens)
    return wants_to_cancel(words) or (has_cue(words, "cancel") and (has_cue(words, "whole") or not is_of_a_part))


def names_food(words: str, index: MenuIndex) -> bool:
    tokens = (token for token in scan(words, index.vocabulary) if token.role == "word" and not token.mended)
    # One syllable within a word, such as the 국 of 한국어, is a food only by chance.
    whole = (token for token in tokens if len(token.key) > 1 or not token.glued)
    return any(is_food(token.noun) or index.find(token.atoms) for token in whole)
