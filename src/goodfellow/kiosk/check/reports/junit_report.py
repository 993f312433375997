"""The results as JUnit XML: a suite for each device."""

import re
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from goodfellow.kiosk.check.results import Outcome, Result, Results, amount_text

# XML 1.0 has no way to write these, not even as references.
_FORBIDDEN = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_TAGS: dict[Outcome, str] = {
    "wrong_total": "failure",
    "needs_answer": "error",
    "not_ordered": "error",
    "fault": "error",
    "not_run": "skipped",
}


def junit_xml(results: Results) -> bytes:
    everything = results.in_order()
    root = Element("testsuites", {"name": results.title, **_tally(everything)})
    del root.attrib["skipped"]  # Jenkins's schema has it only on a suite.
    for device, group in groupby(everything, key=lambda result: result.device):
        own = list(group)
        started = results.started_at.strftime("%Y-%m-%dT%H:%M:%S")
        suite = SubElement(root, "testsuite", {"name": device, "timestamp": started, **_tally(own)})
        for result in own:
            _add_case(suite, result, results)
        SubElement(suite, "system-out").text = "\n".join(
            f"{note.rule.title}: {one.finding.detail}"
            for note in results.notes
            for one in note.sightings
            if device in one.devices
        )
    indent(root)
    text = _FORBIDDEN.sub("\ufffd", tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def _tally(results: list[Result]) -> dict[str, str]:
    tags = [_TAGS.get(result.outcome) for result in results]
    return {
        "tests": str(len(results)),
        "failures": str(tags.count("failure")),
        "errors": str(tags.count("error")),
        "skipped": str(tags.count("skipped")),
        "time": f"{sum(result.seconds for result in results):.2f}",
    }


def _add_case(suite: Element, result: Result, results: Results) -> None:
    # Readers split a class name into packages at its dots, which an address is full of.
    classname = f"kiosk.{result.device.replace('.', '_')}"
    case = SubElement(suite, "testcase", name=result.case.name, classname=classname, time=f"{result.seconds:.2f}")
    if tag := _TAGS.get(result.outcome):
        kind = {} if tag == "skipped" else {"type": result.outcome}
        SubElement(case, tag, {"message": result.message, **kind}).text = _account(result)
    if frames := results.frames_of(result):
        SubElement(case, "system-out").text = "\n".join(f"{frame.number}. {frame.thought}" for frame in frames)


def _account(result: Result) -> str:
    cart = (f"In the cart: {line.quantity} × {' · '.join([line.item, *line.options])}" for line in result.cart)
    asked = [f"Order (cell {result.case.cell}): {result.case.order}", f"Expected: {amount_text(result.case.expected)}"]
    return "\n".join([result.message, *asked, *cart])
