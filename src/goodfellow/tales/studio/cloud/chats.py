"""What Gemini has painted of each hero. It remembers nothing itself, so a chat is sent again with each request."""

from typing import NamedTuple

from google.genai import types

from goodfellow.tales.studio.hero import Hero

MAX_CHATS = 6
MAX_CHAT_BYTES = 12_000_000
"""As base64 and with a new turn, this stays under the 20 MB of one request."""


class Subject(NamedTuple):
    puppet: Hero | None
    hero: str = ""
    """As a story describes it. With none, the chat is the puppet's sitting for its portrait."""


class Turn(NamedTuple):
    asked: types.Content
    answered: types.Content
    """With its thought signatures, which the model needs back as it gave them."""

    @property
    def size_bytes(self) -> int:
        parts = [part for content in self for part in content.parts or ()]
        pictures = sum(len(part.inline_data.data or b"") for part in parts if part.inline_data)
        return pictures + sum(len(part.text or "") + len(part.thought_signature or b"") for part in parts)


class Chats:
    """A chat keeps its first turn, so that the hero does not drift, and its latest. It is only ever in memory."""

    def __init__(self) -> None:
        self._turns: dict[Subject, list[Turn]] = {}

    def history(self, subject: Subject) -> list[Turn]:
        """A story's chat follows on from its puppet's portrait."""
        turns = [turn for each in _lineage(subject) for turn in self._turns.get(each, ())]
        while sum(turn.size_bytes for turn in turns) > MAX_CHAT_BYTES:
            turns.pop()
        return turns

    def remember(self, subject: Subject, turn: Turn) -> None:
        if turn.size_bytes > MAX_CHAT_BYTES / 2:
            return
        self._turns[subject] = [*self._turns.get(subject, [])[:1], turn]
        for each in _lineage(subject):
            if each in self._turns:
                self._turns[each] = self._turns.pop(each)
        if len(self._turns) > MAX_CHATS:
            del self._turns[next(iter(self._turns))]

    def forget(self, subject: Subject) -> None:
        for each in _lineage(subject):
            self._turns.pop(each, None)


def _lineage(subject: Subject) -> list[Subject]:
    return list(dict.fromkeys((Subject(subject.puppet), subject)))
