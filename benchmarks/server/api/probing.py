"""The server runs here, as it would behind a proxy, with stand-ins for models and for the kiosk `counter`.

Schemathesis calls it as a grown-up who has signed in and entered the PIN, in a household with one of everything. It is
given the pages' own routes too, which /openapi.json leaves out. A fault is a failed check or a logged traceback.
"""

import asyncio
import json
import logging
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from benchmarks import ROOT
from goodfellow.server.pages.paths import PAGES
from goodfellow.tales.family.privacy.consent import TERMS_ID

# The others object to what is meant: a rule that a schema cannot state gets 422, and "1" is taken for 1.
CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
)
_LOCKING, _HOLDING_THE_REST = "^/api/access/(lock|pin)$", "^/api/family(/consent|/children/[^/]*)?$"
# Nothing is taken away before its last use. After the PIN's own routes, the others would be locked.
_TURNS = (
    ("--include-method", "GET"),
    ("--exclude-method", "GET", "--exclude-method", "DELETE", "--exclude-path-regex", _LOCKING),
    ("--include-method", "DELETE", "--exclude-path-regex", _HOLDING_THE_REST),
    ("--include-name", "DELETE /api/family/children/{user_id}"),
    ("--include-name-regex", "^DELETE /api/family(/consent)?$"),
    ("--include-path-regex", _LOCKING),
)


class _Tracebacks(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.seen = Counter()

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info or record.levelno >= logging.ERROR:
            self.seen[self.format(record)[-1200:]] += 1


def run(seed: int, examples: int, only: str | None) -> dict:
    tracebacks = _Tracebacks()
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("GOODFELLOW_", "GOOGLE_", "OTEL_"))]:
            patch.delenv(name)
        patch.setenv("GOODFELLOW_HOME", str(Path(folder, "home")))
        patch.setenv("GOODFELLOW_REQUESTS_PER_MINUTE", "1000000")
        patch.setenv("ADB_SERVER_SOCKET", "off")
        options = ["--seed", str(seed), "--max-examples", str(examples), "--checks", ",".join(CHECKS)]
        figures = asyncio.run(_probe(patch, Path(folder), options, only, tracebacks))
    return figures | {"tracebacks": dict(tracebacks.seen)}


async def _probe(patch, folder: Path, options: list[str], only: str | None, tracebacks: _Tracebacks) -> dict:
    from tests.support.kiosk.api import Shop
    from tests.support.server.route_table import lived_in, whole_server
    from tests.support.server.serving import PIN

    Shop(patch)
    patch.setenv("GOODFELLOW_DEVICES", "ours/counter=adb:stand-in")
    patch.setattr("goodfellow.wiring.kiosk.speech.order_transcriber", _hearing)
    _show_every_route(patch)
    async with whole_server(patch) as whole:
        for name in ("", "uvicorn.error"):
            logging.getLogger(name).addHandler(tracebacks)
        headers = whole.signed_in("ours", has_pin=True)
        description = (await whole.client.get("/openapi.json", headers=headers)).json()
        paths = description["paths"]
        description["paths"] = {
            path: paths[path] for path in paths if path not in PAGES and "/pair" not in path and (only or "") in path
        }
        (folder / "openapi.json").write_text(json.dumps(description), encoding="utf-8")
        options += ["--url", str(whole.client.base_url), *(f"--header={name}: {headers[name]}" for name in headers)]
        async with lived_in(whole, "ours", headers) as ids:
            real = ids | {"device": "counter", "nickname": "Bo", "accepted_terms_id": TERMS_ID, "pin": PIN}
            for number, turn in enumerate(_TURNS):
                await _schemathesis(folder, [*options, *turn], real, number)
    return _figures(folder, description)


async def _hearing(*_):
    return SimpleNamespace(transcribe_hinted=lambda *_: asyncio.sleep(0, "yes"))


def _show_every_route(patch) -> None:
    from fastapi import APIRouter

    begin = APIRouter.__init__
    patch.setattr(APIRouter, "__init__", lambda self, **given: begin(self, **given | {"include_in_schema": True}))


async def _schemathesis(folder: Path, options: list[str], ids: dict, turn: int) -> None:
    reports = [f"--report-junit-path={turn}.xml", f"--report-har-path={turn}.har"]
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()", "run", "openapi.json"),
        *("--phases=coverage,fuzzing", "--continue-on-failure", "--no-shrink", "--generation-database=none"),
        *("--suppress-health-check=all", "--request-timeout=60", "--no-color", *reports, *options),
        cwd=folder,
        env=os.environ
        | {"PYTHONPATH": str(ROOT), "SCHEMATHESIS_HOOKS": "benchmarks.server.api.hooks", "BENCH_IDS": json.dumps(ids)}
        | {"NO_PROXY": "127.0.0.1"},
        stdout=sys.stderr,
    )
    try:
        await process.wait()
    finally:
        if process.returncode is None:
            process.kill()


def _figures(folder: Path, description: dict) -> dict:
    cases = [case for report in folder.glob("*.xml") for case in ElementTree.parse(report).iter("testcase")]
    logs = [json.loads(report.read_text(encoding="utf-8"))["log"] for report in folder.glob("*.har")]
    statuses = Counter(entry["response"]["status"] for log in logs for entry in log["entries"])
    if not statuses:
        raise SystemExit("Schemathesis sent no request: see what it says above.")
    return {
        "operations": sum(map(len, description["paths"].values())),
        "operations_tried": len({case.get("name") for case in cases}),
        "requests": statuses.total(),
        "statuses": dict(sorted(statuses.items())),
        "failing": sorted({case.get("name") for case in cases if {"failure", "error"} & {one.tag for one in case}}),
    }
