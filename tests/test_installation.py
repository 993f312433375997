"""The package as a user gets it: built with no Node at hand, and run far from the checkout."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx
import pytest

from tests.support.server.serving import serving

ROOT = Path(__file__).parents[1]
NO_PROGRAMS = {"PATH": ""}

pytestmark = pytest.mark.timeout(900)


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, env=os.environ | NO_PROGRAMS, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def uv(tmp_path_factory):
    found = shutil.which("uv") or pytest.skip("uv is not on PATH: scripts/test puts it there.")
    # What PATH finds may be a version manager's script, which needs PATH itself. uv tells its children its real place.
    ask = [
        found,
        "run",
        "--no-project",
        "--python",
        sys.executable,
        "python",
        "-c",
        "import os; print(os.getenv('UV'))",
    ]
    return subprocess.check_output(ask, cwd=tmp_path_factory.getbasetemp(), text=True).strip()


@pytest.fixture(scope="module")
def wheel(uv, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    build = [uv, "build", "--python", sys.executable, "--out-dir", folder]
    # The wheel is built from the source archive, which tests that too and leaves the checkout alone.
    run(*build, "--sdist", cwd=ROOT)
    archive = next(folder.glob("*.tar.gz"))
    shutil.unpack_archive(archive, folder)
    source = folder / archive.name.removesuffix(".tar.gz")
    # Installing the page's packages again would take most of this file's time. Those of art/ still test that step.
    # Only an up-to-date copy is linked: the build would empty any other, to install afresh.
    installed, lock = ROOT / "web" / "node_modules", (source / "web" / "package-lock.json").read_bytes()
    stamp = installed / f".installed-{sys.platform}-{hashlib.sha256(lock).hexdigest()}"
    if sys.platform != "win32" and stamp.exists():
        (source / "web" / "node_modules").symlink_to(installed)
    run(*build, "--wheel", cwd=source)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def goodfellow(uv, wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    run(uv, "venv", "--python", sys.executable, folder, cwd=ROOT)
    run(uv, "pip", "install", "--python", folder, wheel, cwd=ROOT)
    yield folder / ("Scripts" if sys.platform == "win32" else "bin") / "goodfellow"
    shutil.rmtree(folder)


def test_the_wheel_holds_every_file_of_the_package_and_its_licences(wheel):
    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    packed |= {name.rpartition("/")[0] for name in packed}  # An asset may be a folder.
    expected = set()
    for path in (ROOT / "src").rglob("[!.]*.*"):
        name = path.relative_to(ROOT / "src")
        if path.is_file() and not {"__pycache__", "assets"} & set(name.parts):
            expected.add(name.as_posix())
        if path.suffix == ".py":
            built = re.findall(r'\basset\("([^"]+)"', path.read_text(encoding="utf-8"))
            expected.update(f"goodfellow/assets/{file}" for file in built)

    assert expected - packed == set()
    for credited in re.findall(r"\S+/\S+\.(?:txt|md)", (ROOT / "NOTICE").read_text(encoding="utf-8")):
        assert any(name.endswith(credited) for name in packed), credited


def test_it_serves_the_page(goodfellow, tmp_path):
    with (
        serving(tmp_path, command=[goodfellow], **NO_PROGRAMS) as server,
        httpx.Client(base_url=server.url, trust_env=False) as client,
    ):
        files = re.findall(r'(?:src|href)="(/[^"]+)"', client.get("/").text)
        assert any(name.endswith(".js") for name in files)
        assert {client.get(name).status_code for name in files} == {200}


def test_it_orders(goodfellow, tmp_path):
    order = ["two iced americanos to go", "--device", "practice", "--checkout", "press", "--json"]
    report = json.loads(run(goodfellow, "kiosk", "order", *order, cwd=tmp_path))
    assert (report["status"], [line["quantity"] for line in report["cart"]]) == ("finished", [2])
