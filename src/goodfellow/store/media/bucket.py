"""Media in a bucket, S3-compatible or Google's, under a prefix for each owner."""

import mimetypes
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple

from obstore import exceptions
from obstore.store import GCSStore, S3Store

from goodfellow.core.errors import SetupError, StorageError

if TYPE_CHECKING:
    from obstore.store import ClientConfig, GCSCredential, RetryConfig, S3Config

DEADLINE_S = 30
"""For one try. One that fails sooner than `_RETRIES` allows is made again."""

_RETRIES: "RetryConfig" = {
    "max_retries": 3,
    "retry_timeout": timedelta(seconds=10),
    "backoff": {"init_backoff": timedelta(seconds=0.1), "max_backoff": timedelta(seconds=2), "base": 2},
}
# A token is good for over two minutes more, and the library asks for another five minutes before its end.
_TOKEN_LIFE = timedelta(minutes=5 + 2)


class BucketLocation(NamedTuple):
    bucket: str
    prefix: str = ""
    endpoint: str | None = None


class S3Credentials(NamedTuple):
    id: str
    secret: str
    session_token: str | None = None


class Bucket:
    def __init__(self, store: S3Store | GCSStore, place: BucketLocation) -> None:
        self._store = store
        self.name = f"bucket {place.bucket}"

    def check(self) -> None:
        """A read cannot tell a missing bucket from a missing file, but a listing can."""
        self.written(".none")

    def write(self, owner_id: str, name: str, content: bytes) -> None:
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        with self._explained():
            # In one request, since the parts of an upload that is cut short would stay, unseen, for ever.
            self._store.put(f"{owner_id}/{name}", content, attributes={"Content-Type": kind}, use_multipart=False)

    def read(self, owner_id: str, name: str) -> bytes | None:
        with self._explained(), suppress(FileNotFoundError, exceptions.NotFoundError):
            return bytes(self._store.get(f"{owner_id}/{name}").bytes())
        return None

    def delete(self, owner_id: str, names: Collection[str]) -> None:
        # One by one: not every server deletes in bulk, and Google's fails a batch for one file that has gone.
        for name in names:
            with self._explained(), suppress(FileNotFoundError, exceptions.NotFoundError):
                self._store.delete(f"{owner_id}/{name}")

    def delete_all(self, owner_id: str) -> None:
        self.delete(owner_id, self.written(owner_id))

    def written(self, owner_id: str) -> dict[str, datetime]:
        with self._explained():
            listed = self._store.list(owner_id).collect()
        return {one["path"].removeprefix(f"{owner_id}/"): one["last_modified"] for one in listed}

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (exceptions.BaseError, OSError) as error:
            raise StorageError(f"The {self.name} {_explain(error)}.") from error


def s3_bucket(place: BucketLocation, keys: S3Credentials, region: str, deadline_s: float = DEADLINE_S) -> Bucket:
    # The library would panic at these.
    if not re.fullmatch(r"[!-~]+", keys.id + (keys.session_token or "")):
        raise SetupError("AWS_ACCESS_KEY_ID and AWS_SESSION_TOKEN must each be one word of ASCII.")
    if not re.fullmatch(r"[A-Za-z0-9_-]+", region):
        raise SetupError("AWS_REGION must be a region's code, such as ap-northeast-2.")
    config: S3Config = {
        "access_key_id": keys.id,
        "secret_access_key": keys.secret,
        "region": region,
        "disable_bulk_delete": True,
    }
    if keys.session_token:
        config["session_token"] = keys.session_token
    if place.endpoint:
        config["endpoint"] = place.endpoint
    options = _client_options(place, deadline_s)
    store = S3Store(
        place.bucket, prefix=place.prefix or None, config=config, client_options=options, retry_config=_RETRIES
    )
    return Bucket(store, place)


def google_bucket(place: BucketLocation, access_token: Callable[[], str]) -> Bucket:
    def credential() -> "GCSCredential":
        return {"token": access_token(), "expires_at": datetime.now(UTC) + _TOKEN_LIFE}

    store = GCSStore(
        place.bucket,
        prefix=place.prefix or None,
        config={"base_url": place.endpoint} if place.endpoint else {},
        client_options=_client_options(place, DEADLINE_S),
        retry_config=_RETRIES,
        credential_provider=credential,
    )
    return Bucket(store, place)


def _client_options(place: BucketLocation, deadline_s: float) -> "ClientConfig":
    return {
        "allow_http": (place.endpoint or "").startswith("http://"),
        "connect_timeout": timedelta(seconds=5),
        "timeout": timedelta(seconds=deadline_s),
    }


def _explain(error: Exception) -> str:
    # A listing's failures all have one type, so only the words tell them apart.
    words = str(error)
    if "gave no access token" in words:
        return "cannot be used, because Google gave no access token: check the service account"
    if any(sign in words for sign in ("AuthorizationHeaderMalformed", "PermanentRedirect", "configured region")):
        return "is in another region: set AWS_REGION"
    if "RequestTimeTooSkewed" in words:
        return "refused a request because this machine's clock is wrong"
    if any(sign in words for sign in ("507 Insufficient Storage", "QuotaExceeded", "no space left")):
        return "is full: free some space and try again"
    if any(sign in words for sign in ("401 Unauthorized", "403 Forbidden", "InvalidAccessKeyId")):
        return "refused the credentials: check them, and that they may list, read, write and delete there"
    if "404 Not Found" in words:
        return "does not exist: create it, or check GOODFELLOW_MEDIA_URL"
    if "non-2xx status code" in words:
        return "refused a request: try again, or check its settings"
    return "cannot be reached: check that it is running, and try again"
