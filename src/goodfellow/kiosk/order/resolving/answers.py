"""Apply a person's answer to the draft that it was asked about."""

from dataclasses import replace

from goodfellow.kiosk.order.grammar.parts import Draft, Head, Modifier
from goodfellow.kiosk.order.grammar.pipeline import read
from goodfellow.kiosk.order.lookup.index import MenuIndex
from goodfellow.kiosk.order.menu import Item
from goodfellow.kiosk.order.replies.fitting import replacement_in, takes_the_one
from goodfellow.kiosk.order.replies.phrases import (
    number_in,
    says_only,
    wants_it_as_it_is,
    wants_to_skip,
    yes_or_no,
)
from goodfellow.kiosk.order.replies.picking import mentions, pick
from goodfellow.kiosk.order.resolving.wishes import Doubt


def answered(draft: Draft, doubt: Doubt, reply: str, index: MenuIndex) -> list[Draft]:
    """What the draft becomes: itself mended, several, or nothing."""
    if not draft.quantity and not doubt.items and doubt.question.topic == "unclear":
        if number := number_in(reply):
            return [replace(draft, quantity=number)]
        return replacement_in(reply, index) or ([] if wants_to_skip(reply) else [draft])
    if doubt.modifiers or doubt.question.topic == "option_needed":
        return _with_option(draft, doubt, reply, index)
    return _with_item(draft, doubt, reply, index)


def _with_item(draft: Draft, doubt: Doubt, reply: str, index: MenuIndex) -> list[Draft]:
    named = replacement_in(reply, index)
    picked = pick(reply, list(doubt.items))
    # A reply that is itself a name on the menu means that item, even if it is part of an offered name too.
    agree = len(named) == 1 and picked and any(entry.item is doubt.items[picked] for entry in named[0].head.entries)
    if picked and (not named or (agree and not named[0].modifiers)):
        quantity = named[0].quantity if named and named[0].counted else draft.quantity
        return [replace(_confirmed(draft, doubt.items[picked], index), quantity=quantity)]
    if named:
        return _in_place_of(draft, named)
    if len(doubt.items) == 1 and yes_or_no(reply) and not wants_to_skip(reply):
        return [_confirmed(draft, next(iter(doubt.items.values())), index)]
    return [] if wants_to_skip(reply) else [draft]


def _confirmed(draft: Draft, item: Item, index: MenuIndex) -> Draft:
    entry = next(entry for entry in index.entries if entry.item is item)
    return replace(draft, head=replace(draft.head, entries=(entry,), confirmed=True), chosen=())


def _in_place_of(draft: Draft, named: list[Draft]) -> list[Draft]:
    """One item named in another's place keeps the count, and the requests that suit it."""
    if len(named) > 1:
        return named
    new = Draft(named[0].head, [], named[0].quantity if named[0].counted else draft.quantity, counted=True)
    new.modifiers = [one for one in [*draft.head.traits(), *draft.modifiers] if new.suits(one)]
    new.amend(named[0].modifiers)
    return [new]


def _with_option(draft: Draft, doubt: Doubt, reply: str, index: MenuIndex) -> list[Draft]:
    draft = replace(draft, modifiers=_without(draft.modifiers, doubt.modifiers), head=_without_traits(draft, doubt))
    names = [offer.choice.name for offer in doubt.offers]
    takes_any = doubt.question.topic == "option_needed" and (
        says_only(reply, "any") or takes_the_one(doubt.question, reply)
    )
    picked = pick(reply, names) or next((name for name in names if takes_any), None)
    continued, _ = read(reply, index, replace(draft, modifiers=list(draft.modifiers), counted=True))
    if mentions(reply, names) and (len(continued) > 1 or not picked):
        return continued
    if picked:
        return [replace(draft, chosen=(*draft.chosen, doubt.offers[names.index(picked)]))]
    if wants_it_as_it_is(reply) or yes_or_no(reply):
        return [draft]
    if named := replacement_in(reply, index):
        return _in_place_of(draft, named) if doubt.question.topic != "unclear" else [draft, *named]
    return [] if wants_to_skip(reply) else continued


def _without(modifiers: list[Modifier], doubted: tuple[Modifier, ...]) -> list[Modifier]:
    """A doubted request may be a piece of a longer modifier, whose other words stay."""
    gone = {id(word) for modifier in doubted for word in modifier.sense.words}
    kept = []
    for modifier in modifiers:
        words = tuple(word for word in modifier.sense.words if id(word) not in gone)
        if modifier not in doubted and (words or not modifier.sense.words):
            kept.append(replace(modifier, sense=replace(modifier.sense, words=words)))
    return kept


def _without_traits(draft: Draft, doubt: Doubt) -> Head:
    gone = {modifier.trait for modifier in doubt.modifiers}
    words = (replace(word, atoms=tuple(atom for atom in word.atoms if atom not in gone)) for word in draft.head.words)
    return replace(draft.head, words=tuple(word for word in words if word.atoms) or draft.head.words)
