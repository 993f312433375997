"""`goodfellow kiosk order`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from goodfellow.cli.kiosk.terminal import (
    EXIT_CODES,
    Answers,
    Checkout,
    Device,
    PixelsOnly,
    Runner,
    Viewport,
    printable,
    run_in_terminal,
)

if TYPE_CHECKING:
    from goodfellow.kiosk.report import Report


def order(
    text: Annotated[str, typer.Argument(help="What to order, in Korean or English.")],
    device: Device = "practice",
    viewport: Viewport = None,
    answer: Answers = None,
    checkout: Checkout = "ask",
    pixels_only: PixelsOnly = False,
    policy: Annotated[Literal["auto", "reader", "vlm"], typer.Option(help="What chooses each action.")] = "auto",
    model: Annotated[str | None, typer.Option(help="Which of the configured vision models.")] = None,
    runner: Runner = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Work a kiosk up to its payment screen."""
    from goodfellow.core.settings import Settings
    from goodfellow.kiosk.request import Request
    from goodfellow.wiring.kiosk.agent import open_order

    request = Request(
        text=text,
        device=device,
        policy=policy,
        model=model,
        answers=tuple(answer or ()),
        checkout=checkout,
        pixels_only=pixels_only,
    )
    report = run_in_terminal(open_order(request, Settings(), viewport=viewport, runner=runner))
    typer.echo(report.model_dump_json() if as_json else _in_words(report))
    raise typer.Exit(EXIT_CODES.get(report.status, 1))


def _in_words(report: "Report") -> str:
    lines = [f"  {line.quantity} × {' · '.join([line.item, *line.options])}" for line in report.cart]
    total = [f"  = {report.total:,}"] if report.total else []
    choices = [f"  ({' / '.join(report.question.options)})"] if report.question and report.question.options else []
    return "\n".join(map(printable, [*lines, *total, report.message, *choices]))
