"""The set phrases of replies: yes, no, skip it, cancel."""

import re
from collections.abc import Iterable
from typing import get_args

from goodfellow.kiosk.order.grammar.dining import dine_of
from goodfellow.kiosk.order.language.lexicon import listed, named_lists
from goodfellow.kiosk.order.language.scan import Vocabulary, scan
from goodfellow.kiosk.order.language.tokens import Token
from goodfellow.kiosk.order.model import Dine
from goodfellow.kiosk.order.names import MOST_CHARACTERS, Folded, fold, is_hangul

_CONDITIONS = frozenset(
    {"but", "change", "swap", "instead", "make", "also", "added", "dine_in", "dine_out"}
    | {"replace_last", "replace_next", "without_last", "without_next", "cancel_last", "cancel_next"}
)


def without_phrases(reply: str, phrases: Iterable[str]) -> str | None:
    """The reply with these phrases taken out, or None if it holds none. A Korean one takes its ending with it."""
    text = fold(reply[:MOST_CHARACTERS])
    longest_first = sorted(phrases, key=len, reverse=True)
    kept, found, at = "", False, 0
    while at < len(text.letters):
        if phrase := next((phrase for phrase in longest_first if _stands_at(phrase, text, at)), None):
            kept, found, at = f"{kept} ", True, min(edge for edge in text.edges if edge >= at + len(phrase))
        else:
            kept, at = kept + text.gaps.get(at, "") + text.letters[at], at + 1
    return kept if found else None


def _stands_at(phrase: str, text: Folded, at: int) -> bool:
    end = at + len(phrase)
    if not text.letters.startswith(phrase, at) or any(map(text.pause_at, range(at + 1, end))):
        return False
    if not is_hangul(phrase):
        return {at, end} <= text.edges
    return len(phrase) > 1 or (
        at in text.edges and (end in text.edges or text.letters[end] in listed("roles", "ending"))
    )


def _phrases(*kinds: str) -> frozenset[str]:
    return frozenset().union(*(listed("replies", kind) for kind in kinds))


def _says(reply: str, *kinds: str) -> bool:
    return without_phrases(reply, _phrases(*kinds)) is not None


def content_of(reply: str) -> list[Token]:
    """The foods, numbers and ways of dining in a reply, as against its politeness."""
    tokens = scan(reply[:MOST_CHARACTERS], Vocabulary())
    return [
        token for token in tokens if token.role in ("word", "count", "dine_in", "dine_out") and token.unit != "article"
    ]


def says_only(reply: str, *kinds: str) -> bool:
    """Whether the reply is such a phrase and politeness, and nothing else."""
    rest = without_phrases(reply, _phrases(*kinds))
    return rest is not None and not content_of(without_phrases(rest, _phrases("padding", "no", "yes")) or rest)


def yes_or_no(reply: str) -> bool | None:
    """A yes with a condition, "yes but make it large", is neither, and nor is a question."""
    if _says(reply, "unsure"):
        return None
    if _says(without_phrases(reply, _phrases("no_objection")) or reply, "no") or wants_to_cancel(reply):
        return False
    rest = without_phrases(reply, _phrases("yes", "no_objection"))
    if rest is None or reply.rstrip().endswith("?"):
        return None
    counts = any(token.role == "count" and token.unit for token in content_of(reply))
    tokens = scan(rest, Vocabulary())
    asks = any(
        token.role in _CONDITIONS | {"count"} or (token.role == "word" and not token.is_unknown) for token in tokens
    )
    return None if asks or counts else True


def plain_yes_or_no(reply: str) -> bool | None:
    return yes_or_no(reply) if says_only(reply, "yes", "no", "no_objection") else None


def wants_to_cancel(reply: str) -> bool:
    """Whether the whole order is to be given up, rather than one item of it."""
    if _says(reply, "not_cancel") or not says_only(reply, "cancel"):
        return False
    return _says(reply, "whole") or not _says(reply, "just_that")


def wants_to_skip(reply: str) -> bool:
    return (says_only(reply, "skip", "no") and not _says(reply, "unsure", "not_skip")) or (
        says_only(reply, "cancel") and not wants_to_cancel(reply) and not _says(reply, "not_cancel")
    )


def wants_it_as_it_is(reply: str) -> bool:
    return says_only(reply, "as_it_is", "skip") and not _says(reply, "not_skip")


def dine_in_reply(reply: str) -> Dine | None:
    """A bare "in" or "out" answers the question too."""
    ways: tuple[Dine, ...] = get_args(Dine)
    short = re.sub(r"\W", "", reply) if not _says(reply, "skip") else ""
    bare = (way for way in ways if short and says_only(reply, f"dine_{way}"))
    return dine_of(reply[:MOST_CHARACTERS]) or next(bare, None)


def language_named(reply: str) -> str | None:
    languages = named_lists("replies", "languages")
    named = {codes[0] for word, codes in languages.items() if without_phrases(reply, [word]) is not None}
    return named.pop() if len(named) == 1 else None


def number_in(reply: str) -> int | None:
    content = content_of(reply)
    return content[0].number or None if len(content) == 1 and content[0].role == "count" else None
