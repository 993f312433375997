"""Which of an item's choices a request means. An offer is one reading of one choice's label."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from goodfellow.kiosk.order.language.lexicon import (
    Atoms,
    family_of,
    glossary,
    is_food,
    is_portion,
    is_unknown,
    kind_of,
    without_implied,
)
from goodfellow.kiosk.order.language.similarity import are_alike
from goodfellow.kiosk.order.language.tokens import key_of, trait_word
from goodfellow.kiosk.order.lookup.labels import Sense, senses_of
from goodfellow.kiosk.order.menu import Choice, OptionGroup
from goodfellow.kiosk.order.names import singular

USUAL_SIZES = frozenset({"regular", "medium"})
# How closely a choice is about what was asked, best first.
VERBATIM, SAME, WORDED_OTHERWISE, ALIKE, NARROWER = range(5)
# For each amount asked, the amounts that will do, best first.
_AMOUNTS_THAT_DO = {
    "": ("", "more"),
    "more": ("more", ""),
    "less": ("less", "little"),
    "little": ("little", "less", ""),
}


@dataclass(frozen=True, eq=False)
class Offer:
    """One reading of one choice."""

    group: OptionGroup
    choice: Choice
    sense: Sense
    subject: Atoms
    context: frozenset[str]
    """What the group's name says."""


class Offers(tuple[Offer, ...]):
    """All that an item offers. It is compared by identity, which makes it a cheap key for a cache."""

    __slots__ = ()

    def __hash__(self) -> int:
        return id(self)

    def __eq__(self, other: object) -> bool:
        return self is other


@lru_cache(maxsize=1024)
def offers_in(groups: tuple[OptionGroup, ...]) -> Offers:
    return Offers(offer for group in groups for offer in _offers_of(group, _heading(group, groups)))


def _readings(group: OptionGroup) -> list[tuple[Choice, Sense]]:
    return [
        (choice, sense)
        for choice in group.choices
        for label in (choice.name, *choice.aliases)
        for sense in senses_of(label)
    ]


def _heading(group: OptionGroup, groups: tuple[OptionGroup, ...]) -> Sense:
    """What a group is about. Where its name does not say, its choices may: percentages are of sugar."""
    heading = next(iter(senses_of(group.name)), Sense(()))
    if any(not word.is_unknown for word in heading.words):
        return heading
    if any(sense.atoms == ("mild",) for _, sense in _readings(group)):
        return replace(heading, words=(*heading.words, trait_word("spicy")))
    names = {atom for other in groups for sense in senses_of(other.name) for atom in _subject(sense)}
    if "sugar" not in names and [other for other in groups if _is_in_percent(other)] == [group]:
        return replace(heading, words=(*heading.words, trait_word("sugar")))
    return heading


def _is_in_percent(group: OptionGroup) -> bool:
    return any(len(sense.atoms) == 1 and sense.atoms[0].endswith(" percent") for _, sense in _readings(group))


def _offers_of(group: OptionGroup, heading: Sense) -> Iterator[Offer]:
    # Of "How much ice? (required)", only the ice is what "Less" or 없음 is about.
    topic = tuple(word for word in heading.words if not word.is_unknown) or heading.words
    context = frozenset(heading.atoms) | frozenset(_subject(Sense(topic, amount="more")))
    for choice, written in _readings(group):
        removes = heading.refuses and bool(written.words) and not written.adds and not written.amount
        sense = replace(written, refuses=written.refuses or removes)
        yield Offer(group, choice, sense, _subject(replace(sense, words=sense.words or topic)), context)
        if sense.atoms == ("0 percent",):
            yield Offer(group, choice, Sense((), refuses=True), _subject(Sense(topic, refuses=True)), context)
        if sense.atoms == ("hot",) and "spicy" in context:
            yield Offer(group, choice, replace(sense, words=(trait_word("spicy"),)), ("spicy",), context)


def _subject(sense: Sense) -> Atoms:
    same = {"sweet": "sugar"} | ({"iced": "ice cubes"} if sense.refuses or sense.amount else {})
    atoms = without_implied(sense.atoms)
    if atoms == ("iced",) or "iced" not in atoms:
        atoms = tuple(same.get(atom, atom) for atom in atoms)
    return tuple(atom for atom in atoms if atom != "double" or len(atoms) == 1)


def _number(sense: Sense) -> int:
    return 2 if "double" in sense.atoms and len(sense.atoms) > 1 else sense.number


@lru_cache(maxsize=4096)
def about(asked: Sense, offers: Offers) -> Sequence[tuple[int, Offer]]:
    """The offers that concern the same thing as the request, whatever they do with it, and how closely."""
    wanted = _subject(asked)
    found = [(rank, offer) for offer in offers if (rank := _closeness(asked, wanted, offer)) is not None]
    if not found and asked.words:
        found = [(ALIKE, offer) for offer in offers if offer.sense.words and are_alike(asked.words, offer.sense.words)]
    if not found and len(wanted) == 1 and family_of(wanted[0]) == "size":
        return [(ALIKE, offer) for offer in _by_relative_size(wanted[0], offers)]
    return found


