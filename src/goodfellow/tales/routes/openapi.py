"""Describing a route that answers with a file, which FastAPI would describe as JSON."""

from typing import Any

from fastapi import Response


def file_route(*media_types: str, in_ranges: bool = False) -> dict[str, Any]:
    """Options for the route."""
    content: dict[str, Any] = {"content": {media_type: {} for media_type in media_types}}
    return {"response_class": Response, "responses": dict.fromkeys((200, 206) if in_ranges else (200,), content)}
