import subprocess
import sys
from contextlib import aclosing

from goodfellow.core.settings import Settings
from goodfellow.tales.story.checks import faults
from goodfellow.tales.story.wish import Wish
from goodfellow.wiring.language import check_story_models
from goodfellow.wiring.models import Models
from goodfellow.wiring.tales.story import open_story_engine
from tests.support.models import stand_in_hub
from tests.support.tales.story_team import drafted_by


def test_the_server_and_the_commands_start_without_the_slow_libraries():
    check = "import sys, goodfellow.cli, goodfellow.wiring.server, goodfellow.server.agents.team; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", check], encoding="utf-8").split())
    assert "goodfellow.wiring.tales.story" in loaded
    assert not loaded & {"google.adk", "google.genai", "openai", "a2a"}


def test_a_key_alone_switches_nothing_on(monkeypatch):
    monkeypatch.setenv("GOOGLE_API_KEY", "key")
    monkeypatch.setenv("OPENAI_API_KEY", "key")
    monkeypatch.setenv("OPENAI_BASE_URL", "set for another tool")
    settings = Settings()
    assert (settings.model_name, settings.model_name_flash, check_story_models(settings)) == ("local", "local", None)


async def test_before_its_models_have_come_the_server_tells_a_library_story(tmp_path):
    with stand_in_hub({}) as hub:
        settings, wish = Settings(cache=tmp_path, hub_url=hub.url, models_folder=None), Wish(topic="dinosaurs")
        async with aclosing(Models(settings)) as models, open_story_engine(settings, models) as engine:
            assert {status.state for status in models.statuses()} == {"missing"}
            progress, drafted = await drafted_by(engine, wish)
    assert (progress, drafted.source, faults(drafted.blueprint, wish)) == ([], "library", [])
    assert "getting ready" in drafted.note
