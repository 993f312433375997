"""Writing what a survey found as a menu file."""

import json
import os
from pathlib import Path

from goodfellow.core.errors import InputError, StorageError
from goodfellow.core.files import write_atomically
from goodfellow.kiosk.order.menu import Menu
from goodfellow.kiosk.order.menu_sheet import menu_csv
from goodfellow.kiosk.survey.findings import ListedItem


def check_destination(path: Path) -> None:
    """A survey takes minutes, so a name that will not do is refused before it."""
    if path.suffix.lower() not in (".json", ".csv"):
        raise InputError(f"The menu is written as JSON or CSV, so {path} must end in .json or .csv.")
    nearest = next(place for place in (path, *path.absolute().parents) if os.access(place, os.F_OK))
    if nearest.is_dir() == (nearest == path) or not os.access(nearest, os.W_OK):
        raise InputError(f"The menu cannot be written to {path}: choose a file in a folder that you may write to.")


def save_menu(menu: Menu, path: Path, *, is_whole: bool) -> Path:
    """Where it went: part of a menu does not replace an earlier file, but is put beside it."""
    try:
        if not is_whole and path.is_file() and path.stat().st_size:
            path = path.with_suffix(f".partial{path.suffix}")
        write_atomically(path, menu_csv(menu) if path.suffix.lower() == ".csv" else _menu_json(menu))
    except OSError as error:
        raise StorageError(f"The menu could not be written to {path}: {error.strerror}.") from error
    return path


def _menu_json(menu: Menu) -> bytes:
    """An item to a line, so that two surveys are easily compared."""
    lines = (json.dumps(ListedItem.of(item).model_dump(), ensure_ascii=False) for item in menu.items)
    return ('{"items": [\n  ' + ",\n  ".join(lines) + "\n]}\n").encode(errors="replace")
