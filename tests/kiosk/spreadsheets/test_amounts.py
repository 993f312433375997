from decimal import Decimal

import pytest

from goodfellow.kiosk.spreadsheets.amounts import read_amount
from goodfellow.kiosk.spreadsheets.grid import ContentError

WRITTEN = {
    "7500": "7,500원|₩7,500|￦ 7,500|KRW 7500|7 500|7'500|7.500원|7500.000|7.5E+03|7천5백원|7,500.-|'7500|7.500,00",
    "4.5": "$4.50|4,50 €|€4,5|US$ 4.50|4.50 USD|Rs. 4.50|4.499999999999999|+4.5",
    "12000": "1만 2천원|1.2만|1만2,000원",
    "150000": "1,50,000",
    "-0.5": "-$0.50|$-.50|(0.50)|−0,50",
    "0": "free|무료|0원",
}


@pytest.mark.parametrize(("amount", "typed"), WRITTEN.items())
def test_as_people_write_it(amount, typed):
    assert {text: read_amount(text) for text in typed.split("|")} == dict.fromkeys(typed.split("|"), Decimal(amount))


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("7.500|$1.250", "two ways"),
        ("7/5/2026|7월 5일|5-Jul|2026. 7. 5.|05.07.2026|12:30", "date"),
        ("15%|2개|7.5k|1,2,3|0,500|3000~4000|4 50|nan|--5|$|5-", "not a number"),
        ("1e99|1000000000000", "too large"),
    ],
)
def test_what_is_not_surely_an_amount_is_refused(typed, why):
    for text in typed.split("|"):
        with pytest.raises(ContentError, match=why):
            read_amount(text)
