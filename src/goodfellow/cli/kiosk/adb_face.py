"""`goodfellow kiosk adb-face`: a kiosk as an Android device on this machine."""

from typing import TYPE_CHECKING, Annotated

import typer

from goodfellow.cli.kiosk.terminal import Viewport
from goodfellow.core.errors import InputError
from goodfellow.kiosk.practice.adb.faults import Fault

if TYPE_CHECKING:
    from goodfellow.core.settings import Settings


def adb_face(
    device: Annotated[str, typer.Option(help="practice[:SEED], browser:URL or cdp:URL.")] = "practice",
    viewport: Viewport = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="On 127.0.0.1; 0 takes a free one.")] = 0,
    fault: Annotated[list[Fault] | None, typer.Option(metavar="NAME", help="One to start with; repeatable.")] = None,
) -> None:
    """Show a kiosk as an Android device that `adb connect` accepts, and print its serial."""
    import asyncio

    from goodfellow.core.settings import Settings

    asyncio.run(_serve(device, viewport, port, fault or [], Settings()))


async def _serve(name: str, viewport: str | None, port: int, faults: list[Fault], settings: "Settings") -> None:
    import asyncio

    from goodfellow.kiosk.practice.adb.android import Android
    from goodfellow.kiosk.practice.adb.daemon import AdbFace
    from goodfellow.wiring.kiosk.devices import device_address, open_device

    if device_address(name, settings).partition(":")[0] == "adb":
        raise InputError("An Android device needs no adb face: name a practice kiosk or a page.")
    async with (
        open_device(name, viewport, settings, watched=True, as_webview=True) as kiosk,
        AdbFace(Android(kiosk, faults)).listening(port) as face,
    ):
        typer.echo(face.serial)
        typer.echo(f"Order from it with --device adb:{face.serial}. Ctrl+C stops it.", err=True)
        await asyncio.Event().wait()
