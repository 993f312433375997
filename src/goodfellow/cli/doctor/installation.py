"""Checks of this machine: programs, extras, folders, models, and the services that the settings name."""

import importlib.util
import platform
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from goodfellow.cli.doctor.finding import Finding
from goodfellow.core.errors import GoodfellowError, SetupError

if TYPE_CHECKING:
    from goodfellow.core.settings import Settings

_MB = 1_000_000
_MIN_FREE_HOME_BYTES = 100 * _MB


def _python(_: "Settings") -> Iterator[Finding]:
    # Installers refuse a Python that is too old, but some are built without parts of the standard library.
    if lacking := [module for module in ("ssl", "sqlite3") if not importlib.util.find_spec(f"_{module}")]:
        yield Finding("Python", "problem", f"It lacks {' and '.join(lacking)}: get one with `uv python install`.")
    else:
        yield Finding("Python", "ok", f"{platform.python_version()} on {platform.system()} {platform.machine()}")


def _page(_: "Settings") -> Iterator[Finding]:
    from goodfellow.core.assets import asset

    try:
        yield Finding("Page", "ok", str(asset("page/index.html").parent))
    except SetupError as error:
        yield Finding("Page", "problem", str(error))


def _chromium(settings: "Settings") -> Iterator[Finding]:
    from goodfellow.core.chromium import find_chromium

    try:
        yield Finding("Chromium", "ok", str(find_chromium(settings.chromium)))
    except SetupError as error:
        state: Literal["note", "problem"] = "problem" if settings.chromium else "note"
        yield Finding("Chromium", state, f"{error} Only kiosks in a browser need it.")


def _adb(settings: "Settings") -> Iterator[Finding]:
    from goodfellow.kiosk.devices.android.adb_client import find_adb

    try:
        yield Finding("adb", "ok", f"{find_adb(settings)}; check a kiosk with `goodfellow doctor --device adb`")
    except SetupError as error:
        is_needed = settings.adb or any(address.startswith("adb") for address in settings.devices.values())
        yield Finding("adb", "problem" if is_needed else "note", f"{error} Only Android kiosks need it.")


def _llama(settings: "Settings") -> Iterator[Finding]:
    from goodfellow.llm.llama_host import runtime_problem

    if settings.language_url:
        return
    problem = runtime_problem()
    yield Finding("llama.cpp", "problem" if problem else "ok", problem or "Runs the language model")


def _gpu(settings: "Settings") -> Iterator[Finding]:
    from goodfellow.core import gpu
    from goodfellow.llm import llama_host

    if not settings.use_gpu:
        yield Finding("GPU", "ok", "Not used, as GOODFELLOW_USE_GPU asks")
        return
    has_cuda = gpu.has_cuda_device()
    cuda_problem = gpu.cublas_problem() if has_cuda else None
    llama_gpu = None if llama_host.runtime_problem() else llama_host.gpu_name()
    if not (has_cuda or llama_gpu):
        yield Finding("GPU", "ok", "None that the models can use, so they run on the CPU")
        return
    whisper = f"the CPU ({cuda_problem})" if cuda_problem else "the GPU" if has_cuda else "the CPU"
    llama = llama_gpu or "the CPU (install a CUDA or Vulkan build of xllamacpp)"
    state: Literal["ok", "note"] = "ok" if llama_gpu and not cuda_problem else "note"
    yield Finding("GPU", state, f"Whisper runs on {whisper}, and llama.cpp on {llama}")


def _pixel_reader(_: "Settings") -> Iterator[Finding]:
    from goodfellow.kiosk.screen.pixels.reader import ocr_problem

    problem = ocr_problem()
    yield Finding("Text recognition", "note" if problem else "ok", problem or "Reads kiosks from their pixels")


def _home(settings: "Settings") -> Iterator[Finding]:
    yield _check_folder("Home folder", settings.home, _MIN_FREE_HOME_BYTES, "GOODFELLOW_HOME")


