"""The things that a change of mind names, and which of those already ordered each one is."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from goodfellow.kiosk.order.categories import general_families
from goodfellow.kiosk.order.grammar.heads import find_heads
from goodfellow.kiosk.order.grammar.parts import Draft, Head
from goodfellow.kiosk.order.language.lexicon import family_of, is_food
from goodfellow.kiosk.order.language.tokens import Token, atoms_of, role_at, run_from, spell
from goodfellow.kiosk.order.lookup.index import MenuIndex
from goodfellow.kiosk.order.lookup.labels import Sense
from goodfellow.kiosk.order.lookup.offers import about
from goodfellow.kiosk.order.talk.change_words import IN_PLACE_OF, ONE_MORE, drops, is_counted, roles
from goodfellow.kiosk.order.talk.cues import has_cue


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    head: Head
    ordered: Draft | None


def mentions_in(tokens: list[Token], drafts: Sequence[Draft], focus: Draft | None, index: MenuIndex) -> list[Mention]:
    mentions = []
    for at, token in enumerate(tokens):
        if token.role == "slot" and (draft := _of_kind(token, drafts)):
            mentions.append(Mention(at, at + 1, Head((token,)), draft))
        if token.role != "word" or role_at(tokens, at - 1) == "word":
            continue
        run = run_from(tokens, at)
        is_marked = role_at(tokens, at + len(run)) in ("without_last", "added") and len(run) > 1
        spans = find_heads(run, index, is_taken=lambda _: False, last_is_marked=is_marked)
        found = [(at + span.start, at + span.end, span.head(run)) for span in spans]
        if not found and any(word.is_unknown for word in run):
            found = [(at, at + len(run), Head(run, index.find_loosely(run)))]
        for start, end, head in found:
            is_definite = _is_definite(tokens, at, at + len(run)) and not is_a_choice_of(head, focus)
            ordered = _meant(head, drafts, focus, atoms_of(run[: start - at]), is_definite=is_definite)
            if spans or ordered or head.entries or is_counted(tokens):
                mentions.append(Mention(start, end, head, ordered))
    return mentions


def traits_of(draft: Draft) -> set[str]:
    return {modifier.trait for modifier in (*draft.head.traits(), *draft.modifiers)} - {""}


def is_a_choice_of(head: Head, draft: Draft | None) -> bool:
    """As almond milk is of a latte, and a cola of a set. Beside a single burger, a cola is an item of its own."""
    if not draft or head.same_name_as(draft.head) or (head.entries and "set" not in traits_of(draft)):
        return False
    return any(about(Sense(head.words), entry.offers) for entry in draft.head.entries)


def as_said_of(tokens: list[Token], mentions: Sequence[Mention], dropping: Collection[str] = ()) -> list[Token]:
    """The words as they would be said just after these things, with no need to name them."""
    gone: set[int] = set()
    for mention in mentions:
        start = mention.start
        while start and tokens[start - 1].is_trait:
            start -= 1
        # The "iced" of "the iced latte" only tells which is meant.
        is_telling = role_at(tokens, start - 1) == "the" or drops(tokens)
        gone |= set(range(start if is_telling else mention.start, mention.end))
        gone |= {start - 1} if start and tokens[start - 1].unit == "article" else set()
        if role_at(tokens, mention.end) in ("topic", "onto", "too", "particle"):
            gone |= set() if has_cue(tokens[mention.end].text, "only") else {mention.end}
    return [token for at, token in enumerate(tokens) if at not in gone and token.role not in ("the", *dropping)]


def _is_definite(tokens: list[Token], start: int, end: int) -> bool:
    """Whether the words around a name speak of something that is already there."""
    before, after = role_at(tokens, start - 1), role_at(tokens, end)
    if before in ("the", "replace_next", "change") or after in ("topic", "onto", "particle", "replace_last"):
        return True
    is_new = after in ("as", "instead") or bool(roles(tokens) & IN_PLACE_OF)
    return not is_new and (drops(tokens) or bool(roles(tokens) & ONE_MORE) or has_cue(spell(tokens[end:]), "only"))


def _meant(
    head: Head, drafts: Sequence[Draft], focus: Draft | None, traits: Collection[str], *, is_definite: bool
) -> Draft | None:
    """ "A latte" is not the vanilla latte that was ordered, but "the latte" is."""
    items = {id(entry.item) for entry in head.entries}
    same = [
        draft
        for draft in drafts
        if head.same_name_as(draft.head) or any(id(entry.item) in items for entry in draft.head.entries)
    ]
    if not same and (is_definite or not head.entries):
        same = [draft for draft in drafts if head.could_mean(draft.head)]
    return max(
        reversed(same),
        key=lambda draft: (len(traits_of(draft) & {*traits, *head.atoms}), draft is focus),
        default=None,
    )


def _of_kind(general: Token, drafts: Sequence[Draft]) -> Draft | None:
    """ "The drink" is the one that was ordered, unless a set has one."""
    families = general_families(general.text)
    if any("set" in traits_of(draft) for draft in drafts):
        return None
    kinds = {draft: [family_of(atom) for atom in draft.head.meaning if is_food(atom)][-1:] for draft in drafts}
    return next((draft for draft in reversed(drafts) if not families.isdisjoint(kinds[draft])), None)
