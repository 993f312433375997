"""Cut the parts of an order into clauses, each with at most one item and one count."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from itertools import pairwise

from goodfellow.kiosk.order.grammar.parts import Head, Modifier, Part
from goodfellow.kiosk.order.language.lexicon import family_of, is_portion
from goodfellow.kiosk.order.language.tokens import Token
from goodfellow.kiosk.order.lookup.labels import Sense
from goodfellow.kiosk.order.names import is_hangul

_BREAKS = frozenset({"and", "pause", "verb", "but", "also", "or"})
_OPENERS = frozenset({"correction", "make", "rest", "first", "another", "cancel_that", "all", "both"})
_SAY_ENOUGH = frozenset({"cancel_that", "another", "again"})
_SOME_OF_THEM = frozenset({"topic", "among", "make"})
_COUNTS = frozenset({"count", "leading_count", "vague"})
_SOLD_BY_THE_PIECE = ("chicken", "side", "snack")


@dataclass
class Clause:
    head: Head | None = None
    count: Token | None = None
    modifiers: list[Modifier] = field(default_factory=list)
    marks: set[str] = field(default_factory=set)
    before_count: int = 0
    """How many of the modifiers were said before the count."""
    before_head: int = 0

    def __bool__(self) -> bool:
        return bool(self.head or self.count or self.modifiers)


def cut_clauses(parts: list[Part]) -> list[Clause]:
    parts = [_as_portion(parts, at) or part for at, part in enumerate(parts)]
    clauses = [Clause()]
    for at, part in enumerate(parts):
        following = parts[at + 1] if at + 1 < len(parts) else None
        if isinstance(part, Head):
            _add_head(clauses, part)
        elif isinstance(part, Modifier):
            clauses[-1].modifiers.append(part)
        elif part.role in _COUNTS:
            _add_count(clauses, part, is_topic=_has_role(following, {"topic"}))
        else:
            _add_mark(clauses, part, parts[at - 1] if at else None)
    return [
        clause
        for before, clause in pairwise([Clause(), *clauses])
        if clause or clause.marks & _SAY_ENOUGH or "aimed" in before.marks
    ]


def _add_head(clauses: list[Clause], head: Head) -> None:
    last = clauses[-1]
    loose = [one for one in last.modifiers if not one.leading]
    # Korean may put 양파 빼고 before the item. In English, and once counted, such words end the item before.
    counted = last.count is not None and last.count.role == "count"
    ends_another = counted or (len(clauses) > 1 and not last.count and not any(is_hangul(one.said) for one in loose))
    if not last.head and not loose and last.count and last.marks & _SOME_OF_THEM:
        last.marks.add("exchange")
    if last.head or (loose and ends_another):
        stay = len(last.modifiers)
        while stay > last.before_head and last.modifiers[stay - 1].leading:
            stay -= 1
        clauses.append(Clause(modifiers=last.modifiers[stay:]))
        del last.modifiers[stay:]
    clauses[-1].head, clauses[-1].before_head = head, len(clauses[-1].modifiers)


def _add_count(clauses: list[Clause], count: Token, *, is_topic: bool) -> None:
    last = clauses[-1]
    if count.unit == "article" and last.count and last.marks & _SOME_OF_THEM and not (last.head or last.modifiers):
        # "Make one of them a mocha."
        return
    if count.role == "leading_count":
        if last.head or last.count or last.modifiers:
            clauses.append(Clause())
    elif last.count:
        # In 아이스 둘 핫 하나 the modifier goes with the next count, and in 둘은 아이스 하나는 핫 with the last.
        trailing = last.count.role == "count" and "topic" not in last.marks and not is_topic and is_hangul(count.key)
        stay = last.before_count if trailing else len(last.modifiers)
        clauses.append(Clause(modifiers=last.modifiers[stay:]))
        del last.modifiers[stay:]
    clauses[-1].count = count
    clauses[-1].before_count = len(clauses[-1].modifiers)


def _add_mark(clauses: list[Clause], mark: Token, before: Part | None) -> None:
    last = clauses[-1]
    after_count = _has_role(before, _COUNTS)
    awaits_correction = mark.role == "pause" and "cancel_that" in last.marks and "correction" in last.marks and not last
    if (mark.role == "topic" and not after_count) or awaits_correction:
        return
    if mark.role == "all_counted":
        # 세 잔 다 speaks of those three, and any other 다 of everything.
        mark = replace(mark, role="filler" if after_count and last.count and last.count.number > 1 else "all")
    opens_a_share = mark.role == "share" and is_hangul(mark.key) and last.count is not None
    if mark.role == "among" and last.head:
        clauses.append(Clause(marks={"among"}))
    elif (mark.role in _BREAKS | _OPENERS and (last or "cancel_that" in last.marks)) or opens_a_share:
        clauses.append(Clause(marks={mark.role}))
    else:
        last.marks.add(mark.role)


def _has_role(part: Part | None, roles: Container[str]) -> bool:
    return isinstance(part, Token) and part.role in roles


def _as_portion(parts: list[Part], at: int) -> Modifier | None:
    """Six pieces of nugget are one portion, while two pieces of cake are two."""
    count = parts[at]
    if not isinstance(count, Token) or count.role not in ("count", "leading_count") or not count.atoms:
        return None
    leads = count.role == "leading_count"
    head = next((part for part in (parts[at:] if leads else parts[at::-1]) if isinstance(part, Head)), None)
    portion = count.atoms[0] if count.is_portion else f"{count.number} piece"
    if head is None:
        return None
    known = {trait for entry in head.entries for trait in entry.traits}
    known |= {atom for entry in head.entries for offer in entry.offers for atom in offer.subject}
    sizes = {atom for atom in known if is_portion(atom) and atom.endswith(f" {portion.split()[-1]}")}
    neighbours = parts[max(at - 1, 0) : at] if leads else parts[at + 1 : at + 2]
    # The 하나는 of 두 마리 하나는 맵게 is one of the two.
    opens_a_part = not leads and any(_has_role(part, {"topic"}) for part in parts[at + 2 : at + 3])
    counted_again = any(_has_role(part, _COUNTS) for part in neighbours) and not opens_a_part
    if not count.is_portion:
        is_size = portion in sizes and count.number > 2 and not any(map(is_portion, head.atoms))
    elif sizes:
        is_size = portion in sizes or counted_again or not all(size.startswith("1 ") for size in sizes)
        is_size = is_size and not any(map(is_portion, head.atoms))
    else:
        by_the_piece = (
            count.unit == "piece" and family_of(head.words[-1].noun) in _SOLD_BY_THE_PIECE and count.number > 2
        )
        is_size = counted_again or by_the_piece
    word = Token("word", count.key, count.text, (portion,))
    return Modifier(Sense((word,)), count.text, leading=leads) if is_size else None
