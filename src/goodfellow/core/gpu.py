"""Choosing between the GPU and the CPU for a model. One that fails on the GPU moves to the CPU, and says so."""

import ctypes
import logging
import sys
import threading
from collections.abc import Callable
from typing import Generic, Literal, TypeVar

M = TypeVar("M")
T = TypeVar("T")

Device = Literal["cuda", "cpu"]

_CUBLAS = "cublas64_12.dll" if sys.platform == "win32" else "libcublas.so.12"

_log = logging.getLogger(__name__)


def has_cuda_device() -> bool:
    """Whether CTranslate2 sees an NVIDIA GPU. That takes only the driver, so the GPU may still be unusable."""
    import ctranslate2

    return bool(ctranslate2.get_cuda_device_count())


def cublas_problem() -> str | None:
    """Why CTranslate2 could not compute on that GPU. It loads this library only when it first computes."""
    try:
        # Without `winmode`, Windows would not search PATH, as CTranslate2 does.
        ctypes.CDLL(_CUBLAS, winmode=0)
    except OSError:
        return f"{_CUBLAS} was not found: install cuBLAS for CUDA 12"
    return None


class GpuChoice:
    """Whether one model uses the GPU. Once it has failed there, it stays on the CPU until the next start."""

    def __init__(self, model_name: str, *, use_gpu: bool) -> None:
        self._model_name = model_name
        self.use_gpu = use_gpu

    def fall_back(self, reason: str) -> bool:
        """False if it was on the CPU already, so that another try would gain nothing."""
        if not self.use_gpu:
            return False
        self.use_gpu = False
        _log.warning(
            "%s failed on the GPU (%s), so it now runs on the CPU. Set GOODFELLOW_USE_GPU=false to start there.",
            self._model_name,
            reason,
        )
        return True


class CudaOrCpu(Generic[M]):
    """A CTranslate2 model. A missing library or a full GPU shows only in a call, which is then repeated on the CPU."""

    def __init__(self, model_name: str, load: Callable[[Device], M], *, use_gpu: bool) -> None:
        self._choice = GpuChoice(model_name, use_gpu=use_gpu and has_cuda_device())
        self._load = load
        self._moving = threading.Lock()
        try:
            self._model = load("cuda" if self._choice.use_gpu else "cpu")
        except (RuntimeError, ValueError, MemoryError) as error:
            if not self._choice.fall_back(str(error)):
                raise
            self._model = load("cpu")

    def run(self, call: Callable[[M], T]) -> T:
        """Safe from any thread."""
        model = self._model
        try:
            return call(model)
        except (RuntimeError, MemoryError) as error:
            with self._moving:
                if self._choice.use_gpu:
                    self._model = self._load("cpu")
                    self._choice.fall_back(str(error))
            if self._model is model:
                raise
        return call(self._model)
