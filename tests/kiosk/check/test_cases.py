import datetime
import re
import unicodedata
from decimal import Decimal

import pytest

from goodfellow.core.errors import InputError
from goodfellow.kiosk.check.cases import MOST_ORDERS, load_cases
from goodfellow.kiosk.spreadsheets.table import MOST_BYTES
from goodfellow.kiosk.spreadsheets.xlsx_file import MOST_UNPACKED_BYTES
from tests.support.kiosk.workbooks import rewritten, workbook

CLEAN = 'order,total\n아아 2잔 포장,7500\n"라떼, 쿠키",4000\n'
ROWS = [["order", "total"], ["아아 2잔 포장", 7500], ["라떼, 쿠키", 4000]]
MEANT = [("아아 2잔 포장", 7500), ("라떼, 쿠키", 4000)]
OLD_FORMAT = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)


@pytest.fixture
def load(tmp_path):
    def write_and_load(content):
        (tmp_path / "orders").write_bytes(content.encode() if isinstance(content, str) else content)
        return load_cases(tmp_path / "orders")

    return write_and_load


def with_cached_value(raw):
    return rewritten(raw, lambda xml: re.sub(rb"</f><v ?/>|</f><v></v>", b"</f><v>7499.9999999999991</v>", xml))


SAVED = {
    "clean": CLEAN,
    "cp949": '주문,합계\r\n아아 2잔 포장,\\7500\r\n"라떼, 쿠키",4000원\r\n'.encode("cp949"),
    "bom": CLEAN.encode("utf-8-sig"),
    "unicode text": "Order\tTotal\r\n아아 2잔 포장\t7,500\r\n라떼, 쿠키\t4,000\r\n".encode("utf-16"),
    "semicolons": "ORDER;Expected Total\n아아 2잔 포장;7.500,00\n라떼, 쿠키;₩4,000",
    "sep line": "sep=|\norder|total\n아아 2잔 포장|7500\n라떼, 쿠키|4000",
    "old mac": CLEAN.replace("\n", "\r"),
    "title": f"Orders\nDecember, week 2\n\n{CLEAN}",
    "gaps": ',,,\n,order,,total\n,,,\n,아아 2잔 포장,,7500\n\n,"라떼, 쿠키",,4000\n,,,0\n',
    "sum": f'{CLEAN}합 계 (2건),"11,500원"\n※ 부가세 포함\n',
    "bare sum": f"{CLEAN},11500\n",
    "sum beside": 'no,order,total\n,아아 2잔 포장,7500\n,"라떼, 쿠키",4000\nTOTAL,,1\n',
    "units": CLEAN.replace("total\n", "total\n,(원)\n"),
    "pasted": f"```csv\n{CLEAN}```",
    "header again": CLEAN.replace('"라떼', 'order,total\n"라떼'),
    "decomposed": unicodedata.normalize("NFD", CLEAN.replace("order,total", "주문 내용,예상 금액(원)")),
    "wide digits": CLEAN.replace("7500", "７，５００원").replace("2잔", "２잔").replace(" ", "\u00a0"),
    "other columns": 'Price,비고,합계/Total,Order #,Order\n1,x,7500,1,아아 2잔 포장\n2,,4000,2,"라떼, 쿠키"',
    "spaces": 'order , total\n 아아 2잔 포장 , "7,500" \n"라떼, 쿠키", ="4000"',
    "line break": CLEAN.replace(", ", "\n"),
    "xlsx": workbook(ROWS),
    "text and floats": workbook([ROWS[0], [ROWS[1][0], " 7,500 "], [ROWS[2][0], 4000.0]]),
    "merged title": workbook([["12월"], [], *ROWS], merged=["A1:B2"]),
    "merged rows": workbook([ROWS[0], [], ROWS[1], [None, None, "x"], ROWS[2]], merged=["A1:A2", "A3:A4", "B3:B4"]),
    "worksheets": workbook([["Read me"]], ROWS[:2], [ROWS[0], ["old", 1]], [ROWS[0], ROWS[2]], hidden=[3]),
    "formula": with_cached_value(workbook([ROWS[0], [ROWS[1][0], "=3750*2"], ROWS[2], ["Total", "=SUM(B2:B3)"]])),
    "wrong dimensions": rewritten(workbook(ROWS), lambda xml: xml.replace(b'"A1:B3"', b'"A1"')),
}


@pytest.mark.parametrize("how", SAVED)
def test_as_people_save_it(load, how):
    assert [(case.order, case.expected) for case in load(SAVED[how])] == MEANT


