"""`goodfellow kiosk survey`: writing down a kiosk's menu."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from goodfellow.cli.kiosk.terminal import (
    EXIT_CODES,
    INTERRUPTED,
    Answers,
    Device,
    PixelsOnly,
    Viewport,
    printable,
    run_in_terminal,
    show,
)

if TYPE_CHECKING:
    from goodfellow.kiosk.report import Reply, Step
    from goodfellow.kiosk.survey.findings import Findings, ListedGroup
    from goodfellow.kiosk.survey.run import Survey

_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def survey(
    device: Device = "practice",
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the menu to this .json or .csv file.")] = None,
    viewport: Viewport = None,
    answer: Answers = None,
    pixels_only: PixelsOnly = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result, with the menu, as JSON.")] = False,
) -> None:
    """Walk a kiosk and write down its menu, with prices and options."""
    from goodfellow.core.settings import Settings
    from goodfellow.kiosk.survey.run import Survey
    from goodfellow.kiosk.survey.saving import check_destination, save_menu
    from goodfellow.wiring.kiosk.survey import open_survey

    if out:
        check_destination(out)
    work, was_stopped = Survey(device, answers=answer or (), pixels_only=pixels_only), False
    tell = partial(_tell, work)
    try:
        with _stopping_gently():
            run_in_terminal(open_survey(work, Settings(), viewport, tell), tell)
    except (KeyboardInterrupt, typer.Abort):
        was_stopped = True
    if not (findings := work.findings):
        raise typer.Exit(INTERRUPTED)
    try:
        if out and findings.items:
            written = save_menu(work.menu, out, is_whole=findings.status == "finished")
            findings.message += f" The menu is in {written}."
    finally:
        typer.echo(findings.model_dump_json() if as_json else _in_words(findings, with_items=not out))
    raise typer.Exit(INTERRUPTED if was_stopped else EXIT_CODES.get(findings.status, 1))


@contextmanager
def _stopping_gently() -> Iterator[None]:
    """The first Ctrl+C, or request to end, leaves time to empty the cart. The second does not."""

    def stop(*_: object) -> NoReturn:
        for number in _SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        typer.echo("Stopping once the cart is empty. Press Ctrl+C again to leave it as it is.", err=True)
        raise KeyboardInterrupt

    earlier = {number: signal.signal(number, stop) for number in _SIGNALS}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


def _tell(work: "Survey", event: "Step | Reply") -> None:
    from goodfellow.kiosk.report import Step

    opened, seen = work.progress
    with suppress(OSError):  # Nobody may be reading any more, and the cart must still be emptied.
        if isinstance(event, Step):
            typer.echo(f"[{opened}/{seen}] {printable(event.thought)}", err=True)
        else:
            show(event)


def _in_words(findings: "Findings", *, with_items: bool) -> str:
    lines, category = [], ""
    for item in findings.items if with_items else ():
        if item.category != category:
            lines.append(category := item.category)
        price = "?" if item.price is None else _amount(item.price)
        lines.append(f"  {item.name}  {price}{'  (sold out)' * item.sold_out}")
        lines += map(_group_in_words, item.options)
    asked = [findings.question.text, "Give the answer with --answer."] if findings.question else []
    return "\n".join(map(printable, [*lines, findings.message, *asked]))


def _group_in_words(group: "ListedGroup") -> str:
    choices = (f"{choice.name} +{_amount(choice.price)}" if choice.price else choice.name for choice in group.choices)
    return f"      {group.name}{': ' * bool(group.name)}{' / '.join(choices)}"


def _amount(price: float) -> str:
    return f"{price:,}" if isinstance(price, int) else f"{price:,.2f}"
