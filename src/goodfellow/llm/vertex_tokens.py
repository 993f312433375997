"""Access tokens for Vertex AI. Credentials are only ever taken from where the settings say: nothing is searched for."""

import asyncio
import json
import threading
from functools import partial
from pathlib import Path

import httpx
from google.auth.exceptions import GoogleAuthError
from google.auth.transport.requests import Request
from google.oauth2 import service_account

from goodfellow.core.errors import SetupError

_SCOPES = ("https://www.googleapis.com/auth/cloud-platform",)
_TIMEOUT_S = 8


class ServiceAccount:
    """Keeps its token until shortly before that expires."""

    def __init__(self, key_file: Path) -> None:
        self._key_file = key_file
        self._credentials: service_account.Credentials | None = None
        self._refreshing = threading.Lock()

    async def access_token(self) -> str:
        return await asyncio.to_thread(self._access_token)

    def _access_token(self) -> str:
        with self._refreshing:
            credentials = self._credentials = self._credentials or self._read()
            try:
                if not credentials.valid:
                    credentials.refresh(partial(Request(), timeout=_TIMEOUT_S))  # type: ignore[no-untyped-call]
            except GoogleAuthError as error:
                raise SetupError("Google gave no access token for GOOGLE_APPLICATION_CREDENTIALS.") from error
            return str(credentials.token)

    def _read(self) -> service_account.Credentials:
        try:
            key = json.loads(self._key_file.expanduser().read_bytes())
            read: service_account.Credentials = service_account.Credentials.from_service_account_info(  # type: ignore[no-untyped-call]
                key, scopes=_SCOPES
            )
        except (OSError, ValueError, AttributeError, RuntimeError) as error:
            raise SetupError("GOOGLE_APPLICATION_CREDENTIALS must name a service account's JSON key.") from error
        return read


async def token_on_cloud_run(metadata_host: str) -> str:
    try:
        async with httpx.AsyncClient(timeout=_TIMEOUT_S, trust_env=False) as client:
            response = await client.get(
                f"http://{metadata_host}/computeMetadata/v1/instance/service-accounts/default/token",
                headers={"Metadata-Flavor": "Google"},
            )
            return str(response.raise_for_status().json()["access_token"])
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, LookupError, TypeError) as error:
        raise SetupError("Cloud Run's metadata server gave no access token: check the service account.") from error
