"""`goodfellow kiosk check`."""

from __future__ import annotations

import signal
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from goodfellow.cli.kiosk.terminal import EXIT_CODES, INTERRUPTED, PixelsOnly, Runner, Viewport, printable
from goodfellow.core.errors import InputError, StorageError

if TYPE_CHECKING:
    from goodfellow.kiosk.check.results import Result, Results
    from goodfellow.kiosk.check.scheduler import Scheduler


def check(
    orders: Annotated[Path, typer.Argument(help="A CSV or xlsx file of orders and their expected totals.")],
    device: Annotated[
        list[str] | None, typer.Option(help="practice[:SEED], adb[:SERIAL], browser:URL or cdp:URL; repeatable.")
    ] = None,
    share: Annotated[bool, typer.Option("--share", help="Run each order once, on whichever device is free.")] = False,
    jobs: Annotated[int, typer.Option(min=1, max=16, help="How many devices work at once.")] = 2,
    out: Annotated[Path, typer.Option(help="The folder for junit.xml and report.html.")] = Path("kiosk-check"),
    checkout: Annotated[
        Literal["stop", "press"] | None,
        typer.Option(help="What to do at the order button: stop, except on a practice kiosk."),
    ] = None,
    inches: Annotated[float, typer.Option(min=4, max=100, help="The screen's diagonal.")] = 21.5,
    idle_wait: Annotated[
        int, typer.Option(min=0, max=900, metavar="SECONDS", help="Leave each kiosk alone once, to see it time out.")
    ] = 0,
    viewport: Viewport = None,
    pixels_only: PixelsOnly = False,
    runner: Runner = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Place a list of orders on kiosks, and compare the totals that they show. Nothing is paid."""
    from goodfellow.core.settings import Settings
    from goodfellow.kiosk.check.accessibility.notes import Notes
    from goodfellow.kiosk.check.cases import load_cases
    from goodfellow.kiosk.check.results import Results
    from goodfellow.kiosk.check.scheduler import Plan, Scheduler
    from goodfellow.wiring.kiosk.check import kiosks_to_check
    from goodfellow.wiring.store import local_store

    if not inches > 0:  # NaN is outside no range.
        raise InputError("--inches is the screen's diagonal, from 4 to 100.")
    settings, devices = Settings(), device or ["practice"]
    results = Results(orders.name, load_cases(orders), devices, Notes(inches))
    with local_store(settings) as store:
        kiosks = kiosks_to_check(
            store, settings, devices, checkout=checkout, pixels_only=pixels_only, viewport=viewport, runner=runner
        )
        _make_sure_of(out)
        scheduler = Scheduler(results, kiosks, Plan(share, jobs, idle_wait), _show_progress)
        typer.echo(f"Orders to place: {scheduler.planned}.", err=True)
        try:
            is_whole = _run(scheduler)
        finally:
            _report(results, out, as_json)
    raise typer.Exit(_exit_code(results) if is_whole else INTERRUPTED)


def _make_sure_of(folder: Path) -> None:
    """Now, and not after an hour of orders."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(f"The reports cannot be written in {folder}: {error.strerror}.") from error


def _run(scheduler: Scheduler) -> bool:
    """False if it was stopped, by Ctrl+C or as CI stops a job."""
    import asyncio

    async def until_told_to_stop() -> None:
        task = asyncio.current_task()
        assert task
        with suppress(NotImplementedError, RuntimeError):  # On Windows, and away from the main thread.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        await scheduler.run()

    try:
        asyncio.run(until_told_to_stop())
    except (KeyboardInterrupt, asyncio.CancelledError):
        return False
    return True


def _show_progress(result: Result, done: int, planned: int) -> None:
    from goodfellow.kiosk.check.results import TITLES

    what = f"{TITLES[result.outcome]}: {result.case.name}, on {result.device}."
    _say(f"[{done}/{planned}] {what}" + ("" if result.outcome == "passed" else f" {result.message}"), err=True)


def _report(results: Results, folder: Path, as_json: bool) -> None:
    from goodfellow.core.files import write_atomically
    from goodfellow.kiosk.check.reports.html_report import html_report
    from goodfellow.kiosk.check.reports.json_report import json_report
    from goodfellow.kiosk.check.reports.junit_report import junit_xml

    junit, page = folder / "junit.xml", folder / "report.html"
    try:
        write_atomically(junit, junit_xml(results))
        write_atomically(page, html_report(results))
    except OSError as error:
        raise StorageError(f"The reports could not be written in {folder}: {error.strerror}.") from error
    finally:
        for trouble in results.troubles:
            _say(trouble, err=True)
        typer.echo(json_report(results, {"junit": str(junit), "html": str(page)}) if as_json else results.summary())
    if not as_json:
        for note in results.notes:
            _say(f"{note.rule.title}: {note.sightings[0].finding.detail}", err=False)
        typer.echo(f"The reports are {page} and {junit}.")


def _say(text: str, *, err: bool) -> None:
    typer.echo(printable(text), err=err)


def _exit_code(results: Results) -> int:
    unpassed = {outcome for outcome, count in results.counts().items() if count} - {"passed"}
    if results.troubles or unpassed - {"needs_answer"}:
        return 1
    return EXIT_CODES["needs_human" if unpassed else "finished"]
