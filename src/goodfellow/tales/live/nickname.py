"""Calling a child by their nickname.

It is put in only as a line is shown and voiced, so it is in no prompt, saved story or book, and reaches no cloud.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from goodfellow.tales.family.profile import Nickname


@dataclass(frozen=True)
class Nicknaming:
    wordings: Mapping[str, str]
    """Some of Puck's written sentences, each with its form that holds {name}."""
    name: Nickname | None

    def shown(self, sentence: str) -> str:
        return self._with(sentence, self.name.nickname) if self.name else sentence

    def spoken(self, sentence: str) -> str:
        return self._with(sentence, self.name.spoken) if self.name else sentence

    def _with(self, sentence: str, name: str) -> str:
        return self.wordings[sentence].format(name=name) if sentence in self.wordings else sentence


NAMELESS = Nicknaming({}, None)
