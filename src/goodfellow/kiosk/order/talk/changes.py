"""A change of mind, applied to what has been ordered so far.

Within one order a second mention mostly adds. Said later, it mostly corrects, so each piece of a change is first
matched to the thing that it speaks of, and only then read, as if it followed that thing.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from goodfellow.kiosk.order.grammar.heads import find_heads
from goodfellow.kiosk.order.grammar.parts import Draft, Head
from goodfellow.kiosk.order.grammar.reading import drafts_in, tokens_in
from goodfellow.kiosk.order.language.lexicon import is_food, kind_of
from goodfellow.kiosk.order.language.tokens import Token, atoms_of, role_at, run_from, spell
from goodfellow.kiosk.order.lookup.index import MenuIndex
from goodfellow.kiosk.order.lookup.labels import Sense
from goodfellow.kiosk.order.lookup.offers import Offer, about
from goodfellow.kiosk.order.names import is_hangul
from goodfellow.kiosk.order.talk.cues import has_cue

_REMOVING = frozenset({"without_next", "without_last", "cancel_next", "cancel_last", "cancel_that"})
_IN_PLACE_OF = frozenset({"replace_next", "replace_last", "change"})
_CORRECTING = _IN_PLACE_OF | {"instead", "swap", "make", "as"}
_ONE_MORE = frozenset({"another", "again"})
_ADDING = _ONE_MORE | {"also", "too", "added", "companion"}
_SOME_OF_THEM = frozenset({"among", "topic", "make", "rest", "first"})
_BREAKS = frozenset({"and", "also", "but", "pause", "verb"})
_DEFINITE = frozenset({"the", "topic", "onto"})


@dataclass(frozen=True)
class _Name:
    start: int
    end: int
    head: Head
    ordered: Draft | None
    """The thing already ordered that it speaks of."""


def changed(drafts: list[Draft], words: str, index: MenuIndex, focus: Draft | None) -> tuple[list[Draft], Draft | None]:
    """The drafts afterwards, and the one that "that" would mean next."""
    change = _Change(drafts, index, focus)
    tokens = tokens_in(words, index)[1]
    for piece in change.pieces(
        [Token("correction") if _takes_back(tokens, at) else one for at, one in enumerate(tokens)]
    ):
        change.apply(piece)
    return change.drafts, change.focus


def could_change(words: str, index: MenuIndex) -> bool:
    """False for talk that is only overheard. A strange word counts only where a thing's name would stand."""
    dine, tokens = tokens_in(words, index)
    strange = [at for at, token in enumerate(tokens) if _is_strange(token, index)]
    if not all(_stands_as_a_name(tokens, at) for at in strange):
        return False
    # One syllable, such as the 생 of 생각, is a word only by chance.
    tokens = [
        one for at, one in enumerate(tokens) if len(one.key) != 1 or one.role != "word" or _stands_as_a_name(tokens, at)
    ]
    return bool(dine) or any(token.role in ("word", "count", "cancel_that", *_ONE_MORE) for token in tokens)


def stands_apart(words: str, index: MenuIndex) -> bool:
    """Whether the words add or remove a named thing, and so cannot be offered in place of another."""
    tokens = tokens_in(words, index)[1]
    names_food = any(token.role == "word" and (is_food(token.noun) or index.find(token.atoms)) for token in tokens)
    return names_food and (_adds(tokens) or bool(_roles(tokens) & (_REMOVING - {"cancel_that"} | _IN_PLACE_OF)))


