"""Link clauses into the things asked for: splits by option, corrections, and words that speak of several items."""

from dataclasses import replace

from goodfellow.kiosk.order.clauses import Clause
from goodfellow.kiosk.order.labels import Sense
from goodfellow.kiosk.order.lexicon import core_of, family_of, is_food, kind_of, listed
from goodfellow.kiosk.order.offers import about
from goodfellow.kiosk.order.parts import Draft, Head, Modifier
from goodfellow.kiosk.order.tokens import Token

_OF_THEM = frozenset({"topic", "among", "make", "first", "rest"})


def link_clauses(clauses: list[Clause], current: Draft | None = None) -> list[Draft]:
    linker = _Linker(current)
    for clause in _with_openings_joined(clauses, opened=current is not None):
        linker.add(clause)
    return _without_headings(linker.drafts)


def _with_openings_joined(clauses: list[Clause], *, opened: bool) -> list[Clause]:
    """ "A large, iced latte" is one clause, and whatever precedes the first item is about it."""
    joined: list[Clause] = []
    for clause in reversed(clauses):
        following = joined[0] if joined else None
        first = not opened and not any(other.head for other in clauses[: next(at for at, one in enumerate(clauses) if one is clause)])
        leads = clause.count is not None and clause.count.role == "leading_count" and all(one.trait for one in clause.modifiers)
        if clause.head is None and following and following.head and (first or (leads and not following.count and not following.head.refers_back)):
            if clause.count and following.count and clause.modifiers:
                # "One hot and one iced latte."
                joined.insert(0, replace(clause, head=following.head))
                continue
            overruled = "correction" in following.marks
            following.modifiers[:0] = [one for one in clause.modifiers if not (overruled and any(map(one.clashes_with, following.modifiers)))]
            following.count = following.count or clause.count
            following.marks = clause.marks | (following.marks - {"correction", "or"})
        else:
            joined.insert(0, clause)
    return joined


def _number(count: Token | None) -> int:
    return 1 if count is None else count.number


