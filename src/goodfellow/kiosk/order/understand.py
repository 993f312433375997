"""Words and a menu in, an order out: parse, resolve against the menu, then apply answers and changes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from goodfellow.core.errors import InputError
from goodfellow.kiosk.order.grammar.parts import Draft
from goodfellow.kiosk.order.grammar.pipeline import read, tokens_in
from goodfellow.kiosk.order.language.added import language_in
from goodfellow.kiosk.order.lookup.index import MenuIndex, index_of
from goodfellow.kiosk.order.menu import Menu
from goodfellow.kiosk.order.model import Answer, Change, Dine, Language, Order, Question, Turn, Wish
from goodfellow.kiosk.order.names import MOST_CHARACTERS, letters_of, name_key
from goodfellow.kiosk.order.replies.fitting import fits
from goodfellow.kiosk.order.replies.phrases import dine_in_reply
from goodfellow.kiosk.order.resolving.answers import answered
from goodfellow.kiosk.order.resolving.questions import ask, ask_dine
from goodfellow.kiosk.order.resolving.wishes import resolve
from goodfellow.kiosk.order.talk.changes import changed
from goodfellow.kiosk.order.talk.inquiries import inquiry_in

MOST_OF_AN_ITEM = 99
_ABOUT_THE_ITEM = frozenset({"absent", "ambiguous"})


def check_order(text: str) -> None:
    """Raise InputError for an order that no menu could make sense of."""
    understand(text, Menu())


def understand(text: str, menu: Menu, turns: Sequence[Turn] = ()) -> Order:
    """The order, as far as this menu and these answers and changes of mind settle it."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"The order has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}.")
    if not letters_of(text):
        raise InputError("The order is empty: say what you would like.")
    index, language = index_of(menu), language_in(text)
    is_inquiry = opens_with_inquiry(text)
    drafts, ways = ([], set[Dine]()) if is_inquiry else read(text, index)
    turns = [turn for turn in turns if isinstance(turn, Change) or fits(turn.question, turn.reply, menu)]
    dine = _dine(ways, turns, index)
    resolver = _Resolver(index, language, dine, [])
    opening = ask(language, "order" if is_inquiry else "unclear", text.strip(), wording="nothing")
    is_begun, focus = bool(drafts), None
    for turn in turns:
        if isinstance(turn, Change):
            settled = resolver.resolve_all(drafts)
            asked = (draft for draft, wish in settled if wish.question and wish.question.about == turn.about)
            drafts, focus = changed([draft for draft, _ in settled], turn.words, index, next(asked, focus))
            is_begun, opening = False, opening.model_copy(update={"topic": "order"})
        elif not drafts and turn.question.topic == "unclear":
            drafts = read(turn.reply, index)[0]
        else:
            resolver.unused.append(turn)
        is_begun |= bool(drafts)
    if not is_begun:
        return Order(wishes=(Wish(said=text.strip(), quantity=1, question=opening),), dine=dine, language=language)
    wishes = _merged([wish for _, wish in resolver.resolve_all(drafts)])
    _check_quantities(wishes)
    if len(ways) > 1 and dine is None and wishes and wishes[-1].question is None:
        wishes[-1] = wishes[-1].model_copy(update={"question": ask_dine(language)})
    return Order(wishes=tuple(wishes), dine=dine, language=language)


@lru_cache(maxsize=64)
def opens_with_inquiry(text: str) -> bool:
    """Whether the first thing said asks about the menu, and orders nothing."""
    return inquiry_in(text, Menu(), is_opening=True) is not None


def _dine(ways: set[Dine], turns: Sequence[Turn], index: MenuIndex) -> Dine | None:
    for turn in turns:
        if isinstance(turn, Change):
            ways = tokens_in(turn.words, index)[0] or ways
        elif turn.question.topic == "dine" and (told := dine_in_reply(turn.reply)):
            ways = {told}
    return next(iter(ways)) if len(ways) == 1 else None


@dataclass
class _Resolver:
    index: MenuIndex
    language: Language
    dine: Dine | None
    unused: list[Answer]

    def resolve_all(self, drafts: list[Draft]) -> list[tuple[Draft, Wish]]:
        """Each draft as the answers so far leave it."""
        settled = []
        waiting = list(drafts)
        while waiting:
            draft = waiting.pop(0)
            wish, doubt = resolve(draft, self.index, self.language, self.dine)
            if doubt and (reply := _take_reply(doubt.question, self.unused)) is not None:
                waiting[:0] = answered(draft, doubt, reply, self.index)
            else:
                settled.append((draft, wish))
        return settled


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
