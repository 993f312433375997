"""What the parser makes: a head names an item, modifiers ask for options, and a draft holds both with a count."""

from dataclasses import dataclass, field
from functools import cached_property

from goodfellow.kiosk.order.language.lexicon import Atoms, core_of, family_of, glossary, is_food, kind_of, traits_in
from goodfellow.kiosk.order.language.tokens import Token, Words, atoms_of, spell, trait_word
from goodfellow.kiosk.order.lookup.index import Entry
from goodfellow.kiosk.order.lookup.labels import Sense, words_in
from goodfellow.kiosk.order.lookup.offers import Offer, about, granting
from goodfellow.kiosk.order.names import is_hangul


@dataclass(frozen=True)
class Head:
    """The words that name an item."""

    words: Words
    entries: tuple[Entry, ...] = ()
    """The items that have this name, before traits choose among them."""
    refers_back: bool = False
    """It speaks again of something already ordered: "make the coke large"."""
    withdrawn: bool = False
    crowded: bool = False
    """Nothing parts it from another name, so the two may be one that has not been seen yet."""
    is_listed: bool = False
    """An "and" stands beside it."""
    confirmed: bool = False
    """The person chose its one entry in answer to a question."""

    @cached_property
    def said(self) -> str:
        return spell(self.words)

    @cached_property
    def atoms(self) -> Atoms:
        return atoms_of(self.words)

    @property
    def meaning(self) -> Atoms:
        """With the words that were left out of the item's name."""
        return self.entries[0].name.atoms if self.entries else self.atoms

    def traits(self) -> list["Modifier"]:
        """What the name itself asks for, as 아아 asks for ice."""
        traits = dict.fromkeys(traits_in(self.atoms) if core_of(self.atoms) else ())
        return [Modifier(Sense((trait_word(trait),)), self._word_for(trait), leading=True) for trait in traits]

    def _word_for(self, trait: str) -> str:
        """As the person said it, or for slang, as their language has it."""
        said = (word.text for word in words_in(self.said) if word.atoms == (trait,))
        known = (key for key, atoms in glossary().meanings.items() if atoms == (trait,))
        return next(said, None) or next((key for key in known if is_hangul(key) == is_hangul(self.said)), trait)

    def same_name_as(self, other: "Head") -> bool:
        return core_of(self.atoms) == core_of(other.atoms)

    def could_mean(self, earlier: "Head") -> bool:
        """ "The latte" may be the vanilla latte, and "the coffee" the americano."""
        known = {*earlier.atoms, *(atom for entry in earlier.entries for atom in entry.name.atoms)}
        known |= {atom for entry in earlier.entries for atom in self.atoms if is_food(atom) and entry.is_a(atom)}
        known |= {word for word, others in glossary().implied_by.items() if others & known}
        same_item = {id(entry.item) for entry in self.entries} & {id(entry.item) for entry in earlier.entries}
        return bool(same_item) or set(core_of(self.atoms) or self.atoms) <= known


@dataclass(frozen=True)
class Modifier:
    """Words that ask for something about an item."""

    sense: Sense
    said: str
    leading: bool = False
    """Said right before the item's name, as "iced" is in "iced latte"."""
    optional: bool = False
    """Nothing is lost if the item has no such choice, as with the milk in "soy instead of milk"."""
    exclusive: bool = False
    """It is to be the only topping."""

    @property
    def trait(self) -> str:
        """The trait that it plainly asks for, if that is all it does."""
        plain = not self.sense.refuses and not self.sense.amount and len(self.sense.atoms) == 1
        return self.sense.atoms[0] if plain and self.sense.words[0].is_trait else ""

    def supersedes(self, other: "Modifier") -> bool:
        manners = {(sense.refuses, sense.amount, sense.number) for sense in (self.sense, other.sense)}
        return bool(self.sense.atoms) and self.sense.atoms == other.sense.atoms and (self.optional or len(manners) == 1)

    def clashes_with(self, other: "Modifier") -> bool:
        if self.trait and other.trait:
            return family_of(self.trait) == family_of(other.trait)
        return bool(self.sense.atoms) and self.sense.atoms == other.sense.atoms


Part = Head | Modifier | Token


@dataclass(eq=False)
class Draft:
    """One thing asked for, before the menu has had its say."""

    head: Head
    modifiers: list[Modifier] = field(default_factory=list)
    quantity: int = 1
    """0 when what was said is no usable number."""
    counted: bool = False
    spoken_of: int = 0
    """How many have been spoken of one by one, as in 하나는 포장 하나는 매장."""
    chosen: tuple[Offer, ...] = ()
    """Choices that the person picked in answer to a question."""

    def suits(self, modifier: Modifier, *, surely: bool = False) -> bool:
        """Whether the modifier could be meant for this item, or with `surely`, whether there is a sign that it is."""
        entries = self.head.entries
        family = family_of(modifier.trait) if modifier.trait else ""
        named = {family_of(trait) for entry in entries for trait in entry.traits | entry.shelf_traits}
        if family in named or any(about(modifier.sense, entry.offers) for entry in entries):
            return True
        if entries and all(entry.item.options_complete for entry in entries):
            return False
        kinds = {kind_of(atom) for atom in self.head.atoms if is_food(atom)}
        if family in ("temperature", "caffeine", "milk"):
            return "drink" in kinds if surely else kinds != {"dish"}
        return not surely

    def are_rivals(self, one: Modifier, other: Modifier) -> bool:
        """Whether the item can have only one of the two, as with two kinds of bread."""
        first, second = (
            {
                id(offer.group)
                for entry in self.head.entries
                for offer in granting(sense, entry.offers)
                if not offer.group.many
            }
            for sense in (one.sense, other.sense)
        )
        return one.clashes_with(other) or (len(first) == 1 and first == second and not (one.trait and other.trait))

    def extend(self, modifiers: list[Modifier]) -> None:
        """Add modifiers, saying each thing once, and letting 아이스 말고 take back an earlier 아이스."""
        for new in modifiers:
            self.modifiers = [*(old for old in self.modifiers if not new.supersedes(old)), new]

    def amend(self, modifiers: list[Modifier]) -> None:
        """Add modifiers, each of which overrules an earlier one that it clashes with."""
        kept = [old for old in self.modifiers if not any(new.clashes_with(old) for new in modifiers)]
        self.modifiers = kept + modifiers
