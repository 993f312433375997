"""The rows under a header, from a CSV file or a workbook."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import TypeVar

from goodfellow.core.encodings import decode
from goodfellow.core.errors import InputError
from goodfellow.kiosk.spreadsheets.amounts import is_currency, read_amount, within_reason
from goodfellow.kiosk.spreadsheets.csv_file import SeparatedText
from goodfellow.kiosk.spreadsheets.grid import EMPTY, Cell, ContentError, Grid, Line, quoted
from goodfellow.kiosk.spreadsheets.header import (
    LINES_SEARCHED,
    NOTE,
    Column,
    Header,
    check_header,
    find_header,
    header_in,
    letters,
    missing_header,
    spellings_of,
)
from goodfellow.kiosk.spreadsheets.xlsx_file import is_workbook, read_workbook

MOST_BYTES = 5_000_000
_SUM_LABEL = re.compile(r"(grand|sub)?totals?|sum|총?합계(금액)?|총?계|소계|총합|총액")
_FIGURE = re.compile(r"[-=]?|[^\d가-힣]{0,4}\d[\d,.' ]*(원|건|개|\W*[A-Z]{0,3}|orders?|items?)")
_REMARK = re.compile(
    r"[※*#]|//|```|(notes?|source|비고|참고|주|출처) ?[:)]|(generated|exported|printed) ", re.IGNORECASE
)
_NOTHING = re.compile(r"[-–—]*|n/a|null|none|nan|없음", re.IGNORECASE)
_YES = {"true", "yes", "y", "o", "v", "1", "예", "네", "○", "●", "✓", "✔"}
_NO = {"false", "no", "n", "x", "0", "아니오", "아니요"}
_Content = TypeVar("_Content")


def read_file(path: Path, what: str, parse: Callable[[bytes], _Content]) -> _Content:
    try:
        with path.open("rb") as file:
            raw = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"The {what} {path} cannot be read: {error.strerror}.") from error
    try:
        if len(raw) > MOST_BYTES:
            raise ContentError(f"it is larger than {MOST_BYTES // 1_000_000} MB")
        return parse(raw)
    except ContentError as error:
        raise InputError(f"The {what} {path} cannot be used: {error}.") from error


@dataclass(frozen=True)
class Row:
    grid: Grid
    header: Header
    line: Line

    def has(self, key: str) -> bool:
        """Whether the table has this column."""
        return key in self.header.places

    def is_headed(self, key: str, names: str) -> bool:
        return not spellings_of(self.header.line.cells[self.header.places[key][0]].text).isdisjoint(names.split())

    def is_merged_upwards(self, key: str) -> bool:
        return self._cell(key).is_continued

    def address(self, key: str) -> str:
        return self.grid.address(self.line, self.header.places[key][0])

    def fault(self, key: str, why: str) -> ContentError:
        text = self._cell(key).text
        return ContentError(f"cell {self.address(key)} {f'({quoted(text)}) ' if text else ''}{why}")

    def lines(self, key: str) -> str:
        """Its text, with any line breaks."""
        cell = self._cell(key)
        if cell.kind == "uncalculated":
            cure = "open the workbook in a spreadsheet and save it"
            raise ContentError(f"cell {self.address(key)} has a formula that was never calculated: {cure}")
        if cell.kind == "date":
            raise self.fault(key, "is a date or a time: format the cell as a number or as text, and type it again")
        if re.fullmatch(r"#([A-Z/0]+[!?]|N/A)", cell.text):
            raise self.fault(key, "is a formula's error")
        return cell.text

    def text(self, key: str) -> str:
        return self.lines(key).replace("\n", " ")

    def label(self, key: str) -> str:
        """For what is only shown, where a date will do as well as text."""
        return self._cell(key).text.replace("\n", " ")

    def optional(self, key: str) -> str:
        """People put a dash or N/A where there is nothing to say."""
        return "" if _NOTHING.fullmatch(text := self.lines(key)) else text

    def amount(self, key: str) -> Decimal | None:
        if not (text := self.optional(key)):
            return None
        try:
            return within_reason(Decimal(text)) if self._cell(key).kind == "number" else read_amount(text)
        except ContentError as error:
            raise self.fault(key, str(error)) from error

    def is_ticked(self, key: str) -> bool | None:
        """None unless it holds a plain yes or no."""
        text = self.optional(key).casefold()
        return text in _YES if text in _YES | _NO else None

    def flag(self, key: str, *, yes: str = "", no: str = "") -> bool:
        """`yes` and `no` are this column's own words for them."""
        text = self.optional(key).casefold().replace(" ", "")
        if text and text not in {*_YES, *_NO, *yes.split(), *no.split()}:
            raise self.fault(key, "is neither yes nor no")
        return text in _YES or text in yes.split()

    def _cell(self, key: str) -> Cell:
        return self.line.cells.get(self.header.places[key][0], EMPTY) if self.has(key) else EMPTY