def _storage(settings: "Settings") -> Iterator[Finding]:
    from goodfellow.wiring.store import check_storage

    try:
        yield Finding("Storage", "ok", f"Data is kept in {check_storage(settings)}")
    except GoodfellowError as error:
        yield Finding("Storage", "problem", str(error))


def _tracing(settings: "Settings") -> Iterator[Finding]:
    from goodfellow.wiring.tracing import trace_destination

    try:
        if not (destination := trace_destination(settings)):
            yield Finding("Tracing", "ok", "Off")
            return
    except GoodfellowError as error:
        yield Finding("Tracing", "problem", str(error))
        return
    from goodfellow.core.telemetry.export import RedactingExporter

    exporter = RedactingExporter(destination.url, destination.token)
    if exporter.is_answered():
        yield Finding("Tracing", "ok", f"Traces go to {exporter.host}")
    else:
        yield Finding("Tracing", "problem", f"{exporter.host} is not taking traces: check it and its key.")


def _extras(_: "Settings") -> Iterator[Finding]:
    from importlib import metadata

    present = {_plain(each.name) for each in metadata.distributions() if each.name}
    installed: dict[str, bool] = {}
    for requirement in metadata.requires("goodfellow") or ():
        if found := re.match(r"([\w.-]+).*extra == .([\w-]+)", requirement):
            installed[found[2]] = installed.get(found[2], True) and _plain(found[1]) in present
    if have := [extra for extra, is_there in installed.items() if is_there]:
        yield Finding("Extras", "ok", ", ".join(have))
    if lacking := [extra for extra, is_there in installed.items() if not is_there]:
        yield Finding(
            "Other extras", "note", f"Not installed, and needed only if you choose them: {', '.join(lacking)}"
        )


def _plain(package: str) -> str:
    return re.sub(r"[-_.]+", "-", package).lower()


def _models(settings: "Settings") -> Iterator[Finding]:
    from goodfellow.wiring.models import Models

    models = Models(settings)
    yield _check_folder("Cache folder", settings.cache, models.needed_bytes(), "GOODFELLOW_CACHE")
    elsewhere = {place.job.value: place for place in models.elsewhere()}
    for status in models.statuses():
        if place := elsewhere.get(status.purpose):
            problem = place.problem()
            yield Finding(status.name, "problem" if problem else "ok", problem or f"{status.purpose}, at {place.host}")
        elif status.error:
            yield Finding(status.name, "problem", status.error)
        elif status.state == "ready":
            yield Finding(status.name, "ok", status.purpose)
        else:
            size = f"{status.total_bytes // _MB:,} MB"
            yield Finding(status.name, "note", f"Fetched on first need ({size}), or now by `goodfellow models fetch`.")


def _check_folder(name: str, folder: Path, needed_bytes: int, setting: str) -> Finding:
    """Creates nothing: a folder that is not there yet is judged by the one that it would be made in."""
    try:
        nearest = next((place for place in (folder, *folder.parents) if place.exists()), folder)
        free_bytes = shutil.disk_usage(nearest).free
        if needed_bytes:
            tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        return Finding(name, "problem", f"{folder} is not writable ({error.strerror}): set {setting} to one that is.")
    room = f"{folder} has {free_bytes // _MB:,} MB free"
    if free_bytes < needed_bytes:
        return Finding(name, "problem", f"{room} and needs {needed_bytes // _MB:,} MB: make room, or set {setting}.")
    return Finding(name, "ok", room)


_CHECKS: list[Callable[["Settings"], Iterator[Finding]]] = [
    _python,
    _page,
    _chromium,
    _adb,
    _llama,
    _gpu,
    _pixel_reader,
    _extras,
    _home,
    _storage,
    _tracing,
    _models,
]


def check_installation(settings: "Settings") -> list[Finding]:
    return [finding for check in _CHECKS for finding in check(settings)]
