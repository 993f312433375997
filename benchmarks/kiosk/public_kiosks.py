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

from benchmarks import ROOT
from tests.support.kiosk.adb import PrivateAdb, private_adb

MANIFESTS = Path(__file__).with_name("manifests")
JUDGE = ROOT.parent / "shared" / "kiosks"
SETS = ("six", "batch1", "batch2", "batch3")


def run(data: Path, judge: Path, sets: list[str], pixels_only: bool, adb: bool = False) -> dict:
    if not (judge / "judge.py").is_file():
        raise SystemExit(f"There is no judge.py in {judge}: name its folder with --judge.")
    with private_adb() if adb else contextlib.nullcontext() as server:
        return {name: _judge(judge, manifest_of(name, judge), data, pixels_only, server) for name in sets}


def load_judge(folder: Path):
    if not (folder / "judge.py").is_file():
        raise SystemExit(f"There is no judge.py in {folder}: name its folder with --judge.")
    spec = importlib.util.spec_from_file_location("judge", folder / "judge.py")
    judge = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(judge)
    return judge


def manifest_of(name: str, judge: Path) -> Path:
    return judge / "manifest.json" if name == "six" else MANIFESTS / f"{name}.json"


def _judge(judge: Path, manifest: Path, data: Path, pixels_only: bool, adb: PrivateAdb | None) -> dict:
    agent = shlex.join([sys.executable, "-m", "benchmarks.kiosk.through_adb" if adb else "goodfellow"])
    command = [sys.executable, judge / "judge.py", manifest, data, "--command", agent]
    command += ["--", "--pixels-only"] if pixels_only else []
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"GOODFELLOW_HOME": home} | (adb.variables if adb else {})
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8") as judging:
            lines = [line for line in judging.stdout if sys.stderr.write(line)]
    if judging.returncode:
        raise SystemExit(f"The judge failed on {manifest.name}.")
    return json.loads(lines[-1])
