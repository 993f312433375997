"""What a person's reply does to a run."""

from collections.abc import Callable, Sequence
from typing import Literal, get_args

from goodfellow.kiosk.memory.visit import Visit
from goodfellow.kiosk.order.menu import Menu
from goodfellow.kiosk.order.model import ABOUT_A_WISH, Answer, Question, Topic
from goodfellow.kiosk.order.replies.fitting import fits, takes_the_one
from goodfellow.kiosk.order.replies.phrases import (
    content_of,
    dine_in_reply,
    plain_yes_or_no,
    wants_to_cancel,
    yes_or_no,
)
from goodfellow.kiosk.order.replies.picking import pick
from goodfellow.kiosk.screen.form import Detail, detail_in
from goodfellow.kiosk.screen.lexicon import meaning_of, squeeze
from goodfellow.kiosk.wording import dine_question, is_reply, name_in

CONSENT_TOPICS = ("checkout", "leftover_cart", "hidden_screen")

Outcome = Literal["answered", "abort", "unanswered"]


class PreparedAnswers:
    """Answers given before their questions were known."""

    def __init__(self, replies: Sequence[str]) -> None:
        self._replies = replies
        self._offered: set[tuple[Question, str]] = set()
        self._spent_on: dict[str, Topic] = {}

    def offer(self, visit: Visit, question: Question) -> Outcome:
        for reply in self._replies:
            if (question, reply) in self._offered or not self._can_be_meant_for(question, reply):
                continue
            if _detail_asked_in(question) and (reply in self._spent_on or _speaks_of_food(reply, visit.menu)):
                continue
            if question.topic == "model" and not (pick(reply, question.options) or _fitting(visit, reply)):
                continue
            self._offered.add((question, reply))
            if (outcome := apply_reply(visit, question, reply)) != "unanswered":
                self._spent_on[reply] = question.topic
                return outcome
        return "unanswered"

    def take(self, is_fitting: Callable[[str], bool]) -> str | None:
        """The first that fits and has not been used."""
        reply = next((reply for reply in self._replies if reply not in self._spent_on and is_fitting(reply)), None)
        if reply:
            self._spent_on[reply] = "order"
        return reply

    def _can_be_meant_for(self, question: Question, reply: str) -> bool:
        """A bare yes or no never swaps or drops an item, and one meant for the cart does not also check out."""
        if question.topic in CONSENT_TOPICS and meaning_of(reply) in ("dine_in", "dine_out"):
            return False  # "Take out" says where to eat, not that someone's items may go.
        is_bare = yes_or_no(reply) is not None and len(reply.split()) <= 2
        asks_consent = question.topic in CONSENT_TOPICS and self._spent_on.get(reply, question.topic) == question.topic
        return (
            asks_consent
            or not is_bare
            or (question.topic not in CONSENT_TOPICS and bool(pick(reply, question.options)))
        )


def apply_reply(visit: Visit, question: Question, reply: str) -> Outcome:
    if question.topic in CONSENT_TOPICS:
        return _apply_consent(visit, question, reply)
    if detail := _detail_asked_in(question):
        return _apply_detail(visit, detail, reply)
    if question.topic == "dine" and meaning_of(reply) == "delivery":
        visit.consent.wants_delivery = True
        return "answered"
    if question.topic == "button" and (label := pick(reply, question.options)):
        visit.consent.button = label
    elif question.topic == "model" and not wants_to_cancel(reply):
        _apply_to_order(visit, question, reply)
    elif question.topic in ("button", "order", "model") or not fits(question, reply, visit.menu):
        return "abort" if wants_to_cancel(reply) else "unanswered"
    visit.answer(Answer(question=question, reply=reply))
    return "answered" if visit.order.wishes else "abort"


def _apply_to_order(visit: Visit, asked: Question, reply: str) -> None:
    """A vision model asks in its own words what the order may have left open."""
    reply = asked.options[0] if takes_the_one(asked, reply) else pick(reply, asked.options) or reply
    for question in _fitting(visit, reply):
        visit.answer(Answer(question=question, reply=reply))


def _fitting(visit: Visit, reply: str) -> list[Question]:
    questions = [wish.question for wish in visit.order.wishes if wish.question and wish.question.topic in ABOUT_A_WISH]
    first = [question for question in questions if fits(question, reply, visit.menu)][:1]
    return first + ([dine_question(visit.order.language)] if dine_in_reply(reply) else [])


def _detail_asked_in(question: Question) -> Detail | None:
    details: tuple[Detail, ...] = get_args(Detail)
    return next((detail for detail in details if question.topic == "detail" and question.about == detail), None)


def _speaks_of_food(reply: str, menu: Menu) -> bool:
    """Such an answer was prepared for a question about the order, and is nobody's name or table."""
    choices = [choice.name for item in menu.items for group in item.options for choice in group.choices]
    names = {squeeze(name) for name in (*(item.name for item in menu.items), *choices)} - {""}
    words = [token for token in content_of(reply) if token.role == "word"]
    return squeeze(reply) in names or (bool(words) and not any(word.is_unknown for word in words))


def _apply_detail(visit: Visit, detail: Detail, reply: str) -> Outcome:
    if wants_to_cancel(reply):
        return "abort"
    is_another_answer = yes_or_no(reply) is not None or dine_in_reply(reply) or meaning_of(reply)
    if detail == "name" and (is_another_answer or is_reply(reply, "no_name")):
        return "unanswered"
    if not (text := detail_in(name_in(reply) if detail == "name" else reply, detail)):
        return "unanswered"
    visit.consent.details[detail] = text
    return "answered"


def _apply_consent(visit: Visit, question: Question, reply: str) -> Outcome:
    if question.topic == "checkout" and is_reply(reply, "yes"):
        visit.consent.read_backs.add(question.about)
        visit.consent.must_ask = False
    elif question.topic == "leftover_cart" and (is_reply(reply, "yes") or is_reply(reply, "clear")):
        visit.consent.may_clear_cart = True
    elif not (question.topic == "hidden_screen" and is_reply(reply, "yes")):
        # "No, the other one" is a correction that was not understood, and no reason to throw the order away.
        return "abort" if plain_yes_or_no(reply) is False or wants_to_cancel(reply) else "unanswered"
    visit.answer(Answer(question=question, reply=reply))
    return "answered"
