"""Which tab of a kiosk is likely to hold what was said."""

from rapidfuzz import fuzz

from goodfellow.kiosk.order.names import name_key


def category_likelihood(said: str, category_label: str) -> float:
    return fuzz.partial_ratio(name_key(said), name_key(category_label)) / 100