class _Change:
    def __init__(self, drafts: list[Draft], index: MenuIndex, focus: Draft | None) -> None:
        self.drafts = list(drafts)
        self.focus = focus if focus in drafts else drafts[-1] if drafts else None
        self._index = index

    def pieces(self, tokens: list[Token]) -> list[list[Token]]:
        """Each has its own thing to speak of, but for a list that shares one verb: 콜라랑 감자튀김 빼 주세요."""
        parts: list[list[Token]] = [[]]
        for at, token in enumerate(tokens):
            if token.role in _BREAKS or (role_at(tokens, at - 1) == "without_last" and token.role == "word"):
                parts.append([])
            parts[-1].append(token)
        pieces = parts[:1]
        for part in parts[1:]:
            last = pieces[-1]
            has_content = any(token.role in ("word", "count", "cancel_that") for token in last)
            if self._names(part) and has_content and not self._go_together(last, part):
                pieces.append(part)
            else:
                last += part
        return pieces

    def _go_together(self, first: list[Token], second: list[Token]) -> bool:
        if not self._names(first):
            return False
        if any(token.key == "not" for token in first):
            return True
        bare = first if is_hangul(spell(first)) else second
        is_bare = _roles(bare) <= {"word", "the", "and", "pause", "filler", "particle"}
        are_all_new = not any(name.ordered for name in self._names(first + second))
        return is_bare or (are_all_new and not _roles(first) & _REMOVING)

    def apply(self, tokens: list[Token]) -> None:
        names = self._names(tokens)
        old = [name for name in names if name.ordered]
        new = [name for name in names if not name.ordered]
        rest = _without(tokens, names)
        is_all_said = not any(token.role == "word" and not _is_cue(token) for token in rest)
        drops = bool(_roles(rest) & _REMOVING) or has_cue(spell(rest), "dropping")
        if not self.focus:
            self._add(tokens)
        elif old and new and (drops or _roles(rest) & _CORRECTING) and not self._is_offered(new[0], old[0].ordered):
            self._go_on(
                old[0].ordered,
                [Token("correction"), *_as_said_of(tokens, old[:1], _IN_PLACE_OF | _REMOVING | {"pause"})],
            )
        elif drops and is_all_said and not new:
            self._remove([name.ordered for name in old] or [self.focus], rest)
        elif old:
            self._return_to(old, tokens, is_all_said=is_all_said and not new)
        elif new and not (drops or (self._is_offered(new[0], self.focus) and not _is_counted(tokens))):
            self._bring_in(new[0], tokens)
        else:
            self._amend(self.focus, tokens)

    def _names(self, tokens: list[Token]) -> list[_Name]:
        words = [Token("filler") if _is_cue(token) else token for token in tokens]
        names = []
        for start in (at for at, token in enumerate(words) if token.role == "word" != role_at(words, at - 1)):
            run = run_from(words, start)
            marked = role_at(words, start + len(run)) in ("without_last", "added") and len(run) > 1
            spans = find_heads(run, self._index, is_taken=lambda _: False, last_is_marked=marked)
            found = [(start + span.start, start + span.end, span.head(run)) for span in spans]
            if not found and any(word.is_unknown for word in run):
                found = [(start, start + len(run), Head(run, self._index.find_loosely(run)))]
            for first, end, head in found:
                ordered = self._meant(head, tokens, traits=set(atoms_of(run[: first - start])))
                if spans or ordered or head.entries or _is_counted(tokens):
                    names.append(_Name(first, end, head, ordered))
        return names

    def _meant(self, head: Head, tokens: list[Token], traits: set[str]) -> Draft | None:
        """ "A latte" is not the vanilla latte that was ordered, but "the latte" is."""
        items = {id(entry.item) for entry in head.entries}
        same = [
            draft
            for draft in self.drafts
            if head.same_name_as(draft.head) or any(id(entry.item) in items for entry in draft.head.entries)
        ]
        if not same and (_roles(tokens) & (_DEFINITE | _REMOVING | _IN_PLACE_OF) or not head.entries):
            same = [draft for draft in self.drafts if head.could_mean(draft.head)]
            same = [] if self._is_offered(_Name(0, 0, head, None), self.focus) and head.entries else same

        def fit(draft: Draft) -> tuple[int, bool]:
            own = {one.trait for one in (*draft.head.traits(), *draft.modifiers)}
            return len(own & {*traits, *head.atoms}), draft is self.focus

        return max(reversed(same), key=fit, default=None)

    def _is_offered(self, name: _Name, by: Draft | None) -> bool:
        """Whether it is one of the item's choices, as a set's drink is."""
        if not by:
            return False
        is_a_set = any(one.trait == "set" for one in (*by.head.traits(), *by.modifiers))
        is_extra = not name.head.entries and any(about(Sense(name.head.words), one.offers) for one in by.head.entries)
        return is_extra or (is_a_set and not name.head.same_name_as(by.head) and self._is_a_side(name, by))

    def _is_a_side(self, name: _Name, of: Draft) -> bool:
        return any(about(Sense(name.head.words), entry.offers) for entry in of.head.entries)

    def _remove(self, drafts: Sequence[Draft | None], rest: list[Token]) -> None:
        count = next((token.number for token in rest if token.role == "count"), 0)
        for draft in filter(None, drafts):
            self._put(draft, [replace(draft, quantity=draft.quantity - count)] if 0 < count < draft.quantity else [])

    def _return_to(self, old: list[_Name], tokens: list[Token], *, is_all_said: bool) -> None:
        name, rest = old[0], _without(tokens, old)
        assert name.ordered
        is_plain = not any(token.role == "word" and not token.is_trait for token in rest)
        count = next((token for token in rest if token.role == "count" and token.unit != "article"), None)
        if is_all_said and not count and has_cue(spell(rest), "only") and len(self.drafts) > len(old):
            self.drafts = [draft for draft in self.drafts if any(draft is one.ordered for one in old)]
            self.focus = name.ordered
        elif is_plain and _adds(rest) and not _roles(rest) & (_ONE_MORE | _DEFINITE | _CORRECTING):
            self._add(tokens)
        else:
            for name in old:
                traits = [one.sense.words[0] for one in name.head.traits()]
                self._amend(name.ordered, [*traits, *_as_said_of(tokens, old)])

    def _bring_in(self, name: _Name, tokens: list[Token]) -> None:
        corrects = _roles(tokens) & (_CORRECTING | {"correction"})
        if _adds(tokens) or not corrects:
            self._add(tokens)
            return
        kind = _kind(name.head)
        alike = [draft for draft in self.drafts if _kind(draft.head) == kind]
        if not alike and not _roles(tokens) & (_CORRECTING - {"as"}):
            self._add(tokens)
            return
        target = self.focus if self.focus in alike or not alike else alike[-1]
        some = _roles(tokens) & _SOME_OF_THEM
        self._go_on(target, tokens if some else [Token("correction"), *tokens])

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

    def _amend(self, draft: Draft | None, tokens: list[Token]) -> None:
        counts = [token for token in tokens if token.role == "count" and token.unit != "article"]
        has_words = any(token.role == "word" for token in tokens)
        if counts and not has_words and _adds(tokens) and not _roles(tokens) & _ONE_MORE:
            tokens = [*counts[:1], Token("again")]
        elif counts and has_words and _roles(tokens) & {"among"}:
            tokens = [token for token in tokens if token.role != "correction"]
        elif not (_roles(tokens) & _ONE_MORE or (counts and has_words and draft and counts[0].number < draft.quantity)):
            tokens = [Token("correction"), *(token for token in tokens if token.role not in ("pause", "topic"))]
        self._go_on(draft, tokens)

    def _go_on(self, draft: Draft | None, tokens: list[Token]) -> None:
        assert draft
        current = replace(draft, modifiers=list(draft.modifiers), counted=True)
        results = drafts_in(tokens, self._index, current)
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


