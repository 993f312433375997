import pytest

from goodfellow.kiosk.order.categories import category_likelihood

TABS = [
    "추천메뉴",
    "Hot Coffee",
    "Cold Coffee",
    "에이드/주스",
    "스무디·프라페",
    "디저트·치킨",
    "버거",
    "Sides",
    "Bakery",
]


@pytest.mark.parametrize(
    ("said", "tab"),
    [
        ("iced vanilla lattes", "Cold Coffee"),
        ("cappuccino", "Hot Coffee"),
        ("따뜻한 카페라떼", "Hot Coffee"),
        ("lemonade", "에이드/주스"),
        ("녹차프라페", "스무디·프라페"),
        ("치킨너겟", "디저트·치킨"),
        ("whopper", "버거"),
        ("감튀", "Sides"),
        ("크루아상", "Bakery"),
    ],
)
def test_the_likeliest_tab(said, tab):
    assert max(TABS, key=lambda label: category_likelihood(said, label)) == tab


def test_no_tab_is_ruled_out():
    assert all(0 < category_likelihood(said, tab) <= 1 for said in ("latte", "zzyzx") for tab in TABS)
