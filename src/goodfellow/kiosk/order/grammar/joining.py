"""Join clauses that only make sense together, before they are linked."""

from dataclasses import replace

from goodfellow.kiosk.order.grammar.clauses import Clause


def with_references_joined(clauses: list[Clause]) -> list[Clause]:
    """Words that point back at an item, with what is said of it."""
    joined: list[Clause] = []
    for clause, following in zip(clauses, [*clauses[1:], None], strict=False):
        if not joined:
            joined.append(clause)
        elif _is_the_target(clause, joined[-1], following):
            joined[-1:] = _aimed(joined[-1], clause)
        elif _ends_a_list(clause, joined[-1]):
            joined[-1] = replace(joined[-1], count=clause.count, modifiers=joined[-1].modifiers + clause.modifiers)
        elif _is_the_substitute(clause, joined):
            joined[-1:] = _swapped(joined[-1], clause)
        else:
            joined.append(clause)
    return joined


def _is_the_target(clause: Clause, before: Clause, following: Clause | None) -> bool:
    """The "the coke" of "no ice in the coke", the "both" of "oat milk in both", the 와퍼만 of 세트는 와퍼만요."""
    if clause.count or clause.modifiers or not before.modifiers or before.modifiers[-1].leading:
        return False
    if not clause.head:
        return "aimed" in before.marks
    is_spoken_of_next = following is not None and (not following.head or "correction" in following.marks)
    return clause.head.refers_back and not clause.head.withdrawn and not clause.marks and not is_spoken_of_next


def _aimed(request: Clause, target: Clause) -> list[Clause]:
    if request.head:
        # The rest was said of the clause's own item.
        return [replace(request, modifiers=request.modifiers[:-1]), replace(target, modifiers=request.modifiers[-1:])]
    count = None if request.count and request.count.unit == "article" else request.count
    return [replace(target, count=count, modifiers=request.modifiers, marks=request.marks | target.marks)]


def _ends_a_list(clause: Clause, before: Clause) -> bool:
    """The count of "no onions or pickles on one" is the whole list's."""
    is_counted_after = clause.count is not None and clause.before_count == len(clause.modifiers) > 0
    refuses = all(one.sense.refuses for one in before.modifiers + clause.modifiers)
    return "or" in clause.marks and is_counted_after and refuses and not (clause.head or before.head or before.count)


def _is_the_substitute(clause: Clause, earlier: list[Clause]) -> bool:
    """The sprite of "make one of the cokes a sprite" and of 콜라 하나는 사이다로."""
    *others, given_up = earlier
    if not (given_up.head and clause.head and "exchange" in given_up.marks) or given_up.modifiers or clause.marks:
        return False
    was_ordered = any(other.head and given_up.head.could_mean(other.head) for other in others)
    return was_ordered and (not clause.count or clause.count.unit == "article")


def _swapped(given_up: Clause, substitute: Clause) -> list[Clause]:
    assert given_up.head
    return [
        Clause(head=replace(given_up.head, refers_back=True)),
        replace(substitute, count=given_up.count, marks={"substitute"}),
    ]


def with_openings_joined(clauses: list[Clause]) -> list[Clause]:
    """Whatever precedes the first item is about it, and "a large, iced latte" is one clause wherever it stands."""
    first_item = next((at for at, clause in enumerate(clauses) if clause.head), 0)
    if first_item and "all" in clauses[0].marks and not clauses[0].count:
        # "Everything large: a coke and fries" is said of what is still to come.
        return [*with_openings_joined(clauses[1:]), clauses[0]]
    joined: list[Clause] = []
    for at, clause in reversed(list(enumerate(clauses))):
        following = joined[0] if joined else Clause()
        leads = clause.count and clause.count.role == "leading_count" and all(one.trait for one in clause.modifiers)
        opens = at < first_item or (leads and not following.count and following.head and not following.head.refers_back)
        if clause.head or not opens:
            joined.insert(0, clause)
        elif clause.count and following.count and clause.modifiers and "correction" not in following.marks:
            # "One hot and one iced latte."
            joined.insert(0, replace(clause, head=following.head))
        else:
            _join(clause, following)
    return joined


def _join(opening: Clause, clause: Clause) -> None:
    overruled = clause.modifiers if "correction" in clause.marks else []
    clause.modifiers[:0] = [one for one in opening.modifiers if not any(map(one.clashes_with, overruled))]
    if opening.count and clause.count and opening.count.unit != "article" and "correction" not in clause.marks:
        # "Two or three": ask, unless they agree.
        number = clause.count.number if clause.count.number == opening.count.number else 0
        clause.count = replace(clause.count, number=number)
    clause.count = clause.count or opening.count
    clause.marks = opening.marks | (clause.marks - {"correction", "or"})
