"""A picture for a button, so that a child who cannot read can tell the choices apart."""

import unicodedata
from collections.abc import Sequence
from functools import cache

from goodfellow.tales.data_files import read_toml
from goodfellow.tales.live.events import Choice
from goodfellow.tales.live.talk.answers import words_of

# Nature, food, play, animals, things and travel. Elsewhere, a name's word is seldom what the picture shows.
_PICTURE_BLOCKS = (range(0x1F300, 0x1F321), range(0x1F32D, 0x1F394), range(0x1F3A0, 0x1F3CB), range(0x1F3E0, 0x1F3F1),
                   range(0x1F400, 0x1F43F), range(0x1F680, 0x1F6A5), range(0x1F950, 0x1F9AF))  # fmt: skip


def pictured(labels: Sequence[str]) -> tuple[Choice, ...]:
    """No two share a picture. The page numbers those that have none."""
    choices: list[Choice] = []
    for label in labels:
        others = {word for other in labels if other != label for word in words_of(other)}
        # The thing that a choice is about usually comes last, as in "ask the owl".
        found = (_picture_of(word) for word in reversed(words_of(label)) if word not in others)
        taken = {choice.picture for choice in choices}
        choices.append(Choice(label=label, picture=next((one for one in found if one and one not in taken), None)))
    return tuple(choices)


def _picture_of(word: str) -> str | None:
    return _pictures().get(word) or _pictures().get(word.removesuffix("s"))


@cache
def _pictures() -> dict[str, str]:
    chars = (chr(code) for block in _PICTURE_BLOCKS for code in block)
    named = {unicodedata.name(char, "").lower().removesuffix(" face").removesuffix("s"): char for char in chars}
    listed = read_toml(__package__, "choice_icons.toml")
    return named | {word: picture for picture, words in listed.items() for word in words.split()}
