"""The small language that stock lines are written in.

`[a|b]` is one of its parts. `<a~b>` is a for a young child and b for an older one. `{name}` is a slot,
`{Name}` gives it a capital, `{name:a}` and `{name:A}` put an article first, and `{name:short}` is its last word.
Slots are filled last and once, so brackets in a child's or a model's words stay text.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from goodfellow.tales.text.english import capitalised, with_article

_OLDER_FROM_AGE = 8
_INNERMOST_CHOICE = re.compile(r"\[([^\[\]]*)\]")
_BY_AGE = re.compile(r"<([^<>~]*)~([^<>~]*)>")
_SPACE_BEFORE_STOP = re.compile(r"\s+(?=[,.])")
_SLOT = re.compile(r"\{(\w+)(?::(a|A|short))?\}")


@dataclass(frozen=True)
class TemplateFiller:
    pick: Callable[[Sequence[str]], str]
    age: int

    def fill(self, template: str, slots: Mapping[str, str]) -> str:
        text, choices = _BY_AGE.sub(r"\2" if self.age >= _OLDER_FROM_AGE else r"\1", template), 1
        while choices:
            text, choices = _INNERMOST_CHOICE.subn(lambda found: self._one_of(found[1]), text)
        text = _SPACE_BEFORE_STOP.sub("", text)
        return " ".join(_SLOT.sub(lambda found: _slot(slots, found[1], found[2]), text).split())

    def _one_of(self, parts: str) -> str:
        return self.pick([part.strip("\n") for part in parts.split("|")])


def slots_in(template: str) -> set[str]:
    return {name.lower() for name, _ in _SLOT.findall(template)}


def _slot(slots: Mapping[str, str], name: str, form: str | None) -> str:
    text = slots[name.lower()]
    if form == "short":
        text = text.rpartition(" ")[2]
    elif form:
        text = with_article(text)
    return capitalised(text) if name[0].isupper() or form == "A" else text
