from decimal import Decimal

import pytest

from goodfellow.core.errors import InputError
from goodfellow.kiosk.order.menu import Choice, Item, Menu, OptionGroup
from goodfellow.kiosk.order.menu_file import load_menu
from goodfellow.kiosk.order.menu_sheet import menu_csv
from goodfellow.kiosk.practice.generate import build_kiosk
from tests.support.kiosk.workbooks import workbook

SIZE = OptionGroup(name="사이즈", required=True, choices=(Choice(name="보통"), Choice(name="라지", price=1000)))
MENU = Menu(
    items=(
        Item(name="라떼", price=3800, category="커피", options=(SIZE,)),
        Item(name="모카", price=4200, category="커피", sold_out=True),
    )
)
HEADER = ["분류", "메뉴명", "가격(원)", "옵션", "선택지", "추가금", "필수", "품절"]
SAVED = {
    "menu.csv": menu_csv(MENU),
    "typed.txt": (
        "메뉴\n\n카테고리;상품명;판매가;옵션;필수;품절\n"
        '커피;라떼;3,800원;"사이즈: 보통, 라지 (+1,000원)";O;\n커피;모카;￦4,200;-;;품절\n합계;;8000\n'
    ).encode("cp949"),
    "merged.xlsx": workbook(
        [
            HEADER,
            ["커피", "라떼", 3800, "사이즈", "보통", 0, True],
            [None, None, None, None, "라지", "+1,000"],
            [None, "모카", "4,200원", None, None, None, None, "Y"],
        ],
        [["Name"], ["the author"]],
        merged=["A2:A4", "B2:B3", "C2:C3", "D2:D3"],
    ),
}


@pytest.fixture
def load(tmp_path):
    def write_and_load(content, name="menu.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return load_menu(tmp_path / name)

    return write_and_load


@pytest.mark.parametrize("name", SAVED)
def test_as_people_save_it(load, name):
    assert load(SAVED[name], name) == MENU


@pytest.mark.parametrize("seed", [None, 1, 2, 3])
def test_a_kiosks_menu_reads_back(load, seed):
    menu = build_kiosk(seed).menu
    assert load(menu_csv(menu)) == menu


def test_awkward_names_read_back(load):
    choices = (Choice(name="+1", price=-500, sold_out=True, aliases=("a", "b")), Choice(name="None"))
    groups = [OptionGroup(name=name, many=not name, choices=choices) for name in ("", "", "Side", "Side", "Side #4")]
    names = ["=cmd|x", "Total", "합계", "# 1", "* Special", "1/2", "'quoted'", "N/A", "-", "---", "name"]
    menu = Menu(
        items=(
            *(Item(name=name) for name in names),
            Item(name="Tea", category="Hot", price=Decimal("1.250"), options=groups),
            Item(name="Tea", category="Cold", options=groups[2:3]),
            Item(name="Tea", options=groups[:1]),
        )
    )
    assert load(menu_csv(menu)) == menu


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,price\nLatte,3.800", "cell B2 .* two ways"),
        ("name,price\nLatte,3,800", "cells B2 and C2"),
        ("name,price,가격\nLatte,1,2", "cells B1 .* and C1"),
        ("name,price\nLatte,4\n,5", "cell A3 is empty"),
        ("name,choice\n,Large", "cell A2 is empty"),
        ("name,sold out\nLatte,soon", "cell B2 .* neither"),
        ("name,options\nLatte,Size: Large (+1.000)", "cell B2 .* two ways"),
    ],
)
def test_a_doubt_names_its_cell(load, content, message):
    with pytest.raises(InputError, match=message):
        load(content)
