"""Reading a spreadsheet of orders and their expected totals."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path

from goodfellow.core.errors import InputError
from goodfellow.kiosk.order.menu import Menu
from goodfellow.kiosk.order.model import Order
from goodfellow.kiosk.order.names import MOST_CHARACTERS
from goodfellow.kiosk.order.understand import understand
from goodfellow.kiosk.spreadsheets.grid import ContentError
from goodfellow.kiosk.spreadsheets.header import Column
from goodfellow.kiosk.spreadsheets.table import Row, read_file, read_rows

MOST_ORDERS = 1000
_LONGEST_NAME = 80
_ITEM_HEADINGS = "item items menu menuitem itemname product 메뉴 메뉴명 메뉴이름 상품 상품명 제품명 품목 품명"
_TAKE_OUT_HEADINGS = "포장 포장여부 테이크아웃 takeout takeaway togo"
_OPTION_COLUMNS = ("temperature", "size", "options")
_COLUMNS = (
    Column(
        "order",
        "order orders ordertext orderdetails 주문 주문내용 주문내역 주문문장 주문메뉴 주문사항",
        f"text say request utterance sentence 내용 문장 발화 요청 {_ITEM_HEADINGS}",
        is_required=True,
    ),
    Column(
        "total",
        "total totals expectedtotal expecttotal totalexpected expectedamount expectedprice totalamount totalprice "
        "ordertotal 합계 총액 총금액 합계금액 예상합계 예상금액 예상총액 예상가격 기대합계 기대금액 기대총액 "
        "결제금액 예상결제금액 총결제금액 주문금액 총가격",
        "expected amount price sum 금액 가격 기대값 기대결과 예상결과",
        is_required=True,
        is_amount=True,
    ),
    Column("name", "name test testname case testcase 이름 테스트 테스트명", "id no orderno orderid 번호 주문번호"),
    Column("answers", "answers answer replies reply 답변 응답 대답 답"),
    Column("dine", f"dine dining 식사장소 매장포장 포장매장 {_TAKE_OUT_HEADINGS}"),
    Column("quantity", "quantity qty 수량 주문수량 개수 갯수"),
    Column("temperature", "temperature 온도"),
    Column("size", "size 사이즈 크기"),
    Column("options", "options option 옵션"),
)


@dataclass(frozen=True)
class Case:
    name: str
    """Unique in its list."""
    order: str
    expected: Decimal
    answers: tuple[str, ...] = ()
    cell: str = ""
    """Where the order is written."""


def load_cases(path: Path) -> list[Case]:
    return read_file(path, "list of orders", _cases)


def _cases(raw: bytes) -> list[Case]:
    cases: dict[str, Case] = {}
    for row in read_rows(raw, _COLUMNS):
        if not row.text("order"):
            _refuse_lone_total(row, list(cases.values()))
            continue
        if len(cases) == MOST_ORDERS:
            raise ContentError(f"it has more than {MOST_ORDERS:,} orders")
        order = _order(row)
        if cases and row.is_merged_upwards("total") and row.is_headed("order", _ITEM_HEADINGS):
            above = cases[next(reversed(cases))]
            cases[above.name] = replace(above, order=f"{above.order}, {order}", answers=above.answers + _answers(row))
            _understood(row, cases[above.name].order)
            continue
        name = _unique(_name(row, order), cases)
        cases[name] = Case(name, order, _total(row), _answers(row), row.address("order"))
    if not cases:
        raise ContentError("it has no orders")
    return list(cases.values())


def _refuse_lone_total(row: Row, above: list[Case]) -> None:
    """A form's unused rows hold nothing or 0, and its foot may hold the sum with no label."""
    on_this_sheet = [case for case in above if case.cell.rpartition("!")[0] == row.grid.title]
    if row.amount("total") not in (None, 0, sum(case.expected for case in on_this_sheet)):
        raise row.fault("order", "is empty, so the total beside it belongs to no order")


def _order(row: Row) -> str:
    order = ", ".join(line.rstrip(",") for line in row.lines("order").splitlines())
    if not any(map(str.isalpha, order)):
        raise row.fault("order", "is no order: write it as a customer would say it")
    order = " ".join(filter(None, [order, *map(row.optional, _OPTION_COLUMNS), _count_to_add(row, order)]))
    _understood(row, order)
    return order


def _count_to_add(row: Row, order: str) -> str:
    """A count that was left out would blame the kiosk for a wrong total."""
    if not (typed := row.optional("quantity")):
        return ""
    if not (number := re.fullmatch(r"[x×]? ?(\d{1,9})(?:\.0+)? ?[^\d.,]{0,6}", typed)) or not int(number[1]):
        raise row.fault("quantity", "is no quantity: write a whole number from 1 up")
    count = int(number[1])
    if not row.is_headed("order", _ITEM_HEADINGS):
        said = [wish.quantity for wish in _understood(row, order).wishes]
        if count in (1, sum(said)):
            return ""
        if said != [1]:
            raise row.fault("quantity", f"differs from what cell {row.address('order')} asks for")
    return f"x{count}"


def _understood(row: Row, order: str) -> Order:
    try:
        return understand(order, Menu())
    except InputError as error:
        raise row.fault("order", f"is refused: {str(error).rstrip('.')}") from error


def _total(row: Row) -> Decimal:
    total = row.amount("total")
    if total is None:
        raise row.fault("total", "needs the total that the kiosk should show")
    if total < 0:
        raise row.fault("total", "is less than nothing")
    return total


def _answers(row: Row) -> tuple[str, ...]:
    for key in ("answers", "dine"):
        if len(row.optional(key)) > MOST_CHARACTERS:
            raise row.fault(key, f"has more than {MOST_CHARACTERS:,} characters")
    answers = (*re.split("[;|\n]", row.optional("answers")), _dining(row))
    return tuple(filter(None, map(str.strip, answers)))


def _dining(row: Row) -> str:
    """As an answer, a bare yes would be spent on some other question."""
    if (is_ticked := row.is_ticked("dine")) is None:
        return row.optional("dine")
    if not row.is_headed("dine", _TAKE_OUT_HEADINGS):
        raise row.fault("dine", "could mean either: write “to go” or “for here”")
    return "to go" if is_ticked else "for here"


def _name(row: Row, order: str) -> str:
    label = row.label("name")
    name = f"{label} {order}" if label.isdigit() else label or order
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _unique(name: str, taken: dict[str, Case]) -> str:
    """CI readers fold tests of one name into one."""
    numbered = (f"{name} ({number})" for number in range(2, len(taken) + 2))
    return name if name not in taken else next(one for one in numbered if one not in taken)
