"""A count split by option: "three lattes, one hot" takes one of the three, but "a hot latte and two iced" adds two."""

from dataclasses import replace

from goodfellow.kiosk.order.grammar.clauses import Clause
from goodfellow.kiosk.order.grammar.parts import Draft, Modifier

_OF_THEM = frozenset({"topic", "among", "make", "first", "rest"})


class Split:
    def __init__(self, whole: Draft) -> None:
        self.whole = whole
        self.is_used_up = False
        self._quantity_at_first = whole.quantity
        self._has_parts = False

    @property
    def _at_first(self) -> Draft:
        """The whole, before any part was taken from it."""
        return replace(self.whole, quantity=self._quantity_at_first)

    def takes(self, clause: Clause) -> bool:
        """Whether a clause with no item is a part, rather than a remark on the whole."""
        if "rest" in clause.marks:
            return True
        if not clause.count or not clause.modifiers or clause.marks & {"all", "both"}:
            return False
        if clause.count.unit == "article" and clause.marks & {"make", "correction"}:
            return False
        return "correction" not in clause.marks or bool(clause.marks & {"among", "topic"})

    def can_spare(self, clause: Clause) -> bool:
        """Whether the clause's count may be some of the whole."""
        is_several = self._quantity_at_first > 1 and bool(self.whole.head.entries)
        return is_several and clause.count is not None and clause.count.number <= self.whole.quantity

    def part(self, clause: Clause) -> Draft:
        whole = self.whole
        quantity = clause.count.number if clause.count else self._rest()
        if self._is_another_kind(clause):
            return sibling_of(replace(whole, quantity=1), clause.modifiers, quantity)
        if not whole.counted and not _differs(clause.modifiers, self._at_first):
            # "Lattes, one hot and two iced": the parts are all there is.
            whole.quantity, whole.counted, self.is_used_up = 0, True, True
        elif not self.is_used_up and self._comes_out_of_whole(clause, quantity):
            if quantity > whole.quantity:
                # The parts add up to more than the whole: ask.
                quantity = 0
            whole.quantity -= quantity
            self.is_used_up = whole.quantity == 0
        self._has_parts = True
        return sibling_of(self._at_first, clause.modifiers, quantity)

    def _is_another_kind(self, clause: Clause) -> bool:
        """ "Two with bacon and one with avocado" are three, each with its own extras."""
        is_listed = "and" in clause.marks and not clause.marks & _OF_THEM and not self._has_parts
        has_extras = any(not one.trait and not one.leading for one in self.whole.modifiers)
        return is_listed and has_extras and self.whole.counted and any(not one.trait for one in clause.modifiers)

    def _rest(self) -> int:
        all_but_one = not self._has_parts and self.whole.modifiers and self.whole.quantity > 1
        return max(self.whole.quantity - 1 if all_but_one else self.whole.quantity, 1)

    def _comes_out_of_whole(self, clause: Clause, quantity: int) -> bool:
        fewer = quantity < self.whole.quantity
        if _differs(clause.modifiers, self._at_first):
            named = bool(clause.marks & {"among", "make"})
            return named or (bool(clause.marks & _OF_THEM) and (fewer or (self._has_parts and self.whole.quantity > 1)))
        all_of_them = quantity == self.whole.quantity > 1 and "and" not in clause.marks
        return fewer or all_of_them or self._has_parts or bool(clause.marks & _OF_THEM)


def sibling_of(like: Draft, modifiers: list[Modifier], quantity: int) -> Draft:
    """The same item again, with these modifiers in place of those that they clash with."""
    kept = [one for one in like.modifiers if one.trait or not _is_other_flavour(modifiers, like)]
    kept = [old for old in kept if not any(like.are_rivals(new, old) for new in modifiers)]
    return replace(like, modifiers=kept + modifiers, quantity=quantity, counted=True)


def _differs(modifiers: list[Modifier], draft: Draft) -> bool:
    own = [*draft.head.traits(), *draft.modifiers]
    return _is_other_flavour(modifiers, draft) or any(draft.are_rivals(new, old) for new in modifiers for old in own)


def _is_other_flavour(modifiers: list[Modifier], draft: Draft) -> bool:
    """ "One burger with cheese and one with bacon": a single item's extras are its own."""
    return (
        draft.quantity == 1
        and any(not one.trait for one in draft.modifiers)
        and any(not one.trait for one in modifiers)
    )
