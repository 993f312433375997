"""Access tokens for Google Cloud, from a service account's key or from Cloud Run."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from pathlib import Path
from typing import Any

from goodfellow.core.errors import InputError
from goodfellow.core.settings import Settings


def access_tokens(settings: Settings, user: str) -> Callable[[], Coroutine[Any, Any, str]]:
    """Raises InputError, in a sentence that begins with `user`."""
    from goodfellow.llm.vertex_tokens import ServiceAccount, token_on_cloud_run

    if settings.google_application_credentials:
        return ServiceAccount(Path(settings.google_application_credentials)).access_token
    if settings.k_service:
        return partial(token_on_cloud_run, settings.gce_metadata_host)
    raise InputError(f"{user} has no credentials: set GOOGLE_APPLICATION_CREDENTIALS.")


def blocking_tokens(settings: Settings, user: str) -> Callable[[], str]:
    """For a library that asks from a thread of its own. It would hide what is wrong with a key, so that is read now."""
    from goodfellow.core.google_key import service_account_in

    if settings.google_application_credentials:
        service_account_in(Path(settings.google_application_credentials))
    token = access_tokens(settings, user)
    return lambda: asyncio.run(token())
