"""Link clauses into the things asked for: corrections, splits by option, and words that speak of several items."""

from collections.abc import Iterator
from dataclasses import replace

from goodfellow.kiosk.order.grammar.announcements import without_announcements
from goodfellow.kiosk.order.grammar.clauses import Clause
from goodfellow.kiosk.order.grammar.joining import with_openings_joined, with_references_joined
from goodfellow.kiosk.order.grammar.parts import Draft, Head, Modifier
from goodfellow.kiosk.order.grammar.splits import Split, sibling_of
from goodfellow.kiosk.order.language.lexicon import is_food, kind_of
from goodfellow.kiosk.order.language.tokens import Token
from goodfellow.kiosk.order.lookup.labels import Sense

_CORRECTING = frozenset({"correction", "make", "instead"})
_ONE_BY_ONE = frozenset({"topic", "share"})
_ONE_MORE = frozenset({"another", "again"})


def link_clauses(clauses: list[Clause], current: Draft | None = None) -> list[Draft]:
    linker = _Linker(current)
    clauses = with_references_joined(clauses if current else with_openings_joined(clauses))
    for clause in clauses:
        linker.add(clause)
    if not current and linker.focus and _leaves_count_open(clauses):
        linker.focus.quantity = 0
    return without_announcements(linker.drafts)


