"""Tracing, as OpenTelemetry's standard variables ask for it."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from importlib.util import find_spec

from goodfellow.core.errors import GoodfellowError, InputError, SetupError
from goodfellow.core.settings import Settings
from goodfellow.core.settings.values import secure_address, web_address
from goodfellow.wiring.google_cloud import blocking_tokens

_OTLP, _CLOUD_TRACE = "otlp", "gcp_trace"
# Google has retired its own exporter in favour of this OTLP address.
_USUAL_ADDRESSES = {_OTLP: "http://localhost:4318", _CLOUD_TRACE: "https://telemetry.googleapis.com"}

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Destination:
    url: str
    google_project: str | None = None
    token: Callable[[], str] | None = None


def tracing(settings: Settings, part: str | None = None) -> AbstractContextManager[None]:
    """Trace the block, once in a process."""
    try:
        destination = trace_destination(settings)
    except GoodfellowError as error:
        # The variables may be meant for another program, so they do not stop this one.
        _log.warning("Tracing is off. %s", error)
        return nullcontext()
    if not destination:
        return nullcontext()
    from goodfellow.core.telemetry.export import RedactingExporter, exporting

    about = {"service.name": settings.k_service or "goodfellow"}
    if destination.google_project:
        about["gcp.project_id"] = destination.google_project
    return exporting(RedactingExporter(destination.url, destination.token), about, part)


def trace_destination(settings: Settings) -> Destination | None:
    """None if no traces are wanted. Raises GoodfellowError."""
    has_address = settings.otel_endpoint or settings.otel_traces_endpoint
    kind = (settings.otel_traces_exporter or (_OTLP if has_address else "none")).lower()
    if kind == "none" or settings.otel_sdk_disabled.lower() == "true":
        return None
    if kind not in _USUAL_ADDRESSES:
        raise InputError(f"The setting OTEL_TRACES_EXPORTER is wrong: it must be {_OTLP}, {_CLOUD_TRACE} or none.")
    if settings.otel_protocol.lower() != "http/protobuf":
        raise InputError("The setting OTEL_EXPORTER_OTLP_PROTOCOL is wrong: only http/protobuf is spoken.")
    if not _can_export():
        raise SetupError("Tracing needs an extra: install goodfellow[tracing].")
    url = _url(settings, kind)
    if kind == _OTLP:
        return Destination(url)
    if not settings.google_cloud_project:
        raise InputError("Cloud Trace needs a project: set GOOGLE_CLOUD_PROJECT.")
    return Destination(url, settings.google_cloud_project, blocking_tokens(settings, "Cloud Trace"))


def _url(settings: Settings, kind: str) -> str:
    # Google's token must not cross a network in plain view.
    checked = secure_address if kind == _CLOUD_TRACE else web_address
    try:
        if settings.otel_traces_endpoint:
            checked(settings.otel_traces_endpoint)
            return settings.otel_traces_endpoint
        return f"{checked(settings.otel_endpoint or _USUAL_ADDRESSES[kind])}/v1/traces"
    except ValueError as error:
        setting = f"OTEL_EXPORTER_OTLP_{'TRACES_' if settings.otel_traces_endpoint else ''}ENDPOINT"
        raise InputError(f"The setting {setting} is wrong: {error}.") from error


def _can_export() -> bool:
    try:
        return find_spec("opentelemetry.exporter.otlp.proto.http") is not None
    except ModuleNotFoundError:
        return False
