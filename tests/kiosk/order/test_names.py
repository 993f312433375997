from hypothesis import example, given, settings
from hypothesis import strategies as st

from goodfellow.kiosk.order.names import fold, letters_of


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("anw 라떼/'N1"))
@example("mac n cheese")
def test_the_quick_way_to_a_texts_letters_agrees_with_folding_it(text):
    assert letters_of(text) == fold(text).letters
