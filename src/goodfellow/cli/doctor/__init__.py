"""`goodfellow doctor`: what is missing, and how to get it."""

import asyncio
import json
from typing import Annotated

import typer

from goodfellow.cli.doctor.installation import check_installation

app = typer.Typer()


@app.callback(invoke_without_command=True, subcommand_metavar="")
def doctor(
    device: Annotated[str | None, typer.Option(help="Check this kiosk instead, named as for `kiosk order`.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help='Write {"ok", "checks"}.')] = False,
) -> None:
    """Say what is missing and how to get it."""
    from goodfellow.core.settings import Settings

    settings = Settings()
    if device is None:
        findings = check_installation(settings)
    else:
        from goodfellow.cli.doctor.device import check_device

        findings = asyncio.run(check_device(device, settings))
    healthy = all(finding.state != "problem" for finding in findings)
    if as_json:
        checks = [finding._asdict() for finding in findings]
        typer.echo(json.dumps({"ok": healthy, "checks": checks}, ensure_ascii=False))
    else:
        colours = {"ok": "green", "note": "yellow", "problem": "red"}
        width = max(len(finding.name) for finding in findings)
        for name, state, detail in findings:
            typer.echo(f"{typer.style(f'{state:7}', fg=colours[state])}  {name:{width}}  {detail}")
    if not healthy:
        raise typer.Exit(1)
