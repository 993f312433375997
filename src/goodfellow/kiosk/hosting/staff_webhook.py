"""Posting a call for staff to the shop's webhook."""

import asyncio
import logging

import httpx

from goodfellow.kiosk.wire.console import StaffCall

WEBHOOK_DEADLINE_S = 5.0

_log = logging.getLogger(__name__)


async def post_call(url: str, call: StaffCall, deadline_s: float = WEBHOOK_DEADLINE_S) -> bool:
    """`text` is the field that chat services show. Nothing that the customer said is sent."""
    body = call.model_dump(mode="json", include={"device", "thread_id", "called_at"})
    body |= {"event": "staff_called", "text": f"직원 호출 · A customer needs help: {call.device}"}
    try:
        async with (
            asyncio.timeout(deadline_s),
            await asyncio.to_thread(httpx.AsyncClient) as client,
            client.stream("POST", url, json=body) as response,
        ):
            trouble = None if response.is_success else f"it answered {response.status_code}"
    except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
        # Not the error's own words, which may hold the address, and with it a secret.
        trouble = type(error).__name__
    if trouble:
        _log.warning("The staff webhook failed: %s.", trouble)
    return trouble is None