def read_rows(raw: bytes, columns: Sequence[Column]) -> list[Row]:
    """From every worksheet that has the required columns, less titles, remarks, sums and repeated headers."""
    known = [*columns, NOTE]
    grids = read_workbook(raw) if is_workbook(raw) else [_separated(decode(raw), known)]
    tables = [(grid, header) for grid in grids if (header := find_header(grid, known))]
    if not tables:
        raise missing_header(grids, known)
    # A worksheet of notes may happen to hold one heading.
    tables = [table for table in tables if table[1].score > 1] or tables
    for grid, header in tables:
        check_header(grid, header, columns)
    if not (rows := [row for grid, header in tables for row in _rows(grid, header, columns)]):
        raise ContentError("it has nothing under its header")
    return rows


def _separated(text: str, columns: Sequence[Column]) -> Grid:
    """The separator is the one that makes the best header."""
    source = SeparatedText(text)

    def merit(separator: str) -> tuple[int, int]:
        with suppress(ContentError):
            opening = source.opening(separator, LINES_SEARCHED)
            if header := find_header(opening, columns):
                return header.score, len(header.line.cells)
            return 0, max((header_in(line, columns).score for line in opening.lines), default=0)
        return 0, 0

    return source.whole(max(source.separators, key=merit))


def _rows(grid: Grid, header: Header, columns: Sequence[Column]) -> Iterator[Row]:
    used = [header.places[column.key][0] for column in columns if column.key in header.places]
    amounts = [column.key for column in columns if column.is_amount and column.key in header.places]
    for line in grid.lines:
        own = [cell for place in used if (cell := line.cells.get(place)) and not cell.is_continued]
        if line.number <= header.line.number or not own or _is_an_aside(line, header, columns):
            continue
        row = Row(grid, header, line)
        for key in amounts:
            _refuse_split_amount(row, key)
        if header.line.width and max(line.cells) >= header.line.width:
            raise ContentError(
                f"cell {grid.address(line, max(line.cells))} lies beyond the header: "
                f"put quotation marks around any cell that holds a {quoted(grid.separator.replace(chr(9), 'tab'))}"
            )
        yield row


def _is_an_aside(line: Line, header: Header, columns: Sequence[Column]) -> bool:
    texts = [cell.text for cell in line.cells.values()]
    if (len(texts) == 1 and _REMARK.match(texts[0])) or all(re.fullmatch(r"[-=:_]{3,}", text) for text in texts):
        return True
    places = [header.places[column.key][0] for column in columns if column.key in header.places]
    own = [line.cells.get(place, EMPTY).text for place in places]
    if line.number == header.line.number + 1 and all(is_currency(text.strip("()[]")) for text in texts):
        return True
    if own == [header.line.cells[place].text for place in places]:
        return True
    # An item may be called Total too, but a row that sums up has only figures beside its label.
    is_labelled = any(map(_is_sum_label, texts))
    return is_labelled and all(_is_sum_label(text) or _FIGURE.fullmatch(text) for text in own)


def _is_sum_label(text: str) -> bool:
    return _SUM_LABEL.fullmatch(letters(re.sub(r"\(.*?\)", "", text[:80]))) is not None


def _refuse_split_amount(row: Row, key: str) -> None:
    """Without quotation marks, 7,500 is a 7 and a 500."""
    line, header, place = row.line, row.header, row.header.places[key][0]
    first, second = (line.cells.get(at, EMPTY).text for at in (place, place + 1))
    if row.grid.separator != "," or not re.fullmatch(r"[^\d.]{0,4}\d{1,3}", first):
        return
    is_wider = (line.width or 0) > (header.line.width or 0)
    if not re.fullmatch(r"\d{2,3}(\.\d+)? ?\D{0,3}" if is_wider else r"\d{3}(\.\d+)? ?(원|₩|won)?", second):
        return
    # A column of the sheet's own, such as calories, may rightly hold 500.
    is_foreign = place + 1 in header.line.cells and all(place + 1 not in places for places in header.places.values())
    if is_wider or not is_foreign or not re.fullmatch(r"[1-9]\d\d", second):
        cells = f"cells {row.address(key)} and {row.grid.address(line, place + 1)}"
        raise ContentError(f'{cells} look like one amount cut at its comma: write "{first},{second}" with the quotes')
