"""Sums of money as people type them."""

import re
import unicodedata
from decimal import Decimal

from goodfellow.kiosk.spreadsheets.grid import ContentError, one_line

LARGEST = Decimal(10) ** 12
_LONGEST_CHARACTERS = 60
# CP949 draws a backslash as the won sign, and a ? is what an encoding leaves of a sign that it lacks.
_WON = r"원정?|₩|\\|won|krw|w"
_CODES = "usd|eur|gbp|jpy|cny|inr|php|aud|cad|sgd|myr|nzd|hkd|chf|thb|zar|aed|sar|idr|vnd|sek|nok|dkk|pln|brl|mxn"
_CURRENCY = re.compile(
    rf"{_WON}|(?:us|nz|hk|[acrs])?\$|[€£¥円元₹₱฿₦₫₺₽?]|{_CODES}|dollars?|euros?|달러|r[smp]\.?|kr\.?|zł|[rp]"
)
_PARTS = re.compile(
    r"(?P<before>[^\d.]*(?:(?<=[a-z])\.)?) ?(?P<digits>\.?\d(?:[\d,.'’ ]*\d)?)(?:[.,/]-|\.)?(?P<after>\D*)"
)
_IN_KOREAN = re.compile(r"(?:(\d+(?:\.\d)?)만)?(?:(\d+)천)?(?:(\d)백)?(\d{1,4})?원?")
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(rf"\d[-/:]\d|\d{{4}}\. ?\d\d?\. ?\d|\d\d?\.\d\d?\.\d\d|\d ?[년월]|\b(?:{_MONTHS})")
_NOT_AN_AMOUNT = "is not a number"


def read_amount(typed: str) -> Decimal:
    """Raises ContentError with what is wrong, worded to follow the value."""
    text = one_line(unicodedata.normalize("NFKC", typed)).casefold().replace("−", "-").lstrip("'")
    if len(text) > _LONGEST_CHARACTERS:
        raise ContentError(_NOT_AN_AMOUNT)
    if text in ("free", "무료"):
        return Decimal(0)
    if re.fullmatch(r"-?\d+(\.\d+)?e[+-]?\d\d?", text):
        return within_reason(Decimal(text))
    spoken = _IN_KOREAN.fullmatch(re.sub(r" |,(?=\d{3})", "", text))
    if spoken and any(spoken.groups()[:3]):
        units = zip(spoken.groups("0"), (10_000, 1000, 100, 1), strict=True)
        return within_reason(sum((Decimal(count) * unit for count, unit in units), Decimal(0)))
    try:
        return within_reason(_written(text))
    except ContentError:
        if _DATE.search(text):
            raise ContentError("is a date or a time, not an amount") from None
        raise


def is_currency(text: str) -> bool:
    return _CURRENCY.fullmatch(text.casefold()) is not None


def within_reason(amount: Decimal) -> Decimal:
    if not amount.is_finite() or amount.copy_abs() >= LARGEST:
        raise ContentError("is too large to be an amount")
    # A spreadsheet's arithmetic leaves 4.499999999999999 for 4.5.
    return Decimal(f"{round(amount, 6).normalize() + 0:f}")


def _written(text: str) -> Decimal:
    if text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1]}"
    if not (parts := _PARTS.fullmatch(text)):
        raise ContentError(_NOT_AN_AMOUNT)
    marks = [mark for mark in (re.sub("[+-]", "", parts["before"], count=1).strip(), parts["after"].strip()) if mark]
    if not all(map(is_currency, marks)):
        raise ContentError(_NOT_AN_AMOUNT)
    amount = _number(parts["digits"], is_won=any(re.fullmatch(_WON, mark) for mark in marks))
    return -amount if "-" in parts["before"] else amount


def _number(digits: str, *, is_won: bool) -> Decimal:
    digits = re.sub(r"(?<=\d)['’ ](?=\d{3}(?!\d))", "", digits)
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
        if not is_won:
            fraction = digits[:-1] if digits.endswith("0") else f"{digits}0"
            raise ContentError(f"could be read in two ways: write {digits.replace('.', '')} or {fraction}")
        return Decimal(digits.replace(".", ""))
    if re.fullmatch(r"(\d{1,3}(\.\d{3})+|\d+),\d{1,2}|\d{1,3}(\.\d{3}){2,}", digits):
        return Decimal(digits.replace(".", "").replace(",", "."))
    if re.fullmatch(r"([1-9]\d{0,2}(,\d{2,3})*,\d{3}|\d*)(\.\d+)?", digits):
        return Decimal(digits.replace(",", ""))
    raise ContentError(_NOT_AN_AMOUNT)
