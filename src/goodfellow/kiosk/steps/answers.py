"""What a person's reply does to a run."""

from collections.abc import Sequence
from typing import Literal

from goodfellow.kiosk.memory.visit import Visit
from goodfellow.kiosk.order.model import Answer, Question, Topic
from goodfellow.kiosk.order.replies import fits, pick, wants_to_cancel, yes_or_no
from goodfellow.kiosk.wording import is_reply

_CONSENT_TOPICS = ("checkout", "leftover_cart")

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
            self._offered.add((question, reply))
            if (outcome := apply_reply(visit, question, reply)) != "unanswered":
                self._spent_on[reply] = question.topic
                return outcome
        return "unanswered"

    def _can_be_meant_for(self, question: Question, reply: str) -> bool:
        """A bare yes or no never swaps or drops an item, and one meant for the cart does not also check out."""
        is_bare = yes_or_no(reply) is not None and len(reply.split()) <= 2
        asks_consent = question.topic in _CONSENT_TOPICS and self._spent_on.get(reply, question.topic) == question.topic
        return (
            asks_consent
            or not is_bare
            or (question.topic not in _CONSENT_TOPICS and bool(pick(reply, question.options)))
        )


def apply_reply(visit: Visit, question: Question, reply: str) -> Outcome:
    if question.topic in _CONSENT_TOPICS:
        return _apply_consent(visit, question, reply)
    if question.topic == "button" and (label := pick(reply, question.options)):
        visit.told_to_press = label
        return "answered"
    if question.topic != "button" and fits(question, reply, visit.menu):
        visit.answer(Answer(question=question, reply=reply))
        return "answered" if visit.order.wishes else "abort"
    return "abort" if wants_to_cancel(reply) else "unanswered"


def _apply_consent(visit: Visit, question: Question, reply: str) -> Outcome:
    if question.topic == "checkout" and is_reply(reply, "yes"):
        visit.agreed_to.add(question.about)
    elif question.topic == "leftover_cart" and (is_reply(reply, "yes") or is_reply(reply, "clear")):
        visit.may_clear_cart = True
    else:
        return "abort" if yes_or_no(reply) is False or wants_to_cancel(reply) else "unanswered"
    return "answered"
