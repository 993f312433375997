"""One piece of lore, and the built-in ones."""

from dataclasses import dataclass

from goodfellow.tales.data_files import read_toml_folder
from goodfellow.tales.story.findings import Fact

MORE_FROM_AGE = 8


@dataclass(frozen=True)
class Entry:
    subject: str
    words: tuple[str, ...]
    """What else a child might call the subject, or ask for when they would enjoy this fact."""
    answer: str
    question: str | None = None
    more: str = ""
    """A further sentence, for an older child."""

    @property
    def gist(self) -> str:
        """What is embedded. Topics are names more than sentences, and short texts are embedded sooner."""
        return ", ".join((self.subject, *self.words[:3]))

    def fact_for(self, age: int) -> Fact:
        return Fact(text=f"{self.answer} {self.more}" if age >= MORE_FROM_AGE else self.answer, question=self.question)


def built_in_entries() -> list[Entry]:
    return [
        Entry(subject, tuple(table["words"].split(", ")), table["answer"], table["ask"], table["more"])
        for theme in read_toml_folder(__package__, "facts").values()
        for subject, table in theme.items()
    ]
