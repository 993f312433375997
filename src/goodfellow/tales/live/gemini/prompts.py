"""What the model is told, from prompts.toml."""

import json
from string import Template

from goodfellow.tales.data_files import read_toml
from goodfellow.tales.family.house_rules import HouseRules


class Prompts:
    def __init__(self, rules: HouseRules) -> None:
        self._texts = read_toml(__package__, "prompts.toml")
        self.tools: dict[str, str] = self._texts["tools"]
        manner = self("bedtime_manner" if rules.bedtime else "manner")
        banned = self("banned", topics=", ".join(map(quoted, rules.banned_topics))) if rules.banned_topics else ""
        self.narrator = self("narrator", age=str(rules.age), manner=manner, banned=banned)
        self.reader = self("reader", manner=manner)

    def __call__(self, name: str, /, **values: str) -> str:
        return Template(self._texts[name]).substitute(values)


def quoted(text: str) -> str:
    """No words can close their own quotation marks, or begin a line."""
    return json.dumps(text, ensure_ascii=False)
