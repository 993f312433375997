"""`goodfellow kiosk`: ordering at a kiosk."""

import sys
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from goodfellow.cli import kiosk_parse

if TYPE_CHECKING:
    from goodfellow.kiosk.report import Report
    from goodfellow.kiosk.request import Request
    from goodfellow.kiosk.runners.base import BaseAgent

_EXIT_CODES = {"finished": 0, "needs_human": 3}

app = typer.Typer(help="Order at a self-service kiosk.", no_args_is_help=True)
app.command()(kiosk_parse.parse)


class Checkout(StrEnum):
    ask = "ask"
    stop = "stop"
    press = "press"


class Policy(StrEnum):
    auto = "auto"
    reader = "reader"


class Runner(StrEnum):
    langgraph = "langgraph"


@app.command()
def order(
    text: Annotated[str, typer.Argument(help="What to order, in Korean or English.")],
    device: Annotated[str, typer.Option(help="practice[:SEED], browser:URL or cdp:URL.")] = "practice",
    viewport: Annotated[str | None, typer.Option(metavar="WxH", help="The size of a browser:URL device.")] = None,
    answer: Annotated[list[str] | None, typer.Option(help="Used for a question that it answers; repeatable.")] = None,
    checkout: Annotated[
        Checkout, typer.Option(help="What to do at a button that may commit the order.")
    ] = Checkout.ask,
    pixels_only: Annotated[bool, typer.Option("--pixels-only", help="Ignore the UI tree.")] = False,
    _policy: Annotated[Policy, typer.Option("--policy", help="What chooses each action.")] = Policy.auto,
    _runner: Annotated[Runner, typer.Option("--runner", help="The framework that runs the loop.")] = Runner.langgraph,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Work a kiosk up to its payment screen."""
    import asyncio

    from goodfellow.kiosk.order.understand import check_order
    from goodfellow.kiosk.request import Request

    check_order(text)
    request = Request(text=text, answers=tuple(answer or ()), checkout=checkout.value, pixels_only=pixels_only)
    report = asyncio.run(_order(request, device, viewport))
    typer.echo(report.model_dump_json() if as_json else _in_words(report))
    raise typer.Exit(_EXIT_CODES.get(report.status, 1))


async def _order(request: "Request", device_name: str, viewport: str | None) -> "Report":
    import contextlib

    from goodfellow.core.settings import Settings
    from goodfellow.store.database import open_store
    from goodfellow.wiring.kiosk import agent_for, open_device

    settings = Settings()
    opening = open_device(device_name, viewport, settings)
    with contextlib.closing(open_store(settings.home)) as store:
        async with opening as device:
            return await _converse(agent_for(request, device, store))


async def _converse(agent: "BaseAgent") -> "Report":
    steps = agent.stream()
    while True:
        async for step in steps:
            typer.echo(f"{step.iteration:3}. {step.thought}", err=True)
        question = agent.report.question
        if not question or not (sys.stdin and sys.stdin.isatty()):
            return agent.report
        choices = f" [{' / '.join(question.options)}]" if question.options else ""
        steps = agent.resume(typer.prompt(question.text + choices, err=True))


def _in_words(report: "Report") -> str:
    lines = [f"  {line.quantity} × {' · '.join([line.item, *line.options])}" for line in report.cart]
    total = [f"  = {report.total:,}"] if report.total else []
    choices = [f"  ({' / '.join(report.question.options)})"] if report.question and report.question.options else []
    return "\n".join([*lines, *total, report.message, *choices])
