"""What the commands that work a kiosk share: their options, and the terminal's side of a run."""

import sys
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from goodfellow.kiosk.order.model import Question
    from goodfellow.kiosk.report import Reply, Report, Step
    from goodfellow.kiosk.runners.base import BaseAgent

EXIT_CODES = {"finished": 0, "needs_human": 3}
INTERRUPTED = 130

Answers = Annotated[list[str] | None, typer.Option(help="Used for a question that it answers; repeatable.")]
Checkout = Annotated[
    Literal["ask", "stop", "press"], typer.Option(help="What to do at a button that may commit the order.")
]
Device = Annotated[str, typer.Option(help="practice[:SEED], adb[:SERIAL], browser:URL or cdp:URL.")]
Viewport = Annotated[str | None, typer.Option(metavar="WxH", help="The size of a browser:URL device.")]
PixelsOnly = Annotated[bool, typer.Option("--pixels-only", help="Ignore the UI tree.")]
Runner = Annotated[
    str | None, typer.Option(metavar="NAME", help="What runs the loop: langgraph, adk, ms-agent or crewai.")
]


def run_in_terminal(
    opening: AbstractAsyncContextManager["BaseAgent"], on_event: Callable[["Step | Reply"], None] | None = None
) -> "Report":
    """Questions are asked only if there is a terminal to ask in."""
    from goodfellow.kiosk.runners.blocking import run_blocking

    return run_blocking(opening, _ask_in_terminal if sys.stdin and sys.stdin.isatty() else None, on_event or show)


def _ask_in_terminal(question: "Question") -> str:
    choices = f" [{' / '.join(question.options)}]" if question.options else ""
    return str(typer.prompt(printable(question.text + choices), err=True))


def show(event: "Step | Reply") -> None:
    from goodfellow.kiosk.report import Step

    if isinstance(event, Step):
        typer.echo(f"{event.iteration:3}. {printable(event.thought)}", err=True)
    # A terminal has nobody to ring, and shows the question again by itself.
    elif text := {"staff": "Staff can be called only from the Kiosk page.", "repeated": ""}.get(event.kind, event.text):
        typer.echo(printable(text), err=True)


def printable(words: str) -> str:
    """A screen's words must not work the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in words)