class _Linker:
    def __init__(self, current: Draft | None) -> None:
        self.drafts: list[Draft] = [current] if current else []
        self.focus = current
        self.whole = current
        """The draft that counted parts are taken out of."""
        self.shared: list[Modifier] = list(current.modifiers) if current else []
        self.unsplit = current.quantity if current else 0

    def add(self, clause: Clause) -> None:
        if "cancel_that" in clause.marks and self.focus and not (clause.count or clause.modifiers) | bool(clause.head and "make" in clause.marks):
            self._remove(self.focus)
        if clause.head:
            self._add_item(clause, clause.head)
        elif self.focus is None:
            return
        elif clause.marks & {"another", "again"} and (clause.count or "another" in clause.marks):
            self._add_sibling(clause, self.focus, _number(clause.count))
        elif "rest" in clause.marks or (clause.count and clause.modifiers and not self._recounts(clause)):
            self._add_part(clause)
        else:
            self._amend(clause, self.focus)

    def _recounts(self, clause: Clause) -> bool:
        if clause.count and clause.count.unit == "article" and clause.marks & {"make", "correction"}:
            return True
        return "correction" in clause.marks and not clause.marks & {"among", "topic"}

    def _add_item(self, clause: Clause, head: Head) -> None:
        earlier = next((draft for draft in reversed(self.drafts) if head.could_mean(draft.head)), None)
        corrects = bool(clause.marks & {"correction", "instead"}) and not clause.marks & {"also", "and", "another", "again"}
        if head.withdrawn:
            self._withdraw(clause, earlier)
        elif earlier and (head.refers_back or (corrects or "make" in clause.marks) and head.atoms == earlier.head.atoms) and not clause.marks & {"another", "again"}:
            self._turn_to(earlier)
            self.add(replace(clause, head=None, marks=clause.marks | ({"correction"} if not clause.modifiers or not clause.count else {"among"} if clause.count.number <= earlier.quantity and not corrects else set())))
        elif corrects and self.focus:
            self._replace(clause, head, self.focus)
        elif "or" in clause.marks and self.focus:
            # "A coke or a sprite" leaves a choice open, and the two names together name nothing.
            self.focus.head = Head((*self.focus.head.words, Token("or", text="/"), *head.words))
        else:
            self._start(Draft(head, _settled(clause.modifiers), _number(clause.count), clause.count is not None))
            self._share(clause)

    def _start(self, draft: Draft) -> None:
        self.drafts.append(draft)
        self._turn_to(draft)

    def _turn_to(self, draft: Draft) -> None:
        self.focus = self.whole = draft
        self.shared, self.unsplit = list(draft.modifiers), draft.quantity

    def _remove(self, gone: Draft) -> None:
        self.drafts = [draft for draft in self.drafts if draft is not gone]
        if gone is self.focus:
            self.focus = self.whole = None

    def _withdraw(self, clause: Clause, earlier: Draft | None) -> None:
        if earlier and clause.count and 0 < clause.count.number < earlier.quantity:
            earlier.quantity -= clause.count.number
        elif earlier:
            self._remove(earlier)
        if self.drafts:
            self._turn_to(self.drafts[-1])

    def _replace(self, clause: Clause, head: Head, old: Draft) -> None:
        """The new item keeps the old one's count, and its temperature and size where they suit it."""
        old.head = head
        old.modifiers = [one for one in old.modifiers if one.trait and self._suits(one, old)]
        old.amend(clause.modifiers)
        if clause.count:
            old.quantity, old.counted = clause.count.number, True
        self._turn_to(old)

    def _share(self, clause: Clause) -> None:
        """하나씩 and "two each" count every item of the list before them."""
        if "each" in clause.marks and clause.count:
            for draft in reversed(self.drafts):
                if draft.counted and draft is not self.focus:
                    break
                draft.quantity, draft.counted = clause.count.number, True

    def _amend(self, clause: Clause, draft: Draft) -> None:
        corrects = bool(clause.marks & {"correction", "make", "instead"})
        for modifier in clause.modifiers:
            for target in self._targets(clause, modifier, draft):
                if corrects or "or" not in clause.marks and any(one.sense.refuses for one in clause.modifiers):
                    target.amend([modifier])
                else:
                    target.modifiers = _settled([*target.modifiers, modifier])
        if clause.count and not (clause.count.unit == "article" and clause.modifiers):
            self._count(clause, clause.count, draft)
        if draft is self.whole:
            self.shared, self.unsplit = list(draft.modifiers), draft.quantity

    def _count(self, clause: Clause, count: Token, draft: Draft) -> None:
        total = sum(one.quantity for one in self.drafts)
        if "each" in clause.marks:
            self._share(clause)
        elif len(self.drafts) > 1 and count.number == total and not clause.marks & {"correction", "make"}:
            return
        elif clause.marks & {"correction", "make"} or not draft.counted:
            draft.quantity, draft.counted = count.number, True
        elif count.number != draft.quantity and count.unit != "article":
            # Two counts that disagree: ask.
            draft.quantity = 0

    def _targets(self, clause: Clause, modifier: Modifier, draft: Draft) -> list[Draft]:
        if "all" in clause.marks:
            group = self.drafts
        elif "both" in clause.marks and draft.quantity != 2:
            group = self.drafts[-2:]
        elif "first" in clause.marks:
            return self.drafts[:1]
        elif not self._suits(modifier, draft):
            # "A latte and a muffin, iced."
            return [one for one in self.drafts if self._suits(modifier, one, surely=True)][-1:] or [draft]
        else:
            return [draft]
        return [one for one in group if self._suits(modifier, one)] or [draft]

    def _suits(self, modifier: Modifier, draft: Draft, *, surely: bool = False) -> bool:
        entries = draft.head.entries
        family = family_of(modifier.trait) if modifier.trait else ""
        if any(about(modifier.sense, entry.offers) for entry in entries):
            return True
        if any(family_of(trait) == family for entry in entries for trait in entry.traits | entry.shelf_traits):
            return True
        if entries and all(entry.item.options_complete for entry in entries):
            return False
        kinds = {kind_of(atom) for atom in draft.head.atoms if is_food(atom)}
        if family in ("temperature", "caffeine", "milk"):
            return "drink" in kinds if surely else kinds != {"dish"}
        return not surely

    def _add_sibling(self, clause: Clause, like: Draft, quantity: int) -> None:
        sibling = Draft(_without_clashing_traits(like.head, clause.modifiers), list(like.modifiers), quantity, counted=True)
        if _clash(clause.modifiers, like):
            sibling.modifiers = [one for one in sibling.modifiers if one.trait]
        sibling.amend(clause.modifiers)
        self.drafts.append(sibling)
        self.focus = sibling

    def _add_part(self, clause: Clause) -> None:
        """ "Three lattes, one hot" takes one of the three, while "a hot latte and two iced" adds two."""
        whole = self.whole or self.drafts[-1]
        like = Draft(whole.head, self.shared)
        if "each" in clause.marks and not whole.counted:
            whole.quantity, whole.counted = _number(clause.count), bool(whole.modifiers)
        quantity = clause.count.number if clause.count else max(self.unsplit, 1) if whole is not self.focus or self.unsplit < 2 else 1
        if "rest" in clause.marks and whole is self.focus and whole.modifiers and not clause.count and whole.quantity > 1:
            quantity = whole.quantity - 1
        of_them = bool(clause.marks & _OF_THEM)
        fresh = whole is self.focus and self.unsplit == whole.quantity
        if not whole.counted and not _clash(clause.modifiers, like):
            taken = self.unsplit
        elif _clash(clause.modifiers, like):
            taken = quantity if of_them and (quantity < self.unsplit or not fresh or "among" in clause.marks or "make" in clause.marks) else 0
        else:
            taken = quantity if quantity < self.unsplit or of_them or not fresh or "and" not in clause.marks and quantity > 1 else 0
        if taken > self.unsplit and whole.counted:
            # The parts add up to more than the whole: ask, unless the whole is used up and this is one more.
            quantity, taken = (quantity, 0) if not self.unsplit and not of_them or fresh and not of_them else (0, self.unsplit)
        self._add_sibling(clause, like, quantity)
        self.unsplit -= taken
        whole.quantity = self.unsplit
        if self.unsplit == 0:
            self.drafts = [draft for draft in self.drafts if draft is not whole]
            whole.counted = True


