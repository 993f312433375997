"""Resolve a draft against the menu: a wish, with the question that stands in its way."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from goodfellow.kiosk.order.grammar.dining import dine_of
from goodfellow.kiosk.order.grammar.parts import Draft, Modifier
from goodfellow.kiosk.order.language.lexicon import family_of, is_unknown
from goodfellow.kiosk.order.lookup.index import MOST_SUGGESTIONS, MenuIndex, distinct
from goodfellow.kiosk.order.lookup.offers import Offer, Offers, about, one_each
from goodfellow.kiosk.order.menu import Item, OptionGroup
from goodfellow.kiosk.order.model import Dine, Language, Question, Wish
from goodfellow.kiosk.order.resolving.items import ItemMatch, match_item
from goodfellow.kiosk.order.resolving.options import Selection, is_already_true, select
from goodfellow.kiosk.order.resolving.questions import ask, labelled

_MOST_CHOICES = 12
_NO_SIBLING_IS_NAMED = ("single", "plain", "regular")


@dataclass(frozen=True)
class Doubt:
    """A question, and what an answer to it would change."""

    question: Question
    modifiers: tuple[Modifier, ...] = ()
    """The requests in doubt."""
    items: Mapping[str, Item] = field(default_factory=dict)
    """The items offered, when it is the item that is in doubt."""
    offers: tuple[Offer, ...] = ()
    """The choices offered."""


def resolve(draft: Draft, index: MenuIndex, language: Language, dine: Dine | None) -> tuple[Wish, Doubt | None]:
    match = match_item(draft, index)
    wish = Wish(said=_said(draft), quantity=max(draft.quantity, 1))
    if match.entry is None:
        missing = _which_item(draft, match, index, language)
        pending = tuple(modifier.said for modifier in draft.modifiers if not modifier.optional)
        return wish.model_copy(update={"pending": pending, "question": missing.question}), missing
    item = match.entry.item
    offers = match.entry.offers
    selection = select(match.modifiers, match.entry, offers)
    picks = [offer for _, offer in selection.picks] + list(draft.chosen)
    picks += _for_dining(offers, picks, dine)
    picks += _opposites(offers, picks, selection.without)
    unmet = [one for one in selection.unmet if not is_already_true(one, match.entry, offers, draft.head.entries)]
    pending = () if item.options_complete else tuple(modifier.said for modifier in selection.unmet)
    doubt = (
        _sold_out(draft, item, index, language)
        or _how_many(draft, item, language)
        or _bad_pick(selection, item, offers, language)
        or _unmet(unmet, item, offers, language)
        or _needed(wish.said, item, offers, picks, selection.without, language)
    )
    wish = Wish(
        said=wish.said,
        quantity=wish.quantity,
        item=item,
        exact=draft.head.confirmed or (match.exact and not _may_name_sibling(selection)),
        options=tuple(offer.choice.name for offer in picks),
        picks=tuple((offer.group.name, offer.choice.name) for offer in picks),
        without=tuple(dict.fromkeys(offer.choice.name for offer in selection.without)),
        pending=pending,
        question=doubt.question if doubt else None,
    )
    return wish, doubt


def _said(draft: Draft) -> str:
    """The name with the traits that may be part of it, which also tell which tab to look under."""
    named = [
        one
        for one in draft.modifiers
        if (one.leading and not one.optional) or family_of(one.trait or "?") in ("temperature", "serving")
    ]
    before = [one.said for one in named if one.trait != "set" and one.trait != "single"]
    return " ".join([*before, draft.head.said, *(one.said for one in named if one.trait == "set")])


def _may_name_sibling(selection: Selection) -> bool:
    """Whether "iced latte" or "vanilla latte", taken for a latte and an option, may be an item of its own."""
    unmet = any(
        one.leading or one.trait or _is_bare(one) for one in selection.unmet if one.trait not in _NO_SIBLING_IS_NAMED
    )
    return unmet or any(modifier.leading and not modifier.trait for modifier, _ in selection.picks)


def _is_bare(modifier: Modifier) -> bool:
    sense = modifier.sense
    return not (sense.adds or sense.refuses or sense.amount)


def _which_item(draft: Draft, match: ItemMatch, index: MenuIndex, language: Language) -> Doubt:
    fitting = [item for item in match.rivals or index.holding(draft.head.atoms) if not item.sold_out]
    items = labelled(fitting[:_MOST_CHOICES] or index.closest(draft.head.words))
    return Doubt(ask(language, "ambiguous" if fitting else "absent", _said(draft), list(items)), items=items)


def _sold_out(draft: Draft, item: Item, index: MenuIndex, language: Language) -> Doubt | None:
    if not item.sold_out:
        return None
    shelf = [entry.item for entry in index.entries if entry.item.category == item.category and not entry.item.sold_out]
    items = labelled(index.closest(draft.head.words) or distinct(shelf)[:MOST_SUGGESTIONS])
    return Doubt(ask(language, "sold_out", item.name, list(items)), items=items)


def _how_many(draft: Draft, item: Item, language: Language) -> Doubt | None:
    return None if draft.quantity else Doubt(ask(language, "unclear", _said(draft), item=item.name, wording="how_many"))


def _bad_pick(selection: Selection, item: Item, offers: Offers, language: Language) -> Doubt | None:
    for modifier, offer in selection.picks:
        rivals = [(one, other) for one, other in selection.picks if other.group is offer.group]
        if offer.choice.sold_out:
            others = _available(offers, offer.group)
            return Doubt(ask(language, "sold_out", offer.choice.name, _names(others)), (modifier,), offers=others)
        if len(rivals) > 1 and not offer.group.many:
            asked = tuple(other for _, other in rivals)
            question = ask(language, "option_needed", modifier.said, _names(asked), item=item.name)
            return Doubt(question, tuple(one for one, _ in rivals), offers=asked)
    for modifier, fitting in selection.undecided:
        question = ask(language, "option_needed", modifier.said, _names(tuple(fitting)), item=item.name)
        return Doubt(question, (modifier,), offers=tuple(fitting))
    return None


def _unmet(unmet: list[Modifier], item: Item, offers: Offers, language: Language) -> Doubt | None:
    if not unmet:
        return None
    modifier = unmet[0]
    sense = modifier.sense
    is_strange = all(map(is_unknown, sense.atoms)) and not any(word.is_vessel for word in sense.words)
    if is_strange and (not sense.atoms or _is_bare(modifier)):
        return Doubt(ask(language, "unclear", modifier.said), (modifier,))
    families = {family_of(atom) for atom in sense.atoms} - {""}
    akin = [offer for _, offer in about(sense, offers)] or [
        offer
        for offer in offers
        if offer.sense.refuses == sense.refuses
        and (set(sense.atoms) & set(offer.subject) or families & set(map(family_of, offer.subject)))
    ]
    near = tuple(offer for offer in one_each(akin) if not offer.choice.sold_out)[:MOST_SUGGESTIONS]
    return Doubt(ask(language, "option_absent", modifier.said, _names(near), item=item.name), (modifier,), offers=near)


def _needed(
    said: str, item: Item, offers: Offers, picks: list[Offer], without: list[Offer], language: Language
) -> Doubt | None:
    for group in {id(offer.group): offer.group for offer in offers if offer.group.required}.values():
        if not any(offer.group is group for offer in picks) and len(group.choices) > 1:
            refused = {offer.choice.name for offer in without}
            left = tuple(offer for offer in _available(offers, group) if offer.choice.name not in refused)
            return Doubt(ask(language, "option_needed", said, _names(left), item=item.name), offers=left)
    return None


def _opposites(offers: Offers, picks: list[Offer], refused: list[Offer]) -> list[Offer]:
    """Where one of two must be chosen, "not the meal" chooses the other."""
    return one_each(
        other
        for offer in refused
        if offer.group.required and len(offer.group.choices) == 2 and offer.subject in (("set",), ("hot",), ("iced",))
        for other in _available(offers, offer.group)
        if not any(other.choice is one.choice for one in refused) and not any(other.group is one.group for one in picks)
    )


def _for_dining(offers: Offers, picks: list[Offer], dine: Dine | None) -> list[Offer]:
    """Some kiosks ask with each item whether it is to eat in or take out."""
    undecided = (
        offer for offer in offers if offer.group.required and not any(offer.group is pick.group for pick in picks)
    )
    return [offer for offer in one_each(undecided) if dine and dine_of(offer.choice.name) == dine][:1]


def _available(offers: Offers, group: OptionGroup) -> tuple[Offer, ...]:
    return tuple(one_each(offer for offer in offers if offer.group is group and not offer.choice.sold_out))


def _names(offers: tuple[Offer, ...]) -> list[str]:
    return [offer.choice.name for offer in offers]
