"""Read a menu from a JSON, CSV or xlsx file, as people really save and type one."""

import json
import re
from decimal import Decimal
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from goodfellow.core.encodings import decode
from goodfellow.kiosk.order.menu import Menu
from goodfellow.kiosk.order.menu_sheet import MOST_NAME_CHARACTERS, menu_from_sheet
from goodfellow.kiosk.order.names import name_key
from goodfellow.kiosk.spreadsheets.amounts import read_amount, within_reason
from goodfellow.kiosk.spreadsheets.grid import ContentError, one_line
from goodfellow.kiosk.spreadsheets.table import read_file
from goodfellow.kiosk.spreadsheets.xlsx_file import is_workbook

MOST_ITEMS = 2000
_STRING_OR_SLIP = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/|,(?=\s*[\]}])', re.DOTALL)
_LISTS = ("items", "options", "choices")


def load_menu(path: Path) -> Menu:
    return read_file(path, "menu", lambda raw: _menu(raw, path.suffix.lower()))


def _menu(raw: bytes, suffix: str) -> Menu:
    menu = _from_json(raw) if _is_json(raw, suffix) else menu_from_sheet(raw)
    if len(menu.items) > MOST_ITEMS:
        raise ContentError(f"it has more than {MOST_ITEMS:,} items")
    return menu


def _is_json(raw: bytes, suffix: str) -> bool:
    if is_workbook(raw) or suffix in (".csv", ".tsv"):
        return False
    return suffix == ".json" or one_line(decode(raw)[:200]).startswith(("{", "[", "```", "//", "/*"))


def _from_json(raw: bytes) -> Menu:
    data = _json(raw)
    data = _record({"items": data} if isinstance(data, list) else data, "the file")
    if not data.get("items"):
        raise ContentError('it has no "items"')
    try:
        return Menu.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(str(step + 1) if isinstance(step, int) else step for step in first["loc"])
        raise ContentError(f"at {place}, {first['msg'].lower()}") from error


def _json(raw: bytes) -> Any:
    text = decode(raw).strip("\ufeff\0\x1a \t\r\n")
    text = re.sub(r"\A```\w*|```\Z", "", text)
    if not text.strip():
        raise ContentError("it is empty")
    for _ in range(2):  # A comment may stand between a last comma and its bracket.
        text = _STRING_OR_SLIP.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    try:
        return json.loads(text, parse_float=Decimal, strict=False)
    except json.JSONDecodeError as error:
        raise ContentError(f"it is not JSON (line {error.lineno}: {error.msg.lower()})") from error
    except RecursionError as error:
        raise ContentError("it is nested too deeply") from error
    except (ValueError, ArithmeticError) as error:
        raise ContentError("it holds a number with too many digits") from error


def _record(data: Any, place: str, depth: int = 0) -> dict[str, Any]:
    """One object with its keys and values in their plain forms."""
    if isinstance(data, str) and depth in (1, 3):
        data = {"name": data}
    if not isinstance(data, dict):
        raise ContentError(f"{place} is not an object")
    spellings = {"soldout": "sold_out", "alias": "aliases"}
    record = {
        spellings.get(name_key(key), name_key(key)): value for key, value in data.items() if value not in (None, "")
    }
    if depth:
        record["name"] = _text(record.get("name", ""), place)
        if not record["name"] and depth != 2:
            raise ContentError(f"{place} has no name")
        place = f"“{record['name']}”" if record["name"] else place
        _tidy_fields(record, place)
    if depth < len(_LISTS):
        key = _LISTS[depth]
        children = record.get(key, [])
        if not isinstance(children, list):
            raise ContentError(f'"{key}" of {place} is not a list')
        record[key] = [
            _record(child, f"entry {at} in the {key} of {place}", depth + 1) for at, child in enumerate(children, 1)
        ]
    return record


def _tidy_fields(record: dict[str, Any], place: str) -> None:
    if "price" in record:
        record["price"] = _price(record["price"], place)
    if "category" in record:
        record["category"] = _text(record["category"], place)
    aliases = record.get("aliases", [])
    aliases = aliases if isinstance(aliases, list) else re.split("[,;|]", str(aliases))
    record["aliases"] = [text for alias in aliases if (text := _text(alias, place))]
    for flag in {"required", "many", "sold_out"} & record.keys():
        record[flag] = record[flag].strip() if isinstance(record[flag], str) else record[flag]


def _text(value: Any, place: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | Decimal):
        raise ContentError(f"{place} has a name that is not text")
    text = one_line(str(value))
    if len(text) > MOST_NAME_CHARACTERS:
        raise ContentError(f"{place} has a name of more than {MOST_NAME_CHARACTERS} characters")
    return text


def _price(value: Any, place: str) -> Decimal:
    try:
        if isinstance(value, int | Decimal) and not isinstance(value, bool):
            return within_reason(Decimal(value))
        return read_amount(str(value)) if one_line(str(value)).strip("-–—") else Decimal(0)
    except ContentError as error:
        raise ContentError(f"the price {one_line(str(value))[:40]} of {place} {error}") from error
