"""What a reply to a question means."""

import re
from collections.abc import Iterable, Sequence
from typing import get_args

from goodfellow.kiosk.order.index import MenuIndex, identity, index_of
from goodfellow.kiosk.order.labels import Sense, names_of
from goodfellow.kiosk.order.lexicon import in_every_language, entries, is_food, kind_of, listed, named_lists, without_implied
from goodfellow.kiosk.order.menu import Choice, Item, Menu, OptionGroup
from goodfellow.kiosk.order.model import Dine, Question
from goodfellow.kiosk.order.modifiers import modifiers_in
from goodfellow.kiosk.order.names import fold, is_hangul, language_of, letters_of
from goodfellow.kiosk.order.offers import granting, offers_in
from goodfellow.kiosk.order.parts import Draft, Head, Modifier
from goodfellow.kiosk.order.reading import MOST_CHARACTERS, dine_of, read
from goodfellow.kiosk.order.runs import REFUSING, REPLACED, Run, gather_runs
from goodfellow.kiosk.order.scan import Vocabulary, scan
from goodfellow.kiosk.order.sounds import are_alike
from goodfellow.kiosk.order.tidy import tidy
from goodfellow.kiosk.order.tokens import Token, Words, atoms_of

__all__ = ["fits", "language_of", "pick", "wants_to_cancel", "yes_or_no"]

_ASKS_FOR_SOMETHING = frozenset({"but", "change", "swap", "instead", "dine_in", "dine_out", "replace_last", "replace_next", "also", "with", "added"})


def _without(reply: str, phrases: Iterable[str]) -> str | None:
    """The reply with these phrases taken out, or None if it holds none. Korean ones may carry an ending."""
    text = fold(reply[:MOST_CHARACTERS])
    kept, found, at = "", False, 0
    longest_first = sorted(phrases, key=len, reverse=True)
    while at < len(text.letters):
        word_end = min(edge for edge in text.edges if edge > at)
        ends = (at + len(phrase) for phrase in longest_first if text.letters.startswith(phrase, at))
        end = next((end for end in ends if _is_whole(text.letters[at:end], at in text.edges, end in text.edges, text.letters[end:word_end])), 0)
        if end:
            found, at = True, min(edge for edge in text.edges if edge >= end)
            kept += " "
        else:
            kept += text.gaps.get(at, "") + text.letters[at]
            at += 1
    return kept if found else None


def _is_whole(phrase: str, starts_word: bool, ends_word: bool, rest_of_word: str) -> bool:
    if not is_hangul(phrase):
        return starts_word and ends_word
    return len(phrase) > 1 or (starts_word and (ends_word or rest_of_word[0] in "요어주줘고세"))


def _says(reply: str, kind: str) -> bool:
    return _without(reply, listed("replies", kind)) is not None


def _says_only(reply: str, *kinds: str) -> bool:
    """Whether the reply is such a phrase and politeness, with no food or number in it."""
    rest = _without(reply, frozenset().union(*(listed("replies", kind) for kind in kinds)))
    if rest is None:
        return False
    rest = _without(rest, listed("replies", "padding") | listed("replies", "no") | listed("replies", "yes")) or rest
    return not any(token.role in ("word", "dine_in", "dine_out") or (token.role == "count" and token.unit != "article") for token in scan(rest, Vocabulary()))


def yes_or_no(reply: str) -> bool | None:
    """A yes with a condition, "yes but make it large", is neither."""
    if _says(reply, "unsure"):
        return None
    agreeable = [phrase for phrase in listed("replies", "yes") if _without(phrase, listed("replies", "no")) is None and phrase.startswith(("no", "why"))]
    if _says(_without(reply, agreeable) or reply, "no") or wants_to_cancel(reply):
        return False
    rest = _without(reply, listed("replies", "yes"))
    if rest is None:
        return None
    tokens = scan(rest, Vocabulary())
    counts = any(token.role == "count" and token.unit != "article" for token in scan(reply[:MOST_CHARACTERS], Vocabulary()) if token.key != "one")
    asks = any(token.role in _ASKS_FOR_SOMETHING - {"with"} | REFUSING or (token.role == "word" and not token.is_unknown) for token in tokens)
    return None if asks or counts else True


def wants_to_cancel(reply: str) -> bool:
    """Whether the whole order is to be given up, rather than one item of it."""
    negated = re.search(r"(?i)\b(don'?t|do not|not|never)\s+(cancel|stop|quit)|(하지|지)\s*(마|말)|취소\s*(안|말고)", reply)
    return not negated and _says_only(reply, "cancel") and not (_says_only(reply, "skip") and _names_one_item(reply))


def _names_one_item(reply: str) -> bool:
    return re.search(r"(?i)\b(that|this one)\b|그[거건것]|이[거건것]", reply) is not None and not re.search(r"(?i)order|all|주문|전부|다 ", reply)


def wants_to_skip(reply: str) -> bool:
    return _says_only(reply, "skip") or (_says_only(reply, "no") and not _says(reply, "unsure"))


def wants_it_as_it_is(reply: str) -> bool:
    return _says_only(reply, "as_it_is", "skip")


def wants_any(reply: str) -> bool:
    return _says_only(reply, "any")


def dine_in_reply(reply: str) -> Dine | None:
    ways: tuple[Dine, ...] = get_args(Dine)
    return dine_of(reply) or next((way for way in ways if _says_only(reply, f"dine_{way}")), None)


