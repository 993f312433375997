"""Whole orders on other people's kiosk pages, through the command line, judged by each page's own state."""

import contextlib
import importlib.util
import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

from benchmarks import ROOT
from tests.support.kiosk.adb import PrivateAdb, private_adb

MANIFESTS = Path(__file__).with_name("manifests")
JUDGE = ROOT.parent / "shared" / "kiosks"
GOODFELLOW = (sys.executable, "-m", "goodfellow")
SETS = ("six", "batch1", "batch2", "batch3")


def run(data: Path, judge: Path, sets: list[str], pixels_only: bool, adb: bool = False) -> dict:
    with private_adb() if adb else contextlib.nullcontext() as server:
        return {name: _judge(judge, _manifest_of(name, judge), data, pixels_only, server) for name in sets}


def load_judge(folder: Path):
    spec = importlib.util.spec_from_file_location("judge", _script_in(folder))
    judge = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(judge)
    return judge


def kiosks_of(name: str, judge: Path, only: list[str] | None) -> list[dict]:
    kiosks = json.loads(_manifest_of(name, judge).read_text(encoding="utf-8"))
    return [kiosk for kiosk in kiosks if not only or kiosk["name"] in only]


@contextlib.contextmanager
def new_home():
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, GOODFELLOW_HOME=home):
        yield


def _script_in(judge: Path) -> Path:
    if not (script := judge / "judge.py").is_file():
        raise SystemExit(f"There is no judge.py in {judge}: name its folder with --judge.")
    return script


def _manifest_of(name: str, judge: Path) -> Path:
    return judge / "manifest.json" if name == "six" else MANIFESTS / f"{name}.json"


def _judge(judge: Path, manifest: Path, data: Path, pixels_only: bool, adb: PrivateAdb | None) -> dict:
    agent = [sys.executable, "-m", "benchmarks.kiosk.through_adb"] if adb else GOODFELLOW
    command = [sys.executable, _script_in(judge), manifest, data, "--command", shlex.join(agent)]
    command += ["--", "--pixels-only"] if pixels_only else []
    with new_home():
        environment = os.environ | (adb.variables if adb else {})
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8") as judging:
            lines = [line for line in judging.stdout if sys.stderr.write(line)]
    if judging.returncode:
        raise SystemExit(f"The judge failed on {manifest.name}.")
    return json.loads(lines[-1])
