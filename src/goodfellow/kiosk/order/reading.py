"""From words to drafts: the stages of reading, in order."""

from functools import lru_cache

from goodfellow.kiosk.order.clauses import cut_clauses
from goodfellow.kiosk.order.drafts import link_clauses
from goodfellow.kiosk.order.index import MenuIndex
from goodfellow.kiosk.order.model import Dine
from goodfellow.kiosk.order.parts import Draft
from goodfellow.kiosk.order.phrases import read_phrases
from goodfellow.kiosk.order.runs import gather_runs
from goodfellow.kiosk.order.scan import Vocabulary, scan
from goodfellow.kiosk.order.tidy import take_dine, tidy

MOST_CHARACTERS = 2000


def read(text: str, index: MenuIndex, current: Draft | None = None) -> tuple[list[Draft], set[Dine]]:
    """The things asked for and the ways of dining. With `current`, the words go on from that draft."""
    dine, tokens = take_dine(scan(text[:MOST_CHARACTERS], index.vocabulary))
    parts = read_phrases(gather_runs(tidy(tokens, index)), index, current.head if current else None)
    return link_clauses(cut_clauses(parts), current), dine


@lru_cache(maxsize=1024)
def dine_of(text: str) -> Dine | None:
    dine, _ = take_dine(scan(text[:MOST_CHARACTERS], Vocabulary()))
    return dine.pop() if len(dine) == 1 else None