class _Linker:
    def __init__(self, current: Draft | None) -> None:
        self.drafts: list[Draft] = []
        self.focus: Draft | None = None
        """The draft that a clause with no item of its own speaks of."""
        self.split: Split | None = None
        if current:
            self._start(current)

    def add(self, clause: Clause) -> None:
        if "cancel_that" in clause.marks and self.focus:
            if not clause or (clause.head and not clause.marks & _CORRECTING):
                self._remove(self.focus)
            else:
                clause.marks.add("correction")
        if clause.head and "substitute" in clause.marks and self.focus and self.split:
            self._exchange(clause, clause.head, self.focus, self.split)
        elif clause.head:
            self._add_item(clause, clause.head)
        elif self.focus and self.split:
            self._add_remark(clause, self.focus, self.split)

    def _add_item(self, clause: Clause, head: Head) -> None:
        fitting = (draft for draft in self._meant_by(head) if not _clashes(head, draft))
        earlier = next(fitting, None) or next(self._meant_by(head), None)
        adds = bool(clause.marks & (_ONE_MORE | {"also"}))
        corrects = bool(clause.marks & {"correction", "instead"}) and not adds and "and" not in clause.marks
        of_them = clause.marks & {"among", "make", "rest"} or corrects
        if head.withdrawn:
            self._withdraw(clause, earlier)
        elif head.refers_back and clause.marks & {"all", "both"} and not clause.count:
            self._amend_each(clause, head)
        elif (
            earlier
            and not clause.marks & _ONE_MORE
            and (head.refers_back or (of_them and head.same_name_as(earlier.head)))
        ):
            self._return_to(earlier, clause, head, corrects=corrects)
        elif earlier and (
            _is_topic(earlier, clause, head) or (earlier is self.focus and _singles_out(earlier, clause, head))
        ):
            self._return_to(earlier, clause, head, corrects=False)
        elif "exchange" in clause.marks and self.focus and self.split and self.split.can_spare(clause):
            self._exchange(clause, head, self.focus, self.split)
        elif earlier and earlier is self.focus and _was_only_mentioned(earlier, clause, head):
            earlier.extend(clause.modifiers)
            self._count(clause, clause.count or Token("count", number=1), earlier)
        elif corrects and self.focus:
            self._replace(clause, head, self.focus)
        elif "or" in clause.marks and self.focus:
            # "A coke or a sprite" leaves a choice open, and the two names together name nothing.
            self.focus.head = Head((*self.focus.head.words, Token("or", text="/"), *head.words))
        else:
            self._start(Draft(head, quantity=clause.count.number if clause.count else 1, counted=bool(clause.count)))
            self.drafts[-1].extend(clause.modifiers)
            self.drafts[-1].spoken_of = self.drafts[-1].quantity if clause.marks & _ONE_BY_ONE else 0
            self._turn_to(self.drafts[-1])
            self._count_each(clause)
            if _is_one_for_each(clause, self.drafts):
                self.drafts[-1].quantity = 0

    def _meant_by(self, head: Head) -> Iterator[Draft]:
        """Latest first."""
        return (draft for draft in reversed(self.drafts) if head.could_mean(draft.head))

    def _amend_each(self, clause: Clause, head: Head) -> None:
        """ "Make both lattes large" leaves the mocha alone."""
        for draft in reversed(list(self._meant_by(head))):
            draft.amend([replace(one, leading=False) for one in (*head.traits(), *clause.modifiers)])
            self._turn_to(draft)

    def _exchange(self, clause: Clause, head: Head, focus: Draft, split: Split) -> None:
        """돈까스 두 개, 하나는 치즈돈까스로: another item takes the place of some of them."""
        if split.can_spare(clause):
            self._replace(clause, head, self._take_part(replace(clause, modifiers=[]), split))
            self.split = split
        else:
            self._replace(clause, head, focus)

    def _return_to(self, draft: Draft, clause: Clause, head: Head, *, corrects: bool) -> None:
        """The clause speaks of an item ordered before, as if it followed that item directly."""
        self._turn_to(draft)
        own = {one.trait for one in _traits(draft)}
        said = (one for one in (*head.traits(), *clause.modifiers) if not (one.leading and one.trait in own))
        modifiers = [replace(one, leading=False) for one in said]
        could_be_some = clause.count and clause.count.number <= draft.quantity and not corrects
        if could_be_some and not clause.modifiers and "companion" in clause.marks:
            return  # "Two of the burgers are for my kids" changes nothing.
        # "Two of the burgers" may be a new count or only some of them, where 버거는 두 개 is a new count.
        is_partitive = clause.count and clause.count.role == "leading_count" and "make" not in clause.marks
        some_of_them = could_be_some and (modifiers or is_partitive or "topic" in clause.marks)
        self.add(
            replace(
                clause, head=None, modifiers=modifiers, marks=clause.marks | {"among" if some_of_them else "correction"}
            )
        )

    def _start(self, draft: Draft) -> None:
        self.drafts.append(draft)
        self._turn_to(draft)

    def _turn_to(self, draft: Draft) -> None:
        self.focus, self.split = draft, Split(draft)

    def _remove(self, gone: Draft) -> None:
        self.drafts = [draft for draft in self.drafts if draft is not gone]
        self.focus = self.split = None

    def _withdraw(self, clause: Clause, earlier: Draft | None) -> None:
        if earlier and clause.count and 0 < clause.count.number < earlier.quantity:
            earlier.quantity -= clause.count.number
        elif earlier:
            self._remove(earlier)
        if self.drafts:
            self._turn_to(self.drafts[-1])

    def _replace(self, clause: Clause, head: Head, old: Draft) -> None:
        """The new item keeps the old one's count, and its temperature and size where they suit it."""
        kept = _traits(old)
        old.head = head
        old.modifiers = [one for one in kept if old.suits(one) and not any(map(one.clashes_with, head.traits()))]
        old.amend(clause.modifiers)
        if clause.count:
            old.quantity, old.counted = clause.count.number, True
        self._turn_to(old)

    def _add_remark(self, clause: Clause, focus: Draft, split: Split) -> None:
        """A clause with no item: more of the last one, a part of it, or a change to it."""
        if "cancel_last" in clause.marks and clause.count:
            if clause.modifiers:
                # Which of them go is not plain: ask.
                focus.quantity = 0
            else:
                self._withdraw(clause, focus)
        elif _tells_whose(clause, focus):
            return
        elif _repeats_a_meal(clause, self.drafts):
            for draft in self.drafts:
                draft.quantity = 0
        elif _orders_more(clause, focus):
            self.focus = sibling_of(focus, clause.modifiers, clause.count.number if clause.count else 1)
            self.drafts.append(self.focus)
        elif split.takes(clause):
            self.focus = self._take_part(clause, split)
            self._count_each(clause)
        else:
            self._amend(clause, focus)
            if focus is split.whole:
                self._turn_to(focus)

    def _take_part(self, clause: Clause, split: Split) -> Draft:
        part = split.part(clause)
        self.drafts = [draft for draft in self.drafts if not (draft is split.whole and split.is_used_up)] + [part]
        return part

    def _amend(self, clause: Clause, draft: Draft) -> None:
        overrules = clause.marks & _CORRECTING or any(one.sense.refuses for one in clause.modifiers)
        if "or" in clause.marks and not overrules:
            # A choice left open cannot be placed, so it is asked about.
            said = " / ".join(one.said for one in draft.modifiers[-1:] + clause.modifiers)
            draft.modifiers[-1:] = [Modifier(Sense((Token("word", said, said, (f"?{said}",)),)), said)]
            return
        for modifier in clause.modifiers:
            for target in self._targets(clause, modifier, draft):
                (target.amend if overrules else target.extend)([modifier])
        if clause.count and not (clause.count.unit == "article" and clause.modifiers):
            self._count(clause, clause.count, draft)

    def _targets(self, clause: Clause, modifier: Modifier, draft: Draft) -> list[Draft]:
        if "first" in clause.marks:
            return self.drafts[:1]
        if "all" in clause.marks:
            return [one for one in self.drafts if one.suits(modifier)] or [draft]
        if "both" in clause.marks and draft.quantity != 2:
            return [one for one in self.drafts[-2:] if one.suits(modifier)] or [draft]
        if draft.suits(modifier) or modifier.sense.refuses:
            return [draft]
        # "A latte and a muffin, iced."
        return [one for one in self.drafts if modifier.trait and one.suits(modifier, surely=True)][-1:] or [draft]

    def _count(self, clause: Clause, count: Token, draft: Draft) -> None:
        corrects = bool(clause.marks & _CORRECTING)
        sums_up = len(self.drafts) > 1 and count.number == sum(one.quantity for one in self.drafts)
        if "each" in clause.marks:
            self._count_each(clause)
        elif clause.marks & _ONE_BY_ONE and not corrects:
            if {"and", "share"} <= clause.marks and draft.counted and not draft.spoken_of:
                # "A latte, and two for my friends" are three.
                draft.spoken_of = draft.quantity
            draft.spoken_of += count.number
            draft.quantity = max(draft.quantity, draft.spoken_of)
        elif corrects or (not sums_up and (not draft.counted or "recount" in clause.marks)):
            draft.quantity, draft.counted = count.number, True
        elif not sums_up and count.number != draft.quantity and count.unit != "article":
            # Two counts that disagree: ask.
            draft.quantity = 0

    def _count_each(self, clause: Clause) -> None:
        """하나씩 and "two each" count every item of the list before them, which shares a final 아이스로."""
        shared = [one for one in clause.modifiers if one.trait in ("hot", "iced", "set", "single") and not one.leading]
        if "each" in clause.marks and clause.count:
            for draft in reversed(self.drafts):
                if draft.counted and draft is not self.focus:
                    break
                draft.quantity, draft.counted = clause.count.number, True
                if not draft.modifiers and not draft.head.traits():
                    draft.extend([one for one in shared if draft.suits(one)])


