"""The results as one page that needs no other file and runs no script."""

import re
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from goodfellow.kiosk.check.results import TITLES, Results, amount_text
from goodfellow.kiosk.order.names import language_of

# Control characters, halves of characters, and marks that would reverse the text after them.
_UNSHOWABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def html_report(results: Results) -> bytes:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters.update(amount=amount_text, language=language_of)
    folder = files(__package__)
    template = environment.from_string(folder.joinpath("report.html.jinja").read_text(encoding="utf-8"))
    everything = results.in_order()
    page = template.render(
        style=folder.joinpath("report.css").read_text(encoding="utf-8"),
        results=results,
        everything=everything,
        numbers={(result.device, result.case.name): number for number, result in enumerate(everything, 1)},
        titles=TITLES,
    )
    return _UNSHOWABLE.sub("\ufffd", page).encode("utf-8")
