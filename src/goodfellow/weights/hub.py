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


class _TransientError(DownloadError):
    """Another try may go better."""


@dataclass(frozen=True)
class _RemoteFile:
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
            except _TransientError:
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
                remote = await _describe(client, url)
                part = _part_for(remote, target)
                await _append_rest(client, url, part, remote)
        except (httpx.InvalidURL, httpx.UnsupportedProtocol, httpx.TooManyRedirects) as error:
            raise DownloadError(f"{self.url} is not the address of a model hub") from error
        except (httpx.ConnectError, httpx.ProxyError) as error:
            raise _TransientError(f"{self.url} could not be reached: {error}") from error
        except (httpx.TimeoutException, TimeoutError) as error:
            raise _TransientError(f"{self.url} did not answer in time") from error
        except httpx.HTTPError as error:
            raise _TransientError(f"the connection to {self.url} was cut") from error
        if not await asyncio.to_thread(_matches, part, remote):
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


async def _describe(client: httpx.AsyncClient, url: str) -> _RemoteFile:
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
    return _RemoteFile(int(size), etag.removeprefix("W/").strip('"'))


def _check_status(response: httpx.Response) -> None:
    if response.is_error:
        transient = response.is_server_error or response.status_code == httpx.codes.TOO_MANY_REQUESTS
        reason = f"{response.url.host} answered {response.status_code} {response.reason_phrase}"
        raise _TransientError(reason) if transient else DownloadError(reason)


def _parts_of(target: Path) -> list[Path]:
    return list(target.parent.glob(f"{target.name}.part-*"))


def _part_for(remote: _RemoteFile, target: Path) -> Path:
    """The unfinished copy of this version of the file. Any of another version is dropped."""
    version = hashlib.sha256(f"{remote.size_bytes} {remote.etag}".encode()).hexdigest()[:16]
    part = target.with_name(f"{target.name}.part-{version}")
    for other in _parts_of(target):
        if other != part:
            other.unlink()
    return part


async def _append_rest(client: httpx.AsyncClient, url: str, part: Path, remote: _RemoteFile) -> None:
    with part.open("ab") as file:
        if file.tell() >= remote.size_bytes:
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
                    if file.tell() > remote.size_bytes:
                        return
                    stall.reschedule(asyncio.get_running_loop().time() + STALL_TIMEOUT_S)
        if file.tell() < remote.size_bytes:
            raise httpx.ReadError("The reply ended early.")


def _matches(part: Path, remote: _RemoteFile) -> bool:
    if part.stat().st_size != remote.size_bytes:
        return False
    if _SHA256.fullmatch(remote.etag):
        digest = hashlib.sha256()
    elif _GIT_BLOB.fullmatch(remote.etag):
        digest = hashlib.sha1(b"blob %d\0" % remote.size_bytes, usedforsecurity=False)
    else:
        return True
    with part.open("rb") as file:
        return hashlib.file_digest(file, lambda: digest).hexdigest() == remote.etag
