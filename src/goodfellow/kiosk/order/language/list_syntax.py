"""How the word files write a list."""

import re
from collections.abc import Iterator


def entries(listing: str) -> list[str]:
    """The entries of a comma-separated list, with every "{a|b}" written out."""
    return [whole for entry in listing.split(",") if entry.strip() for whole in _expand(entry.strip())]


def _expand(entry: str) -> Iterator[str]:
    if braces := re.search(r"\{(.*?)\}", entry):
        for choice in braces[1].split("|"):
            yield from _expand(entry[: braces.start()] + choice + entry[braces.end() :])
    else:
        yield entry
