"""The client's side of sign-in: where a caller gets the bearer token that it shows to an agent."""

import asyncio
import shutil
import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress

import httpx
from google.auth import jwt

from goodfellow.core.errors import SetupError

_FETCH_TIMEOUT_S = 20
_RENEW_EARLY_S = 300
_NO_TOKEN = "set GOODFELLOW_AGENT_SECRET, or install gcloud and run `gcloud auth login`"


class SecretAuth(httpx.Auth):
    def __init__(self, secret: str) -> None:
        self._secret = secret

    async def async_auth_flow(self, request: httpx.Request) -> AsyncGenerator[httpx.Request, httpx.Response]:
        request.headers["Authorization"] = f"Bearer {self._secret}"
        yield request


class IdentityAuth(httpx.Auth):
    """A Google identity token, kept until shortly before it expires or until it is refused."""

    def __init__(self, fetch: Callable[[], Awaitable[str]]) -> None:
        self._fetch = fetch
        self._token = ""
        self._renew_at = 0.0
        self._fetching = asyncio.Lock()

    async def async_auth_flow(self, request: httpx.Request) -> AsyncGenerator[httpx.Request, httpx.Response]:
        async with self._fetching:
            if time.time() >= self._renew_at:
                self._token = await self._fetch()
                self._renew_at = _expiry(self._token) - _RENEW_EARLY_S
        # Cloud Run checks the second header and may strip its signature. The first reaches the agent whole.
        request.headers["Authorization"] = request.headers["X-Serverless-Authorization"] = f"Bearer {self._token}"
        if (yield request).status_code == httpx.codes.UNAUTHORIZED:
            self._renew_at = 0


async def token_from_metadata(host: str, audience: str) -> str:
    try:
        async with httpx.AsyncClient(timeout=_FETCH_TIMEOUT_S, trust_env=False) as client:
            response = await client.get(
                f"http://{host}/computeMetadata/v1/instance/service-accounts/default/identity",
                # Only the full format is sure to name the caller's email address.
                params={"audience": audience, "format": "full"},
                headers={"Metadata-Flavor": "Google"},
            )
            return response.raise_for_status().text.strip()
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise SetupError("Cloud Run's metadata server gave no identity token: check the service account.") from error


async def token_from_gcloud() -> str:
    if not (gcloud := shutil.which("gcloud")):
        raise SetupError(f"There is no token to call the agents with: {_NO_TOKEN}.")
    process = await asyncio.create_subprocess_exec(
        *(gcloud, "auth", "print-identity-token"),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
    )
    try:
        async with asyncio.timeout(_FETCH_TIMEOUT_S):
            printed, _ = await process.communicate()
    except TimeoutError as error:
        raise SetupError(f"gcloud gave no identity token within {_FETCH_TIMEOUT_S} seconds.") from error
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if process.returncode:
        raise SetupError(f"gcloud gave no identity token: {_NO_TOKEN}.")
    return printed.decode(errors="replace").strip()


def _expiry(token: str) -> float:
    try:
        return float(jwt.decode(token, verify=False)["exp"])  # type: ignore[no-untyped-call]
    except (ValueError, KeyError, TypeError) as error:
        raise SetupError("What was given as a Google identity token is not one.") from error
