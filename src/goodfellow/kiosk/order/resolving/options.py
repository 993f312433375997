"""Turn a draft's modifiers into an item's choices."""

from dataclasses import dataclass, field, replace
from itertools import combinations

from goodfellow.kiosk.order.grammar.parts import Modifier
from goodfellow.kiosk.order.language.lexicon import comes_cold, family_of, is_food, is_unknown, kind_of, listed
from goodfellow.kiosk.order.language.tokens import key_of, spell, trait_word
from goodfellow.kiosk.order.lookup.index import Entry
from goodfellow.kiosk.order.lookup.labels import Sense, senses_of
from goodfellow.kiosk.order.lookup.offers import (
    SAME,
    USUAL_SIZES,
    WORDED_OTHERWISE,
    Offer,
    Offers,
    about,
    granting,
    one_each,
)
from goodfellow.kiosk.order.names import is_hangul, letters_of, singular

_MOST_WORDS = 6


@dataclass
class Selection:
    picks: list[tuple[Modifier, Offer]] = field(default_factory=list)
    without: list[Offer] = field(default_factory=list)
    unmet: list[Modifier] = field(default_factory=list)
    undecided: list[tuple[Modifier, list[Offer]]] = field(default_factory=list)
    """Requests that several choices fit equally."""

    def has_pick_in(self, offer: Offer) -> bool:
        return any(picked.group is offer.group for _, picked in self.picks)


def select(modifiers: tuple[Modifier, ...], entry: Entry, offers: Offers) -> Selection:
    selection = Selection()
    requests = [piece for modifier in _paired(list(modifiers), offers) for piece in _pieces(modifier, offers)]
    # A word that fits one choice goes first, so that one which fits two can take the group that is left.
    for modifier in sorted(requests, key=lambda one: len(granting(one.sense, offers)) > 1):
        _place(modifier, entry, offers, selection)
    selection.picks.sort(key=lambda pick: next(at for at, offer in enumerate(offers) if offer is pick[1]))
    return selection


def _paired(modifiers: list[Modifier], offers: Offers) -> list[Modifier]:
    """Join two requests that one choice answers: "large" and "set" for 라지 세트, "black" and "olives"."""
    for one, other in combinations(modifiers[: _MOST_WORDS * 4], 2):
        plain, marked = (one, other) if one.trait else (other, one)
        if not plain.trait or not marked.sense.atoms or plain.trait in marked.sense.atoms:
            continue
        sense = replace(marked.sense, words=one.sense.words + other.sense.words)
        # "50%" and "sugar": one of them only names the group.
        at_worst = SAME if granting(marked.sense, offers) or plain.trait in USUAL_SIZES else WORDED_OTHERWISE
        if granting(sense, offers, at_worst=at_worst):
            rest = [modifier for modifier in modifiers if modifier is not one and modifier is not other]
            return _paired([*rest, Modifier(sense, f"{one.said} {other.said}")], offers)
    return modifiers


def _pieces(modifier: Modifier, offers: Offers) -> list[Modifier]:
    """Part "lettuce tomato blue cheese" into the item's choices, if every word can be placed or stands apart."""
    words = modifier.sense.words
    each_is_a_choice = all(granting(Sense((word,)), offers, at_worst=SAME) for word in words)
    ranks = [rank for rank, _ in about(modifier.sense, offers)]
    if len(words) < 2 or (ranks and (min(ranks) <= SAME or not each_is_a_choice)):
        return [modifier]
    pieces: list[Modifier] = []
    start = 0
    while start < len(words):
        ends = range(min(len(words), start + _MOST_WORDS), start, -1)
        end = next((end for end in ends if about(Sense(words[start:end]), offers)), start + 1)
        sense = replace(modifier.sense, words=words[start:end], number=modifier.sense.number if start == 0 else 1)
        pieces.append(replace(modifier, sense=sense, said=modifier.said.replace(spell(words), spell(sense.words))))
        start = end
    toppings = all(kind_of(atom) == "ingredient" for atom in modifier.sense.atoms)
    placed = [bool(about(piece.sense, offers)) for piece in pieces]
    return (
        pieces
        if all(placed) or (toppings and any(placed) and not any(word.glued for word in words[1:]))
        else [modifier]
    )


def _place(modifier: Modifier, entry: Entry, offers: Offers, selection: Selection) -> None:
    sense = modifier.sense
    granted = granting(sense, offers) or _reworded(sense, offers)
    if len(granted) > 1:
        granted = _likeliest(modifier, granted, selection)
    if len(granted) == 1:
        if not any(
            offer.group is granted[0].group and offer.choice is granted[0].choice for _, offer in selection.picks
        ):
            selection.picks.append((modifier, granted[0]))
    elif granted:
        selection.undecided.append((modifier, granted))
    elif not modifier.exclusive and (opposed := _opposed(sense, entry, offers)):
        selection.without += opposed
    elif not modifier.optional:
        selection.unmet.append(modifier)


