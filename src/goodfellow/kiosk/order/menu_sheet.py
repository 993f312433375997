"""A menu as a table: a row for each item, and one for each of its choices."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from goodfellow.kiosk.order.menu import Choice, Item, Menu, OptionGroup
from goodfellow.kiosk.spreadsheets.amounts import read_amount
from goodfellow.kiosk.spreadsheets.csv_file import csv_bytes
from goodfellow.kiosk.spreadsheets.grid import ContentError, quoted
from goodfellow.kiosk.spreadsheets.header import Column
from goodfellow.kiosk.spreadsheets.table import Row, read_rows

MOST_NAME_CHARACTERS = 200
_COLUMNS = (
    Column("category", "category categories 분류 카테고리", "section type 구분 종류 대분류"),
    Column(
        "name",
        "name itemname menuname productname menuitem 메뉴명 이름 상품명 제품명 품명 품목명 메뉴이름",
        "item items menu product dish 메뉴 상품 품목 제품",
        is_required=True,
    ),
    Column("price", "price unitprice 가격 판매가 판매가격 단가", "amount cost 금액 정가", is_amount=True),
    Column("option", "option options optiongroup 옵션 옵션그룹", "group 옵션명"),
    Column("choice", "choice choices optionvalue 선택 선택지 선택항목 옵션값"),
    Column("extra", "extra extraprice optionprice surcharge 추가금 추가금액 옵션가 옵션가격", is_amount=True),
    Column("required", "required 필수 필수여부"),
    Column("many", "many multiple 복수선택 다중선택 중복선택"),
    Column("sold out", "soldout 품절 품절여부"),
    Column("aliases", "aliases alias nicknames 별칭 별명"),
)
_GROUP_NUMBER = re.compile(r" ?#\d+$")
_SURCHARGE = re.compile(r"(.+?) ?(?:\( ?([+-][^()]+)\)|(\+[^+()]*\d[^+()]*))")
_Value = str | Decimal | None


@dataclass
class _Draft:
    item: Item
    groups: dict[str, OptionGroup] = field(default_factory=dict)
    """By their labels, each with the number that tells namesakes apart."""
    choices: dict[str, list[Choice]] = field(default_factory=dict)

    def add(self, label: str, row: Row, choices: list[Choice]) -> None:
        required, many = row.flag("required", yes="필수 required", no="선택 optional"), row.flag("many")
        group = self.groups.get(label) or OptionGroup(name=_GROUP_NUMBER.sub("", label))
        flags = {"required": group.required or required, "many": group.many or many}
        self.groups[label] = group.model_copy(update=flags)
        self.choices.setdefault(label, []).extend(choices)

    def finished(self) -> Item:
        groups = (one.model_copy(update={"choices": tuple(self.choices[label])}) for label, one in self.groups.items())
        return self.item.model_copy(update={"options": tuple(groups)})


def menu_from_sheet(raw: bytes) -> Menu:
    drafts: list[_Draft] = []
    latest: dict[tuple[str, str], _Draft] = {}
    draft = None
    for row in read_rows(raw, _COLUMNS):
        name, category, choice = _name(row, "name"), _name(row, "category"), _name(row, "choice")
        if name:
            draft = latest.get((name, category)) if choice else None
            if not draft or row.amount("price") not in (None, draft.item.price):
                draft = latest[name, category] = latest[name, ""] = _Draft(_item(row, is_a_choices_row=bool(choice)))
                drafts.append(draft)
        elif not (choice or row.optional("option")):
            _refuse_nameless(row, drafts)
            continue
        if not draft:
            raise row.fault("name", "is empty, so the options beside it belong to no item")
        _add_options(draft, row)
    if not drafts:
        raise ContentError("it has no items")
    return Menu(items=tuple(draft.finished() for draft in drafts))


def _refuse_nameless(row: Row, above: list[_Draft]) -> None:
    """A row may be only a category's title, or the sum of the prices above it."""
    price = row.amount("price")
    if price is not None and price != sum(draft.item.price or 0 for draft in above):
        raise row.fault("name", "is empty, so the price beside it belongs to no item")


def _item(row: Row, *, is_a_choices_row: bool) -> Item:
    return Item(
        name=_name(row, "name"),
        category=_name(row, "category"),
        price=row.amount("price"),
        sold_out=not is_a_choices_row and _is_sold_out(row),
        aliases=() if is_a_choices_row else _aliases(row),
    )


def _add_options(draft: _Draft, row: Row) -> None:
    if name := _name(row, "choice"):
        extra = row.amount("extra") or Decimal(0)
        label = _name(row, "option") or next(reversed(draft.groups), "")
        draft.add(label, row, [Choice(name=name, price=extra, sold_out=_is_sold_out(row), aliases=_aliases(row))])
        return
    # Typed by hand, they are all in one cell: "Size: Small, Large (+0.50); Milk: Oat / Soy".
    for at, group in enumerate(re.split("[;|\n]", row.optional("option"))):
        label, _, listed = group.rpartition(":")
        names = [name.strip() for name in re.split(r",(?!\d)|(?<!\d)/|/(?!\d)", listed)]
        if choices := [_typed_choice(name, row) for name in names if name]:
            draft.add(label.strip() or f"#{at}", row, choices)


def _typed_choice(text: str, row: Row) -> Choice:
    if len(text) > MOST_NAME_CHARACTERS:
        raise row.fault("option", f"has a choice of more than {MOST_NAME_CHARACTERS} characters")
    if not (priced := _SURCHARGE.fullmatch(text)):
        return Choice(name=text, price=row.amount("extra") or Decimal(0))
    try:
        return Choice(name=priced[1], price=read_amount(priced[2] or priced[3]))
    except ContentError as error:
        raise row.fault("option", f"has the price {quoted(priced[2] or priced[3])}, which {error}") from error


def _name(row: Row, key: str) -> str:
    if len(text := row.text(key)) > MOST_NAME_CHARACTERS:
        raise row.fault(key, f"has more than {MOST_NAME_CHARACTERS} characters")
    return "" if text == "-" and key != "name" else text


def _is_sold_out(row: Row) -> bool:
    return row.flag("sold out", yes="품절 soldout", no="판매중 판매")


def _aliases(row: Row) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split("[,;|\n]", row.optional("aliases")))))


def menu_csv(menu: Menu) -> bytes:
    """A file that opens rightly in Excel, and that reads back as the same menu."""
    return csv_bytes([[column.key for column in _COLUMNS], *(row for item in menu.items for row in _rows_of(item))])


def _rows_of(item: Item) -> Iterator[list[_Value]]:
    def yes(flag: bool) -> str:
        return "yes" if flag else "no"

    yield [item.category, item.name, item.price, "", "", None, "", "", yes(item.sold_out), "; ".join(item.aliases)]
    for at, group in enumerate(item.options):
        earlier = [one.name for one in item.options[:at]]
        is_unclear = group.name in ("", "-", *earlier) or _GROUP_NUMBER.search(group.name)
        label = f"{group.name} #{at + 1}".strip() if is_unclear else group.name
        for choice in group.choices:
            flags = [yes(group.required), yes(group.many), yes(choice.sold_out)]
            yield [item.category, item.name, None, label, choice.name, choice.price, *flags, "; ".join(choice.aliases)]
