"""What was really said and played in a story, and what the gate stopped. It is for the child's grown-ups."""

import asyncio
from collections import deque
from datetime import UTC, datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict

from goodfellow.core.errors import StorageError
from goodfellow.store.database import Store
from goodfellow.store.tales.transcripts import Summary
from goodfellow.tales.family.child import Child
from goodfellow.tales.family.saved import read_saved
from goodfellow.tales.safety.gate import Role, Verdict

MAX_LINES = 2000
"""In one connection. After these, only a child's telling of harm is still written down."""
_MAX_WORRIES = 100
_MAX_LINE_CHARS = 1000
_MAX_UNSAVED = 500
# The gate stops these so that they go nowhere, and a transcript is somewhere.
_NEVER_KEPT = "personal_details"


class Entry(BaseModel):
    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)

    at: datetime
    who: Role
    text: str
    stopped: str | None = None
    """The gate's reason. If the words are Puck's, the child never heard them."""
    needs_grown_up: bool = False


class _Part(BaseModel):
    format: Literal[1] = 1
    entries: list[Entry]


def read_transcript(store: Store, user_id: str, session_id: str) -> list[Entry]:
    """Blocks, and raises StorageError."""
    entries: list[Entry] = []
    for document in store.transcripts.parts(user_id, session_id):
        if part := read_saved(_Part, document, "Part of a transcript could not be read, and is passed over."):
            entries += part.entries
    return entries


class Transcript:
    def __init__(self, child: Child, session_id: str) -> None:
        self._child = child
        self._session_id = session_id
        self._unsaved: deque[Entry] = deque(maxlen=_MAX_UNSAVED)
        self._count = 0
        self._withheld: set[str] = set()
        self.urgent = asyncio.Event()
        """Set while something is unsaved that a grown-up may be on their way to read."""

    def said(self, who: Role, text: str) -> None:
        self._add(Entry(at=datetime.now(UTC), who=who, text=text[:_MAX_LINE_CHARS]))

    def stopped(self, who: Role, text: str, verdict: Verdict) -> None:
        if who == "puck":
            # A line may be judged more than once on its way to the voice.
            if text in self._withheld or self._count >= MAX_LINES:
                return
            self._withheld.add(text)
        kept = "" if verdict.reason == _NEVER_KEPT else text[:_MAX_LINE_CHARS]
        at, needs_grown_up = datetime.now(UTC), verdict.needs_grown_up
        self._add(Entry(at=at, who=who, text=kept, stopped=verdict.reason, needs_grown_up=needs_grown_up))
        if needs_grown_up:
            self.urgent.set()

    async def save(self) -> None:
        """Raises StorageError, and then keeps the lines for the next try."""
        self.urgent.clear()
        if not (entries := list(self._unsaved)):
            return
        self._unsaved.clear()
        stops, worries = sum(bool(one.stopped) for one in entries), sum(one.needs_grown_up for one in entries)
        part, document = Summary(self._session_id, entries[0].at, stops, worries), _Part(entries=entries)
        store, user_id = self._child.store, self._child.user_id
        writing = asyncio.get_running_loop().run_in_executor(
            None, store.transcripts.add, user_id, part, document.model_dump_json()
        )
        try:
            # A story that ends now must not take back a write that is still waiting for a thread.
            await asyncio.shield(writing)
        except StorageError:
            self._unsaved = deque([*entries, *self._unsaved], maxlen=_MAX_UNSAVED)
            raise

    def _add(self, entry: Entry) -> None:
        if self._count < MAX_LINES + (_MAX_WORRIES if entry.needs_grown_up else 0):
            self._count += 1
            self._unsaved.append(entry)
