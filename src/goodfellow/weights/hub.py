"""Downloading one file from a Hugging Face hub, so that a cut connection loses nothing."""

import asyncio
import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

import httpx

# A caching mirror may fetch a whole file from upstream before it sends its first byte.
FIRST_BYTE_TIMEOUT_S = 600
STALL_TIMEOUT_S = 60
CONNECT_TIMEOUT_S = 15
MAX_FRUITLESS_TRIES = 3
MAX_REDIRECTS = 10

_SHA256 = re.compile("[0-9a-f]{64}")
_GIT_BLOB = re.compile("[0-9a-f]{40}")


class DownloadError(Exception):
    """Its message is a clause that says what went wrong."""


class _PassingError(DownloadError):
    """Another try may go better."""


@dataclass(frozen=True)
class _Promise:
    """What the hub says that a file will be."""

    size_bytes: int
    etag: str


@dataclass(frozen=True)
class Hub:
    url: str
    retry_pause_s: float = 1.0

    async def download(self, path: str, target: Path) -> None:
        """Create `target`, whole and checked, going on from whatever an earlier call left beside it."""
        furthest_bytes = fruitless_tries = 0
        while True:
            try:
                return await self._try_download(path, target)
            except _PassingError:
                reached_bytes = sum(part.stat().st_size for part in _parts_of(target))
                fruitless_tries = 0 if reached_bytes > furthest_bytes else fruitless_tries + 1
                furthest_bytes = max(furthest_bytes, reached_bytes)
                if fruitless_tries == MAX_FRUITLESS_TRIES:
                    raise
            await asyncio.sleep(self.retry_pause_s)

    async def _try_download(self, path: str, target: Path) -> None:
        url = f"{self.url.rstrip('/')}/{path}"
        try:
            async with await asyncio.to_thread(_client) as client:
                promise = await _ask(client, url)
                part = _part_for(promise, target)
                await _fill(client, url, part, promise)
        except (httpx.InvalidURL, httpx.UnsupportedProtocol, httpx.TooManyRedirects) as error:
            raise DownloadError(f"{self.url} is not the address of a model hub") from error
        except (httpx.ConnectError, httpx.ProxyError) as error:
            raise _PassingError(f"{self.url} could not be reached: {error}") from error
        except (httpx.TimeoutException, TimeoutError) as error:
            raise _PassingError(f"{self.url} did not answer in time") from error
        except httpx.HTTPError as error:
            raise _PassingError(f"the connection to {self.url} was cut") from error
        if not await asyncio.to_thread(_is_as_promised, part, promise):
            part.unlink()
            raise DownloadError(f"{target.name} arrived damaged")
        part.replace(target)


def _client() -> httpx.AsyncClient:
    """A client that follows the machine's proxy and certificate variables."""
    try:
        return httpx.AsyncClient(
            # Sizes and ranges count the file's own bytes only if it is sent uncompressed.
            headers={"Accept-Encoding": "identity"},
            timeout=httpx.Timeout(FIRST_BYTE_TIMEOUT_S, connect=CONNECT_TIMEOUT_S),
        )
    except (ImportError, OSError, ValueError, httpx.InvalidURL) as error:
        raise DownloadError(f"this machine's proxy or certificate variables cannot be used: {error}") from error


async def _ask(client: httpx.AsyncClient, url: str) -> _Promise:
    # A large file redirects to a storage host, whose own ETag looks like a SHA-256 but is not the file's.
    # The redirect itself carries the true size and hash.
    response = await client.head(url)
    hub_host = response.url.netloc
    etag = ""
    for _ in range(MAX_REDIRECTS):
        if response.url.netloc == hub_host:
            etag = response.headers.get("X-Linked-Etag") or etag
        if response.next_request is None or "X-Linked-Size" in response.headers:
            break
        response = await client.send(response.next_request)
    else:
        raise httpx.TooManyRedirects(url)
    _check_status(response)
    if not etag and response.url.netloc == hub_host:
        etag = response.headers.get("ETag", "")
    size = response.headers.get("X-Linked-Size") or response.headers.get("Content-Length", "")
    if not size.isdecimal() or (response.is_success and "text/html" in response.headers.get("Content-Type", "")):
        raise DownloadError("something other than a model hub answered, perhaps a network's sign-in page")
    return _Promise(int(size), etag.removeprefix("W/").strip('"'))


def _check_status(response: httpx.Response) -> None:
    if response.is_error:
        passing = response.is_server_error or response.status_code == httpx.codes.TOO_MANY_REQUESTS
        reason = f"{response.url.host} answered {response.status_code} {response.reason_phrase}"
        raise _PassingError(reason) if passing else DownloadError(reason)


def _parts_of(target: Path) -> list[Path]:
    return list(target.parent.glob(f"{target.name}.part-*"))


def _part_for(promise: _Promise, target: Path) -> Path:
    """The unfinished copy of this version of the file. Any of another version is dropped."""
    version = hashlib.sha256(f"{promise.size_bytes} {promise.etag}".encode()).hexdigest()[:16]
    part = target.with_name(f"{target.name}.part-{version}")
    for other in _parts_of(target):
        if other != part:
            other.unlink()
    return part


async def _fill(client: httpx.AsyncClient, url: str, part: Path, promise: _Promise) -> None:
    with part.open("ab") as file:
        if file.tell() >= promise.size_bytes:
            return
        headers = {"Range": f"bytes={file.tell()}-"} if file.tell() else {}
        async with client.stream("GET", url, headers=headers, follow_redirects=True) as response:
            _check_status(response)
            if response.status_code != httpx.codes.PARTIAL_CONTENT:
                file.seek(0)
                file.truncate()
            async with asyncio.timeout(None) as stall:
                async for chunk in response.aiter_bytes():
                    file.write(chunk)
                    if file.tell() > promise.size_bytes:
                        return
                    stall.reschedule(asyncio.get_running_loop().time() + STALL_TIMEOUT_S)
        if file.tell() < promise.size_bytes:
            raise httpx.ReadError("The reply ended early.")


def _is_as_promised(part: Path, promise: _Promise) -> bool:
    if part.stat().st_size != promise.size_bytes:
        return False
    if _SHA256.fullmatch(promise.etag):
        digest = hashlib.sha256()
    elif _GIT_BLOB.fullmatch(promise.etag):
        digest = hashlib.sha1(b"blob %d\0" % promise.size_bytes, usedforsecurity=False)
    else:
        return True
    with part.open("rb") as file:
        return hashlib.file_digest(file, lambda: digest).hexdigest() == promise.etag
