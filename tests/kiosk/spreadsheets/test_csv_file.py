import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from goodfellow.core.encodings import decode
from goodfellow.kiosk.spreadsheets.csv_file import SeparatedText, csv_bytes
from goodfellow.kiosk.spreadsheets.grid import ContentError, plain_text
from goodfellow.kiosk.spreadsheets.header import Column
from goodfellow.kiosk.spreadsheets.table import read_rows

QUICK = settings(derandomize=True, deadline=None, database=None, max_examples=100)
PIECES = st.sampled_from([*"'\"=+-@#,;|\t\r\n 07.원₩가a\0\u1161\u200b＝", "sep=", "500", "TRUE", "name,price\n"])
TEXT = st.lists(PIECES, max_size=12).map("".join)


def as_excel_splits(raw, separator=","):
    return list(csv.reader(io.StringIO(raw.decode("utf-8-sig"), newline=""), delimiter=separator))


@pytest.mark.parametrize(
    "text", ["=1+1", "+82 세트", "-2+3", "@SUM(A1)", "\t=A1", "＝A1", "007", "1/2", "3월 1일", "1e5", "May 5", "true"]
)
def test_what_excel_would_interpret_is_marked_as_text(text):
    assert as_excel_splits(csv_bytes([[text]])) == [[f"'{text.strip()}"]]


def test_plain_words_and_numbers_are_left_alone_and_korean_is_announced():
    assert csv_bytes([["1955버거", "7 Up", -500, None]]) == "\ufeff1955버거,7 Up,-500,\r\n".encode()


def test_no_formula_appears_where_semicolons_part_the_cells():
    rows = as_excel_splits(csv_bytes([["a", "b;=1+1", "c\n=2"]]), ";")
    assert not any(cell.startswith("=") for row in rows for cell in row)


@QUICK
@given(st.lists(TEXT, min_size=1, max_size=3))
def test_what_is_written_reads_back(texts):
    (line,) = SeparatedText(decode(csv_bytes([["a", *texts]]))).whole(",").lines
    read = [line.cells[at].text if at in line.cells else "" for at in range(1, len(texts) + 1)]
    assert read == [plain_text(text) for text in texts]


@QUICK
@given(TEXT, TEXT, st.sampled_from(["utf-8", "utf-16", "cp949"]))
def test_any_text_is_read_or_refused(before, after, encoding):
    columns = [Column("name", "name 이름", is_required=True), Column("price", "price", is_amount=True)]
    with suppress(ContentError):
        for row in read_rows(f"{before}\nname,price\n{after}".encode(encoding, "replace"), columns):
            assert row.text("name") or row.text("price")
            assert (row.amount("price") or 0) < 10**12
