"""Turning a model's INTERRUPT into a question for the person."""

from goodfellow.kiosk import wording
from goodfellow.kiosk.actions import Ask, Fail
from goodfellow.kiosk.order.model import Question
from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.policies.vision.reply import BadReplyError, Interrupt
from goodfellow.kiosk.screen.form import detail_asked_by
from goodfellow.kiosk.screen.lexicon import says

_MOST_BUTTONS_TO_OFFER = 6


def question_for(now: Situation, thought: str, interrupt: Interrupt | None) -> Ask | Fail:
    """Raises BadReplyError."""
    wants_a_detail = not interrupt or (interrupt.reason == "MISSING_INFO" and not interrupt.options)
    if wants_a_detail and (question := _detail_question(now)):
        return Ask(thought, question)
    if interrupt and interrupt.question:
        if says(interrupt.question, "card_field"):
            raise BadReplyError("the customer is never asked for a card's details.")
        options = tuple(dict.fromkeys(filter(None, interrupt.options)))
        return Ask(thought, Question(topic="model", text=interrupt.question, options=options))
    question = _composed(now)
    return Ask(thought, question) if question else Fail("The model gave up, and left nothing to ask.", "lost")


def _detail_question(now: Situation) -> Question | None:
    """Asked in the agent's own words, since only the answer to those may be typed, and it is kept from the model."""
    screen, visit = now.screen, now.visit
    if any(wish.question for wish in visit.order.wishes) and screen.is_menu:
        return None
    asked = (detail_asked_by(field, screen.root) for field in screen.controls if not field.part.text)
    detail = next((detail for detail in asked if detail and detail not in visit.consent.details), None)
    return wording.detail_question(detail, visit.order.language) if detail else None


def _composed(now: Situation) -> Question | None:
    """Some models can say that they need the person, but not what for."""
    screen, order = now.screen, now.visit.order
    if order.dine is None and screen.find("dine_in") and screen.find("dine_out"):
        return wording.dine_question(order.language)
    in_hand = now.visit.building.wish_in(order) if now.visit.building else None
    doubts = [wish.question for wish in (in_hand, *order.wishes) if wish and wish.question]
    if doubts and now.visit.has_seen_menu:
        return doubts[0]
    buttons = [one for one in screen.all_controls if one.sure and one.meaning not in ("pay_method", "final")]
    labels = list(dict.fromkeys(button.label for button in buttons if button.label))
    return wording.button_question(labels, order.language) if 0 < len(labels) <= _MOST_BUTTONS_TO_OFFER else None
