import re
from pathlib import Path

from goodfellow.core.settings import Settings


def test_values_are_read_as_people_type_them(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GOODFELLOW_HOME", "~/stories")
    monkeypatch.setenv("GOODFELLOW_CACHE", "cache")
    monkeypatch.setenv("GOODFELLOW_MODELS_FOLDER", "")
    monkeypatch.setenv("GOODFELLOW_HUB_URL", "http://127.0.0.1:1/ ")

    settings = Settings()

    assert (settings.home, settings.cache) == (Path.home() / "stories", tmp_path / "cache")
    assert (settings.models_folder, settings.hub_url) == (None, "http://127.0.0.1:1")


def test_the_manual_lists_exactly_the_settings_that_exist():
    manual = (Path(__file__).parents[2] / "docs" / "configuration.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| `GOODFELLOW_(\w+)`", manual, re.MULTILINE)
    assert sorted(listed) == sorted(name.upper() for name in Settings.model_fields)
