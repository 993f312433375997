"""A menu arranged for looking up by meaning."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from string import ascii_lowercase

from rapidfuzz import fuzz

from goodfellow.kiosk.order.categories import families_on, related
from goodfellow.kiosk.order.language.lexicon import (
    Atoms,
    core_of,
    family_of,
    is_food,
    is_unknown,
    kind_of,
    named_lists,
    traits_in,
)
from goodfellow.kiosk.order.language.numerals import read_aloud
from goodfellow.kiosk.order.language.scan import Vocabulary, scan
from goodfellow.kiosk.order.language.similarity import are_alike, jamo, sound_likeness
from goodfellow.kiosk.order.language.tokens import Words, atoms_of, key_of
from goodfellow.kiosk.order.lookup.labels import Name, names_of, senses_of, words_in
from goodfellow.kiosk.order.lookup.offers import Offers, offers_in
from goodfellow.kiosk.order.menu import Item, Menu
from goodfellow.kiosk.order.names import is_hangul

MOST_SUGGESTIONS = 5
_LEAST_RESEMBLANCE = 0.3
_MADE_ON = {"bread": "sandwich", "bun": "burger", "crust": "pizza", "dough": "pizza"}
_FILLINGS = frozenset({"chicken", "steak", "bulgogi", "galbi"})


@dataclass(frozen=True, eq=False)
class Entry:
    """An item under one of its names."""

    item: Item
    name: Name
    core: Atoms
    traits: frozenset[str]
    shelf: Atoms
    """What its category says."""
    is_own_name: bool
    """As against an alias."""

    @cached_property
    def nouns(self) -> Words:
        return tuple(word for word in self.name.words if not word.is_trait)

    @cached_property
    def families(self) -> frozenset[str]:
        return frozenset(map(family_of, self.core)) | families_on(self.item.category)

    @cached_property
    def offers(self) -> Offers:
        return offers_in(self.item.options)

    def is_a(self, noun: str) -> bool:
        """Whether the tab, or a choice of bread or crust, says what kind of dish a "Steak & Cheese" is."""
        headings = {atom for offer in self.offers for atom in offer.context}
        told = set(filter(is_food, self.shelf)) or {dish for part, dish in _MADE_ON.items() if part in headings}
        foods = set(filter(is_food, self.core))
        return noun in told and (not foods or (told == {noun} and noun in _MADE_ON.values() and foods <= _FILLINGS))

    @cached_property
    def shelf_traits(self) -> frozenset[str]:
        """A tab named "Hot & Iced" says nothing of either."""
        traits = set(traits_in(self.shelf))
        families = [family_of(trait) for trait in traits]
        return frozenset(trait for trait in traits if families.count(family_of(trait)) == 1)


def identity(atoms: Atoms) -> Atoms:
    """The core of a name, or all of it for an item such as 두유 whose name is nothing but a trait."""
    return core_of(atoms) or tuple(sorted(atoms))


class MenuIndex:
    def __init__(self, menu: Menu) -> None:
        self.vocabulary = Vocabulary()
        self.entries: list[Entry] = []
        self._by_core: dict[Atoms, list[Entry]] = defaultdict(list)
        for item in menu.items:
            self._add(item)
        choices = (choice for item in menu.items for group in item.options for choice in group.choices)
        for label in dict.fromkeys(label for choice in choices for label in (choice.name, *choice.aliases)):
            for sense in senses_of(label):
                self._learn(label, sense.key, sense.words)

    def _add(self, item: Item) -> None:
        shelf = atoms_of(words_in(item.category))
        for label in (item.name, *item.aliases):
            for name in names_of(label):
                traits = traits_in(name.atoms) if core_of(name.atoms) else ()
                entry = Entry(item, name, identity(name.atoms), frozenset(traits), shelf, label == item.name)
                self.entries.append(entry)
                self._by_core[entry.core].append(entry)
                self._learn(label, name.key, name.words)
                self._learn(label, "", tuple(word for word in name.words if not word.is_trait))

    def _learn(self, label: str, key: str, words: Words) -> None:
        spellings = [(key, atoms_of(words)), (key_of(words), atoms_of(words))]
        if any(word.key[:1].isdecimal() and not is_hangul(word.key) for word in words):
            # A unit in Latin letters goes unsaid: 생맥주 오백.
            spellings += [(spoken, atoms_of(words)) for spoken in read_aloud(key.rstrip(ascii_lowercase))]
        if len(words) > 2 and is_food(words[-1].noun) and words[0].noun.lstrip("?").isdecimal():
            # The "four" of "a four cheese" is no count.
            spellings.append((key_of(words[:-1]), atoms_of(words[:-1])))
        spellings += [(word.key, word.atoms) for word in words if word.is_unknown and _is_free(word.key)]
        for spelling, atoms in spellings:
            roles = named_lists("roles").get(spelling, ())
            if not atoms or not spelling or spelling.isdecimal() or not set(roles) <= {"filler", "wrapper", "all"}:
                continue
            self.vocabulary.add(spelling, atoms, is_punctuated=any(mark in label for mark in ",./+:!"))

    @cached_property
    def declinable(self) -> frozenset[Atoms]:
        """What some group offers one kind of, or none."""
        offers = (offer for entry in self.entries for offer in entry.offers if not offer.group.many)
        return frozenset(offer.subject for offer in offers if offer.sense.refuses and {*offer.subject} <= offer.context)

    def find(self, atoms: Atoms) -> tuple[Entry, ...]:
        """The items with this very name, but for traits and word order."""
        return tuple(self._by_core.get(identity(atoms), ()))

    def find_loosely(self, words: Words) -> tuple[Entry, ...]:
        """The items whose name this is but for a slip, its script, or a noun that the menu makes plain."""
        core = core_of(atoms_of(words))
        if not core:
            return ()
        said = tuple(word for word in words if not word.is_trait)
        return _alike(self, said) or self.with_noun_of_shelf(core) or self._without_noun(core)

    def with_noun_of_shelf(self, core: Atoms) -> tuple[Entry, ...]:
        """ "Chocolate shake" for "Chocolate" under Shakes."""
        return tuple(
            entry
            for noun in filter(is_food, core)
            for entry in self.find(tuple(atom for atom in core if atom != noun))
            if entry.is_a(noun)
        )

    def _without_noun(self, core: Atoms) -> tuple[Entry, ...]:
        """ "A pepperoni" for "Pepperoni Pizza", when nothing else has pepperoni in its name."""
        holders = [entry for entry in self.entries if set(core) < set(entry.core)]
        if any(map(is_food, core)) or len({entry.core for entry in holders}) != 1:
            return ()
        rest = set(holders[0].core) - set(core)
        return tuple(holders) if len(rest) == 1 and is_food(rest.pop()) else ()

    def holding(self, atoms: Atoms) -> list[Item]:
        """The items whose name, or whose tab, holds all that was said."""
        core = set(identity(atoms))
        named = [entry for entry in self.entries if core <= set(entry.name.atoms)]
        return distinct(entry.item for entry in named or [entry for entry in self.entries if core <= set(entry.shelf)])

    def closest(self, words: Words) -> list[Item]:
        said, spelling = atoms_of(words), key_of(words)
        scored = [
            (_resemblance(said, spelling, entry.core, key_of(entry.name.words), entry.families), entry.item)
            for entry in self.entries
            if not entry.item.sold_out
        ]
        least = max([_LEAST_RESEMBLANCE, *(score * 0.6 for score, _ in scored)])
        return distinct(item for score, item in sorted(scored, key=lambda pair: -pair[0]) if score >= least)[
            :MOST_SUGGESTIONS
        ]


@lru_cache(maxsize=256)
def _alike(index: MenuIndex, said: Words) -> tuple[Entry, ...]:
    return tuple(entry for entry in index.entries if are_alike(said, entry.nouns))


def distinct(items: Iterable[Item]) -> list[Item]:
    return list({id(item): item for item in items}.values())


@lru_cache(maxsize=4)
def index_of(menu: Menu) -> MenuIndex:
    return MenuIndex(menu)


@lru_cache(maxsize=8192)
def _is_free(key: str) -> bool:
    """Whether a word out of a longer name may be taken for food wherever it is said. "Good" and "두" may not."""
    return len(key) > 1 and any(token.role == "word" for token in scan(key, Vocabulary()))


@lru_cache(maxsize=32768)
def _resemblance(atoms: Atoms, one: str, core: Atoms, other: str, its_families: frozenset[str]) -> float:
    """Between what was said and a name on the menu, each as its meaning and its spelling."""
    said, named = set(identity(atoms)), set(core)
    shared = len(said & named) + 0.8 * len(related(said - named) & named)
    same_script = is_hangul(one) == is_hangul(other)
    spelling = fuzz.ratio(jamo(one), jamo(other)) / 100 if same_script else sound_likeness(one, other)
    families = {family_of(atom) for atom in said if is_food(atom)}
    shelved = families & its_families
    kinds = {kind_of(atom) for atom in said if is_food(atom)} & {kind_of(atom) for atom in named}
    guesswork = spelling if any(map(is_unknown, said | named)) and spelling > 0.6 else 0.2 * spelling
    return shared / len(said | named) + (0.3 if shelved else 0.05 if kinds else 0) + 0.6 * guesswork
