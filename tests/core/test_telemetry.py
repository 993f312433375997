import subprocess
import sys
from contextlib import aclosing, suppress

import httpx
import pytest
from fastapi import FastAPI
from opentelemetry import trace

from goodfellow.core.errors import ModelError
from goodfellow.core.telemetry import continuing, note, span, trace_headers
from goodfellow.llm.openai_compatible import OpenAiCompatibleModel
from goodfellow.llm.port import Message
from tests.support.services.collector import collector, traced
from tests.support.services.model_services import Raw, in_turn, model_service
from tests.support.services.speech_services import Reply, speech_service

WORD = "Wilhelmina"
WORDS = f"my name is {WORD}"
CALLER = {"traceparent": f"00-{'a' * 32}-{'b' * 16}-01", "tracestate": f"child={WORD}"}


@pytest.fixture
def sink():
    with collector() as sink:
        yield sink


def test_with_no_setting_nothing_of_opentelemetry_is_even_imported():
    program = (
        "import sys; from goodfellow.core.settings import Settings; from goodfellow.wiring.tracing import tracing\n"
        "from goodfellow.core.telemetry import span, trace_headers\n"
        "with tracing(Settings()), span('a.b', step=1): print(trace_headers(), 'opentelemetry' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "{} False\n"


def test_spans_nest_and_a_failure_is_named_only_by_its_kind(sink):
    with traced(OTEL_EXPORTER_OTLP_ENDPOINT=f"{sink.url}/", OTEL_EXPORTER_OTLP_HEADERS="x-key=k"), span("kiosk.run"):
        with suppress(ModelError), span("kiosk.act", step=3, action="tap"):
            raise ModelError(WORDS)
        note(outcome="finished")
    act, run = sink.spans
    assert (act.parent, act.failed, run.failed) == (run.id, True, False)
    assert act.attributes == {"goodfellow.step": 3, "goodfellow.action": "tap", "error.type": "ModelError"}
    assert (run.attributes, run.resource["service.name"]) == ({"goodfellow.outcome": "finished"}, "goodfellow")
    assert (sink.requests[0].path, sink.requests[0].headers["x-key"]) == ("/v1/traces", "k")


@pytest.mark.parametrize("library", ["gcp.vertex.agent", "fastapi", "goodfellow", "a2a-python-sdk"])
@pytest.mark.parametrize("name", [WORDS, f"execute_tool {WORD}", f"invoke_agent seeker {WORD}"])
def test_no_library_gets_words_out_by_any_part_of_a_span(sink, library, name):
    told = {"gen_ai.prompt": WORD, "url.full": f"/{WORD}", WORD: 1, "error.type": WORDS, "goodfellow.action": [WORD]}
    with traced(OTEL_EXPORTER_OTLP_ENDPOINT=sink.url) as provider, continuing(CALLER):
        tracer = provider.get_tracer(library, attributes=told)
        link = trace.Link(trace.get_current_span().get_span_context(), told)
        with suppress(ValueError), tracer.start_as_current_span(name, attributes=told, links=[link]) as leaky:
            leaky.add_event(WORD, told)
            assert list(trace_headers()) == ["traceparent"]
            raise ValueError(WORDS)
    (exported,) = sink.spans
    assert (exported.trace, exported.parent, exported.failed) == ("a" * 32, "b" * 16, True)
    assert WORD.encode() not in sink.everything


async def test_a_request_is_named_by_its_route_and_not_by_its_address(sink):
    with traced(OTEL_EXPORTER_OTLP_ENDPOINT=sink.url) as provider:
        app = FastAPI(telemetry={"tracer_provider": provider})
        app.get("/children/{name}")(lambda name: name)
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url=f"http://{WORD}") as client:
            await client.get(f"/children/{WORD}?topic={WORD}", headers=CALLER)
            await client.request(WORD, f"/{WORD}")
    (request,) = sink.named("GET /children/{name}")
    assert (request.trace, request.attributes["http.response.status_code"]) == ("a" * 32, 200)
    assert WORD.lower().encode() not in sink.everything.lower()


