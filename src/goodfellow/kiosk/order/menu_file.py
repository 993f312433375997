"""Read a menu from a JSON file, as people really save and type one."""

import json
import re
import unicodedata
from decimal import Decimal
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from goodfellow.core.errors import InputError
from goodfellow.kiosk.order.encodings import decode
from goodfellow.kiosk.order.menu import Menu
from goodfellow.kiosk.order.names import name_key

MOST_BYTES = 5_000_000
MOST_ITEMS = 2000
MOST_NAME_CHARACTERS = 200
_STRING_OR_SLIP = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/|,(?=\s*[\]}])', re.DOTALL)
_PRICE = re.compile(r"([+-]?)[^\d+-]{0,4}?([+-]?)(\d[\d,.' ]*?|\.\d+) ?[^\d\s.,]{0,7}")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\ufeff]")
_LISTS = ("items", "options", "choices")


def load_menu(path: Path) -> Menu:
    try:
        with path.open("rb") as file:
            raw = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"The menu {path} cannot be read: {error.strerror}.") from error
    try:
        return _menu(raw)
    except ValueError as error:
        raise InputError(f"The menu {path} cannot be used: {error}.") from error


def _menu(raw: bytes) -> Menu:
    if len(raw) > MOST_BYTES:
        raise ValueError(f"it is larger than {MOST_BYTES // 1_000_000} MB")
    data = _json(raw)
    data = _record({"items": data} if isinstance(data, list) else data, "the file")
    if not data.get("items"):
        raise ValueError('it has no "items"')
    if len(data["items"]) > MOST_ITEMS:
        raise ValueError(f"it has more than {MOST_ITEMS:,} items")
    try:
        return Menu.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(str(step + 1) if isinstance(step, int) else step for step in first["loc"])
        raise ValueError(f"at {place}, {first['msg'].lower()}") from error


def _json(raw: bytes) -> Any:
    text = decode(raw).strip("\ufeff\0\x1a \t\r\n")
    text = re.sub(r"\A```\w*|```\Z", "", text)
    if not text.strip():
        raise ValueError("it is empty")
    for _ in range(2):  # A comment may stand between a last comma and its bracket.
        text = _STRING_OR_SLIP.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    try:
        return json.loads(text, parse_float=Decimal, strict=False)
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not JSON (line {error.lineno}: {error.msg.lower()})") from error
    except RecursionError as error:
        raise ValueError("it is nested too deeply") from error


def _record(data: Any, place: str, depth: int = 0) -> dict[str, Any]:
    """One object with its keys and values in their plain forms."""
    if isinstance(data, str) and depth in (1, 3):
        data = {"name": data}
    if not isinstance(data, dict):
        raise ValueError(f"{place} is not an object")
    spellings = {"soldout": "sold_out", "alias": "aliases"}
    record = {
        spellings.get(name_key(key), name_key(key)): value for key, value in data.items() if value not in (None, "")
    }
    if depth:
        record["name"] = _text(record.get("name", ""), place)
        if not record["name"] and depth != 2:
            raise ValueError(f"{place} has no name")
        place = f"“{record['name']}”" if record["name"] else place
        _tidy_fields(record, place)
    if depth < len(_LISTS):
        key = _LISTS[depth]
        children = record.get(key, [])
        if not isinstance(children, list):
            raise ValueError(f'"{key}" of {place} is not a list')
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
        raise ValueError(f"{place} has a name that is not text")
    text = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", str(value))).split())
    if len(text) > MOST_NAME_CHARACTERS:
        raise ValueError(f"{place} has a name of more than {MOST_NAME_CHARACTERS} characters")
    return text.encode("utf-8", "replace").decode("utf-8")


def _price(value: Any, place: str) -> Decimal:
    if isinstance(value, int | Decimal) and not isinstance(value, bool):
        return Decimal(value)
    text = " ".join(unicodedata.normalize("NFKC", str(value)).replace("−", "-").split())
    if name_key(text) in ("free", "무료", ""):
        return Decimal(0)
    found = _PRICE.fullmatch(text) if isinstance(value, str) else None
    digits = re.sub("[' ]", "", found[3]) if found else ""
    if re.fullmatch(r"\d{1,3}(\.\d{3})*,\d{1,2}|\d+,\d{1,2}|\d{1,3}(\.\d{3}){2,}", digits):
        digits = digits.replace(".", "").replace(",", ".")
    elif re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
        if not re.search("원|₩|(?i:won|krw)", text):
            raise ValueError(f"the price {text} of {place} could be read in two ways: write it as a plain number")
        digits = digits.replace(".", "")
    if (
        not found
        or not re.fullmatch(r"(\d{1,3}(,\d{2,3})+|\d*)(\.\d+)?", digits)
        or re.search("[천만kK]$|[천만]원", text)
    ):
        raise ValueError(f"the price {text[:40]} of {place} is not a number")
    return Decimal(("-" if "-" in found[1] + found[2] else "") + digits.replace(",", ""))
