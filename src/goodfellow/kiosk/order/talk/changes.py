"""A change of mind, applied to what has been ordered so far.

Within one order a second mention mostly adds. Said later, it mostly corrects, so each piece of a change is first
matched to the thing that it speaks of, and only then read, as if it followed that thing.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile

from goodfellow.kiosk.order.grammar.parts import Draft, Head, Modifier
from goodfellow.kiosk.order.grammar.pipeline import drafts_in
from goodfellow.kiosk.order.language.lexicon import is_food, kind_of, listed
from goodfellow.kiosk.order.language.tokens import Token, atoms_of, role_at, spell
from goodfellow.kiosk.order.lookup.index import MenuIndex
from goodfellow.kiosk.order.lookup.labels import Sense
from goodfellow.kiosk.order.lookup.offers import Offer, about
from goodfellow.kiosk.order.names import is_hangul
from goodfellow.kiosk.order.talk.change_words import (
    CORRECTING,
    IN_PLACE_OF,
    ONE_MORE,
    REMOVING,
    adds,
    change_tokens,
    count_in,
    drops,
    is_counted,
    roles,
)
from goodfellow.kiosk.order.talk.cues import has_cue
from goodfellow.kiosk.order.talk.mentions import Mention, as_said_of, is_a_choice_of, mentions_in, traits_of

_SOME_OF_THEM = frozenset({"among", "topic", "make", "rest", "first"})
_EVERY_ONE = frozenset({"all", "all_counted", "both", "each"})
_BREAKS = frozenset({"and", "also", "but", "pause", "verb"})
_ONLY_A_NAME = frozenset({"word", "the", "and", "pause", "filler", "particle"})


def changed(drafts: list[Draft], words: str, index: MenuIndex, focus: Draft | None) -> tuple[list[Draft], Draft | None]:
    """The drafts afterwards, and the one that "that" would mean next."""
    change = _Change([] if has_cue(words, "afresh") else drafts, index, focus)
    for piece in change.pieces(change_tokens(words, index)):
        change.apply(piece)
    return change.drafts, change.focus


class _Change:
    def __init__(self, drafts: list[Draft], index: MenuIndex, focus: Draft | None) -> None:
        self.drafts = list(drafts)
        self.focus = focus if focus in drafts else drafts[-1] if drafts else None
        self._index = index

    def pieces(self, tokens: list[Token]) -> list[list[Token]]:
        """Each has its own thing to speak of, but for a list that shares one verb: 콜라랑 감자튀김 빼 주세요."""
        parts: list[list[Token]] = [[]]
        for at, token in enumerate(tokens):
            follows_a_verb = role_at(tokens, at - 1) in ("without_last", "ending") and token.role == "word"
            if token.role in _BREAKS or follows_a_verb:
                parts.append([])
            parts[-1].append(token)
        pieces = parts[:1]
        for part in parts[1:]:
            has_content = roles(pieces[-1]) & {"word", "count", "cancel_that", "cancel_last", "slot"}
            if self.focus and has_content and self._mentions(part) and not self._go_together(pieces[-1], part):
                pieces.append(part)
            else:
                pieces[-1] += part
        return pieces

    def apply(self, tokens: list[Token]) -> None:
        mentions = self._mentions(tokens)
        old = [(mention, mention.ordered) for mention in mentions if mention.ordered]
        new = next((mention.head for mention in mentions if not mention.ordered), None)
        rest = as_said_of(tokens, mentions)
        if not self.focus:
            # The 빼고 of 다 빼고 speaks of what has gone, and not of the thing that follows.
            said = list(dropwhile(lambda token: token.role in _EVERY_ONE | {"without_last"}, tokens))
            self._add([token for token in said if token.role not in _EVERY_ONE | {"cancel_last", "cancel_next"}])
        elif old and new and (drops(rest) or roles(rest) & CORRECTING) and not is_a_choice_of(new, old[0][1]):
            said = as_said_of(tokens, [old[0][0]], IN_PLACE_OF | REMOVING | {"pause"})
            count = count_in(tokens[: old[0][0].start])
            is_of_some = count is not None and count.number < old[0][1].quantity
            self._go_on(old[0][1], [Token("make" if is_of_some else "correction"), *said])
        elif drops(rest) and not new and (gone := self._to_remove([draft for _, draft in old], rest, tokens)):
            self._remove(gone, rest)
        elif old and "companion" in roles(tokens) and any(one.key in listed("labels", "being") for one in tokens):
            self.focus = old[-1][1]  # "Two of the burgers are for my kids" orders no more.
        elif old:
            self._return_to(old, tokens, is_all_said=not new and "word" not in roles(rest))
        elif new and not drops(rest) and (is_counted(tokens) or not is_a_choice_of(new, self.focus)):
            self._bring_in(new, tokens)
        else:
            for draft in self._spoken_of(tokens, self.focus):
                self._amend(draft, tokens)

    def _mentions(self, tokens: list[Token]) -> list[Mention]:
        return mentions_in(tokens, self.drafts, self.focus, self._index)

    def _go_together(self, first: list[Token], second: list[Token]) -> bool:
        if not self._mentions(first):
            return False
        is_a_list = roles(first if is_hangul(spell(first)) else second) <= _ONLY_A_NAME
        are_all_new = not any(mention.ordered for mention in self._mentions(first + second))
        return is_a_list or any(token.key == "not" for token in first) or (are_all_new and not drops(first))

    def _to_remove(self, named: list[Draft], rest: list[Token], tokens: list[Token]) -> list[Draft]:
        """None, if it is only an option that is refused."""
        words = [token for token in rest if token.role == "word"]
        if not words:
            return named or self._spoken_of(rest, self.focus)
        # "Drop the iced one."
        is_pointed_at = has_cue(spell(tokens), "that_one") and len(self.drafts) > 1
        return [one for one in self.drafts if is_pointed_at and set(atoms_of(words)) <= traits_of(one)][-1:]

    def _spoken_of(self, tokens: list[Token], focus: Draft | None) -> list[Draft]:
        """What words that name nothing are about."""
        wanted = [Modifier(Sense((token,)), token.text) for token in tokens if token.role == "word"]
        if "first" in roles(tokens) or has_cue(spell(tokens), "last_one"):
            return self.drafts[:1] if "first" in roles(tokens) else self.drafts[-1:]
        if roles(tokens) & _EVERY_ONE and not ("both" in roles(tokens) and focus and focus.quantity == 2 and wanted):
            return [draft for draft in self.drafts if all(map(draft.suits, wanted))]
        nearest_first = [*filter(None, [focus]), *reversed(self.drafts)]
        if any(token.role == "count" and has_cue(token.text, "cups") for token in tokens):
            nearest_first.sort(key=lambda draft: _kind(draft.head) != "drink")
        return [max(nearest_first, key=lambda draft: sum(_suitability(draft, one) for one in wanted))]

    def _remove(self, drafts: Sequence[Draft], rest: list[Token]) -> None:
        count = count_in(rest) if "first" not in roles(rest) else None
        for draft in drafts:
            left = draft.quantity - count.number if count else 0
            self._put(draft, [replace(draft, quantity=left)] if left > 0 else [])

    def _return_to(self, old: list[tuple[Mention, Draft]], tokens: list[Token], *, is_all_said: bool) -> None:
        rest = as_said_of(tokens, [mention for mention, _ in old])
        is_plain = all(token.is_trait for token in rest if token.role == "word")
        if is_all_said and not count_in(rest) and has_cue(spell(rest), "only") and len(self.drafts) > len(old):
            self.drafts, self.focus = [draft for _, draft in old], old[-1][1]
        elif is_plain and adds(tokens) and not roles(tokens) & {*ONE_MORE, *CORRECTING, "the", "topic", "onto"}:
            self._add(tokens)
        else:
            for mention, draft in old:
                self._amend(draft, [*(one.sense.words[0] for one in mention.head.traits()), *rest])

    def _bring_in(self, head: Head, tokens: list[Token]) -> None:
        """A new thing takes another's place only if the words say so, or say "actually" of one of the same kind."""
        alike = [draft for draft in self.drafts if _kind(draft.head) == _kind(head)]
        is_hinted = bool(alike) and bool(roles(tokens) & {"correction", "as"})
        if adds(tokens) or not (is_hinted or roles(tokens) & (CORRECTING - {"as"})):
            self._add(tokens)
        elif target := self.focus if self.focus in alike or not alike else alike[-1]:
            self._go_on(target, tokens if roles(tokens) & _SOME_OF_THEM else [Token("correction"), *tokens])

    def _add(self, tokens: list[Token]) -> None:
        start = next((at for at, token in enumerate(tokens) if token.role == "word"), 0)
        # "Add" before a thing's name, or 추가 after it, would make a topping of it.
        kept = [
            token
            for at, token in enumerate(tokens)
            if not (at < start and token.role in ("with", "added", "correction", "more_next"))
            and not (token.role == "added" and not _follows_a_topping(tokens, at))
        ]
        if added := drafts_in(kept, self._index):
            self.drafts += added
            self.focus = added[-1]

    def _amend(self, draft: Draft, tokens: list[Token]) -> None:
        tokens = [token for token in tokens if token.role not in _EVERY_ONE | {"first", "rest"} or _splits(tokens)]
        count = count_in(tokens)
        if count:
            # In "just one iced latte" of three, "iced" only says again what they are.
            tokens = [one for one in tokens if not (one.is_trait and set(one.atoms) <= traits_of(draft))]
        has_words = "word" in roles(tokens)
        if not has_words and not count and has_cue(spell(tokens), "doubling"):
            self._put(draft, [replace(draft, quantity=2 * draft.quantity)])
        elif count and not has_words and adds(tokens):
            self._go_on(draft, [count, Token("again")])
        elif roles(tokens) & ONE_MORE or (count and has_words and count.number < draft.quantity):
            self._go_on(draft, [token for token in tokens if token.role != "correction"])
        else:
            said = (token for token in tokens if token.role not in ("pause", "topic", "correction"))
            self._go_on(draft, [Token("correction"), *said])

    def _go_on(self, draft: Draft, tokens: list[Token]) -> None:
        results = drafts_in(tokens, self._index, replace(draft, modifiers=list(draft.modifiers), counted=True))
        for result in results:
            # A choice that was picked in answer to a question gives way to a later wish about the same thing.
            fresh = [one for one in result.modifiers if one not in draft.modifiers]
            kept = (offer for offer in result.chosen if not any(_overrules(one.sense, offer, draft) for one in fresh))
            result.chosen = tuple(kept) if result.head is draft.head else ()
        self._put(draft, results)

    def _put(self, old: Draft, new: list[Draft]) -> None:
        if old in self.drafts:
            at = self.drafts.index(old)
            self.drafts[at : at + 1] = new
            self.focus = new[-1] if new else self.drafts[-1] if self.drafts else None


def _splits(tokens: Sequence[Token]) -> bool:
    """ "One hot, the other iced"."""
    return "rest" in roles(tokens) and count_in(tokens) is not None


def _suitability(draft: Draft, wanted: Modifier) -> int:
    return draft.suits(wanted, surely=True) + draft.suits(wanted)


def _overrules(sense: Sense, chosen: Offer, draft: Draft) -> bool:
    offers = (offer for entry in draft.head.entries for _, offer in about(sense, entry.offers))
    return any(offer.group == chosen.group and (not offer.group.many or offer == chosen) for offer in offers)


def _follows_a_topping(tokens: Sequence[Token], at: int) -> bool:
    word = next((token for token in reversed(tokens[:at]) if token.role == "word"), None)
    return word is not None and kind_of(word.noun) == "ingredient"


def _kind(head: Head) -> str:
    return next((kind_of(atom) for atom in reversed(head.meaning) if is_food(atom)), "")
