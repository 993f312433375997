"""Files that the build makes from web/: the page, and what Python shares with it."""

from pathlib import Path

from goodfellow.core.errors import SetupError

ASSETS = Path(__file__).parent.parent / "assets"


def asset(name: str) -> Path:
    path = ASSETS / name
    if not path.exists():
        raise SetupError(f"The built file {name} is missing: run `uv sync --reinstall-package goodfellow`.")
    return path
