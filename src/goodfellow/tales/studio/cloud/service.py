"""The client of one Google model. Each request first checks the grown-up's choice, and none is sent twice."""

import asyncio
import base64
import logging
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, cast
from urllib.parse import urlsplit

import httpx2
from google import genai
from google.genai import types
from google.genai.client import AsyncClient
from google.oauth2.credentials import Credentials

from goodfellow.core.settings.values import is_loopback
from goodfellow.core.telemetry import span
from goodfellow.tales.studio.cloud.access import Access
from goodfellow.tales.studio.cloud.errors import (
    BadRequestError,
    QuotaError,
    ServiceError,
    UnusableError,
    WithdrawnError,
    declined,
)

MAX_ANSWER_MEGABYTES = 32

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Service:
    access: Access
    is_chosen: Callable[[], Awaitable[bool]]

    @property
    def model(self) -> str:
        return self.access.model

    @asynccontextmanager
    async def client(self) -> AsyncIterator[AsyncClient]:
        """Raises ServiceError, SetupError or WithdrawnError. It keeps no deadline: CloudJob does."""
        options = await self._options()
        try:
            # Loading certificates takes long enough to make Puck's voice stutter.
            http, client = await asyncio.to_thread(self._connect, options)
        except (OSError, ValueError, ImportError, httpx2.InvalidURL) as error:
            raise ServiceError("Google could not be dialled: check HTTPS_PROXY and SSL_CERT_FILE.") from error
        try:
            async with http:
                with span("model.maker", model=self.model):
                    yield client.aio
        except (ServiceError, WithdrawnError):
            raise
        # The SDK's errors for interactions are private, and a malformed answer makes it raise almost anything.
        except Exception as error:
            if isinstance(error, httpx2.TransportError) or isinstance(error.__cause__, httpx2.TransportError):
                raise ServiceError(f"{self._host} is not answering: check the connection.") from error
            logger.debug("%s sent something unreadable.", self.model, exc_info=error)
            raise UnusableError("it is not an answer") from error

    async def interact(self, prompt: str, jpeg: bytes, wanted: Literal["audio", "video"], **form: str) -> bytes:
        """One piece, from words and a picture, which Google is asked not to store."""
        picture = {"type": "image", "mime_type": "image/jpeg", "data": base64.b64encode(jpeg).decode("ascii")}
        request: dict[str, Any] = {"model": self.model, "input": [picture, {"type": "text", "text": prompt}]}
        if form:
            request["response_format"] = {"type": wanted, **form}
        async with self.client() as client:
            # The first use of this part of the SDK imports it.
            interactions = await asyncio.to_thread(lambda: client.interactions)
            answer: Any = await interactions.create(**request, store=False, automatic_continuation=False)
            piece = getattr(answer, f"output_{wanted}")
            if answer.status not in ("completed", "failed"):
                raise UnusableError("it is unfinished")
            if answer.status == "failed" or not piece:
                raise declined(self.model)
            if not piece.data:
                raise UnusableError(f"the {wanted} itself is not in it")
            return base64.urlsafe_b64decode(piece.data)

    @property
    def _host(self) -> str:
        return urlsplit(self.access.address).hostname or ""

    async def _options(self) -> dict[str, Any]:
        if isinstance(given := self.access.credentials, str):
            return {"vertexai": False, "api_key": given}
        # With no credentials of its own, the SDK would go looking for some.
        credentials = Credentials(await given.access_token())  # type: ignore[no-untyped-call]
        return {"vertexai": True, "credentials": credentials, "project": given.project, "location": given.location}

    def _connect(self, options: dict[str, Any]) -> tuple[httpx2.AsyncClient, genai.Client]:
        http = httpx2.AsyncClient(
            verify=_certificates(),
            trust_env=not is_loopback(self._host),
            timeout=None,
            event_hooks={"request": [self._before_sending], "response": [self._before_reading]},
        )
        return http, genai.Client(
            **options,
            http_options=types.HttpOptions(
                base_url=self.access.address,
                # The Developer API has its preview models only in the beta.
                api_version="v1" if options["vertexai"] else "v1beta",
                # Left to itself, the SDK sends a paid interaction up to five times.
                retry_options=types.HttpRetryOptions(attempts=1),
                httpx_async_client=http,
                # It is never used, but the SDK would otherwise make one, and load certificates for it.
                httpx_client=httpx2.Client(verify=_certificates(), trust_env=False),
            ),
        )

    async def _before_sending(self, request: httpx2.Request) -> None:
        if not await self.is_chosen():
            raise WithdrawnError
        # The limit on an answer counts bytes as they arrive.
        request.headers["Accept-Encoding"] = "identity"

    async def _before_reading(self, response: httpx2.Response) -> None:
        if response.headers.get("Content-Encoding", "identity") != "identity":
            raise UnusableError("it is compressed")
        response.stream = _Bounded(cast("httpx2.AsyncByteStream", response.stream))
        if not response.is_success:
            raise self._failure(response.status_code, await response.aread())

    def _failure(self, status: int, body: bytes) -> ServiceError:
        """Google's own words are left out, since they may quote the key or the request."""
        if status == 429:
            return QuotaError(f"Google's {self.model} is over its quota, or needs a paid plan.")
        if status in (401, 403) or b"API key" in body:
            cure = "GOOGLE_API_KEY" if isinstance(self.access.credentials, str) else "the service account's roles"
            return ServiceError(f"Google did not allow the use of {self.model}: check {cure}.")
        if status == 404:
            return ServiceError(f"Google has no model called {self.model}: check {self.access.model_setting}.")
        if status == 400:
            return BadRequestError(f"Google's {self.model} turned down the request.")
        return ServiceError(f"Google's {self.model} answered with error {status}.")


@cache
def _certificates() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


class _Bounded(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        room = MAX_ANSWER_MEGABYTES * 1_000_000
        async for chunk in self._stream:
            if (room := room - len(chunk)) < 0:
                raise UnusableError(f"it is larger than {MAX_ANSWER_MEGABYTES} MB")
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()
