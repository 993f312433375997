"""Sending spans by OTLP over HTTP. A collector that is slow or down costs traces, and nothing else."""

import logging
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from urllib.parse import urlsplit

import requests
from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import ReadableSpan, TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor, SpanExporter, SpanExportResult

from goodfellow.core.settings.values import is_loopback
from goodfellow.core.telemetry import SCOPE, trace_with
from goodfellow.core.telemetry.redaction import redacted

_LAST_SPANS_S = 5

_log = logging.getLogger(__name__)


class RedactingExporter(SpanExporter):
    def __init__(self, url: str, token: Callable[[], str] | None = None) -> None:
        self.host = urlsplit(url).hostname or ""
        session = requests.Session()
        session.auth = partial(_authorised, token) if token else None
        session.trust_env = not is_loopback(self.host)
        # It would log every try of every batch.
        logging.getLogger(OTLPSpanExporter.__module__).setLevel(logging.CRITICAL)
        self._otlp = OTLPSpanExporter(url, session=session)
        self._last_result = SpanExportResult.SUCCESS

    def export(self, spans: Sequence[ReadableSpan]) -> SpanExportResult:
        result = self._otlp.export([redacted(span) for span in spans])
        if result is SpanExportResult.FAILURE and self._last_result is SpanExportResult.SUCCESS:
            _log.warning("%s is not taking traces, so they are lost until it does: check it and its key.", self.host)
        self._last_result = result
        return result

    def is_answered(self) -> bool:
        """Whether the collector takes an empty batch."""
        return self._otlp.export([]) is SpanExportResult.SUCCESS

    def shutdown(self) -> None:
        self._otlp.shutdown()  # type: ignore[no-untyped-call]


def _authorised(token: Callable[[], str], request: requests.PreparedRequest) -> requests.PreparedRequest:
    request.headers["Authorization"] = f"Bearer {token()}"
    return request


@contextmanager
def exporting(exporter: SpanExporter, about: Mapping[str, str], part: str | None) -> Iterator[None]:
    """Trace this process, libraries included. `about` says which service it is, and `part` which of its processes."""
    # Resource.create would run any detector that is installed, and some of them call a metadata server.
    resource = Resource({"service.version": version("goodfellow"), **about}).merge(OTELResourceDetector().detect())
    if part:
        resource = resource.merge(Resource({"service.name": f"{resource.attributes['service.name']!s}-{part}"}))
    provider = TracerProvider(resource=resource, shutdown_on_exit=False)
    provider.add_span_processor(BatchSpanProcessor(exporter))
    trace.set_tracer_provider(provider)
    trace_with(provider.get_tracer(SCOPE))
    try:
        yield
    finally:
        trace_with(None)
        # The SDK would wait half a minute for a collector that hangs.
        sending = threading.Thread(target=provider.shutdown, daemon=True)
        sending.start()
        sending.join(_LAST_SPANS_S)
