"""`goodfellow tales scene`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from goodfellow.cli.models import run_with_models
from goodfellow.core.errors import InputError, StorageError
from goodfellow.core.files import write_atomically

if TYPE_CHECKING:
    from goodfellow.wiring.models import Models


def scene(
    text: Annotated[str, typer.Argument(help="What the picture shows: a line, or some sentences of a story.")],
    out: Annotated[Path, typer.Option(help="The folder for scene.png and music.wav.", metavar="DIR")],
    hero: Annotated[str, typer.Option(help='Someone to put in the picture, as in "Juno, a young otter".')] = "",
) -> None:
    """Paint a scene in watercolor, and compose a loop of music for it."""
    # Unlike Path.is_file, this does not raise where a folder may not be read.
    if blocking := next((path for path in (out, *out.parents) if os.path.isfile(path)), None):  # noqa: PTH113
        raise InputError(f"--out must name a folder, and {blocking} is a file.")

    from goodfellow.core.settings import Settings
    from goodfellow.wiring.tales.studio import composer, painter

    async def make(models: "Models") -> dict[str, bytes]:
        picture = await painter(Settings(), models).paint(text, hero=hero)
        return {"scene.png": picture.png, "music.wav": (await composer().compose(picture)).wav}

    for name, content in run_with_models(make).items():
        try:
            write_atomically(out / name, content)
        except OSError as error:
            raise StorageError(f"Could not write {out / name}: {error.strerror}.") from error
        typer.echo(out / name)
