"""What FastAPI cannot read from the routes, added to the OpenAPI description: signing in, refusals and events."""

from typing import Any

from fastapi import FastAPI

from goodfellow.access import cookies
from goodfellow.server.health import HEALTH_PATH

_Json = dict[str, Any]

_EVENT_STREAM = "text/event-stream"
_REFUSAL = {
    "title": "Refusal",
    "type": "object",
    "properties": {"detail": {"type": "string", "description": "One sentence that names the cause."}},
    "required": ["detail"],
}
_SIGN_INS = {
    "token": {"type": "http", "scheme": "bearer", "description": "From `goodfellow access token`."},
    "session": {"type": "apiKey", "in": "cookie", "name": cookies.SESSION, "description": "A paired browser's."},
}
_OF_ANY_ROUTE = {
    "401": "A token or a paired device is needed.",
    "403": "The request came from another site's page, or asked for more than its caller may.",
    "429": "Too many requests have come, or too much is waiting already.",
    "503": "Something that the server needs has failed, or it has too many connections.",
    "4XX": "Another refusal, such as 423 from a route behind the PIN.",
}
_WITH_AN_ID = {"404": "There is no such thing."}
_WITH_FIELDS = {"422": "A field is missing or wrong."}
_WITH_A_BODY = {"413": "The body is too large."}


def complete_description(app: FastAPI) -> None:
    from_routes = app.openapi

    def openapi() -> _Json:
        description = from_routes()
        if "security" not in description:
            _complete(description)
        return description

    app.openapi = openapi  # type: ignore[method-assign]


def _complete(description: _Json) -> None:
    components = description.setdefault("components", {})
    schemas = components.setdefault("schemas", {})
    for name in ("HTTPValidationError", "ValidationError"):
        schemas.pop(name, None)
    schemas["Refusal"] = _REFUSAL
    components["securitySchemes"] = _SIGN_INS
    for path, operations in description["paths"].items():
        for operation in operations.values():
            if path == HEALTH_PATH:
                operation["security"] = []
            else:
                _add_refusals(path, operation)
                _frame_events(operation)
    # The empty one is this machine's own user, who needs neither.
    description["security"] = [*({name: []} for name in _SIGN_INS), {}]


def _frame_events(operation: _Json) -> None:
    """A route names the model of its server-sent events, which is that of the JSON in each frame's `data`."""
    content = operation["responses"].get("200", {}).get("content", {})
    if models := content.get(_EVENT_STREAM, {}).get("schema", {}).get("anyOf"):
        data = {"type": "string", "contentMediaType": "application/json", "contentSchema": {"anyOf": models}}
        content[_EVENT_STREAM] = {"itemSchema": {"type": "object", "properties": {"data": data}, "required": ["data"]}}


def _add_refusals(path: str, operation: _Json) -> None:
    """A route's own words for a refusal are kept."""
    responses = operation["responses"]
    causes = _OF_ANY_ROUTE | (_WITH_AN_ID if "{" in path else {}) | (_WITH_A_BODY if "requestBody" in operation else {})
    causes |= {status: responses[status]["description"] for status in responses if status >= "400"}
    if causes.get("422") == "Validation Error":
        causes |= _WITH_FIELDS
    for status, cause in causes.items():
        content: _Json = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
        # Starlette's own, for a body over the usual limit.
        content |= {"text/plain": {"schema": {"type": "string"}}} if status == "413" else {}
        responses[status] = {"description": cause, "content": content}
    operation["responses"] = dict(sorted(responses.items()))
