"""Which of the options offered a reply names."""

from collections.abc import Sequence

from goodfellow.kiosk.order.grammar.modifiers import modifiers_in
from goodfellow.kiosk.order.grammar.parts import Modifier
from goodfellow.kiosk.order.grammar.retagging.passes import retag
from goodfellow.kiosk.order.grammar.runs import Run, gather_runs
from goodfellow.kiosk.order.language.lexicon import in_every_language, listed, without_implied
from goodfellow.kiosk.order.language.list_syntax import entries
from goodfellow.kiosk.order.language.scan import Vocabulary, scan
from goodfellow.kiosk.order.language.similarity import are_alike
from goodfellow.kiosk.order.language.tokens import Words, atoms_of
from goodfellow.kiosk.order.lookup.index import MenuIndex, index_of
from goodfellow.kiosk.order.lookup.labels import Sense, names_of
from goodfellow.kiosk.order.lookup.offers import Offers, granting, offers_in
from goodfellow.kiosk.order.menu import Choice, Item, Menu, OptionGroup
from goodfellow.kiosk.order.names import MOST_CHARACTERS, letters_of
from goodfellow.kiosk.order.replies.phrases import (
    content_of,
    dine_in_reply,
    language_named,
    plain_yes_or_no,
    without_phrases,
)


def pick(reply: str, options: Sequence[str]) -> str | None:
    """The one option that the reply names: in full, in part, in the other language, or by its place in the list."""
    reply = reply[:MOST_CHARACTERS]
    if not letters_of(reply) or not options:
        return None
    for finder in (_by_label, _by_kind, _by_meaning, _by_place):
        if found := set(finder(reply, options)):
            return found.pop() if len(found) == 1 else None
    return None


def mentions(reply: str, options: Sequence[str]) -> bool:
    """Whether an option is among what the reply says, as in "one hot and one iced" or "iced, and large"."""
    words = [token for token in content_of(reply) if token.role == "word"]
    return any(granting(Sense((word,)), _offers(options)) for word in words)


def _offers(options: Sequence[str]) -> Offers:
    return offers_in((OptionGroup(name="", choices=tuple(Choice(name=option) for option in options)),))


def _by_label(reply: str, options: Sequence[str]) -> list[str]:
    return [option for option in options if letters_of(option) == letters_of(reply)]


def _by_kind(reply: str, options: Sequence[str]) -> list[str]:
    """Options that are ways of dining, languages, or yes and no."""
    for meaning_of in (dine_in_reply, language_named, plain_yes_or_no):
        meaning = meaning_of(reply)
        if meaning is not None and (found := [option for option in options if meaning_of(option) == meaning]):
            return found
    return []


def _by_meaning(reply: str, options: Sequence[str]) -> list[str]:
    index = index_of(Menu(items=tuple(Item(name=option) for option in options)))
    for vocabulary in (index.vocabulary, Vocabulary()):
        senses = _senses(reply, vocabulary, index)
        granted = [granting(sense, _offers(options)) for sense in senses]
        if any(granted) and all(offers or sense.refuses for sense, offers in zip(senses, granted, strict=True)):
            return [offer.choice.name for offers in granted for offer in offers]
    words = tuple(word for sense in senses if not sense.refuses for word in sense.words)
    return [option for option in options if words and _is_part_of(words, option)]


def _senses(reply: str, vocabulary: Vocabulary, index: MenuIndex) -> list[Sense]:
    runs = [run for run in gather_runs(retag(scan(reply, vocabulary), index)) if isinstance(run, Run)]
    return [part.sense for run in runs for part in modifiers_in(run, whole=True) if isinstance(part, Modifier)]


def _is_part_of(words: Words, option: str) -> bool:
    """Whether the words single it out, as "the chocolate one" does the chocolate cake."""
    said = without_implied(atoms_of(words))
    return any(set(said) <= set(name.atoms) or are_alike(words, name.words) for name in names_of(option))


def _by_place(reply: str, options: Sequence[str]) -> list[str]:
    places = [pair for ordinals in in_every_language("replies", "ordinals") for pair in enumerate(ordinals)]
    places += [(len(options) - 1, words) for words in in_every_language("replies", "last")]
    places += [(place, f"{place + 1}") for place in range(len(options))]
    found = []
    for place, words in places:
        rest = without_phrases(reply, map(letters_of, entries(words)))
        if (
            rest is None
            or place >= len(options)
            or without_phrases(rest, listed("replies", "no") | listed("replies", "skip"))
        ):
            continue
        rest = without_phrases(rest, listed("replies", "padding")) or rest
        if not content_of(rest) and without_phrases(rest, listed("numbers", "counters")) is None:
            found.append(options[place])
    return found
