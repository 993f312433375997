import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

NEEDS_A_BROWSER = "def test_page(chromium): ..."
SKIPS_ITSELF = "import pytest; pytest.skip('not-a-browser', allow_module_level=True)\n"


@pytest.mark.parametrize(
    ("source", "flags", "passes"),
    [(NEEDS_A_BROWSER, [], True), (NEEDS_A_BROWSER, ["--no-skips"], False), (SKIPS_ITSELF, ["--no-skips"], False)],
)
def test_a_skip_says_why_and_fails_in_ci(tmp_path, source, flags, passes):
    shutil.copy(Path(__file__).with_name("conftest.py"), tmp_path)
    (tmp_path / "test_one.py").write_text(source, encoding="utf-8")
    (tmp_path / "test_other.py").write_text("def test_other(): ...", encoding="utf-8")
    environment = os.environ | {"GOODFELLOW_CHROMIUM": "not-a-browser", "PYTEST_ADDOPTS": ""}

    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-ra", *flags], cwd=tmp_path, env=environment, capture_output=True
    )

    assert (result.returncode == 0) is passes
    assert b"not-a-browser" in result.stdout
