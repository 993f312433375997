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