async def test_a_model_server_is_handed_the_span_of_its_own_call(sink):
    refusal = Raw(400, {"error": {"message": f"Bad input: '{WORDS}'"}})
    with (
        model_service(in_turn("Hello there, friend.", refusal)) as service,
        traced(OTEL_EXPORTER_OTLP_ENDPOINT=sink.url),
    ):
        async with aclosing(OpenAiCompatibleModel("tiny", service.url, None)) as model:
            with span("story.draft"):
                async for _ in model.stream([Message("user", WORDS)], max_tokens=9, temperature=0):
                    with span("reader.work"):
                        pass
                with pytest.raises(ModelError, match=r"error 400 \(Bad input\)"):
                    await anext(model.stream([Message("user", WORDS, b"jpeg")], max_tokens=9, temperature=0))
    (draft,), (language,), (vision,) = map(sink.named, ("story.draft", "model.language", "model.vision"))
    assert {each.parent for each in sink.spans if each != draft} == {draft.id}
    passed_on = [headers["traceparent"].split("-")[1:3] for _, headers, _ in service.requests]
    assert passed_on == [[draft.trace, language.id], [draft.trace, vision.id]]
    assert (language.attributes, vision.failed) == ({"goodfellow.model": "tiny"}, True)


def test_cloud_trace_gets_the_project_and_the_token_of_cloud_runs_account(sink):
    with speech_service(Reply({"access_token": "a-token"})) as (metadata, asked):
        on_cloud_run = {"K_SERVICE": "tales", "GCE_METADATA_HOST": metadata.removeprefix("http://")}
        cloud_trace = {"OTEL_TRACES_EXPORTER": "gcp_trace", "GOOGLE_CLOUD_PROJECT": "a-project"}
        with traced(OTEL_EXPORTER_OTLP_ENDPOINT=sink.url, **on_cloud_run, **cloud_trace), span("story.draft"):
            pass
    assert asked[0].headers["Metadata-Flavor"] == "Google"
    assert sink.requests[0].headers["Authorization"] == "Bearer a-token"
    assert sink.spans[0].resource.items() >= {"gcp.project_id": "a-project", "service.name": "tales"}.items()


def test_a_collector_that_refuses_is_named_once_and_is_used_again_when_it_is_back(caplog):
    refusal = Reply(status=403)
    with collector(refusal, refusal) as sink, traced(OTEL_EXPORTER_OTLP_ENDPOINT=sink.url) as provider:
        for step in range(3):
            with span("kiosk.act", step=step):
                pass
            provider.force_flush()
    assert sink.spans[-1].attributes == {"goodfellow.step": 2}
    assert ["127.0.0.1 is not taking traces" in message for message in caplog.messages] == [True]


@pytest.mark.parametrize(
    ("environment", "told"),
    [
        ({"OTEL_TRACES_EXPORTER": "none"}, None),
        ({"OTEL_SDK_DISABLED": "TRUE"}, None),
        ({"OTEL_TRACES_EXPORTER": "zipkin"}, "OTEL_TRACES_EXPORTER is wrong"),
        ({"OTEL_EXPORTER_OTLP_PROTOCOL": "grpc"}, "only http/protobuf"),
        ({"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT": "collector:4318"}, "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT is wrong"),
        ({"OTEL_TRACES_EXPORTER": "gcp_trace"}, "set GOOGLE_CLOUD_PROJECT"),
        ({"OTEL_TRACES_EXPORTER": "gcp_trace", "GOOGLE_CLOUD_PROJECT": "p"}, "set GOOGLE_APPLICATION_CREDENTIALS"),
        ({"OTEL_TRACES_EXPORTER": "gcp_trace", "OTEL_EXPORTER_OTLP_ENDPOINT": "http://a.invalid"}, "https://"),
    ],
)
def test_settings_that_cannot_be_used_are_named_and_stop_nothing(sink, caplog, environment, told):
    with traced(**{"OTEL_EXPORTER_OTLP_ENDPOINT": sink.url} | environment) as provider:
        assert provider is None
    assert told in caplog.text if told else not caplog.text