def _was_only_mentioned(draft: Draft, clause: Clause, head: Head) -> bool:
    """짬뽕이 당기네요, 짬뽕 하나 주세요 is one order, said twice."""
    bare = not draft.counted and not draft.modifiers and head.atoms == draft.head.atoms
    return bare and not clause.marks & {"and", "also", *_ONE_MORE}


def _traits(draft: Draft) -> list[Modifier]:
    return [one for one in (*draft.head.traits(), *draft.modifiers) if one.trait]


def _clashes(head: Head, draft: Draft) -> bool:
    """Whether the name says iced, and the draft is hot."""
    return any(
        one.clashes_with(other) and one.trait != other.trait for one in head.traits() for other in _traits(draft)
    )


def _is_topic(draft: Draft, clause: Clause, head: Head) -> bool:
    """After 짜장 둘, the 짜장 하나는 곱빼기로 is one of the two."""
    is_fewer = clause.count is not None and clause.count.number < draft.quantity
    is_same = head.same_name_as(draft.head) and not _clashes(head, draft) and not draft.spoken_of
    is_described_after = not any(one.leading for one in clause.modifiers)
    return (
        "topic" in clause.marks
        and not clause.marks & {"and", "also", *_ONE_MORE}
        and is_fewer
        and is_same
        and is_described_after
    )


def _singles_out(draft: Draft, clause: Clause, head: Head) -> bool:
    """ "Two lemonades, one lemonade with light ice" are two, where "and one" or "one iced lemonade" would add."""
    count = clause.count
    is_some = count is not None and count.role == "leading_count" and count.unit != "article"
    is_fewer = count is not None and count.number < draft.quantity
    is_described_after = bool(clause.modifiers) and not any(one.leading for one in clause.modifiers)
    is_same = head.same_name_as(draft.head) and not head.traits() and not draft.modifiers
    return is_some and is_fewer and is_described_after and is_same and clause.marks <= {"pause"}


def _is_one_for_each(clause: Clause, drafts: list[Draft]) -> bool:
    """ "Three burgers and a coke each" is more than one coke, and how many is asked."""
    return "each" in clause.marks and len(drafts) > 1 and drafts[-1].quantity == 1 < drafts[-2].quantity


def _repeats_a_meal(clause: Clause, drafts: list[Draft]) -> bool:
    """After a burger and a coke, "times two" and "the same for my son" may mean both or only the coke: ask."""
    is_the_same = {"again", "companion"} <= clause.marks and not clause.count
    kinds = {kind_of(atom) for draft in drafts for atom in draft.head.meaning if is_food(atom)}
    return (is_the_same or "times" in clause.marks) and not clause.modifiers and len(kinds) > 1 and len(drafts) > 1


def _tells_whose(clause: Clause, draft: Draft) -> bool:
    """ "Two of them are for my kids"."""
    is_some = clause.count is not None and clause.count.number <= draft.quantity
    return is_some and not clause.modifiers and {"among", "companion"} <= clause.marks and "again" not in clause.marks


def _orders_more(clause: Clause, draft: Draft) -> bool:
    """ "Another", "two more", "and the same for my wife", "and one for my son"."""
    if "another" in clause.marks or (clause.count and "again" in clause.marks):
        return True
    just_one = clause.count is not None and clause.count.number == draft.quantity == 1 and not clause.modifiers
    return (
        {"and", "companion"} <= clause.marks and "share" not in clause.marks and (just_one or "again" in clause.marks)
    )


def _leaves_count_open(clauses: list[Clause]) -> bool:
    """ "We'll each have a burger" and "we'll both have pancakes" are more than the one that they name."""
    if len(clauses) != 1 or clauses[0].modifiers[clauses[0].before_head :]:
        return False
    return "each" in clauses[0].marks or ("both" in clauses[0].marks and not clauses[0].count)
