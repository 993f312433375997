"""Every retagging rule, in the order in which they run. Tokens that turn out to mean nothing are dropped."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from goodfellow.kiosk.order.grammar.retagging.counts import COUNT_RULES
from goodfellow.kiosk.order.grammar.retagging.dialect import with_dialect_verbs
from goodfellow.kiosk.order.grammar.retagging.lists import with_choices_counted, with_lists_joined, with_refusals_marked
from goodfellow.kiosk.order.grammar.retagging.markers import (
    MARKER_RULES,
    closing_ending,
    is_wrapping,
    measure,
    percentage,
    vessel,
)
from goodfellow.kiosk.order.grammar.retagging.partial_names import with_names_mended, with_shots_leading
from goodfellow.kiosk.order.grammar.retagging.people import PEOPLE_RULES
from goodfellow.kiosk.order.grammar.retagging.references import REFERENCE_RULES, with_targets_first
from goodfellow.kiosk.order.language.tokens import Token
from goodfellow.kiosk.order.lookup.index import MenuIndex


def retag(tokens: list[Token], index: MenuIndex) -> list[Token]:
    tokens = _applied((closing_ending,), with_dialect_verbs(with_shots_leading(tokens, index)))
    tokens = [token for token in tokens if token.role != "ending"]
    tokens = _applied((partial(vessel, index),), tokens)
    tokens = [token for at, token in enumerate(tokens) if not is_wrapping(tokens, at)]
    tokens = with_choices_counted(with_refusals_marked(tokens, index))
    tokens = _applied((partial(measure, index), partial(percentage, index), *PEOPLE_RULES, *COUNT_RULES), tokens)
    tokens = _applied((*REFERENCE_RULES, *MARKER_RULES), with_targets_first(tokens))
    return with_lists_joined(with_names_mended(tokens, index), index)


def _applied(rules: Iterable[Callable[[Sequence[Token], int], Token | None]], tokens: list[Token]) -> list[Token]:
    """Each rule gives the token at a position its new role, or None."""
    tokens = list(tokens)
    for rule in rules:
        for at in range(len(tokens)):
            tokens[at] = rule(tokens, at) or tokens[at]
    return tokens
