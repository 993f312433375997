"""What a person's reply does to a run."""

from typing import Literal

from goodfellow.kiosk.memory.visit import Visit
from goodfellow.kiosk.order.model import Answer, Question
from goodfellow.kiosk.order.replies import fits, pick, wants_to_cancel, yes_or_no
from goodfellow.kiosk.screen.lexicon import says

Outcome = Literal["answered", "abort", "unanswered"]


def can_be_meant_for(question: Question, prepared: str) -> bool:
    """A bare yes or no, given before the question was known, must not swap or drop an item."""
    is_bare = yes_or_no(prepared) is not None and len(prepared.split()) <= 2 and not pick(prepared, question.options)
    return question.topic in ("checkout", "leftover_cart") or not is_bare


def apply_reply(visit: Visit, question: Question, reply: str) -> Outcome:
    if question.topic in ("checkout", "leftover_cart"):
        return _apply_consent(visit, question, reply)
    if question.topic == "button" and (label := pick(reply, question.options)):
        visit.told_to_press = label
        return "answered"
    if question.topic != "button" and fits(question, reply, visit.menu):
        visit.answer(Answer(question=question, reply=reply))
        return "answered" if visit.order.wishes else "abort"
    return "abort" if wants_to_cancel(reply) else "unanswered"


def _apply_consent(visit: Visit, question: Question, reply: str) -> Outcome:
    agrees = yes_or_no(reply)
    if agrees is None and question.topic == "leftover_cart" and says(reply, "clearing"):
        agrees = True
    if agrees is None:
        return "abort" if wants_to_cancel(reply) else "unanswered"
    if not agrees:
        return "abort"
    if question.topic == "checkout":
        visit.may_check_out = True
    else:
        visit.may_clear_cart = True
    return "answered"