def _reworded(sense: Sense, offers: Offers) -> list[Offer]:
    """ "Not too spicy" is "Mild", and "double cheddar" is "Extra Cheddar". A drink may have a double shot already."""
    if sense.atoms == ("spicy",) and sense.amount == "less":
        return granting(Sense((trait_word("mild"),)), offers, at_worst=SAME)
    if sense.atoms[:1] != ("double",) or len(sense.words) < 2 or "shot" in sense.atoms:
        return []
    more = replace(sense, words=sense.words[1:], amount="more")
    return [offer for offer in granting(more, offers, at_worst=SAME) if offer.sense.amount]


def _likeliest(modifier: Modifier, granted: list[Offer], selection: Selection) -> list[Offer]:
    """Of several groups with the same label: one that is still open, and of the kind that the word usually means."""
    if len({id(offer.group) for offer in granted}) < len(granted):
        said = singular(letters_of(modifier.said))
        as_said = [offer for offer in granted if singular(letters_of(offer.choice.name)) == said]
        usual = as_said or [offer for offer in granted if USUAL_SIZES & set(offer.subject)]
        return usual if len(usual) == 1 else granted
    open_groups = [offer for offer in granted if offer.group.many or not selection.has_pick_in(offer)] or granted

    def usualness(offer: Offer) -> tuple[bool, ...]:
        own_name = offer.sense in senses_of(offer.choice.name)
        sizes = family_of(modifier.trait or "?") == "size" and not offer.context
        return (sizes, own_name, offer.group.many == modifier.sense.adds)

    return [max(open_groups, key=usualness)]


def _opposed(sense: Sense, entry: Entry, offers: Offers) -> list[Offer]:
    """The choices to leave unselected: "no whip" where whip is an extra, "with onion" where it can only be left out."""
    ranked = about(sense, offers)
    best = max(min((rank for rank, _ in ranked), default=SAME), SAME)
    concerned = one_each(offer for rank, offer in ranked if rank <= best)
    if not sense.refuses:
        return (
            concerned
            if not sense.amount and sense.number == 1 and all(offer.sense.refuses for offer in concerned)
            else []
        )
    if not concerned and sense.atoms and not sense.amount:
        # "No veggies" refuses the whole group of that name.
        group = [offer for offer in offers if set(sense.atoms) <= offer.context and offer.group.many]
        return [] if any(offer.sense.refuses for offer in group) else one_each(group)
    if sense.amount:
        # "No extra cheese" leaves the usual cheese alone.
        return [offer for offer in concerned if offer.sense.amount == sense.amount or offer.sense.adds]
    comes_with_it = set(sense.atoms) & set(entry.name.atoms)
    extras = [offer for offer in concerned if not offer.sense.amount or offer.subject == ("shot",)]
    return concerned if extras and not comes_with_it else []


def is_already_true(modifier: Modifier, entry: Entry, offers: Offers, twins: tuple[Entry, ...]) -> bool:
    """Whether a request that no choice answers describes the item as it comes. `twins` share its name."""
    sense = modifier.sense
    if sense.refuses:
        never_by_default = {"set", "decaf", "zero", "large"}.union(*(twin.traits for twin in twins))
        return bool(sense.atoms) and set(sense.atoms) <= never_by_default - entry.traits - {"iced"}
    if key_of(sense.words) in listed("labels", "usual_vessels"):
        return not any(word.is_vessel for offer in offers for word in offer.sense.words)
    if not modifier.trait:
        return not sense.amount and sense.number == 1 and bool(sense.atoms) and _describes(sense, entry)
    chosen_by_group = any(
        offer.group.required and family_of(offer.subject[0]) == family_of(modifier.trait)
        for offer in offers
        if offer.subject
    )
    if modifier.trait in ("hot", "iced"):
        return not chosen_by_group and _comes(modifier.trait, entry, offers, twins)
    if modifier.trait == "black":
        return any(atom in ("coffee", "americano", "drip", "espresso", "cold brew") for atom in entry.core)
    return modifier.trait in ("single", "plain", "regular")


def _describes(sense: Sense, entry: Entry) -> bool:
    """ "A cheeseburger with cheese", said where cheese is no choice."""
    return (
        not any(map(is_unknown, sense.atoms))
        and set(sense.atoms) <= {*entry.name.atoms, *entry.shelf}
        and not (sense.adds and is_hangul(spell(sense.words)))
    )


def _comes(temperature: str, entry: Entry, offers: Offers, twins: tuple[Entry, ...]) -> bool:
    other = "iced" if temperature == "hot" else "hot"
    if any(offer.subject == (other,) for offer in offers) or any(
        other in twin.traits | twin.shelf_traits for twin in twins if twin.item is not entry.item
    ):
        return other not in entry.traits
    foods = tuple(filter(is_food, entry.name.atoms))[-1:] or tuple(filter(is_food, entry.shelf))
    cold = comes_cold(foods)
    if temperature == "iced":
        return cold
    return (
        not cold and other not in entry.traits and any(family_of(atom) in ("coffee", "tea", "soup") for atom in foods)
    )
