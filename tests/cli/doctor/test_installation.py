"""What `doctor` says of the services that the settings name."""

import pytest

from goodfellow.cli.doctor import installation
from goodfellow.core.settings import Settings
from tests.support.services.collector import collector
from tests.support.services.speech_services import Reply, speech_service


def found(check, **settings):
    return {name: (state, detail) for name, state, detail in check(Settings(**settings))}


def test_storage_is_described_and_a_wrong_address_is_a_problem():
    assert found(installation._storage)["Storage"][0] == "ok"
    assert not any(Settings().home.iterdir())
    state, detail = found(installation._storage, database_url="mysql://me:hunter2@127.0.0.1/tales")["Storage"]
    assert (state, "GOODFELLOW_DATABASE_URL" in detail, "hunter2" in detail) == ("problem", True, False)


@pytest.mark.parametrize(
    ("has_cuda", "cublas_problem", "llama_gpu", "state", "words"),
    [
        (False, None, None, "ok", "None that the models can use"),
        (False, None, "Apple M4", "ok", "Whisper runs on the CPU, and llama.cpp on Apple M4"),
        (True, None, None, "note", "Whisper runs on the GPU, and llama.cpp on the CPU (install a CUDA"),
        (True, "no cuBLAS", "RTX", "note", "Whisper runs on the CPU (no cuBLAS), and llama.cpp on RTX"),
    ],
)
def test_it_says_where_each_model_runs(monkeypatch, has_cuda, cublas_problem, llama_gpu, state, words):
    monkeypatch.setattr("goodfellow.core.gpu.has_cuda_device", lambda: has_cuda)
    monkeypatch.setattr("goodfellow.core.gpu.cublas_problem", lambda: cublas_problem)
    monkeypatch.setattr("goodfellow.llm.llama_host.gpu_name", lambda: llama_gpu)
    found_state, detail = found(installation._gpu, use_gpu=True)["GPU"]
    assert (found_state, detail[: len(words)]) == (state, words)
    assert "Not used" in found(installation._gpu, use_gpu=False)["GPU"][1]


def test_the_collector_is_asked():
    assert found(installation._tracing) == {"Tracing": ("ok", "Off")}
    assert found(installation._tracing, OTEL_TRACES_EXPORTER="zipkin")["Tracing"][0] == "problem"
    with collector(Reply(status=403)) as sink:
        states = [found(installation._tracing, OTEL_EXPORTER_OTLP_ENDPOINT=sink.url)["Tracing"][0] for _ in range(2)]
    assert states == ["problem", "ok"]


@pytest.mark.parametrize(("status", "state"), [(200, "ok"), (404, "ok"), (401, "problem"), (503, "problem")])
def test_a_model_server_is_asked(status, state):
    with speech_service(Reply(status=status)) as (url, received):
        assert found(installation._models, hearing_url=url, hearing_model="large", hearing_key="k")["large"][0] == state
    assert (received[0].path, received[0].headers["Authorization"]) == ("/models", "Bearer k")
    assert "cannot be reached" in found(installation._models, hearing_url=url, hearing_model="large")["large"][1]


def test_an_extra_is_installed_only_if_all_its_packages_are(monkeypatch):
    required = [
        "numpy>=2",
        "Pydantic_Settings[toml]>=2; extra == 'a'",
        "absent; extra == 'b-c'",
        "rich; extra == 'b-c'",
    ]
    monkeypatch.setattr("importlib.metadata.requires", lambda _: required)
    extras = found(installation._extras)
    assert (extras["Extras"], extras["Other extras"][1].endswith(": b-c")) == (("ok", "a"), True)
