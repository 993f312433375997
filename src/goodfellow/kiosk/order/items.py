"""Choose the one item that a draft means, where kiosks put temperature, size or set in the name or the tab."""

from dataclasses import dataclass

from goodfellow.kiosk.order.index import Entry, MenuIndex, distinct
from goodfellow.kiosk.order.labels import Sense, is_tagged
from goodfellow.kiosk.order.lexicon import core_of, family_of, glossary, is_food, kind_of, traits_in
from goodfellow.kiosk.order.menu import Item
from goodfellow.kiosk.order.names import is_hangul, singular
from goodfellow.kiosk.order.offers import USUAL_SIZES, offered_trait
from goodfellow.kiosk.order.parts import Draft, Head, Modifier
from goodfellow.kiosk.order.tokens import key_of, trait_word


@dataclass(frozen=True)
class Match:
    entry: Entry | None = None
    modifiers: tuple[Modifier, ...] = ()
    """Those that the item's name and tab leave unanswered."""
    exact: bool = False
    rivals: tuple[Item, ...] = ()
    """With no entry: the items that have the name, but that the words do not decide among or do not quite fit."""


def match_item(draft: Draft, index: MenuIndex) -> Match:
    if draft.head.confirmed:
        entry = draft.head.entries[0]
        decided = set(map(family_of, entry.traits | _temperature(entry)))
        modifiers = [*_traits_within(draft.head, draft.modifiers), *draft.modifiers]
        return Match(entry, tuple(one for one in modifiers if not one.trait or family_of(one.trait) not in decided), True)
    head, modifiers = _with_flavour(draft, index)
    modifiers = [*_traits_within(head, modifiers), *modifiers]
    asked = {modifier.trait for modifier in modifiers if modifier.trait}
    refused = {atom for modifier in modifiers if modifier.sense.refuses for atom in traits_in(modifier.sense.atoms)}
    fitting = [entry for entry in head.entries if not _contradicts(entry, asked) and not entry.traits & refused - {"iced"}]
    if not fitting:
        return Match(modifiers=tuple(modifiers), rivals=tuple(distinct(entry.item for entry in head.entries)))
    best = max(_fit(entry, head, asked) for entry in fitting)
    tied = [entry for entry in fitting if _fit(entry, head, asked) == best]
    entry = min(tied, key=lambda entry: (entry.item.sold_out, not entry.item.options_complete, not entry.item.options))
    assumed = _unasked(entry, asked)
    if assumed:
        families = set(map(family_of, assumed))
        tied += [other for other in fitting if families & set(map(family_of, _unasked(other, asked))) and _granted(other, asked) == _granted(entry, asked)]
    if len({(one.item.name, _temperature(one)) for one in tied if _temperature(one) or not any(map(_temperature, tied)) or one.item.name != entry.item.name} ) > 1 or not all(_may_assume(entry, trait, asked) for trait in assumed):
        return Match(modifiers=tuple(modifiers), rivals=tuple(distinct(one.item for one in (fitting if assumed else tied))))
    granted = _granted(entry, asked)
    left = tuple(modifier for modifier in modifiers if modifier.trait not in granted)
    return Match(entry, left, exact=_is_literal(entry, head) and not assumed and not _tab_may_mislead(entry, head, asked))


def _with_flavour(draft: Draft, index: MenuIndex) -> tuple[Head, list[Modifier]]:
    """스무디 하나 딸기맛으로 is a 딸기 스무디."""
    for modifier in draft.modifiers:
        sense = modifier.sense
        if core_of(sense.atoms) and not (sense.refuses or sense.adds or sense.amount):
            words = sense.words + draft.head.words
            if entries := index.find(draft.head.atoms + sense.atoms):
                return Head(words, entries), [other for other in draft.modifiers if other is not modifier]
    return draft.head, draft.modifiers


def _traits_within(head: Head, modifiers: list[Modifier]) -> list[Modifier]:
    """The traits that were said as part of the name, as in 아아, unless later words have overruled them."""
    traits = traits_in(head.atoms) if core_of(head.atoms) else ()
    within = [Modifier(Sense((trait_word(trait),)), trait, leading=True) for trait in traits]
    return [one for one in within if not any(one.clashes_with(other) and not other.leading for other in modifiers)]


def _equivalents(traits: set[str]) -> set[str]:
    return traits | USUAL_SIZES if traits & USUAL_SIZES else traits


def _granted(entry: Entry, asked: set[str]) -> set[str]:
    offered_families = set(map(family_of, entry.traits))
    shelved = {trait for trait in entry.shelf_traits if family_of(trait) not in offered_families and not offered_trait(trait, entry.offers)}
    return asked & _equivalents(set(entry.traits) | shelved)


def _unasked(entry: Entry, asked: set[str]) -> set[str]:
    return set(entry.traits) - _equivalents(asked) - {"single"}


def _temperature(entry: Entry) -> frozenset[str]:
    return frozenset(trait for trait in entry.shelf_traits if family_of(trait) in ("temperature", "caffeine"))


def _contradicts(entry: Entry, asked: set[str]) -> bool:
    own = set(entry.traits) | (entry.shelf_traits & {"hot", "iced"} if not entry.traits & {"hot", "iced"} else set())
    unmet = {trait for trait in asked - _equivalents(own) if not offered_trait(trait, entry.offers)}
    return bool(set(map(family_of, unmet)) & set(map(family_of, own - _equivalents(asked))) - {"portion"}) or any(
        family_of(trait) == "portion" and any(other.split()[-1] == trait.split()[-1] for other in own) for trait in unmet
    )


def _fit(entry: Entry, head: Head, asked: set[str]) -> tuple[int, ...]:
    special_tab = entry.shelf_traits - asked - {"hot", "iced", "single"}
    return (
        not _unasked(entry, asked),
        len(_granted(entry, asked)),
        -len(_unasked(entry, asked)),
        entry.name.whole,
        not special_tab,
        _is_literal(entry, head),
    )


def _may_assume(entry: Entry, trait: str, asked: set[str]) -> bool:
    """Whether the only item of its name will do although its name says more than the person did."""
    if trait in USUAL_SIZES or family_of(trait) == "portion":
        return True
    if family_of(trait) != "temperature":
        return False
    is_drink = any(kind_of(atom) == "drink" for atom in entry.core)
    return is_tagged(entry.item.name) or (trait == "hot" and is_drink) or bool(asked & {"hot", "iced"})


def _is_literal(entry: Entry, head: Head) -> bool:
    if any(word.mended for word in head.words) or not entry.name.whole:
        return False
    spellings = (entry.name.key, key_of(entry.name.words), key_of(word for word in entry.name.words if not word.is_trait))
    return singular(key_of(head.words)) in map(singular, spellings)


def _tab_may_mislead(entry: Entry, head: Head, asked: set[str]) -> bool:
    """Whether the same name may stand under another tab. In English a coffee is hot unless it is called iced."""
    unsaid = _temperature(entry) - asked
    always_cold = any({atom, family_of(atom)} & glossary().cold for atom in entry.core if is_food(atom))
    return bool(unsaid - ({"iced"} if always_cold else set() if is_hangul(head.said) else {"hot"}))
