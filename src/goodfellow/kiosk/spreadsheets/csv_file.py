"""Reading and writing separated text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import islice

from goodfellow.kiosk.spreadsheets.grid import MOST_COLUMNS, MOST_ROWS, Cell, ContentError, Grid, Line, plain_text

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'\A"?sep=(.)"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What a spreadsheet would take for a formula, a number, a date, a truth value or an error.
_NOT_LEFT_AS_TEXT = re.compile(
    rf"[\s']*(?:[=+\-@#].*|true|false|(?=.*\d)(?:[\d\s.,:/%()$₩€£¥e+\-년월일]|[ap]m|{_MONTH}(?![a-z]))+)",
    re.IGNORECASE | re.DOTALL,
)


def csv_bytes(rows: Iterable[Sequence[str | int | Decimal | None]]) -> bytes:
    """Excel needs the byte order mark to show Korean, and an apostrophe before text that it would interpret."""
    text = io.StringIO()
    csv.writer(text).writerows([_written(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def _written(value: str | int | Decimal | None) -> str:
    if isinstance(value, str):
        # Where the list separator is a semicolon, Excel starts a new cell after one, in quotes or not.
        text = re.sub(r'(?<=[;\n])(?=[ "]*[=+\-@])', "\u2060", plain_text(value))
        return f"'{text}" if _needs_apostrophe(text) else text
    number = "" if value is None else f"{Decimal(value):f}"
    return f"{number}0" if re.search(r"\.\d{3}$", number) else number  # 1.250 could be over a thousand.


def _needs_apostrophe(text: str) -> bool:
    return _NOT_LEFT_AS_TEXT.fullmatch(unicodedata.normalize("NFKC", text[:200])) is not None


def _cell(typed: str) -> Cell:
    text = plain_text(typed)
    if text.startswith("'") and _needs_apostrophe(text[1:]):
        return Cell(text[1:])
    as_formula = re.fullmatch(r'="([^"]*)"', text)
    return Cell(as_formula[1] if as_formula else text)


class SeparatedText:
    def __init__(self, text: str) -> None:
        text = text.lstrip("\ufeff").replace("\0", "").rstrip("\x1a")
        declared = _SEPARATOR_LINE.match(text)
        self.separators = declared[1] if declared and declared[1] not in '"\r' else _SEPARATORS
        """Those that it may use."""
        # A spreadsheet does not count that line as a row.
        self._text = text[declared.end() :] if declared else text

    def opening(self, separator: str, lines: int) -> Grid:
        """Enough to look for a header in, whatever is wrong further down."""
        try:
            return self._grid(separator, lines, strict=False)
        except csv.Error as error:
            raise ContentError("a cell is too long, or a quotation mark is never closed") from error

    def whole(self, separator: str) -> Grid:
        try:
            grid = self._grid(separator, MOST_ROWS + 1, strict=True)
        except csv.Error:
            grid = self.opening(separator, MOST_ROWS + 1)
            self._refuse_open_quote(grid)
        if len(grid.lines) > MOST_ROWS:
            raise ContentError(f"it has more than {MOST_ROWS:,} rows")
        return grid

    def _grid(self, separator: str, most_lines: int, *, strict: bool) -> Grid:
        source = io.StringIO(self._text, newline=None)
        rows = csv.reader(source, delimiter=separator, skipinitialspace=separator != " ", strict=strict)
        lines = (_line(number, row) for number, row in enumerate(rows, 1) if any(row))
        return Grid(list(islice((line for line in lines if line.cells), most_lines)), separator=separator)

    def _refuse_open_quote(self, grid: Grid) -> None:
        """A stray quotation mark does no harm unless it has swallowed the cells after it."""
        for line in grid.lines:
            for column, cell in line.cells.items():
                is_cut_short = line is grid.lines[-1] and column + 1 == line.width and self._text.count('"') % 2
                if is_cut_short or ("\n" in cell.text and grid.separator in cell.text):
                    raise ContentError(f"the quotation mark in cell {grid.address(line, column)} is never closed")


def _line(number: int, row: list[str]) -> Line:
    cells = {column: _cell(text) for column, text in enumerate(row[:MOST_COLUMNS]) if text}
    return Line(number, {column: cell for column, cell in cells.items() if cell.text}, len(row))
