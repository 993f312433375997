"""Everything that Tales keeps about a household, as a zip that is made while it is sent."""

import json
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json

from goodfellow.store.database import Store
from goodfellow.store.tables.family import children, transcripts
from goodfellow.store.tales.children import tables_of_a_child
from goodfellow.tales.family.privacy.retention import PREFERENCE_KEYS, files_named_in
from goodfellow.tales.family.profile import SavedProfile
from goodfellow.tales.family.transcript import read_transcript

_File = tuple[str, bytes]

_README = """Everything that Goodfellow's Tales keeps about your household.

household.json holds your consent, time zone, keeping times and choice of cloud services.
Each child has a folder:

  profile.json   the nickname, age and rules
  transcripts/   what was said in each story, and what the safety gate stopped
  books.json     each book's words, and the names of its pictures
  heroes.json    the hero, and the names of its portrait, video and tune
  media/         those pictures, videos and tunes
  days.json      the milliseconds played and active on each day
  stories.json, previews.json, rewards.json, badges.json, tallies.json

Times are in UTC. There is no recording, camera picture or photo here, because none is ever saved.
"""


class _Pipe:
    """What has been written since it was last emptied."""

    def __init__(self) -> None:
        self._chunks: list[bytes] = []

    def write(self, chunk: bytes, /) -> int:
        self._chunks.append(bytes(chunk))
        return len(chunk)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass

    def empty(self) -> bytes:
        chunks, self._chunks = self._chunks, []
        return b"".join(chunks)


def export_zip(store: Store) -> Iterator[bytes]:
    """Only one of its files is in memory at a time. Each step blocks, and raises StorageError."""
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in _files(store):
            archive.writestr(name, content)
            yield pipe.empty()
    yield pipe.empty()


def _files(store: Store) -> Iterator[_File]:
    chosen = {key: _opened(document) for key in PREFERENCE_KEYS if (document := store.preferences.load(key))}
    yield "README.txt", _README.encode()
    yield "household.json", _readable({"format": 1, "exported_at": datetime.now(UTC), **chosen})
    profiles = store.children.all()
    for number, user_id in enumerate(dict.fromkeys([*profiles, *store.children.with_rows()]), 1):
        folder = f"{number} {_nickname(profiles.get(user_id, ''))}"
        yield from ((f"{folder}/{name}", content) for name, content in _files_of_a_child(store, user_id))


def _files_of_a_child(store: Store, user_id: str) -> Iterator[_File]:
    media: set[str] = set()
    for table in tables_of_a_child():
        if table is not transcripts and (rows := store.children.rows(user_id, table)):
            media |= files_named_in(row["document"] for row in rows if "document" in row)
            opened = [row | {"document": _opened(row["document"])} if "document" in row else row for row in rows]
            yield (
                ("profile.json", _readable(opened[0]))
                if table is children
                else (f"{table.name}.json", _readable(opened))
            )
    for story in store.transcripts.summaries(user_id):
        name = f"transcripts/{story.began_at.astimezone(UTC):%Y-%m-%d %H.%M.%S} {_plain(story.session_id)}.json"
        yield name, _readable(read_transcript(store, user_id, story.session_id))
    for name in sorted(media):
        if (content := store.media.read(name)) is not None:
            yield f"media/{name}", content


def _nickname(document: str) -> str:
    with suppress(ValidationError):
        return _plain(SavedProfile.model_validate_json(document).profile.nickname)
    return "child"


def _plain(text: str) -> str:
    """Fit for a file's name on any system."""
    kept = (char if char in "-_" or unicodedata.category(char)[0] in "LMN" else " " for char in text)
    return " ".join("".join(kept).replace("\ufe0f", "").split()) or "child"


def _opened(document: str) -> Any:
    try:
        return json.loads(document)
    except ValueError:
        return document


def _readable(value: object) -> bytes:
    return to_json(value, indent=2)