REFUSED = {
    "two totals": ("order,total,합계\na,1,2", "cells B1 .* and C1 .* total"),
    "a point": ("title\n\norder,total\na,7.500", "cell B4 .*7500 or 7.50"),
    "a date": ("order,total\na,2026-07-05", "cell B2 .* date"),
    "excel's date": (workbook([[1]], [ROWS[0], ["a", datetime.date(1920, 7, 13)]]), "cell S2!B2 .* date"),
    "split": ("order,total\na,7,500", 'cells B2 and C2 .* "7,500"'),
    "split into a note": ("order,total,note\na,7,500", "cells B2 and C2"),
    "split won": ("order,total,kcal\na,7,500원", "cells B2 and C2"),
    "split cents": ("order,total\na,4,50 €", "cells B2 and C2"),
    "split order": ("total,order\n7500,a latte, a bun", "cell C2 lies beyond"),
    "open quote": ('order,total\n"a,1\nb,2\n', "cell A2 is never closed"),
    "quote closed by the next": ('order,total\n"a,1\n"b",2\n', "cell A2 is never closed"),
    "no total": ("order,total\na,", "cell B2 needs"),
    "no order": ("order,total\na,1\n,5", "cell A3 is empty"),
    "a number": ("order,total\n17,1", "cell A2 .* no order"),
    "two counts": ("order,qty,total\ntwo lattes,3,1", "cell B2 .* differs .* A2"),
    "no count": ("메뉴,수량,합계\n라떼,0,1", "cell B2 .* no quantity"),
    "a tick for what": ("order,total,매장/포장\na,1,O", "cell C2 .* either"),
    "negative": ("order,total\na,(500)", "cell B2 .* less than"),
    "words": ("order,total\na,about 7", "cell B2 .* not a number"),
    "thousands": ("주문,금액(천원)\na,7.5", "cell B1 .* scales"),
    "error": ("order,total\na,#REF!", "cell B2 .* error"),
    "uncalculated": (workbook([ROWS[0], ["a", "=1+1"]]), "cell B2 .* never calculated"),
    "no header": ("latte,4000", "header row with “order” or “주문” and “total”"),
    "half a header": ("order;cost\na;1", "header row with “total” or “합계”, and the row at cell A1"),
    "empty": ("\n", "empty"),
    "only a header": ("order,total", "nothing under"),
    "long order": (f"order,total\n{'a' * 2001},1", "cell A2 .* 2,000"),
    "many orders": ("order,total\n" + "a,1\n" * (MOST_ORDERS + 1), "1,000 orders"),
    "huge": (bytes(MOST_BYTES + 1), "5 MB"),
    "xls": (OLD_FORMAT, r"old \.xls"),
    "password": (OLD_FORMAT + "EncryptedPackage".encode("utf-16-le"), "password"),
    "cut short": (workbook(ROWS)[:900], "damaged"),
}


@pytest.mark.parametrize("how", REFUSED)
def test_a_doubt_names_its_cell(load, how):
    content, message = REFUSED[how]
    with pytest.raises(InputError, match=message):
        load(content)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda xml: xml + b" " * MOST_UNPACKED_BYTES, "unpacks to more than 25 MB"),
        (lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml, "damaged"),
        (lambda xml: xml.replace(b'"A2:A3"', b'"A2:XFD1048576"'), "merged cells"),
    ],
)
def test_a_workbook_that_would_swell_is_refused(load, change, message):
    with pytest.raises(InputError, match=message):
        load(rewritten(workbook(ROWS, merged=["A2:A3"]), change))


def test_a_merged_total_holds_for_each_of_its_rows(load):
    assert [case.expected for case in load(workbook(ROWS, merged=["B2:B3"]))] == [7500, 7500]


def test_a_number_beside_a_small_total_is_not_its_thousands(load):
    assert load("order,total,kcal\nburger,7,500")[0].expected == 7


def test_a_workbooks_number_is_never_in_doubt(load):
    assert load(workbook([ROWS[0], ["a", 1.125]]))[0].expected == Decimal("1.125")


def test_names_and_answers(load):
    first, second, third = load("name,order,total,answers,dine\nA,a,1,iced; large,to go\nA,b,2,-,\n,c,3,,")
    assert (first.name, second.name, third.name) == ("A", "A (2)", "c")
    assert (first.answers, second.answers, third.cell) == (("iced", "large", "to go"), (), "B4")


@pytest.mark.parametrize(
    ("content", "order"),
    [
        ("메뉴,옵션,수량,금액\n라떼,아이스,2,7600", "라떼 아이스 x2"),
        ("메뉴(Menu),온도,사이즈,개수,총 가격\n라떼,ICE,라지,2잔,9000", "라떼 ICE 라지 x2"),
        ("주문 메뉴,옵션,수량,합계\n라떼,아이스,2.0,7600", "라떼 아이스 x2"),
        ("order,qty,total\ntwo lattes,2,7600", "two lattes"),
        ("order,qty,total\ntwo lattes and a bun,1,9600", "two lattes and a bun"),
        (workbook([["메뉴", "수량", "합계"], ["라떼", 2, 9600], ["쿠키", 1]], merged=["C2:C3"]), "라떼 x2, 쿠키 x1"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "xlsx",
)
def test_no_column_of_an_order_is_left_out(load, content, order):
    assert [case.order for case in load(content)] == [order]


def test_a_tick_under_take_out_says_where_to_eat(load):
    cases = load("주문,합계,포장 여부\n라떼,1,O\n라떼,1,N\n라떼,1,매장")
    assert [case.answers for case in cases] == [("to go",), ("for here",), ("매장",)]
