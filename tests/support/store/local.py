"""Opening the SQLite store and media folder in a home, whatever the environment's settings say."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from goodfellow.core.owners import LOCAL_OWNER
from goodfellow.store.database import FILE_NAME, MEDIA_FOLDER, Database, Store, make_home
from goodfellow.store.media.folder import Folder
from goodfellow.store.sql.sqlite import Sqlite


def open_database(home: Path) -> Database:
    make_home(home)
    return Database(Sqlite(home / FILE_NAME), Folder(home / MEDIA_FOLDER))


@contextmanager
def open_store(home: Path) -> Iterator[Store]:
    with open_database(home) as database:
        yield database.of(LOCAL_OWNER)
