"""The parser's stages, in order: text, tokens, runs, phrases, clauses, drafts."""

from goodfellow.kiosk.order.grammar.clauses import cut_clauses
from goodfellow.kiosk.order.grammar.dining import take_dine
from goodfellow.kiosk.order.grammar.linking import link_clauses
from goodfellow.kiosk.order.grammar.parts import Draft
from goodfellow.kiosk.order.grammar.phrases import read_phrases
from goodfellow.kiosk.order.grammar.retagging.passes import retag
from goodfellow.kiosk.order.grammar.runs import gather_runs
from goodfellow.kiosk.order.grammar.small_talk.dropping import without_small_talk
from goodfellow.kiosk.order.language.scan import scan
from goodfellow.kiosk.order.language.tokens import Token
from goodfellow.kiosk.order.lookup.index import MenuIndex
from goodfellow.kiosk.order.model import Dine
from goodfellow.kiosk.order.names import MOST_CHARACTERS


def read(text: str, index: MenuIndex, current: Draft | None = None) -> tuple[list[Draft], set[Dine]]:
    """The things asked for and the ways of dining. With `current`, the words go on from that draft."""
    dine, tokens = tokens_in(text, index)
    return drafts_in(tokens, index, current), dine


def tokens_in(text: str, index: MenuIndex) -> tuple[set[Dine], list[Token]]:
    """The ways of dining, and what is left without them and the small talk."""
    return take_dine(without_small_talk(scan(text[:MOST_CHARACTERS], index.vocabulary), index))


def drafts_in(tokens: list[Token], index: MenuIndex, current: Draft | None = None) -> list[Draft]:
    parts = read_phrases(gather_runs(retag(tokens, index)), index, current.head if current else None)
    return link_clauses(cut_clauses(parts), current)