def offered_trait(trait: str, offers: Offers) -> bool:
    return bool(granting(Sense((trait_word(trait),)), offers))


def granting(asked: Sense, offers: Offers, *, at_worst: int = NARROWER) -> list[Offer]:
    """The offers that best do what was asked: one for each choice."""
    amounts = _AMOUNTS_THAT_DO[asked.amount]
    # "Extra hot" is not just hot, but whoever wants lots of oat milk wants oat milk.
    is_quality = all(kind_of(atom) == "trait" and family_of(atom) != "milk" for atom in _subject(asked))
    if asked.amount and (asked.refuses or is_quality):
        amounts = tuple(filter(None, amounts))
    ranked = [
        ((max(rank, SAME), amounts.index(offer.sense.amount), rank), offer)
        for rank, offer in about(asked, offers)
        if rank <= at_worst
        and offer.sense.refuses == asked.refuses
        and offer.sense.amount in amounts
        and _number(offer.sense) == _number(asked)
    ]
    best = min((rank for rank, _ in ranked), default=None)
    return one_each(offer for rank, offer in ranked if rank == best)


def one_each(offers: Iterable[Offer]) -> list[Offer]:
    return list({(id(offer.group), offer.choice.name): offer for offer in offers}.values())


def _closeness(asked: Sense, subject: Atoms, offer: Offer) -> int | None:
    wanted, offered = set(subject), set(offer.subject)
    if not wanted or not offered:
        return SAME if not wanted and not offered and not offer.context and asked.amount else None
    if wanted == offered and wanted <= USUAL_SIZES and any(kind_of(atom) == "ingredient" for atom in offer.context):
        # A bare 보통 is a size before it is an amount of ice.
        return WORDED_OTHERWISE
    if wanted == offered:
        return VERBATIM if singular(key_of(asked.words)) == singular(key_of(offer.sense.words)) else SAME
    if wanted == offered | {"spicy"} and "spicy" in offer.context:
        # "Medium spicy".
        return SAME
    only_traits = (
        all(kind_of(atom) == "trait" for atom in wanted) and not offered - wanted <= offer.context | USUAL_SIZES
    )
    if wanted & offered and not only_traits and _goes_without_saying(wanted - offered, offered - wanted, offer.context):
        return WORDED_OTHERWISE
    return NARROWER if _is_a_kind_of(offer, wanted) else None


def _goes_without_saying(only_asked: set[str], only_offered: set[str], context: frozenset[str]) -> bool:
    """Whether the words on one side only are the group's name, a form such as "syrup", or the usual size."""
    only_asked, only_offered = only_asked - context, only_offered - context
    if only_asked and only_offered:
        return only_asked | only_offered <= USUAL_SIZES
    return all(family_of(atom) == "form" or atom in USUAL_SIZES for atom in only_asked | only_offered)


def _is_a_kind_of(offer: Offer, wanted: set[str]) -> bool:
    """Red onion is onion and cheddar is cheese, but a cheese stick is not, and neither is 제로콜라 just 콜라."""
    if len(wanted) == 1 and glossary().implied_by.get(next(iter(wanted)), frozenset()) & set(offer.subject):
        return kind_of(offer.subject[-1]) == "ingredient"
    if offer.subject == (f"{' '.join(wanted)} milk",):
        return True
    if not wanted < set(offer.subject):
        return False
    if wanted == {_size_of(offer)}:
        return True
    rest = [atom for atom in offer.subject if atom not in wanted]
    if all(family_of(atom) in ("size", "portion") for atom in rest):
        return any(kind_of(atom) != "trait" or is_portion(atom) for atom in wanted) or all(map(is_portion, rest))
    noun = offer.subject[-1]
    return noun in wanted and not is_food(noun) and kind_of(noun) != "trait"


def _size_of(offer: Offer) -> str:
    """The size that a choice is, whatever measure or remark follows it: "Large 14 inch (serves 4)"."""
    known = [atom for atom in offer.subject if not is_portion(atom) and not is_unknown(atom)]
    measured = len(offer.subject) == 1 or any(atom.lstrip("?")[0].isdigit() for atom in offer.subject)
    return known[0] if measured and len(known) == 1 and family_of(known[0]) == "size" else ""


def _by_relative_size(size: str, offers: Offers) -> list[Offer]:
    """ "The small one" of two sizes is the smaller, whatever it is called, and "medium" of three is the middle."""
    order = glossary().sizes
    sized = one_each(offer for offer in offers if _size_of(offer))
    sized.sort(key=lambda offer: order.index(_size_of(offer)))
    if size in USUAL_SIZES and (usual := [offer for offer in sized if _size_of(offer) in USUAL_SIZES]):
        return usual[:1]
    places = {2: {"small": 0, "regular": 0, "large": 1}, 3: {"small": 0, "medium": 1, "large": 2}}.get(len(sized), {})
    if size not in places:
        return []
    offer = sized[places[size]]
    # Whoever asks for a small does not want the smaller of a large and an extra large.
    larger = order.index(_size_of(offer)) > order.index("medium")
    return [offer] if size == "medium" or larger == (size == "large") else []
