"""Cut a text into tokens: of all the ways to cover its letters with known words, take the cheapest."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from goodfellow.kiosk.order.language.korean_sounds import onset_of, sound_of
from goodfellow.kiosk.order.language.lexicon import Atoms, glossary, listed, named_lists
from goodfellow.kiosk.order.language.numerals import numerals_at
from goodfellow.kiosk.order.language.similarity import is_slip, jamo
from goodfellow.kiosk.order.language.tokens import Token
from goodfellow.kiosk.order.names import Folded, fold, is_hangul, plurals, singular

_LONGEST_KEY = 60
_LONGEST_SLIP = 7
# Each try takes 0.1 ms, and pages of gibberish would need ten thousand. What is not mended is asked about.
_MOST_SLIPS_TRIED = 1000
_UNKNOWN_SYLLABLE_COST = 2.2
_UNKNOWN_WORD_COST = 4.0
_SLIP_COST = 1.9
# More than two known words cost, which mean what they say.
_SAME_SOUND_COST = 2.1
_SYLLABLES = re.compile("[가-힣]{2,12}")
_FORBIDDEN = float("inf")
# Korean writes these onto the word before them.
_SUFFIXES = frozenset({"particle", "ending", "topic", "as", "onto", "too"})
_NAMES = frozenset({"word", "whole_word", "unknown"})
_TAKE_NO_ENDING = _NAMES | {"", "count", "particle", "topic", "as", "onto", "too", "wrapper", "slot", "companion"}


@dataclass
class Vocabulary:
    """The names on a menu, which outrank the general word lists."""

    meanings: dict[str, Atoms] = field(default_factory=dict)
    plurals: dict[str, Atoms] = field(default_factory=dict)
    punctuated: set[str] = field(default_factory=set)
    by_sound: dict[str, dict[str, set[Atoms]]] = field(default_factory=dict)
    """Korean names, by their onset and then by their whole sound."""
    most_syllables: int = 0
    longest: dict[str, int] = field(default_factory=dict)
    """How far to look for a name or its plural, by its first letter."""

    def add(self, spelling: str, atoms: Atoms, *, is_punctuated: bool) -> None:
        self.meanings.setdefault(spelling, atoms)
        if len(spelling) > 3 and spelling.endswith("s"):
            self.meanings.setdefault(spelling[:-1], atoms)
        for plural in plurals(spelling):
            self.plurals.setdefault(plural, atoms)
        if is_punctuated:
            self.punctuated.add(spelling)
        if _SYLLABLES.fullmatch(spelling):
            self.by_sound.setdefault(onset_of(spelling[0]), {}).setdefault(sound_of(spelling), set()).add(atoms)
            self.most_syllables = max(self.most_syllables, len(spelling))
        self.longest[spelling[0]] = max(self.longest.get(spelling[0], 0), *map(len, (spelling, *plurals(spelling))))


class _Edge(NamedTuple):
    end: int
    cost: float
    token: Token


def scan(text: str, menu_words: Vocabulary) -> list[Token]:
    """The tokens of a sentence, with slips in general words mended."""
    folded = fold(text)
    edges = [
        [
            *_foods(folded, start, menu_words),
            *_foods_by_sound(folded, start, menu_words),
            *_grammar(folded, start),
            *_numbers(folded, start),
            _unknown(folded, start),
        ]
        for start in range(len(folded.letters))
    ]
    path = _cheapest(folded, edges)
    if slips := list(_slips(folded, path)):
        for start, edge in slips:
            edges[start].append(edge)
        path = _cheapest(folded, edges)
    return _tokens(folded, path)


def scan_name(name: str) -> list[Token]:
    """The tokens of a name, in which no word is grammar."""
    folded = fold(name)
    edges = [
        [*_foods(folded, start, Vocabulary()), *_numbers_in_name(folded, start), _unknown(folded, start)]
        for start in range(len(folded.letters))
    ]
    tokens = _tokens(folded, _cheapest(folded, edges))
    return [replace(token, role="word") for token in tokens if token.atoms]


def _spans(text: Folded, start: int, longest_on_menu: int = 0) -> Iterator[tuple[int, str]]:
    longest = min(max(_longest_words().get(text.letters[start], 0), longest_on_menu), _LONGEST_KEY)
    for end in range(start + 1, min(start + longest, len(text.letters)) + 1):
        yield end, text.letters[start:end]


@cache
def _longest_words() -> Mapping[str, int]:
    """Of the general word lists, by first letter."""
    words = sorted([*glossary().meanings, *glossary().plural_meanings, *named_lists("roles")], key=len)
    return {word[0]: len(word) for word in words if word}


def _inside_word(text: Folded, position: int) -> bool:
    """Within a number or a word in Latin letters, which unlike Korean are not run together."""
    return position not in text.edges and not is_hangul(text.letters[position])


def _spacing_cost(text: Folded, start: int, end: int) -> float:
    crossed = sum(at in text.gaps for at in range(start + 1, end))
    return crossed * (0.05 if start in text.edges else 0.7) + (0.3 if crossed and end not in text.edges else 0)


def _foods(text: Folded, start: int, menu_words: Vocabulary) -> Iterator[_Edge]:
    known = glossary()
    tables = (
        (menu_words.meanings, 0.9, False),
        (known.meanings, 1.0, False),
        (menu_words.plurals, 1.02, True),
        (known.plural_meanings, 1.04, True),
    )
    for end, key in _spans(text, start, menu_words.longest.get(text.letters[start], 0)):
        for table, cost, plural in tables:
            if key not in table:
                continue
            if key not in menu_words.punctuated and any(map(text.pause_at, range(start + 1, end))):
                break
            if _inside_word(text, start) or _inside_word(text, end):
                cost += 0.4 if len(key) > 2 and key.isalpha() else _FORBIDDEN
            role = "whole_word" if key in known.whole_words else "word"
            cost += _spacing_cost(text, start, end) + (0.15 if len(key) == 1 else 0)
            yield _Edge(end, cost, Token(role, atoms=table[key], plural=plural))
            break


def _foods_by_sound(text: Folded, start: int, menu_words: Vocabulary) -> Iterator[_Edge]:
    """A name on the menu that was written as it sounds, if no other sounds so."""
    syllables = _SYLLABLES.match(text.letters, start)
    if not syllables or not (sounds := menu_words.by_sound.get(onset_of(text.letters[start]))):
        return
    # A name that is written as it sounds keeps its number of syllables, or gains one.
    for end in range(start + 2, min(syllables.end(), start + menu_words.most_syllables + 1) + 1):
        if text.pause_at(end - 1):
            return
        if len(meanings := sounds.get(sound_of(text.letters[start:end]), ())) == 1:
            token = Token("word", atoms=next(iter(meanings)), mended=True)
            yield _Edge(end, _SAME_SOUND_COST + _spacing_cost(text, start, end), token)


def _grammar(text: Folded, start: int) -> Iterator[_Edge]:
    if _inside_word(text, start):
        return
    roles = named_lists("roles")
    for end, key in _spans(text, start):
        if key not in roles or _inside_word(text, end):
            continue
        paused = any(map(text.pause_at, range(start + 1, end)))
        for role in roles[key]:
            # A short filler is made of neither a stray syllable nor two: the 아 하 of 아 하나만.
            is_short = len(key) == 1 or (len(key) == 2 and start + 1 in text.gaps)
            stray = is_short and role == "filler" and not {start, end} <= text.edges
            if not stray and (not paused or role == "correction"):
                cost = 0.45 if role == "ending" else 0.6 if role in _SUFFIXES else 0.97 if role == "filler" else 0.95
                yield _Edge(end, cost + _spacing_cost(text, start, end), Token(role))


def _numbers(text: Folded, start: int) -> Iterator[_Edge]:
    if not _inside_word(text, start):
        for end, token in numerals_at(text, start):
            # 생맥주 오백 두 잔 is two of a name before it is five hundred and two.
            is_long = is_hangul(text.letters[start]) and sum(at in text.gaps for at in range(start + 1, end)) > 1
            yield _Edge(end, 1.05 if is_long else 0.94, token)


def _numbers_in_name(text: Folded, start: int) -> Iterator[_Edge]:
    for edge in _numbers(text, start):
        if edge.token.atoms and start in text.edges and edge.end in text.edges:
            yield edge._replace(cost=1.1)


def _unknown(text: Folded, start: int) -> _Edge:
    if is_hangul(text.letters[start]):
        return _Edge(start + 1, _UNKNOWN_SYLLABLE_COST, Token("unknown"))
    end = next(at for at in range(start + 1, len(text.letters) + 1) if at in text.edges)
    return _Edge(end, _UNKNOWN_WORD_COST if start in text.edges else _FORBIDDEN, Token("unknown"))


def _joining_cost(text: Folded, start: int, before: str, edge: _Edge) -> float:
    """What it costs for this token to follow one with the role `before`. It keeps grammar out of unknown names."""
    role = edge.token.role
    if start in text.gaps or start == 0:
        if role == "ending":
            return 1.0 if before == "verb" else _FORBIDDEN
        return 1.0 if role in _SUFFIXES and edge.end in text.edges else _FORBIDDEN if role in _SUFFIXES else 0
    if role == "ending":
        return _FORBIDDEN if before in _TAKE_NO_ENDING else 0
    if start in text.edges:
        return 0
    return _cost_within_word(before, role, edge.end - start)


def _cost_within_word(before: str, role: str, length: int) -> float:
    if (role == "whole_word" and before in _NAMES) or (before == "whole_word" and role in _NAMES):
        return _FORBIDDEN
    if before == "as" and role in ("as", "onto"):
        return _FORBIDDEN
    if role == "unknown":
        return 0 if before in _NAMES else 2.5
    if role in _NAMES and before not in _NAMES:
        return 0.5
    return 1.2 if before == "unknown" and role not in _NAMES and length == 1 else 0


def _cheapest(text: Folded, edges: list[list[_Edge]]) -> list[tuple[int, _Edge]]:
    # For each position and the role that ends there: the cost so far, and the step that led to it.
    best: list[dict[str, tuple[float, int, str, _Edge | None]]] = [{} for _ in range(len(edges) + 1)]
    best[0][""] = (0, 0, "", None)
    for start, leaving in enumerate(edges):
        for before, (so_far, *_) in best[start].items():
            for edge in leaving:
                cost = so_far + edge.cost + _joining_cost(text, start, before, edge)
                if cost < best[edge.end].get(edge.token.role, (_FORBIDDEN,))[0]:
                    best[edge.end][edge.token.role] = (cost, start, before, edge)
    path = []
    _, start, before, last = min(best[-1].values(), key=lambda step: step[0])
    while last is not None:
        path.append((start, last))
        _, start, before, last = best[start][before]
    return path[::-1]


def _tokens(text: Folded, path: Iterable[tuple[int, _Edge]]) -> list[Token]:
    spans: list[tuple[int, int, Token]] = []
    for start, (end, _, token) in path:
        if token.role == "unknown" and start not in text.edges and spans[-1][2].role == "unknown":
            start = spans.pop()[0]
        spans.append((start, end, token))
    tokens = []
    for start, end, token in spans:
        key = text.letters[start:end]
        if text.pause_at(start):
            tokens.append(Token("pause", key=text.gaps[start].strip()))
        if token.role in ("unknown", "whole_word"):
            token = Token("word", atoms=token.atoms or (f"?{singular(key)}",))
        tokens.append(
            replace(token, key=key, text=text.written(start, end), glued=start > 0 and start not in text.gaps)
        )
    return tokens


def _slips(text: Folded, path: Iterable[tuple[int, _Edge]]) -> Iterator[tuple[int, _Edge]]:
    spans = set()
    for at, edge in path:
        if edge.token.role != "unknown":
            continue
        if not is_hangul(text.letters[at]):
            spans.add((at, edge.end))
            continue
        first = max(position for position in text.edges if position <= at)
        last = min(position for position in text.edges if position > at)
        for start in range(max(first, at - _LONGEST_SLIP + 1), at + 1):
            spans.update((start, end) for end in range(max(at + 1, start + 2), min(last, start + _LONGEST_SLIP) + 1))
    for start, end in sorted(spans)[:_MOST_SLIPS_TRIED]:
        if token := _mend(text.letters[start:end]):
            yield start, _Edge(end, _SLIP_COST, token)


@lru_cache(maxsize=8192)
def _mend(key: str) -> Token | None:
    """The one general word that this could be a slip for."""
    sound = jamo(key)
    for distance in range(3):
        near = {
            token
            for length in range(len(sound) - distance, len(sound) + distance + 1)
            for _, _, meant in process.extract(
                sound, _sounds()[length], scorer=OSA.distance, score_cutoff=distance, limit=None
            )
            if is_slip(key, meant) and (token := _meaning(meant)) and not _adds_syllable(key, meant)
        }
        if near:
            return near.pop() if len(near) == 1 else None
    return None


def _adds_syllable(key: str, meant: str) -> bool:
    """Whether a whole syllable stands before or after the word, where it may well mean something."""
    return is_hangul(key) and len(key) > len(meant) and meant in key and "가" <= key[-1] <= "힣"


def _meaning(key: str) -> Token:
    atoms = glossary().meanings.get(key)
    return Token("word", atoms=atoms, mended=True) if atoms else Token(named_lists("roles")[key][0], mended=True)


@cache
def _sounds() -> Mapping[int, dict[str, str]]:
    """Words and their sounds, by length. Most grammar is left out, lest a food be dropped as a slip for it."""
    mendable = listed("roles", "verb") | listed("roles", "dine_in") | listed("roles", "dine_out")
    grammar = [key for key in sorted(mendable) if len(key) >= (3 if is_hangul(key) else 7)]
    by_length: dict[int, dict[str, str]] = defaultdict(dict)
    for key in [*grammar, *glossary().meanings]:
        by_length[len(jamo(key))][key] = jamo(key)
    return by_length