def pick(reply: str, options: Sequence[str]) -> str | None:
    """The one option that the reply names: in full, in part, in the other language, or by its place in the list."""
    reply = reply[:MOST_CHARACTERS]
    if not letters_of(reply):
        return None
    for finder in (_by_label, _by_kind, _by_meaning, _by_place):
        found = list(dict.fromkeys(finder(reply, options)))
        if found:
            return found[0] if len(found) == 1 else None
    return None


def _by_label(reply: str, options: Sequence[str]) -> list[str]:
    return [option for option in options if letters_of(option) == letters_of(reply)]


def _by_kind(reply: str, options: Sequence[str]) -> list[str]:
    """Options that are ways of dining, languages, or yes and no."""
    for meaning_of in (dine_in_reply, _language_named, _plain_yes_or_no):
        if (meaning := meaning_of(reply)) is not None and (found := [one for one in options if meaning_of(one) == meaning]):
            return found
    return []


def _plain_yes_or_no(text: str) -> bool | None:
    return yes_or_no(text) if _says_only(text, "yes", "no") else None


def _language_named(text: str) -> str | None:
    named = {codes[0] for word, codes in named_lists("replies", "languages").items() if _without(text, [word]) is not None}
    return named.pop() if len(named) == 1 else None


def _by_place(reply: str, options: Sequence[str]) -> list[str]:
    places = [(place, entries(words)) for lists in in_every_language("replies", "ordinals") for place, words in enumerate(lists)]
    places += [(place, [f"{place + 1}", f"number {word}", f"option {word}"]) for place, word in enumerate(("one", "two", "three", "four", "five"))]
    found = []
    for place, words in [*places, (len(options) - 1, list(listed("replies", "last")))]:
        rest = _without(reply, map(letters_of, words))
        if rest is not None and 0 <= place < len(options):
            rest = _without(rest, listed("replies", "padding")) or rest
            if not any(token.role in ("word", "count") or token.key in listed("numbers", "counters") for token in scan(rest, Vocabulary())):
                found.append(options[place])
    return found


def _by_meaning(reply: str, options: Sequence[str]) -> list[str]:
    index = MenuIndex(Menu(items=tuple(Item(name=option) for option in options)))
    offers = offers_in((OptionGroup(name="", choices=tuple(Choice(name=option) for option in options)),))
    for vocabulary in (Vocabulary(), index.vocabulary):
        runs = [run for run in gather_runs(tidy(scan(reply, vocabulary), index)) if isinstance(run, Run)]
        senses = [part.sense for run in runs for part in modifiers_in(run, whole=True) if isinstance(part, Modifier)]
        if found := [offer.choice.name for sense in senses for offer in granting(sense, offers)]:
            return found if all(granting(sense, offers) for sense in senses if not sense.refuses) else []
    words = tuple(word for sense in senses if not sense.refuses for word in sense.words)
    return [option for option in options if words and _is_part_of(words, option)]


def _is_part_of(words: Words, option: str) -> bool:
    said = set(without_implied(atoms_of(words)))
    return any(said <= set(name.atoms) or are_alike(words, name.words) for name in names_of(option))


def replacement_in(reply: str, index: MenuIndex) -> list[Draft]:
    """What the reply orders, if all of it is on the menu."""
    drafts, _ = read(reply, index)
    return drafts if all(draft.head.entries for draft in drafts) else []


def number_in(reply: str) -> int | None:
    tokens = [token for token in scan(reply[:MOST_CHARACTERS], Vocabulary()) if token.role in ("count", "word")]
    return tokens[0].number or None if len(tokens) == 1 and tokens[0].role == "count" else None


def splits_among(reply: str, options: Sequence[str]) -> bool:
    """Whether the reply shares the items out, as in "one hot and one iced"."""
    offers = offers_in((OptionGroup(name="", choices=tuple(Choice(name=option) for option in options)),))
    words = [token for token in scan(reply[:MOST_CHARACTERS], Vocabulary()) if token.role == "word"]
    return any(granting(Sense((word,)), offers) for word in words) and not any(is_food(word.atoms[-1]) or word.is_unknown for word in words)


def fits(question: Question, reply: str, menu: Menu) -> bool:
    """Whether the reply answers this question. A prepared answer is offered to every question, so most do not."""
    picked = pick(reply, question.options) is not None
    match question.topic:
        case "dine":
            return dine_in_reply(reply) is not None
        case "language":
            return picked or (not question.options and _language_named(reply) is not None)
        case "checkout":
            return yes_or_no(reply) is not None
        case "leftover_cart":
            return picked or yes_or_no(reply) is not None
        case "option_needed":
            return picked or wants_any(reply) or splits_among(reply, question.options)
        case "option_absent":
            agrees = not question.options and _plain_yes_or_no(reply) is not None
            return picked or agrees or wants_it_as_it_is(reply) or bool(replacement_in(reply, index_of(menu)))
        case "unclear":
            restates = any(token.role == "word" and not token.is_unknown for token in scan(reply[:MOST_CHARACTERS], index_of(menu).vocabulary))
            return wants_it_as_it_is(reply) or restates or number_in(reply) is not None or bool(replacement_in(reply, index_of(menu)))
        case "absent" | "ambiguous" | "sold_out":
            agrees = question.topic == "ambiguous" and len(question.options) == 1 and _plain_yes_or_no(reply) is True
            return picked or agrees or wants_to_skip(reply) or bool(replacement_in(reply, index_of(menu)))
