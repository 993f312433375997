"""The results as JSON."""

import json
from decimal import Decimal

from goodfellow.kiosk.check.accessibility.notes import Note
from goodfellow.kiosk.check.results import Result, Results


def json_report(results: Results, files: dict[str, str]) -> str:
    report = {
        "counts": results.counts(),
        "results": [_result(result) for result in results.in_order()],
        "notes": [_note(note) for note in results.notes],
        "troubles": results.troubles,
        **files,
    }
    return json.dumps(report, ensure_ascii=False)


def _result(result: Result) -> dict[str, object]:
    return {
        "name": result.case.name,
        "order": result.case.order,
        "cell": result.case.cell,
        "device": result.device,
        "outcome": result.outcome,
        "expected": _number(result.case.expected),
        "total": None if result.total is None else _number(result.total),
        "cart": [line.model_dump() for line in result.cart],
        "question": result.question and result.question.model_dump(),
        "message": result.message,
        "steps": result.touches,
        "seconds": result.seconds,
    }


def _note(note: Note) -> dict[str, object]:
    places = [
        {"detail": one.finding.detail, "devices": one.devices, "name": one.case_name, "step": one.step}
        for one in note.sightings
    ]
    return {"kind": note.kind, "threshold": note.rule.threshold, "source": note.rule.source, "places": places}


def _number(amount: Decimal) -> int | float:
    return int(amount) if amount == int(amount) else float(amount)
