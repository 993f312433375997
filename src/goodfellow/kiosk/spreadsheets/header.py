"""Finding a table's header row, and which column is which."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from goodfellow.kiosk.spreadsheets.grid import ContentError, Grid, Line, quoted

LINES_SEARCHED = 50
_LONGEST_HEADING = 80
_BRACKETED = re.compile(r"\(.*?\)|\[.*?\]")
_CURRENCY = re.compile(r"(?:in)?(?:krw|usd|eur|won)$|원$")
_SCALED = re.compile(r"[천만] ?원|thousand|\b1,?000\b|'000|cents")


@dataclass(frozen=True)
class Column:
    key: str
    names: str
    """What its heading may be, with spaces between the names and none within them."""
    fallbacks: str = ""
    """Headings that count only where no column has one of the names."""
    is_required: bool = False
    is_amount: bool = False


NOTE = Column("note", "", "note notes memo comment comments remark remarks description 비고 메모 설명 참고")


@dataclass(frozen=True)
class Header:
    line: Line
    places: dict[str, list[int]]
    """For each column that was found, every cell that claims to head it."""

    @property
    def score(self) -> int:
        return len(self.places.keys() - {NOTE.key})


def find_header(grid: Grid, columns: Sequence[Column]) -> Header | None:
    """The line that names the most columns, since a title may be one of the names too."""
    headers = [header_in(line, columns) for line in grid.lines[:LINES_SEARCHED]]
    required = {column.key for column in columns if column.is_required}
    whole = [header for header in headers if required <= header.places.keys()]
    return max(whole, key=lambda header: header.score, default=None)


def header_in(line: Line, columns: Sequence[Column]) -> Header:
    free = {place: spellings_of(cell.text) for place, cell in line.cells.items() if len(cell.text) <= _LONGEST_HEADING}
    places: dict[str, list[int]] = {}
    for column, names in [*((one, one.names) for one in columns), *((one, one.fallbacks) for one in columns)]:
        found = [place for place, spellings in free.items() if not spellings.isdisjoint(names.split())]
        if found and column.key not in places:
            places[column.key] = found
            free = {place: spellings for place, spellings in free.items() if place not in found}
    return Header(line, places)


def check_header(grid: Grid, header: Header, columns: Sequence[Column]) -> None:
    def named(place: int) -> str:
        return f"{grid.address(header.line, place)} ({quoted(header.line.cells[place].text)})"

    for column in columns:
        places = header.places.get(column.key, [])
        if len(places) > 1:
            both = f"cells {named(places[0])} and {named(places[1])}"
            raise ContentError(f"{both} could each head the {column.key} column: rename or remove one")
        if places and column.is_amount and _SCALED.search(header.line.cells[places[0]].text.casefold()):
            raise ContentError(f"cell {named(places[0])} scales its amounts: write them in full, as the kiosk does")


def missing_header(grids: Sequence[Grid], columns: Sequence[Column]) -> ContentError:
    tried = [(grid, header_in(line, columns)) for grid in grids for line in grid.lines[:LINES_SEARCHED]]
    if not tried:
        return ContentError("it is empty")
    grid, nearest = max(tried, key=lambda pair: (pair[1].score, len(pair[1].line.cells)))
    lacking = [column for column in columns if column.is_required and column.key not in nearest.places]
    wanted = " and ".join(f"“{column.key}” or “{_korean_name(column)}”" for column in lacking)
    start = grid.address(nearest.line, min(nearest.line.cells))
    seen = quoted(", ".join(cell.text for cell in nearest.line.cells.values()))
    return ContentError(f"it needs a header row with {wanted}, and the row at cell {start} has only {seen}")


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold().replace("#", "no")))


def _korean_name(column: Column) -> str:
    return next(name for name in column.names.split() if not name.isascii())


@lru_cache(maxsize=1024)
def spellings_of(heading: str) -> frozenset[str]:
    """As it stands, without its unit, and each half of a heading in two languages."""
    heading = unicodedata.normalize("NFKC", heading)
    bare = letters(_BRACKETED.sub("", heading))
    halves = re.fullmatch(r"([가-힣]+)([a-z]+)|([a-z]+)([가-힣]+)", bare) if re.search("[/\n|]", heading) else None
    return frozenset({letters(heading), bare, _CURRENCY.sub("", bare), *(halves.groups("") if halves else ())})
