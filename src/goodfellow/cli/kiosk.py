"""`goodfellow kiosk`: ordering at a kiosk."""

import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from enum import StrEnum
from threading import Thread
from typing import TYPE_CHECKING, Annotated

import typer

from goodfellow.cli import kiosk_parse

if TYPE_CHECKING:
    import asyncio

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
    vlm = "vlm"


class Runner(StrEnum):
    langgraph = "langgraph"


@app.command()
def order(
    text: Annotated[str, typer.Argument(help="What to order, in Korean or English.")],
    device: Annotated[str, typer.Option(help="practice[:SEED], adb[:SERIAL], browser:URL or cdp:URL.")] = "practice",
    viewport: Annotated[str | None, typer.Option(metavar="WxH", help="The size of a browser:URL device.")] = None,
    answer: Annotated[list[str] | None, typer.Option(help="Used for a question that it answers; repeatable.")] = None,
    checkout: Annotated[
        Checkout, typer.Option(help="What to do at a button that may commit the order.")
    ] = Checkout.ask,
    pixels_only: Annotated[bool, typer.Option("--pixels-only", help="Ignore the UI tree.")] = False,
    policy: Annotated[Policy, typer.Option(help="What chooses each action.")] = Policy.auto,
    model: Annotated[str | None, typer.Option(help="Which of the configured vision models.")] = None,
    _runner: Annotated[Runner, typer.Option("--runner", help="The framework that runs the loop.")] = Runner.langgraph,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Work a kiosk up to its payment screen."""
    from goodfellow.kiosk.request import Request

    request = Request(
        text=text,
        device=device,
        policy=policy.value,
        model=model,
        answers=tuple(answer or ()),
        checkout=checkout.value,
        pixels_only=pixels_only,
    )
    report = _order(request, viewport)
    typer.echo(report.model_dump_json() if as_json else _in_words(report))
    raise typer.Exit(_EXIT_CODES.get(report.status, 1))


def _order(request: "Request", viewport: str | None) -> "Report":
    import asyncio

    from goodfellow.core.settings import Settings
    from goodfellow.store.database import open_store
    from goodfellow.wiring.kiosk import open_agent

    settings, held = Settings(), AsyncExitStack()
    with open_store(settings.home) as store, asyncio.Runner() as runner:
        try:
            agent = runner.run(held.enter_async_context(open_agent(store, settings, None, request, viewport=viewport)))
            while (question := runner.run(_work(agent)).question) and sys.stdin and sys.stdin.isatty():
                choices = f" [{' / '.join(question.options)}]" if question.options else ""
                with _kept_awake(agent, runner):
                    words = typer.prompt(question.text + choices, err=True)
                if reply := runner.run(_hear(agent, words)):
                    typer.echo(reply, err=True)
            return agent.report
        finally:
            runner.run(held.aclose())


async def _work(agent: "BaseAgent") -> "Report":
    async for step in agent.stream():
        typer.echo(f"{step.iteration:3}. {step.thought}", err=True)
    return agent.report


@contextmanager
def _kept_awake(agent: "BaseAgent", runner: "asyncio.Runner") -> Iterator[None]:
    """The loop is what moves to another thread, since Ctrl+C reaches only a prompt on the main one."""
    import asyncio

    loop = runner.get_loop()
    waker, elsewhere = loop.create_task(agent.keep_awake()), Thread(target=loop.run_forever)
    elsewhere.start()
    try:
        yield
    finally:
        loop.call_soon_threadsafe(loop.stop)
        elsewhere.join()
        waker.cancel()
        runner.run(asyncio.wait([waker]))


async def _hear(agent: "BaseAgent", words: str) -> str:
    from goodfellow.core.errors import InputError

    try:
        reply = await agent.say(words)
    except InputError as error:
        return str(error)
    # A terminal has nobody to ring, and shows the question again by itself.
    return {"staff": "Staff can be called only from the Kiosk page.", "repeated": ""}.get(reply.kind, reply.text)


def _in_words(report: "Report") -> str:
    lines = [f"  {line.quantity} × {' · '.join([line.item, *line.options])}" for line in report.cart]
    total = [f"  = {report.total:,}"] if report.total else []
    choices = [f"  ({' / '.join(report.question.options)})"] if report.question and report.question.options else []
    return "\n".join([*lines, *total, report.message, *choices])
