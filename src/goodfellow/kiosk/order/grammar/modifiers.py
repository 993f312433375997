"""Turn a run of words that names no item into what it asks for."""

from dataclasses import replace
from itertools import groupby

from goodfellow.kiosk.order.grammar.parts import Modifier, Part
from goodfellow.kiosk.order.grammar.runs import REFUSING, REPLACED, Run
from goodfellow.kiosk.order.language.lexicon import family_of, is_food, kind_of, listed, without_implied
from goodfellow.kiosk.order.language.tokens import Token, Words, atoms_of, spell
from goodfellow.kiosk.order.lookup.labels import AMOUNTS, Sense
from goodfellow.kiosk.order.names import is_hangul

_SPOKEN = frozenset({*AMOUNTS, *REFUSING, "added"})


def modifiers_in(run: Run, *, scope: str = "", leading: bool = False, whole: bool = False) -> list[Part]:
    """The modifiers, and the counts that turn out to be the item's. `whole` keeps 아이스티 레귤러 as one request."""
    parts: list[Part] = []
    start = 0
    for words in [run.words] if whole or not run.words else _groups(run):
        part = run.part(start, start + len(words))
        start += len(words)
        counts_option = _counts_option(part, scope)
        if part.count_before and not counts_option:
            parts.append(lead(part.count_before))
        parts.append(_modifier(part, scope, leading, part.count if counts_option else None))
        if part.count_after and not (counts_option and part.count is part.count_after):
            parts.append(part.count_after)
    return parts


def lead(count: Token) -> Token:
    return replace(count, role="leading_count")


def _groups(run: Run) -> list[Words]:
    """A trait stands apart, as do 연하게 and the word that an amount is said of: "extra cheese onions"."""
    groups: list[Words] = []
    for apart, words in groupby(
        run.words, key=lambda word: word.is_trait or (word.is_adjective and is_hangul(word.key))
    ):
        group = tuple(words)
        groups += [(word,) for word in group] if apart else [group]
    first = groups[0]
    if len(first) > 1 and any(token.role in AMOUNTS for token in run.before) and not _is_one_thing(first[:2]):
        groups[:1] = [first[:1], first[1:]]
    return groups


def _is_one_thing(pair: Words) -> bool:
    return (
        kind_of(pair[0].noun) != "ingredient"
        or family_of(pair[1].atoms[0]) == "form"
        or len(without_implied(atoms_of(pair))) == 1
    )


def _counts_option(run: Run, scope: str) -> bool:
    """ "With two shots" and 샷 두 번 추가 count the option, while "one vanilla and two caramel" count the item."""
    if not run.count or not run.words or all(word.is_trait for word in run.words):
        return False
    if run.count_before:
        return bool(scope or run.roles & {*AMOUNTS, "added"} or run.count_before.unit or run.words[-1].noun == "shot")
    roles = [token.role for token in run.after]
    return run.count.unit == "times" or not {"added", "again"}.isdisjoint(roles[roles.index("count") :])


def _modifier(run: Run, scope: str, leading: bool, count: Token | None) -> Modifier:
    amounts = [AMOUNTS[token.role] for token in run.before + run.after if token.role in AMOUNTS]
    if count or "set" in atoms_of(run.words) or (run.count_after and "again" in run.roles):
        # 하나 더 is one more, not more of one.
        amounts = [AMOUNTS[role] for role in run.roles - {"again"} if role in AMOUNTS]
    in_refused_list = scope == "without" and not amounts and not all(word.is_trait for word in run.words)
    refuses = bool(run.roles & (REFUSING | REPLACED)) or in_refused_list
    # 조금 더 is more.
    amount = "" if not amounts else "less" if "less" in amounts else amounts[-1]
    sense = Sense(
        run.words,
        refuses=refuses,
        amount=amount if amount == "more" or not refuses else "",
        adds=bool(run.roles & {"with", "added"}) or scope == "with",
        number=count.number if count and not is_food(run.words[-1].noun) else 1,
    )
    before = [token for token in run.before if token.role in _SPOKEN]
    after = [token for token in run.after if token.role in _SPOKEN or (token is count and sense.number != 1)]
    number = [count] if count and count is run.count_before and sense.number != 1 else []
    said = " ".join(filter(None, [spell(number), spell(before), spell(run.words), spell(after)]))
    if in_refused_list and not before and not is_hangul(said):
        said = f"no {said}"
    only = [token for token in run.before + run.after if token.key in listed("labels", "only") and not refuses]
    if only:
        said = spell([*run.before, *run.words, *run.after])
    optional = bool(run.roles & REPLACED) or (refuses and amount == "more")
    return Modifier(sense, said, leading, optional=optional, exclusive=bool(only))
