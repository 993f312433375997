import contextlib
import unicodedata

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from goodfellow.core.errors import InputError
from goodfellow.kiosk.order.language.lexicon import glossary, word_file
from goodfellow.kiosk.order.language.list_syntax import entries
from goodfellow.kiosk.order.menu import Menu
from goodfellow.kiosk.order.model import Answer
from goodfellow.kiosk.order.names import language_of
from goodfellow.kiosk.order.understand import understand
from tests.support.kiosk.order_menus import MENUS, group, shelf, written

seeded = settings(
    derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)

KOREAN = {
    "names": "와퍼, 치즈와퍼, 와퍼주니어, 불고기버거, 한우불고기버거, 카페라떼, 딸기라떼, 쫀득모찌, 2002버거",
    "counts": {1: "하나", 2: "두 개", 3: "세개", 4: "4개", 12: "열두 개"},
    "sizes": {"": "", "라지": "큰 걸로", "레귤러": "레귤러로"},
    "phrase": "{name} {size} {count}",
    "joiners": [" ", ", ", "하고 ", " 그리고 ", " 주시고 "],
    "endings": {"": "", " 주세요": "", " 포장해 주세요.": " @out", "요, 먹고 갈게요": " @in"},
}
ENGLISH = {
    "names": "Burger, Cheese Burger, Double Cheese Burger, Latte, Matcha Latte, Zorblat Bowl, Apple Pie, Mac & Cheese",
    "counts": {1: "a", 2: "two", 3: "3", 6: "half a dozen", 21: "twenty-one"},
    "sizes": {"": "", "라지": "large", "레귤러": "regular"},
    "phrase": "{count} {size} {name}",
    "joiners": [" ", ", ", " and ", ", plus ", ". I'd also like "],
    "endings": {"": "", " please": "", " to go": " @out", ", for here, thanks": " @in"},
}


@st.composite
def orders(draw):
    """A sentence, the whole menu, and the lines that the sentence was made from."""
    words = draw(st.sampled_from([KOREAN, ENGLISH]))
    names = draw(st.lists(st.sampled_from(words["names"].split(", ")), min_size=1, max_size=4, unique=True))
    lines = [
        (name, draw(st.sampled_from(list(words["counts"]))), draw(st.sampled_from(list(words["sizes"]))))
        for name in names
    ]
    phrases = [
        words["phrase"].format(name=name, count=words["counts"][count], size=words["sizes"][size])
        for name, count, size in lines
    ]
    ending = draw(st.sampled_from(list(words["endings"])))
    text = draw(st.sampled_from(words["joiners"])).join(phrases) + ending
    result = "; ".join(sorted(f"{count} {name}" + (f" [{size}]" if size else "") for name, count, size in lines))
    return (
        text,
        Menu(items=shelf("", words["names"], group("사이즈", "레귤러, 라지"))),
        lines,
        result + words["endings"][ending],
    )


@seeded
@given(orders())
def test_a_composed_order_is_read_back(order):
    text, menu, _, result = order
    assert written(understand(text, menu)) == result


@seeded
@given(orders(), st.randoms())
def test_case_unicode_form_and_menu_order_make_no_difference(order, random):
    text, menu, _, result = order
    shuffled = Menu(items=tuple(random.sample(menu.items, len(menu.items))))
    assert written(understand(unicodedata.normalize("NFD", text.upper()), shuffled)) == result


@seeded
@given(orders(), st.data())
def test_part_of_a_menu_never_yields_an_item_that_was_not_ordered(order, data):
    text, menu, lines, _ = order
    part = data.draw(st.lists(st.sampled_from(menu.items), unique_by=lambda item: item.name))
    wishes = understand(text, Menu(items=tuple(part))).wishes
    on_show = {item.name for item in part}
    taken = [(wish.item.name, wish.quantity) for wish in wishes if wish.item and wish.exact]
    assert taken == [(name, count) for name, count, _ in lines if name in on_show]
    assert any(wish.question for wish in wishes) or len(wishes) == len(lines)


@seeded
@given(orders(), st.data())
def test_an_unknown_word_is_never_dropped(order, data):
    text, menu, _, _ = order
    words = text.split()
    words.insert(data.draw(st.integers(0, len(words))), data.draw(st.sampled_from(["qwzrk", "뷁뛟"])))
    assert any(wish.question for wish in understand(" ".join(words), menu).wishes)


SMALL_TALK = {
    "ko": ["날이 갑자기 쌀쌀해져서", "지하철을 놓쳤더니", "눈이 침침한데", "우리 손주가 상을 받았어요."],
    "en": ["It's pouring outside,", "I've been up since dawn so", "My train leaves at noon.", "What a week!"],
}


@seeded
@given(orders(), st.data())
def test_small_talk_changes_nothing_and_hides_no_absent_item(order, data):
    text, menu, _, result = order
    language = language_of(text)
    remark = data.draw(st.sampled_from(SMALL_TALK[language]))
    absent = {"ko": "뷁뛟 하나랑", "en": "a qwzrk and"}[language]
    assert written(understand(f"{remark} {text}", menu)) == result
    assert written(understand(f"{remark} {absent} {text}", menu)).startswith("?")


GRAMMAR = [entries(listing)[:3] for language in ("ko", "en") for listing in word_file(language)["roles"].values()]
WORDS = st.one_of(
    st.sampled_from([word for words in GRAMMAR for word in words]),
    st.sampled_from(
        ["하나", "두 잔", "6조각", "2번", "two", "a", "0", "12", "2 liter", ",", ".", "아이스", "large", "세트"]
    ),
    st.sampled_from(["아메리카노", "라떼", "와퍼", "콜라", "양파", "latte", "coke", "cheeseburger", "fries", "onion"]),
    st.sampled_from(sorted(glossary().meanings)),
    st.text(max_size=4),
)
JUMBLES = st.lists(WORDS, max_size=12).map(" ".join)


@settings(seeded, max_examples=150)
@given(JUMBLES, JUMBLES, st.sampled_from(sorted(MENUS)))
def test_any_words_give_the_menus_own_names_or_a_question(text, reply, menu_name):
    menu = MENUS[menu_name]
    with contextlib.suppress(InputError):
        first = understand(text, menu)
        answers = [Answer(question=wish.question, reply=reply) for wish in first.wishes if wish.question]
        assert first.wishes
        for wish in first.wishes + understand(text, menu, answers).wishes:
            assert 1 <= wish.quantity <= 99
            assert wish.question or wish.item in menu.items
            offered = (
                {(one.name, choice.name) for one in wish.item.options for choice in one.choices} if wish.item else set()
            )
            assert set(wish.picks) <= offered
