"""The real models on the CPU, beside a stand-in GPU that fails in the ways that the libraries document."""

import os
from contextlib import aclosing

import ctranslate2
import numpy as np
import pytest

from goodfellow.core import gpu
from goodfellow.core.errors import ModelError
from goodfellow.core.settings import Settings
from goodfellow.llm.port import Message
from goodfellow.voice.whisper_model import WhisperModel
from goodfellow.wiring.models import Models
from tests.support.models import real_model_folder

NO_CUBLAS = "Library libcublas.so.12 is not found or cannot be loaded"
# Run by the process that holds llama.cpp, as it starts.
LLAMA_GPU = """
import os, xllamacpp
kind = xllamacpp.ggml_backend_dev_type.GGML_BACKEND_DEVICE_TYPE_GPU
xllamacpp.get_device_info = lambda: [{"type": kind, "description": "Stand-in"}]
real = xllamacpp.Server
is_full = os.environ["GPU_IS_FULL"] == "True"
xllamacpp.Server = lambda params: os._exit(1) if is_full and params.n_gpu_layers else real(params)
"""


@pytest.fixture
def cuda(monkeypatch):
    monkeypatch.setattr(gpu, "has_cuda_device", lambda: True)


@pytest.fixture
def gguf():
    return real_model_folder("smollm2-135m") / "model.gguf"


def failing_on(bad_device):
    def call(device):
        if device == bad_device:
            raise RuntimeError("CUDA failed with error out of memory")
        return device

    return call


@pytest.mark.parametrize(("use_gpu", "device"), [(True, "cuda"), (False, "cpu")])
def test_the_gpu_is_used_unless_it_is_switched_off(cuda, caplog, use_gpu, device):
    assert gpu.CudaOrCpu("model", str, use_gpu=use_gpu).run(str) == device
    assert not caplog.messages


@pytest.mark.parametrize(("load", "call"), [(failing_on("cuda"), str), (str, failing_on("cuda"))])
def test_a_full_gpu_is_left_for_good_with_one_warning(cuda, caplog, load, call):
    model = gpu.CudaOrCpu("model", load, use_gpu=True)
    assert [model.run(call), model.run(str)] == ["cpu", "cpu"]
    assert ["out of memory" in message for message in caplog.messages] == [True]


def test_a_failure_on_the_cpu_is_not_blamed_on_a_gpu(caplog):
    with pytest.raises(RuntimeError):
        gpu.CudaOrCpu("model", str, use_gpu=False).run(failing_on("cpu"))
    assert not caplog.messages


def test_whisper_without_cublas_hears_as_it_does_on_the_cpu(cuda, caplog, monkeypatch):
    class WithoutCublas:
        n_mels = 80

        def encode(self, features, to_cpu=False):
            assert to_cpu
            raise RuntimeError(NO_CUBLAS)

    real = ctranslate2.models.Whisper
    monkeypatch.setattr(
        ctranslate2.models,
        "Whisper",
        lambda folder, device, **options: WithoutCublas() if device == "cuda" else real(folder, device, **options),
    )
    sound = np.sin(np.arange(8000, dtype=np.float32))
    moved, plain = (WhisperModel(real_model_folder("whisper-tiny"), 1, use_gpu=wanted) for wanted in (True, False))
    assert np.array_equal(moved.encode(sound).states, plain.encode(sound).states)
    assert [NO_CUBLAS in message for message in caplog.messages] == [True]


@pytest.mark.parametrize(("is_full", "reason"), [(True, "could not be loaded"), (False, "stopped answering")])
async def test_llama_moves_to_the_cpu_if_it_fails_to_load_or_dies(gguf, tmp_path, monkeypatch, caplog, is_full, reason):
    async def reply():
        pieces = model.stream([Message("user", "Hello")], max_tokens=2, temperature=0)
        return "".join([piece async for piece in pieces])

    (tmp_path / "sitecustomize.py").write_text(LLAMA_GPU)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("GPU_IS_FULL", str(is_full))
    async with aclosing(Models(Settings(language_model=str(gguf), use_gpu=True))) as models:
        model = await models.language()
        if not is_full:
            model._process.kill()
            with pytest.raises(ModelError):
                await reply()
        assert await reply()
    assert [reason in message for message in caplog.messages if "GPU" in message] == [True]
