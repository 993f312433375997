"""The command tree. Only the branch that was asked for is imported, so that --help is quick."""

import importlib
from collections.abc import Sequence
from typing import Annotated

import typer

from goodfellow.cli import serve
from goodfellow.core.errors import InputError

_BRANCHES = {
    "tales": "The storyteller's parts, one at a time.",
    "kiosk": "Order at a self-service kiosk, survey it or test it.",
    "voice": "Turn speech into text, and text into speech.",
    "models": "List and fetch models.",
    "access": "Households and shops, their tokens and devices, and the PIN.",
    "doctor": "Say what is missing and how to get it.",
}


def command_tree(arguments: Sequence[str]) -> typer.Typer:
    # Loading Rich's markup would take longer than all the rest of --help.
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(_root)
    app.command()(serve.serve)
    asked = next((word for word in arguments if word in _BRANCHES), None)
    for name, summary in _BRANCHES.items():
        branch = importlib.import_module(f"goodfellow.cli.{name}").app if name == asked else typer.Typer()
        app.add_typer(branch, name=name, help=summary)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"goodfellow {version('goodfellow')}")
        raise typer.Exit


def _root(
    context: typer.Context,
    host: serve.Host = None,
    port: serve.Port = serve.DEFAULT_PORT,
    no_browser: serve.NoBrowser = False,
    lan: serve.Lan = False,
    _version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """A storyteller that gets children moving, and an agent that orders at kiosks. With no command, serves both."""
    from goodfellow.core.settings import load_settings
    from goodfellow.wiring.tracing import tracing

    context.with_resource(tracing(load_settings(lambda mistake: typer.echo(mistake, err=True))))
    if context.invoked_subcommand is None:
        serve.serve(host, port, no_browser, lan)
    elif (host, port, no_browser, lan) != (None, serve.DEFAULT_PORT, False, False):
        raise InputError("--host, --port, --no-browser and --lan go after `serve`, or with no command at all.")
