"""A loopback OTLP collector, and tracing into it from the test's own process."""

from contextlib import contextmanager
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple

import pytest
from opentelemetry import trace
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from goodfellow.core.settings import Settings
from goodfellow.wiring.tracing import tracing
from tests.support.services.speech_services import Reply, speech_service

_MAX_BATCHES = 1000


class Span(NamedTuple):
    name: str
    trace: str
    id: str
    parent: str
    attributes: dict
    resource: dict
    failed: bool


def _plain(attributes):
    return {each.key: getattr(each.value, each.value.WhichOneof("value")) for each in attributes}


@dataclass
class Collector:
    url: str
    requests: list

    @property
    def everything(self):
        return b"".join(request.body for request in self.requests)

    @property
    def spans(self):
        return [
            Span(
                span.name,
                span.trace_id.hex(),
                span.span_id.hex(),
                span.parent_span_id.hex(),
                _plain(span.attributes),
                _plain(process.resource.attributes),
                span.status.code == span.status.STATUS_CODE_ERROR,
            )
            for request in self.requests
            for process in ExportTraceServiceRequest.FromString(request.body).resource_spans
            for library in process.scope_spans
            for span in library.spans
        ]

    def named(self, name):
        return [span for span in self.spans if span.name == name]


@contextmanager
def collector(*first_replies):
    with speech_service(*first_replies, *repeat(Reply(), _MAX_BATCHES)) as (url, requests):
        yield Collector(url, requests)


@contextmanager
def traced(**environment):
    """Gives the provider. It is not made the process's own, which could not be undone for later tests."""
    providers = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(trace, "set_tracer_provider", providers.append)
        for name, value in environment.items():
            patch.setenv(name, value)
        with tracing(Settings()):
            yield providers[0] if providers else None
