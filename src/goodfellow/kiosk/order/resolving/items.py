"""Choose the one item that a draft means, where kiosks put temperature, size or set in the name or the tab."""

from dataclasses import dataclass

from goodfellow.kiosk.order.grammar.parts import Draft, Head, Modifier
from goodfellow.kiosk.order.language.lexicon import comes_cold, core_of, family_of, kind_of, traits_in
from goodfellow.kiosk.order.language.tokens import key_of
from goodfellow.kiosk.order.lookup.index import Entry, MenuIndex, distinct
from goodfellow.kiosk.order.lookup.labels import is_tagged
from goodfellow.kiosk.order.lookup.offers import USUAL_SIZES, offered_trait
from goodfellow.kiosk.order.menu import Item
from goodfellow.kiosk.order.names import is_hangul, singular

_TEMPERATURES = frozenset({"hot", "iced"})
_USUALLY_CHOICES = frozenset({"serving", "size", "portion", "temperature"})


@dataclass(frozen=True)
class ItemMatch:
    entry: Entry | None = None
    modifiers: tuple[Modifier, ...] = ()
    """Those that the item's name and tab leave unanswered."""
    exact: bool = False
    rivals: tuple[Item, ...] = ()
    """With no entry: the items that have the name, but that the words do not decide among or do not quite fit."""


def match_item(draft: Draft, index: MenuIndex) -> ItemMatch:
    head, later = _with_flavour(draft, index)
    within = [one for one in head.traits() if not any(one.clashes_with(other) and not other.leading for other in later)]
    modifiers = [*within, *later]
    if head.confirmed:
        decided = _families(head.entries[0].traits | _told_by_tab(head.entries[0]))
        left = (one for one in modifiers if not one.trait or family_of(one.trait) not in decided)
        return ItemMatch(head.entries[0], tuple(left), exact=True)
    asked = {modifier.trait for modifier in modifiers if modifier.trait}
    refused = {atom for one in modifiers if one.sense.refuses for atom in traits_in(one.sense.atoms)} - {"iced"}
    fitting = [entry for entry in head.entries if not _contradicts(entry, asked) and not entry.traits & refused]
    entry = _best(fitting, head, asked)
    if entry is None:
        return ItemMatch(rivals=tuple(distinct(entry.item for entry in fitting or head.entries)))
    exact = _is_literal(entry, head) and not _unasked(entry, asked) and not _tab_may_mislead(entry, head, asked)
    granted = _granted(entry, head, asked)
    return ItemMatch(entry, tuple(modifier for modifier in modifiers if modifier.trait not in granted), exact)


def _with_flavour(draft: Draft, index: MenuIndex) -> tuple[Head, list[Modifier]]:
    """스무디 하나 딸기맛으로 is a 딸기 스무디."""
    for modifier in [] if draft.head.confirmed else draft.modifiers:
        sense = modifier.sense
        plain = core_of(sense.atoms) and not (sense.refuses or sense.adds or sense.amount)
        if plain and (entries := index.find(draft.head.atoms + sense.atoms)) and entries != draft.head.entries:
            return Head(sense.words + draft.head.words, entries), [
                one for one in draft.modifiers if one is not modifier
            ]
    return draft.head, draft.modifiers


def _best(fitting: list[Entry], head: Head, asked: set[str]) -> Entry | None:
    if not fitting:
        return None
    best = max(_fit(entry, head, asked) for entry in fitting)
    tied = [entry for entry in fitting if _fit(entry, head, asked) == best]
    # One item may be listed twice, say under "Best" and under its own tab.
    entry = min(tied, key=lambda entry: (entry.item.sold_out, not entry.item.options_complete, not entry.item.options))
    if len({one.item.name for one in tied}) > 1 or len({_told_by_tab(one) for one in tied} - {frozenset()}) > 1:
        return None
    assumed = _unasked(entry, asked)
    others = (other for other in fitting if other.item.name != entry.item.name)
    has_twin = any(_families(_unasked(other, asked)) == _families(assumed) for other in others)
    return None if assumed and (has_twin or not all(_may_assume(entry, trait, asked) for trait in assumed)) else entry


def _fit(entry: Entry, head: Head, asked: set[str]) -> tuple[int, ...]:
    under_special_tab = entry.shelf_traits - asked - _TEMPERATURES - {"single"}
    granted = _granted(entry, head, asked)
    unmet = {trait for trait in asked - granted if not offered_trait(trait, entry.offers)}
    return (
        -len(_unasked(entry, asked)),
        # A spicy burger may yet turn out to come as a set, but the set of a plain one will hardly turn spicy.
        -len(_families(unmet) - _USUALLY_CHOICES),
        len(granted),
        entry.name.whole,
        not under_special_tab,
        _is_literal(entry, head),
    )


def _families(traits: set[str] | frozenset[str]) -> set[str]:
    return set(map(family_of, traits))


def _with_equivalents(traits: set[str]) -> set[str]:
    return traits | USUAL_SIZES if traits & USUAL_SIZES else traits


def _granted(entry: Entry, head: Head, asked: set[str]) -> set[str]:
    """The traits that the name or the tab provides. One that is also a choice is still to be chosen."""
    from_tab = {trait for trait in entry.shelf_traits if family_of(trait) not in _families(entry.traits)}
    from_alias = set() if entry.is_own_name else entry.traits - set(head.atoms)
    to_choose = {trait for trait in from_tab | from_alias if offered_trait(trait, entry.offers)}
    return asked & _with_equivalents((from_tab | entry.traits) - to_choose)


def _unasked(entry: Entry, asked: set[str]) -> set[str]:
    return set(entry.traits) - _with_equivalents(asked) - {"single"}


def _told_by_tab(entry: Entry) -> frozenset[str]:
    return entry.shelf_traits & (_TEMPERATURES | {"decaf"})


def _contradicts(entry: Entry, asked: set[str]) -> bool:
    own = set(entry.traits if entry.traits & _TEMPERATURES else entry.traits | (entry.shelf_traits & _TEMPERATURES))
    unmet = {trait for trait in asked - _with_equivalents(own) if not offered_trait(trait, entry.offers)}
    return bool(_families(unmet) & _families(own - _with_equivalents(asked)))


def _may_assume(entry: Entry, trait: str, asked: set[str]) -> bool:
    """Whether the only item of its name will do, although its name says more than the person did."""
    if trait not in _TEMPERATURES:
        return trait in USUAL_SIZES or family_of(trait) == "portion"
    is_drink = any(kind_of(atom) == "drink" for atom in entry.core)
    return is_tagged(entry.item.name) or (trait == "hot" and is_drink) or bool(asked & _TEMPERATURES)


def _is_literal(entry: Entry, head: Head) -> bool:
    if head.crowded or any(word.mended for word in head.words) or not entry.name.whole:
        return False
    without_traits = key_of(entry.nouns)
    return singular(key_of(head.words)) in map(singular, (entry.name.key, key_of(entry.name.words), without_traits))


def _tab_may_mislead(entry: Entry, head: Head, asked: set[str]) -> bool:
    """Whether the same name may stand under another tab. In English a coffee is hot unless it is called iced."""
    goes_without_saying = {"iced"} if comes_cold(entry.name.atoms) else set() if is_hangul(head.said) else {"hot"}
    return bool(_told_by_tab(entry) - asked - goes_without_saying)
