import json
import unicodedata
from decimal import Decimal

import pytest

from goodfellow.core.errors import InputError
from goodfellow.kiosk.order.menu_file import load_menu
from goodfellow.kiosk.spreadsheets.table import MOST_BYTES

SIZE = {"name": "사이즈", "required": True, "choices": [{"name": "라지", "price": 700}]}
CLEAN = json.dumps(
    {"items": [{"name": "라떼", "price": 3000, "aliases": ["latte"], "options": [SIZE]}]}, ensure_ascii=False
)


@pytest.fixture
def load(tmp_path):
    def write_and_load(content, encoding="utf-8"):
        (tmp_path / "menu.json").write_bytes(content.encode(encoding))
        return load_menu(tmp_path / "menu.json")

    return write_and_load


def test_a_clean_file(load):
    (item,) = load(CLEAN).items
    assert (item.name, item.price, item.aliases, item.options_complete) == ("라떼", 3000, ("latte",), True)
    assert (item.options[0].required, item.options[0].choices[0].price) == (True, 700)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp949"])
def test_any_usual_encoding(load, encoding):
    assert load(CLEAN, encoding) == load(CLEAN)


def test_a_western_file_is_not_taken_for_korean(load):
    assert load('["Crème brûlée"]', "cp1252").items[0].name == "Crème brûlée"


@pytest.mark.parametrize(
    "typed",
    [
        unicodedata.normalize("NFD", CLEAN),
        CLEAN.replace('"name"', '"Name "').replace('"라떼"', '" 라떼\u00a0"'),
        CLEAN.replace('["latte"]', '"latte"').replace("true", '"TRUE"'),
        "// 메뉴\r\n" + CLEAN.replace("700}]", "700,}, /* more */ ]"),
        CLEAN.replace('"price": 3000', '"price": 3000, "category": null, "note": 1'),
        f"```json\r\n{CLEAN}\r\n```\r\n",
        f"```\n{CLEAN}```",
        CLEAN + "\r\n\x1a\0",
        CLEAN.replace("라떼", "\\u001b[1m라\u200b떼\\u001b[0m\\u0007\\n"),
        CLEAN.replace("라떼", "\t라떼\x00\n"),
    ],
)
def test_as_people_type_it(load, typed):
    assert load(typed) == load(CLEAN)


@pytest.mark.parametrize(
    ("price", "value"),
    [("3,000원", "3000"), ("₩ 3,000", "3000"), ("+500", "500"), ("-$0.50", "-0.5"), ("4,50 €", "4.5"), ("무료", "0")],
)
def test_prices_as_text(load, price, value):
    assert load(json.dumps([{"name": "a", "price": price}])).items[0].price == Decimal(value)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("```json\n```", "empty"),
        ('["\\u0007"]', "has no name"),
        ('{"items": [\n{', "line 2"),
        ("{}", 'no "items"'),
        ('{"items": 3}', "not a list"),
        ('[{"price": 1}]', "entry 1 .* has no name"),
        ('[{"name": "a", "price": "ask"}]', "price ask of “a”"),
        ('[{"name": "a", "price": "3.000"}]', "two ways"),
        ('[{"name": "a", "price": NaN}]', "not a number"),
        ('[{"name": "a", "sold_out": "perhaps"}]', "items 1 sold_out"),
        ("[" * 100_000, "nested"),
        (" " * (MOST_BYTES + 1), "5 MB"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_file_names_its_fault(load, content, cause):
    with pytest.raises(InputError, match=cause):
        load(content)


def test_marks_within_a_name_stay(load):
    assert load('["a ``` b // c /* d */,]"]').items[0].name == "a ``` b // c /* d */,]"


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        load_menu(tmp_path / "none.json")
