"""What other packages add through entry points. Nothing of theirs is imported until it is asked for by name."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import entry_points
from typing import Any, Literal

from goodfellow.core.errors import GoodfellowError, SetupError

Kind = Literal["model", "device", "runner", "language"]

_LONGEST_CAUSE = 300


def plugin_names(kind: Kind) -> list[str]:
    return sorted(entry_points(group=f"goodfellow.{kind}s").names)


def load_plugin(kind: Kind, name: str) -> Any:
    """Whatever the entry point of one of `plugin_names` points at. Raises SetupError."""
    found = entry_points(group=f"goodfellow.{kind}s", name=name)
    if len({entry.value for entry in found}) > 1:
        packages = " and ".join(sorted(entry.dist.name for entry in found if entry.dist))
        raise SetupError(f"The {kind} “{name}” is added by {packages}: uninstall all but one.")
    with plugin_errors(kind, name, SetupError, "could not be loaded"):
        return found[name].load()


@contextmanager
def plugin_errors(kind: Kind, name: str, as_error: type[GoodfellowError], trouble: str = "failed") -> Iterator[None]:
    """Turns whatever a plugin raises into a sentence that names it."""
    try:
        yield
    except GoodfellowError:
        raise
    except (Exception, SystemExit) as error:
        raise as_error(f"The added {kind} “{name}” {trouble} ({cause_of(error)}).") from error


def cause_of(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())[:_LONGEST_CAUSE].rstrip(".: ")
