import importlib
import sys

import pytest

from goodfellow.wiring.kiosk.lazy_packages import defer_package


@pytest.fixture
def pantry(tmp_path, monkeypatch):
    folder = tmp_path / "pantry"
    folder.mkdir()
    (folder / "__init__.py").write_text("from pantry import heavy\nfrom pantry.heavy import FLOUR\n")
    (folder / "heavy.py").write_text("FLOUR = 2\n")
    (folder / "light.py").write_text("SALT = 1\n")
    monkeypatch.syspath_prepend(tmp_path)
    yield "pantry"
    for name in ("pantry", "pantry.heavy", "pantry.light"):
        sys.modules.pop(name, None)


def test_a_deferred_package_loads_only_when_one_of_its_own_names_is_used(pantry):
    defer_package(pantry)

    assert importlib.import_module("pantry.light").SALT == 1
    assert "pantry.heavy" not in sys.modules
    assert importlib.import_module(pantry).FLOUR == 2
    assert not hasattr(sys.modules[pantry], "SUGAR")


def test_a_package_that_is_loaded_or_missing_is_left_alone(pantry):
    loaded = importlib.import_module(pantry)

    defer_package(pantry)
    defer_package("pantry.cellar")

    assert sys.modules[pantry] is loaded
    assert "pantry.cellar" not in sys.modules