def _clash(modifiers: list[Modifier], draft: Draft) -> bool:
    families = {family_of(atom) for atom in draft.head.atoms if kind_of(atom) == "trait"}
    if any(one.trait and family_of(one.trait) in families for one in modifiers):
        return True
    own = [one for one in draft.modifiers if not one.trait]
    both_topped = bool(own) and any(not one.trait for one in modifiers) and draft.quantity == 1 and all(one.leading for one in own)
    return both_topped or any(new.clashes_with(old) for new in modifiers for old in draft.modifiers)


def _without_clashing_traits(head: Head, modifiers: list[Modifier]) -> Head:
    families = {family_of(one.trait) for one in modifiers if one.trait}
    words = (replace(word, atoms=tuple(atom for atom in word.atoms if family_of(atom) not in families)) for word in head.words)
    return replace(head, words=tuple(word for word in words if word.atoms) or head.words)


def _settled(modifiers: list[Modifier]) -> list[Modifier]:
    """Say each thing once, and let 아이스 말고 take back an earlier 아이스."""
    kept: list[Modifier] = []
    for modifier in modifiers:
        atoms = modifier.sense.atoms
        kept = [old for old in kept if not (atoms and old.sense.atoms == atoms and (modifier.optional or _same(old.sense, modifier.sense)))]
        kept.append(modifier)
    return kept


def _same(one: Sense, other: Sense) -> bool:
    return (one.refuses, one.amount, one.number) == (other.refuses, other.amount, other.number)


def _without_headings(drafts: list[Draft]) -> list[Draft]:
    """Drop the "two coffees" of "two coffees: a latte and a mocha", which only announces what follows."""
    kept = []
    for at, draft in enumerate(drafts):
        total, parts = 0, []
        for part in drafts[at + 1 :]:
            if total >= draft.quantity or not (draft.head.could_mean(part.head) or draft.head.words[0].key in listed("roles", "slot")):
                break
            total += part.quantity
            parts.append(part)
        if not draft.head.entries and len(core_of(draft.head.atoms)) == 1 and len(parts) > 1 and total == draft.quantity:
            for part in parts:
                part.modifiers[:0] = [one for one in draft.modifiers if not any(map(one.clashes_with, part.modifiers))]
        else:
            kept.append(draft)
    return kept
