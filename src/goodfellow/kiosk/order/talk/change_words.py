"""The words that matter in a change of mind, and whether there are enough of them to be one."""

from collections.abc import Sequence

from goodfellow.kiosk.order.grammar.pipeline import tokens_in
from goodfellow.kiosk.order.language.lexicon import is_food
from goodfellow.kiosk.order.language.tokens import Token, nearest, role_at, run_from, spell
from goodfellow.kiosk.order.lookup.index import MenuIndex
from goodfellow.kiosk.order.talk.cues import has_cue

REMOVING = frozenset({"without_next", "without_last", "cancel_next", "cancel_last", "cancel_that"})
IN_PLACE_OF = frozenset({"replace_next", "replace_last", "change"})
CORRECTING = IN_PLACE_OF | {"instead", "swap", "make", "as"}
ONE_MORE = frozenset({"another", "again"})
_ADDING = ONE_MORE | {"also", "too", "added", "companion"}
_ASKING = REMOVING | CORRECTING | _ADDING | {"correction", "with"}
_MOST_STRAY_WORDS = 3


def change_tokens(words: str, index: MenuIndex) -> list[Token]:
    """Without stray words, and without what is only being taken back: "not two", "too big"."""
    tokens = _without_what_is_kept(tokens_in(words, index)[1])
    tokens = [Token("correction") if _takes_back(tokens, at) else token for at, token in enumerate(tokens)]
    # Once a name is left out, the "to" of "change it to a large" could pass for a misheard "two".
    tokens = [token for at, token in enumerate(tokens) if token.key != "to" or role_at(tokens, at + 1) != "count"]
    return [
        Token("filler", token.key, token.text) if is_cue(token) or _is_stray(tokens, at, index) else token
        for at, token in enumerate(tokens)
    ]


def could_change(words: str, index: MenuIndex) -> bool:
    """False for talk that is only overheard. With stray words in it, it must plainly ask for something."""
    dine, heard = tokens_in(words, index)
    tokens = change_tokens(words, index)
    strays = sum(_is_stray(heard, at, index) for at in range(len(heard)))
    has_word = any(token.role == "word" for token in tokens)
    asks = bool(roles(tokens) & _ASKING) or any(has_cue(words, cue) for cue in ("dropping", "insisting", "afresh"))
    if strays > _MOST_STRAY_WORDS:
        return False
    if (dine and (has_cue(words, "dining") or (not strays and len(words.split()) < 4))) or has_cue(words, "doubling"):
        return True
    if strays:
        is_wanted = has_word and (is_counted(tokens) or any(token.is_trait for token in tokens))
        return is_wanted or (asks and (has_word or bool(count_in(tokens))))
    is_pointed_at = asks and (bool(roles(tokens) & {"slot", "first", "rest"}) or has_cue(words, "last_one"))
    is_pointed_at |= drops(tokens) and has_cue(words, "that_one")
    return is_pointed_at or bool(roles(tokens) & {"word", "count", "cancel_that", *ONE_MORE})


def stands_apart(words: str, index: MenuIndex) -> bool:
    """Whether the words add or remove a named thing, and so cannot be offered in place of another."""
    tokens = change_tokens(words, index)
    names_food = any(token.role == "word" and (is_food(token.noun) or index.find(token.atoms)) for token in tokens)
    return names_food and (adds(tokens) or drops(tokens) or bool(roles(tokens) & IN_PLACE_OF))


def only_points_away(words: str, index: MenuIndex) -> bool:
    """Whether the words remove something that they do not name."""
    return drops(change_tokens(words, index)) and not stands_apart(words, index)


def roles(tokens: Sequence[Token]) -> set[str]:
    return {token.role for token in tokens}


def adds(tokens: Sequence[Token]) -> bool:
    return bool(roles(tokens) & _ADDING) or has_cue(_grammar_of(tokens), "adding")


def drops(tokens: Sequence[Token]) -> bool:
    return bool(roles(tokens) & REMOVING) or has_cue(_grammar_of(tokens), "dropping")


def is_counted(tokens: Sequence[Token]) -> bool:
    return "count" in roles(tokens)


def count_in(tokens: Sequence[Token]) -> Token | None:
    """The first count that is more than an "a", or the "one" of "the large one"."""
    counts = (at for at, token in enumerate(tokens) if token.role == "count" and token.unit != "article")
    return next((tokens[at] for at in counts if not _is_a_pronoun(tokens, at)), None)


def is_cue(token: Token) -> bool:
    return token.role == "word" and not is_food(token.noun) and has_cue(token.text, "cue_word")


def _is_a_pronoun(tokens: Sequence[Token], at: int) -> bool:
    return tokens[at].key == "one" and role_at(tokens, at - 1) == "word" and tokens[at - 1].is_adjective


def _grammar_of(tokens: Sequence[Token]) -> str:
    return spell([token for token in tokens if token.role != "word"])


def _takes_back(tokens: Sequence[Token], at: int) -> bool:
    token, before, after = tokens[at], tokens[max(at - 1, 0)], role_at(tokens, at + 1)
    if token.key == "no":
        return after not in ("word", "again", "the", "slot")
    if token.role == "count" and token.unit != "article" and before.key == "not":
        return after != "word"
    if token.key == "too":
        return at + 1 < len(tokens) and _takes_back(tokens, at + 1)
    is_too_much = (token.is_trait or token.role == "vague") and before.key == "too"
    return is_too_much or (token.key == "not" and after == "count" and _takes_back(tokens, at + 1))


def _without_what_is_kept(tokens: list[Token]) -> list[Token]:
    """A clause that calls a removal off changes nothing: "don't cancel the cake", 케이크는 취소하지 말고."""
    within = {token.role for token in tokens} - {"pause", "and", "but"}
    for at, token in enumerate(tokens):
        following = role_at(tokens, at + 1)
        if token.key in ("dont", "not") and following in ("cancel_next", "cancel_that", "without_next"):
            start, end = at, nearest(tokens, at, 1, tuple(within))
        elif token.role == "cancel_last" and following in ("without_last", "replace_last"):
            start, end = nearest(tokens, at, -1, tuple(within)) + 1, at + 2
        else:
            continue
        return tokens[:start] + _without_what_is_kept(tokens[end:])
    return tokens


def _is_stray(tokens: Sequence[Token], at: int, index: MenuIndex) -> bool:
    token = tokens[at]
    if token.role != "word" or is_cue(token):
        return False
    # One syllable, such as the 생 of 생각, is a word only by chance.
    is_scrap = len(token.key) == 1 and not token.is_trait
    is_strange = (token.mended or token.is_unknown or is_scrap) and token.key not in index.vocabulary.meanings
    return is_strange and not _stands_as_a_name(tokens, at)


def _stands_as_a_name(tokens: Sequence[Token], at: int) -> bool:
    start = nearest(tokens, at, -1, ("word",)) + 1
    run = run_from(tokens, start)
    before, after = role_at(tokens, start - 1), role_at(tokens, start + len(run))
    foods = [start + place for place, word in enumerate(run) if is_food(word.noun)]
    if foods:
        return at <= foods[-1] or tokens[at].glued
    is_marked = before in ("count", "with", "without_next") or after in ("added", "without_last", "as", "too")
    is_counted_after = after == "count" and tokens[start + len(run)].unit == "counter"
    return is_marked or is_counted_after or (before == "the" and drops(tokens))
