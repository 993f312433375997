"""Words and a menu in, an order out."""

from collections import Counter
from collections.abc import Sequence

from goodfellow.core.errors import InputError
from goodfellow.kiosk.order.grammar.parts import Draft
from goodfellow.kiosk.order.grammar.reading import read
from goodfellow.kiosk.order.lookup.index import MenuIndex, index_of
from goodfellow.kiosk.order.menu import Menu
from goodfellow.kiosk.order.model import Answer, Dine, Language, Order, Question, Turn, Wish
from goodfellow.kiosk.order.names import MOST_CHARACTERS, language_of, letters_of, name_key
from goodfellow.kiosk.order.replies import dine_in_reply, fits
from goodfellow.kiosk.order.settling.answers import answered
from goodfellow.kiosk.order.settling.questions import ask, ask_dine
from goodfellow.kiosk.order.settling.wishes import settle

MOST_OF_AN_ITEM = 99
_ABOUT_THE_ITEM = frozenset({"absent", "ambiguous"})


def check_order(text: str) -> None:
    """Raise InputError for an order that no menu could make sense of."""
    understand(text, Menu())


def understand(text: str, menu: Menu, answers: Sequence[Turn] = ()) -> Order:
    """The order, as far as this menu and these answers settle it."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"The order has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}.")
    if not letters_of(text):
        raise InputError("The order is empty: say what you would like.")
    index, language = index_of(menu), language_of(text)
    drafts, ways = read(text, index)
    unused = [answer for answer in answers if isinstance(answer, Answer) and fits(answer.question, answer.reply, menu)]
    told = [dine_in_reply(answer.reply) for answer in unused if answer.question.topic == "dine"]
    dine = told[-1] if told else next(iter(ways)) if len(ways) == 1 else None
    if not drafts:
        question = ask(language, "unclear", text.strip(), wording="nothing")
        while not drafts and (reply := _take_reply(question, unused)) is not None:
            drafts = read(reply, index)[0]
        if not drafts:
            return Order(wishes=(Wish(said=text.strip(), quantity=1, question=question),), dine=dine, language=language)
    wishes = _merged(_wishes(drafts, index, language, dine, unused))
    _check_quantities(wishes)
    if len(ways) > 1 and dine is None and wishes and wishes[-1].question is None:
        wishes[-1] = wishes[-1].model_copy(update={"question": ask_dine(language)})
    return Order(wishes=tuple(wishes), dine=dine, language=language)


def _wishes(
    drafts: list[Draft], index: MenuIndex, language: Language, dine: Dine | None, unused: list[Answer]
) -> list[Wish]:
    wishes = []
    waiting = list(drafts)
    while waiting:
        draft = waiting.pop(0)
        wish, doubt = settle(draft, index, language, dine)
        if doubt and (reply := _take_reply(doubt.question, unused)) is not None:
            waiting[:0] = answered(draft, doubt, reply, index)
        else:
            wishes.append(wish)
    return wishes


def _take_reply(question: Question, unused: list[Answer]) -> str | None:
    """Each answer is used once. The menu may have grown since it was given, so its question need not be identical."""
    for answer in unused:
        asked = answer.question
        same_topic = asked.topic == question.topic or {asked.topic, question.topic} <= _ABOUT_THE_ITEM
        same_group = question.topic != "option_needed" or not set(asked.options).isdisjoint(question.options)
        if same_topic and same_group and name_key(asked.about) == name_key(question.about):
            unused.remove(answer)
            return answer.reply
    return None


def _merged(wishes: list[Wish]) -> list[Wish]:
    """One wish for the same thing asked for twice."""
    merged: dict[object, Wish] = {}
    for at, wish in enumerate(wishes):
        settled = wish.item is not None and wish.question is None
        key = (id(wish.item), frozenset(wish.picks), frozenset(wish.without), wish.pending) if settled else at
        earlier = merged.get(key)
        merged[key] = earlier.model_copy(update={"quantity": earlier.quantity + wish.quantity}) if earlier else wish
    return list(merged.values())


def _check_quantities(wishes: list[Wish]) -> None:
    totals: Counter[str] = Counter()
    for wish in wishes:
        totals[wish.item.name if wish.item else wish.said] += wish.quantity
    for name, total in totals.items():
        if total > MOST_OF_AN_ITEM:
            raise InputError(f"The order asks for {total:,} of {name}, and the limit is {MOST_OF_AN_ITEM} of an item.")