def _overrules(sense: Sense, chosen: Offer, draft: Draft) -> bool:
    offers = (offer for entry in draft.head.entries for offer in about(sense, entry.offers))
    return any(offer.group == chosen.group and (not offer.group.many or offer == chosen) for offer in offers)


def _roles(tokens: Sequence[Token]) -> set[str]:
    return {token.role for token in tokens}


def _adds(tokens: Sequence[Token]) -> bool:
    return bool(_roles(tokens) & _ADDING) or has_cue(spell([one for one in tokens if one.role != "word"]), "adding")


def _takes_back(tokens: Sequence[Token], at: int) -> bool:
    """The "no" of "no, two" refuses nothing."""
    return tokens[at].key == "no" and role_at(tokens, at + 1) not in ("word", "again", "the")


def _is_counted(tokens: Sequence[Token]) -> bool:
    return "count" in _roles(tokens)


def _is_cue(token: Token) -> bool:
    return token.is_unknown and has_cue(token.text, "dropping")


def _is_strange(token: Token, index: MenuIndex) -> bool:
    return (token.mended or token.is_unknown) and token.key not in index.vocabulary.meanings and not _is_cue(token)


def _stands_as_a_name(tokens: Sequence[Token], at: int) -> bool:
    start = at
    while role_at(tokens, start - 1) == "word":
        start -= 1
    run = run_from(tokens, start)
    before, after = role_at(tokens, start - 1), role_at(tokens, start + len(run))
    is_marked = before in ("count", "with", "without_next") or after in ("count", "added", "without_last", "as", "too")
    is_dropped = before == "the" and (bool(_roles(tokens) & _REMOVING) or has_cue(spell(tokens), "dropping"))
    return is_marked or is_dropped or any(is_food(word.noun) for word in run)


def _follows_a_topping(tokens: Sequence[Token], at: int) -> bool:
    word = next((token for token in reversed(tokens[:at]) if token.role == "word"), None)
    return word is not None and kind_of(word.noun) == "ingredient"


def _kind(head: Head) -> str:
    return next((kind_of(atom) for atom in reversed(head.meaning) if is_food(atom)), "")


def _as_said_of(tokens: list[Token], names: Sequence[_Name], dropping: Collection[str] = ()) -> list[Token]:
    """The words as they would be said just after these things, with no need to name them."""
    particles = {name.end for name in names if role_at(tokens, name.end) in ("topic", "onto", "particle", "too")}
    particles |= {name.start - 1 for name in names if name.start and tokens[name.start - 1].unit == "article"}
    marked = [Token("filler") if at in particles else token for at, token in enumerate(tokens)]
    return [token for token in _without(marked, names) if token.role not in ("the", *dropping) and not _is_cue(token)]


def _without(tokens: list[Token], names: Sequence[_Name]) -> list[Token]:
    """With no trait that only tells which is meant: the "iced" of "drop the iced latte"."""
    gone = {at for name in names for at in range(name.start, name.end)}
    for name in names:
        start = name.start
        while start and tokens[start - 1].is_trait:
            start -= 1
        gone |= set(range(start, name.start)) if role_at(tokens, start - 1) == "the" else set()
    return [token for at, token in enumerate(tokens) if at not in gone]
