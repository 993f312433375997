"""`goodfellow kiosk parse`."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from goodfellow.cli.models import run_with_models
from goodfellow.core.errors import InputError

if TYPE_CHECKING:
    from goodfellow.kiosk.order.menu import Menu
    from goodfellow.kiosk.order.model import Order
    from goodfellow.wiring.models import Models


def parse(
    given: Annotated[
        list[str],
        typer.Argument(help="The order, or - to read one order a line from standard input.", metavar="TEXT | FILE..."),
    ],
    menu: Annotated[Path, typer.Option("--menu", help="The menu, as a JSON, CSV or xlsx file.")],
    audio: Annotated[bool, typer.Option("--audio", help="Hear one order from each audio file.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Write a line of JSON for each order.")] = False,
) -> None:
    """Show how an order is understood against a menu, with no kiosk."""
    from goodfellow.kiosk.order.menu_file import load_menu
    from goodfellow.kiosk.order.understand import understand

    if len(given) > 1 and not audio:
        raise InputError("Give the order as one argument, in quotes, or add --audio if these are audio files.")
    loaded = load_menu(menu)
    if audio:
        run_with_models(lambda models: _parse_recordings(given, loaded, as_json, models))
    elif given == ["-"]:
        _parse_lines(loaded, as_json)
    else:
        _show_order(understand(given[0], loaded), as_json)


def _parse_lines(menu: Menu, as_json: bool) -> None:
    from goodfellow.core.encodings import read_lines
    from goodfellow.kiosk.order.understand import understand

    first_refusal = None
    for number, line in enumerate(read_lines(sys.stdin.buffer), 1):
        try:
            order = understand(line, menu)
        except InputError as error:
            order = _unclear(str(error))
            if line.strip():
                first_refusal = first_refusal or f"Line {number}: {error}"
        _show_order(order, as_json)
    if first_refusal:
        raise InputError(first_refusal)


async def _parse_recordings(files: list[str], menu: Menu, as_json: bool, models: Models) -> None:
    import asyncio

    from goodfellow.core.settings import Settings
    from goodfellow.kiosk.order.understand import understand
    from goodfellow.kiosk.speech.hints import MAX_ORDER_S, hints_for
    from goodfellow.voice.audio import read_audio
    from goodfellow.wiring.kiosk.speech import order_transcriber

    hints, transcriber, refusals = hints_for(menu), None, []
    for file in files:
        text = ""
        try:
            audio = await asyncio.to_thread(read_audio, Path(file), MAX_ORDER_S)
            transcriber = transcriber or await order_transcriber(Settings(), models)
            text = await transcriber.transcribe_hinted(audio.samples, hints)
            order = understand(text, menu) if text else _unclear(f"No speech was heard in {file}.")
        except InputError as error:
            order = _unclear(str(error))
            refusals.append(str(error))
        if text and not as_json:
            typer.echo(f"{file}: “{text}” → ", nl=False)
        _show_order(order, as_json)
    if refusals:
        raise InputError("\n".join(refusals))


def _unclear(reason: str) -> Order:
    """What is refused still gets its line, so that the output stays in step with the input."""
    from goodfellow.kiosk.order.model import Order, Question, Wish

    return Order(wishes=(Wish(said="", quantity=1, question=Question(topic="unclear", text=reason)),))


def _show_order(order: Order, as_json: bool) -> None:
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
