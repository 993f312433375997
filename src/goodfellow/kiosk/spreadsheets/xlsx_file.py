"""Reading an Excel workbook."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from goodfellow.kiosk.spreadsheets.grid import MOST_COLUMNS, MOST_ROWS, Cell, ContentError, Grid, Line, plain_text

if TYPE_CHECKING:
    from openpyxl.worksheet._read_only import ReadOnlyWorksheet

MOST_UNPACKED_BYTES = 25_000_000
MOST_WORKSHEETS = 50
_MOST_MERGED_CELLS = 200_000
_EXCELS_LAST_ROW = 1_048_576
_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_HAS_PASSWORD = "it has a password: save a copy without one"

_Rows = dict[int, dict[int, Cell]]


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _COMPOUND_FILE))


def read_workbook(raw: bytes) -> list[Grid]:
    """Every worksheet that is not hidden."""
    if raw.startswith(_COMPOUND_FILE):
        is_locked = "EncryptedPackage".encode("utf-16-le") in raw
        raise ContentError(_HAS_PASSWORD if is_locked else "it is in the old .xls format: save it as .xlsx or CSV")
    try:
        _check_archive(raw)
        with warnings.catch_warnings(action="ignore"):  # They are about styles and other things that are not read.
            return _grids(raw)
    except ContentError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part happens to raise.
        raise ContentError("it is damaged, or is not an xlsx workbook: save it again as .xlsx or CSV") from error


def _check_archive(raw: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        parts = archive.infolist()
    if any(part.flag_bits & 1 for part in parts):
        raise ContentError(_HAS_PASSWORD)
    # zipfile reads no more of a part than its stated size, but only deflate is unpacked a little at a time.
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise zipfile.BadZipFile
    if sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:
        raise ContentError(f"it unpacks to more than {MOST_UNPACKED_BYTES // 1_000_000} MB")


def _grids(raw: bytes) -> list[Grid]:
    from openpyxl import load_workbook

    # Only in this mode does a far corner or a vast merged range cost nothing.
    book = load_workbook(io.BytesIO(raw), read_only=True, data_only=True, keep_links=False)
    if len(book.worksheets) > MOST_WORKSHEETS:
        raise ContentError(f"it has more than {MOST_WORKSHEETS} worksheets")
    shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    grids: list[Grid] = []
    for sheet in shown:
        rows = _values(sheet, MOST_ROWS - sum(len(grid.lines) for grid in grids))
        _add_what_values_omit(sheet, rows)
        lines = [Line(number, dict(sorted(cells.items()))) for number, cells in sorted(rows.items())]
        grids.append(Grid(lines, plain_text(sheet.title) if len(shown) > 1 else ""))
    return grids


def _values(sheet: "ReadOnlyWorksheet", most_rows: int) -> _Rows:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    rows: _Rows = {}
    blank = (None,) * MOST_COLUMNS
    every_row = sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True)  # type: ignore[misc]
    for number, values in enumerate(every_row, 1):
        if values != blank:
            cells = {column: _cell(value) for column, value in enumerate(values) if value is not None}
            if filled := {column: cell for column, cell in cells.items() if cell.text}:
                rows[number] = filled
        if len(rows) > most_rows or number > _EXCELS_LAST_ROW:
            raise ContentError(f"it has more than {MOST_ROWS:,} rows")
    return rows


def _cell(value: object) -> Cell:
    from openpyxl.utils.escape import unescape

    if isinstance(value, bool):
        return Cell(str(value).upper())
    if isinstance(value, int | float):
        return Cell(f"{value:.15g}", "number")
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Cell(str(value).removesuffix(" 00:00:00"), "date")
    return Cell(plain_text(unescape(str(value))))


def _add_what_values_omit(sheet: "ReadOnlyWorksheet", rows: _Rows) -> None:
    """Formulas that were never calculated, and the lower cells of merged ranges."""
    from openpyxl.utils.cell import range_boundaries

    merged = 0
    for kind, reference in _marked_ranges(sheet):
        left, top, _, bottom = range_boundaries(reference)
        if not (left and top and bottom):
            continue
        if kind == "formula":
            rows.setdefault(top, {})[left - 1] = Cell("=", "uncalculated")
        elif first := rows.get(top, {}).get(left - 1):
            if (merged := merged + bottom - top + 1) > _MOST_MERGED_CELLS:
                raise ContentError(f"it has more than {_MOST_MERGED_CELLS:,} merged cells")
            for number in filter(rows.__contains__, range(top + 1, bottom + 1)):
                rows[number][left - 1] = replace(first, is_continued=True)


def _marked_ranges(sheet: "ReadOnlyWorksheet") -> Iterator[tuple[str, str]]:
    from defusedxml.ElementTree import iterparse

    with sheet._get_source() as source:  # type: ignore[attr-defined]
        for _, element in iterparse(source):
            tag = element.tag.rpartition("}")[2]
            if tag == "mergeCell":
                yield "merged", element.attrib["ref"]
            elif tag == "c" and element.find("{*}f") is not None and "r" in element.attrib:
                if not element.findtext("{*}v") and element.get("t") != "str":
                    yield "formula", element.attrib["r"]
            elif tag == "row":
                element.clear()
