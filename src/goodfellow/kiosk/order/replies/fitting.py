"""Whether a reply answers the question that was asked."""

from goodfellow.kiosk.order.grammar.parts import Draft
from goodfellow.kiosk.order.grammar.pipeline import read
from goodfellow.kiosk.order.lookup.index import MenuIndex, index_of
from goodfellow.kiosk.order.menu import Menu
from goodfellow.kiosk.order.model import Question
from goodfellow.kiosk.order.replies.phrases import (
    content_of,
    dine_in_reply,
    language_named,
    plain_yes_or_no,
    says_only,
    wants_it_as_it_is,
    wants_to_skip,
    yes_or_no,
)
from goodfellow.kiosk.order.replies.picking import mentions, pick


def fits(question: Question, reply: str, menu: Menu) -> bool:
    """Whether the reply answers this question. A prepared answer is offered to every question, so most do not."""
    match question.topic:
        case "dine":
            return dine_in_reply(reply) is not None
        case "checkout":
            return yes_or_no(reply) is not None
        case _ if pick(reply, question.options) is not None:
            return True
        case "button":
            return False
        case "leftover_cart":
            return yes_or_no(reply) is not None
        case "option_needed":
            return says_only(reply, "any") or mentions(reply, question.options) or takes_the_one(question, reply)
        case _:
            return wants_to_skip(reply) or _settles(question, reply) or bool(replacement_in(reply, index_of(menu)))


def takes_the_one(question: Question, reply: str) -> bool:
    # A bare yes fits only a question that offers one thing: a yes meant for the checkout must not pick a substitute.
    return len(question.options) == 1 and plain_yes_or_no(reply) is True


def _settles(question: Question, reply: str) -> bool:
    match question.topic:
        case "ambiguous":
            return takes_the_one(question, reply)
        case "option_absent":
            return wants_it_as_it_is(reply) or (plain_yes_or_no(reply) is True and not question.options)
        case "unclear":
            content = [token for token in content_of(reply) if token.role in ("word", "count")]
            restates = bool(content) and not any(token.is_unknown for token in content) and not language_named(reply)
            return restates or wants_it_as_it_is(reply)
        case _:
            return False


def replacement_in(reply: str, index: MenuIndex) -> list[Draft]:
    """What the reply orders, if all of it is on the menu."""
    drafts, _ = read(reply, index)
    return drafts if all(draft.head.entries for draft in drafts) else []
