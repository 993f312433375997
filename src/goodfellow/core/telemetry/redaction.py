"""What may leave in a trace. Libraries put prompts, URLs and error messages in their spans, so each span is made anew
from the few parts that are known to hold nobody's words."""

import re

from opentelemetry.sdk.trace import ReadableSpan
from opentelemetry.sdk.util.instrumentation import InstrumentationScope
from opentelemetry.trace import SpanContext, SpanKind, Status

from goodfellow.core.telemetry import SCOPE, Facts

_ATTRIBUTES = frozenset(
    {
        *(f"{SCOPE}.{key}" for key in Facts.__annotations__),
        "code.function.name",
        "error.type",
        "gen_ai.agent.name",
        "gen_ai.operation.name",
        "gen_ai.request.model",
        "http.request.method",
        "http.response.status_code",
        "http.route",
    }
)
_NAME_FROM_CODE = re.compile(r"[\w./:{}<>@-]{1,160}", re.ASCII)
# By library, the start of a span's name that comes from code. A tool's name does not: a model writes it.
_SPAN_NAMES = {
    SCOPE: re.compile(r"[a-z_.]+$"),
    "fastapi": re.compile(r"fastapi\.[a-z_]+$"),
    "gcp.vertex.agent": re.compile(
        r"invoke_(agent|node|workflow) \w+$|invocation|call_llm|generate_content|execute_tool"
    ),
}


def redacted(span: ReadableSpan) -> ReadableSpan:
    """Its events, links and status message are left out whole."""
    library = span.instrumentation_scope.name if span.instrumentation_scope else "unknown"
    attributes = {
        key: value
        for key, value in (span.attributes or {}).items()
        if key in _ATTRIBUTES
        and (isinstance(value, int | float) or (isinstance(value, str) and _NAME_FROM_CODE.fullmatch(value)))
    }
    if library == "fastapi" and span.kind is SpanKind.SERVER:
        name = f"{attributes.get('http.request.method', 'WS')} {attributes.get('http.route', '')}".strip()
    else:
        known = _SPAN_NAMES[library].match(span.name) if library in _SPAN_NAMES else None
        name = known[0] if known else library
    return ReadableSpan(
        name=name,
        context=_ids_of(span.context),
        parent=_ids_of(span.parent),
        resource=span.resource,
        attributes=attributes,
        kind=span.kind,
        status=Status(span.status.status_code),
        start_time=span.start_time,
        end_time=span.end_time,
        instrumentation_scope=InstrumentationScope(library),
    )


def _ids_of(context: SpanContext | None) -> SpanContext | None:
    """Without the trace state, which is whatever the first caller wrote."""
    return context and SpanContext(context.trace_id, context.span_id, context.is_remote, context.trace_flags)
