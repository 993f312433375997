"""`goodfellow kiosk parse`."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from goodfellow.core.errors import InputError

if TYPE_CHECKING:
    from goodfellow.kiosk.order.menu import Menu
    from goodfellow.kiosk.order.model import Order


def parse(
    text: Annotated[str, typer.Argument(help="The order, or - to read one order a line from standard input.")],
    menu: Annotated[Path, typer.Option("--menu", help="The menu, as a JSON file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Write a line of JSON for each order.")] = False,
) -> None:
    """Show how an order is understood against a menu, with no kiosk."""
    from goodfellow.kiosk.order.menu_file import load_menu
    from goodfellow.kiosk.order.understand import understand

    loaded = load_menu(menu)
    if text == "-":
        _parse_lines(loaded, as_json)
    else:
        show_order(understand(text, loaded), as_json)


def _parse_lines(menu: Menu, as_json: bool) -> None:
    from goodfellow.kiosk.order.encodings import read_lines
    from goodfellow.kiosk.order.model import Order, Question, Wish
    from goodfellow.kiosk.order.understand import understand

    first_refusal = None
    for number, line in enumerate(read_lines(sys.stdin.buffer), 1):
        try:
            order = understand(line, menu)
        except InputError as error:
            # A refused line still gets its answer, so that the output stays in step with the input.
            order = Order(wishes=(Wish(said="", quantity=1, question=Question(topic="unclear", text=str(error))),))
            if line.strip():
                first_refusal = first_refusal or f"Line {number}: {error}"
        show_order(order, as_json)
    if first_refusal:
        raise InputError(first_refusal)


def show_order(order: Order, as_json: bool) -> None:
    """One line: what is settled, and the first question."""
    question = next((wish.question for wish in order.wishes if wish.question), None)
    lines = [(wish.item.name, wish) for wish in order.wishes if wish.item and not wish.question]
    if as_json:
        report = {
            "lines": [{"item": name, "quantity": wish.quantity, "options": wish.options} for name, wish in lines],
            "dine": order.dine,
            "question": question.model_dump() if question else None,
        }
        typer.echo(json.dumps(report, ensure_ascii=False))
        return
    parts = [
        f"{wish.quantity} × {name}" + (f" ({', '.join(wish.options)})" if wish.options else "") for name, wish in lines
    ]
    parts += [{"in": "eat in", "out": "take out"}[order.dine]] if order.dine else []
    typer.echo("; ".join([*parts, *([question.text] if question else [])]))
