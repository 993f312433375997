from goodfellow.kiosk.order.menu import Item, Menu
from goodfellow.kiosk.speech.hints import hints_for
from tests.support.kiosk.order_menus import group, shelf


def test_labels_become_the_words_that_people_say_in_either_language():
    menu = Menu(items=shelf("", "NEW 아메리카노 3,000원, 뿌링클", group("온도", "ICE, Whatever")))
    hints = hints_for(menu)
    assert hints.language == "ko"
    assert hints.phrases == {
        "ko": ["아메리카노", "뿌링클", "아이스"],
        "en": ["americano", "ppuringkeul", "ICE", "Whatever"],
    }


def test_a_questions_choices_come_first_and_nicknames_count():
    menu = Menu(items=(Item(name="7up (12oz)", aliases=("Fizzy",)), Item(name="x" * 500), Item(name="★")))
    hints = hints_for(menu, choices=["Eat in"])
    assert (hints.language, hints.phrases["en"]) == ("en", ["Eat in", "seven up twelve ounce", "Fizzy"])
    assert hints_for(menu, "ko").language == "ko"
