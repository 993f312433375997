"""`goodfellow tales moves`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from goodfellow.core.errors import InputError
from goodfellow.core.settings import Settings


def moves(
    # Strings, so that each line of output names its file exactly as it was given.
    files: Annotated[list[str], typer.Argument(help="Videos, or .jsonl files of landmarks.", metavar="FILE...")],
    as_json: Annotated[bool, typer.Option("--json", help='Write a line a file: {"file", "moves"}.')] = False,
) -> None:
    """Count the moves made in each file, as the Magic Mirror would see them."""
    from goodfellow.tales.moves.counting import count_moves
    from goodfellow.wiring.tales.moves import recording_reader

    unreadable = []
    with recording_reader(Settings()) as read:
        for file in files:
            try:
                frames = read(Path(file))
            except InputError as error:
                unreadable.append(str(error))
                continue
            counts = count_moves(frames)
            if as_json:
                typer.echo(json.dumps({"file": file, "moves": counts}, ensure_ascii=False))
            elif any(pose.landmarks for poses in frames for pose in poses):
                made = ", ".join(f"{name} {count}" for name, count in counts.items() if count)
                typer.echo(f"{file}: {made or 'no moves'}")
            else:
                typer.echo(f"{file}: nobody was seen")
    if unreadable:
        raise InputError("\n".join(unreadable))
