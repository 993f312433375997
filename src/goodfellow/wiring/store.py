"""Where rows and media are kept, as the settings say."""

from collections.abc import Iterator
from contextlib import contextmanager

from goodfellow.core.errors import SetupError
from goodfellow.core.owners import LOCAL_OWNER
from goodfellow.core.settings import Settings
from goodfellow.store.database import FILE_NAME, MEDIA_FOLDER, Database, Store, make_home
from goodfellow.store.media.files import MediaBackend
from goodfellow.store.media.folder import Folder
from goodfellow.store.schema import known_revisions, stored_revision
from goodfellow.store.sql.engine import Backend
from goodfellow.store.sql.sqlite import Sqlite
from goodfellow.wiring.google_cloud import blocking_tokens


def database_from(settings: Settings) -> Database:
    """Blocks."""
    files, backend = _files(settings), _backend(settings)
    if isinstance(backend, Sqlite) or isinstance(files, Folder):
        make_home(settings.home)
    return Database(backend, files)


@contextmanager
def local_store(settings: Settings) -> Iterator[Store]:
    """This machine's own owner's, for a command that runs outside any server. Blocks."""
    with database_from(settings) as database:
        yield database.of(LOCAL_OWNER)


def check_storage(settings: Settings) -> str:
    """Says where things are kept, if they can be reached. Blocks, and changes nothing."""
    files, backend = _files(settings), _backend(settings)
    try:
        if settings.database_url or (settings.home / FILE_NAME).exists():
            stored_revision(backend, known_revisions())
    finally:
        backend.engine.dispose()
    return f"the {backend.name}, with media in the {files.name}"


def _backend(settings: Settings) -> Backend:
    if not settings.database_url:
        return Sqlite(settings.home / FILE_NAME)
    with _extra("postgres", needed_by="GOODFELLOW_DATABASE_URL"):
        from goodfellow.store.sql.postgres import Postgres
        from goodfellow.store.sql.postgres_url import connection_parameters

    return Postgres(connection_parameters(settings.database_url.get_secret_value()), settings.database_connections)


def _files(settings: Settings) -> MediaBackend:
    if not settings.media_url:
        if settings.media_endpoint:
            raise SetupError("GOODFELLOW_MEDIA_ENDPOINT is set, so GOODFELLOW_MEDIA_URL must name a bucket there.")
        return Folder(settings.home / MEDIA_FOLDER)
    with _extra("buckets", needed_by="GOODFELLOW_MEDIA_URL"):
        from goodfellow.store.media.bucket import BucketLocation, S3Credentials, google_bucket, s3_bucket

    scheme, _, path = settings.media_url.partition("://")
    name, _, prefix = path.partition("/")
    place = BucketLocation(name, prefix, settings.media_endpoint)
    if scheme == "gs":
        bucket = google_bucket(place, blocking_tokens(settings, "A gs:// bucket"))
    elif settings.aws_access_key_id and settings.aws_secret_access_key:
        token = settings.aws_session_token.get_secret_value().strip() if settings.aws_session_token else None
        keys = S3Credentials(
            settings.aws_access_key_id, settings.aws_secret_access_key.get_secret_value().strip(), token
        )
        bucket = s3_bucket(place, keys, settings.aws_region)
    else:
        raise SetupError("An s3:// bucket needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.")
    bucket.check()
    return bucket


@contextmanager
def _extra(name: str, *, needed_by: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise SetupError(f"{needed_by} needs an extra: install goodfellow[{name}].") from error
