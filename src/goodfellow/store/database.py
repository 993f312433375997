"""The database of all owners, and one owner's view of it."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Self

from sqlalchemy import Connection, Engine, delete, func, select

from goodfellow.core.errors import InputError, StorageError
from goodfellow.core.files import disk_full_message, is_disk_full
from goodfellow.core.owners import LOCAL_OWNER, OWNER_ID_PATTERN
from goodfellow.store import tables
from goodfellow.store.backups import MOST_BACKUPS, drop_backups
from goodfellow.store.documents import Documents
from goodfellow.store.kiosk.holds import Holds
from goodfellow.store.kiosk.leases import Leases
from goodfellow.store.kiosk.letters import Letters
from goodfellow.store.kiosk.runs import Runs
from goodfellow.store.kiosk.staff_calls import StaffCalls
from goodfellow.store.media.files import Media, MediaBackend
from goodfellow.store.media.marks import Marks
from goodfellow.store.media.sweep import GRACE, named_in_rows, sweep
from goodfellow.store.schema import migrate
from goodfellow.store.sql.engine import Backend, attach, backend_of, checked, reading, transaction
from goodfellow.store.sql.writes import insert_if_absent
from goodfellow.store.tales.books import Books
from goodfellow.store.tales.children import Children
from goodfellow.store.tales.days import Days
from goodfellow.store.tales.rewards import Rewards
from goodfellow.store.tales.stories import Stories
from goodfellow.store.tales.transcripts import Transcripts

FILE_NAME = "goodfellow.sqlite3"
MEDIA_FOLDER = "media"
MAX_OWNERS_PER_SWEEP = 100


class Store:
    """One owner's rows and files. Every call blocks, is safe from any thread, and fails with StorageError."""

    def __init__(self, engine: Engine, media: Media, owner_id: str) -> None:
        self._engine = engine
        self.owner_id = owner_id
        self.rewards = Rewards(engine, owner_id)
        self.stories = Stories(engine, owner_id)
        self.books = Books(engine, owner_id)
        self.heroes = Documents(engine, owner_id, tables.tales.heroes.c.user_id)
        self.atlases = Documents(engine, owner_id, tables.kiosk.atlases.c.kiosk_key)
        self.preferences = Documents(engine, owner_id, tables.preferences.c.name)
        self.children = Children(engine, owner_id)
        self.days = Days(engine, owner_id)
        self.transcripts = Transcripts(engine, owner_id)
        self.previews = Documents(engine, owner_id, tables.family.previews.c.user_id)
        self.media = media
        self.runs = Runs(engine, owner_id, self.media)
        self.leases = Leases(engine, owner_id)
        self.holds = Holds(engine, owner_id)
        self.letters = Letters(engine, owner_id)
        self.staff_calls = StaffCalls(engine, owner_id)
        self.sentences = Documents(engine, owner_id, tables.kiosk.sentences.c.name)

    def with_check(self, check: Callable[[Connection], None]) -> "Store":
        """The same store, but each write first runs `check` in its transaction, and is not made if that raises."""
        return Store(checked(self._engine, check), self.media, self.owner_id)

    def discard_unsaved(self, *names: str) -> None:
        """After a save has failed, delete its files, unless a row names them: the commit may have gone through."""
        with suppress(StorageError):  # The sweep decides later.
            self.media.delete(*set(names) - named_in_rows(self._engine, self.owner_id))

    def scrub(self, *, keep_backups: bool = False) -> None:
        """Call after a deletion, to remove the deleted rows from the journal and drop the backups that hold them."""
        _scrub(backend_of(self._engine), MOST_BACKUPS if keep_backups else 0)


class Database:
    """Every owner's store. Opening it brings its schema up to date."""

    def __init__(self, backend: Backend, files: MediaBackend) -> None:
        self.engine = attach(backend)
        self._backend = backend
        self._files = files
        self._marks = Marks(self.engine)
        try:
            migrate(backend)
        except BaseException:
            self.close()
            raise

    def of(self, owner_id: str) -> Store:
        return Store(self.engine, Media(self._files, owner_id, self._marks.current), owner_id)

    def owners(self) -> list[str]:
        with reading(self.engine) as connection:
            return sorted(connection.scalars(select(tables.owners.c.id)))

    def add_owner(self, owner_id: str) -> bool:
        """False if there is such an owner already."""
        if not re.fullmatch(OWNER_ID_PATTERN, owner_id):
            raise InputError("An owner's id must be up to 64 small letters, digits, hyphens and underscores.")
        with transaction(self.engine) as connection:
            return insert_if_absent(connection, tables.owners, {"id": owner_id})

    def remove_owner(self, owner_id: str) -> bool:
        """Delete every row and file of theirs. False if there is no such owner. The local one is left, empty."""
        if owner_id not in self.owners():
            return False
        # MediaBackend go first: were this cut short, the owner would still be there to be removed again.
        self._files.delete_all(owner_id)
        with transaction(self.engine) as connection:
            connection.execute(delete(tables.owners).where(tables.owners.c.id == owner_id))
            insert_if_absent(connection, tables.owners, {"id": LOCAL_OWNER})
        self._files.delete_all(owner_id)
        _scrub(self._backend, backups_kept=0)
        return True

    def sweep(self, owner_id: str, grace: timedelta = GRACE) -> int:
        """Delete the owner's files that no row names, and give their number."""
        return sweep(self.engine, self._files, owner_id, grace)

    def tidy(self) -> None:
        """Drop old backups and what is left of deleted rows, and sweep some owners' files."""
        _scrub(self._backend, MOST_BACKUPS)
        # Picked at random, so that servers share the work without coordinating.
        some = select(tables.owners.c.id).order_by(func.random()).limit(MAX_OWNERS_PER_SWEEP)
        with reading(self.engine) as connection:
            owners = connection.scalars(some).all()
        for owner_id in owners:
            self.sweep(owner_id)

    def close(self) -> None:
        self.engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()


def make_home(home: Path) -> None:
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        if is_disk_full(error):
            raise StorageError(disk_full_message(home)) from error
        raise StorageError(
            f"The folder {home} cannot be made ({error.strerror}): set GOODFELLOW_HOME to another."
        ) from error


def _scrub(backend: Backend, backups_kept: int) -> None:
    drop_backups(backend, keep=backups_kept)
    backend.scrub()
