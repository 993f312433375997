"""What a model is told beside the screenshot. It is JSON, so that a kiosk's words cannot pass for instructions."""

import json
from collections.abc import Sequence
from typing import Any

from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.policies.vision.history import History
from goodfellow.kiosk.screen.controls import Control

_LONGEST_LABEL = 60
_LANGUAGES = {"ko": "Korean", "en": "English"}


def briefing_for(now: Situation, history: History, elements: Sequence[Control], stuck: str | None) -> str:
    visit = now.visit
    record: dict[str, Any] = {
        "customer_said": visit.said,
        "language": _LANGUAGES.get(visit.order.language, visit.order.language),
        "order": [line.model_dump() for line in visit.plan()],
        "dining": {"in": "eat in", "out": "take out", None: "not said"}[visit.order.dine],
        "answers": [{"question": answer.question.text, "answer": answer.reply} for answer in visit.talk],
        "cart_as_read" if visit.basket.is_read else "cart_unchecked": [line.model_dump() for line in visit.lines()],
        "item_in_hand": visit.building.item.name if visit.building else None,
        "details_given": sorted(visit.consent.details),
        "you_take_over_because": stuck,
        "outcomes": history.entries,
        "elements": {number: one.label[:_LONGEST_LABEL] for number, one in enumerate(elements, 1)},
    }
    text = json.dumps({key: value for key, value in record.items() if value}, ensure_ascii=False, separators=(",", ":"))
    # A prompt may hold the record between tags, and chat templates mark their turns with the same sign.
    return text.replace("<", "\\u003c")
