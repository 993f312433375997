"""The parts of an order, between its words and its wishes."""

from dataclasses import dataclass, field

from goodfellow.kiosk.order.index import Entry
from goodfellow.kiosk.order.labels import Sense
from goodfellow.kiosk.order.lexicon import Atoms, core_of, family_of, glossary
from goodfellow.kiosk.order.offers import Offer
from goodfellow.kiosk.order.tokens import Token, Words, atoms_of, spell


@dataclass(frozen=True)
class Head:
    """The words that name an item."""

    words: Words
    entries: tuple[Entry, ...] = ()
    """The items that have this name, before traits choose among them."""
    refers_back: bool = False
    """It speaks again of something already ordered: "make the coke large"."""
    withdrawn: bool = False
    confirmed: bool = False
    """The person chose its one entry in answer to a question."""

    @property
    def said(self) -> str:
        return spell(self.words)

    @property
    def atoms(self) -> Atoms:
        return atoms_of(self.words)

    def could_mean(self, earlier: "Head") -> bool:
        """ "The latte" may be the vanilla latte, and "the coffee" the americano."""
        known = {*earlier.atoms, *(atom for entry in earlier.entries for atom in entry.name.atoms)}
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

    @property
    def trait(self) -> str:
        """The trait that it plainly asks for, if that is all it does."""
        plain = not self.sense.refuses and not self.sense.amount and len(self.sense.atoms) == 1
        return self.sense.atoms[0] if plain and self.sense.words[0].is_trait else ""

    def clashes_with(self, other: "Modifier") -> bool:
        if self.trait and other.trait:
            return family_of(self.trait) == family_of(other.trait)
        return bool(self.sense.atoms) and self.sense.atoms == other.sense.atoms


Part = Head | Modifier | Token


@dataclass
class Draft:
    """One thing asked for, before the menu has had its say."""

    head: Head
    modifiers: list[Modifier] = field(default_factory=list)
    quantity: int = 1
    """0 when what was said is no usable number."""
    counted: bool = False
    chosen: tuple[Offer, ...] = ()
    """Choices that the person picked in answer to a question."""

    def amend(self, modifiers: list[Modifier]) -> None:
        """Add modifiers, each of which overrules an earlier one that it clashes with."""
        kept = [old for old in self.modifiers if not any(new.clashes_with(old) for new in modifiers)]
        self.modifiers = kept + modifiers
