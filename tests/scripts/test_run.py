import os
import shutil
import subprocess
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[2] / "scripts"


def program(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


@pytest.mark.parametrize("uv", [".tools/bin/uv", "on path/uv"])
@pytest.mark.parametrize(
    ("arguments", "environment"), [([], ".venv"), (["doctor"], ".venv"), (["--runner", "crewai"], ".venv-crewai")]
)
def test_a_checkout_that_is_set_up_runs_the_command(tmp_path, uv, arguments, environment):
    shutil.copytree(SCRIPTS, tmp_path / "scripts")
    program(tmp_path / uv, '[ "$1" != --version ] || echo uv 0.9.0')
    program(tmp_path / environment / "bin/goodfellow", 'echo ran "$@"')

    path = os.pathsep.join([str(tmp_path / "on path"), os.defpath])
    command = [tmp_path / "scripts/run", *arguments]
    ran = subprocess.run(command, env={"PATH": path}, capture_output=True, text=True, check=False)

    assert (ran.returncode, ran.stdout.split(), ran.stderr) == (0, ["ran", *arguments], "")


@pytest.mark.parametrize(
    ("script", "argument", "expected"),
    [
        ("bench", "reply", "python -m benchmarks reply"),
        ("test", "-x", "pytest -x"),
        ("types", "", "wire_types.py"),
    ],
)
def test_each_other_script_reaches_its_program(tmp_path, script, argument, expected):
    shutil.copytree(SCRIPTS, tmp_path / "scripts")
    program(tmp_path / ".tools/bin/uv", '[ "$1" != --version ] || echo uv 0.9.0')
    # Everything that a script would install seems to be there already.
    for name in ("python", "pytest", "fc-list", "adb", "shellcheck", "initdb", "docker"):
        program(tmp_path / ".venv/bin" / name, f'echo {name} "$@"')
    program(tmp_path / ".venv/bin/rclone", "echo ' s3 '")

    command = [tmp_path / "scripts" / script, argument]
    ran = subprocess.run(command, env={"PATH": os.defpath}, capture_output=True, text=True, check=False)

    assert (ran.returncode, ran.stderr) == (0, "")
    assert ran.stdout.rstrip().endswith(expected)
