"""Opening the SQLite store and media folder in a home, whatever the environment's settings say."""

from pathlib import Path

from goodfellow.store.database import FILE_NAME, MEDIA_FOLDER, Database, Store, make_home
from goodfellow.store.media.folder import Folder
from goodfellow.store.sql.sqlite import Sqlite
from goodfellow.store.tables import LOCAL_OWNER


def open_database(home: Path) -> Database:
    make_home(home)
    return Database(Sqlite(home / FILE_NAME), Folder(home / MEDIA_FOLDER))


def open_store(home: Path) -> Store:
    return open_database(home).of(LOCAL_OWNER)
