import httpx
from fastapi import FastAPI

from goodfellow.server.model_routes import models_router
from goodfellow.wiring.models import Models
from tests.support.models import smallest_settings


async def test_it_lists_the_chosen_models_and_fetches_nothing(tmp_path):
    app = FastAPI()
    settings = smallest_settings(tmp_path, cache=tmp_path / "cache", models_folder=None, voice="nobody")
    app.include_router(models_router(Models(settings)))
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1") as client:
        voice, *_, hearing, _ = (await client.get("/api/models")).json()
    assert hearing == {
        "name": "whisper-tiny",
        "purpose": "Hearing speech",
        "state": "missing",
        "done_bytes": 0,
        "total_bytes": 154_000_000,
        "error": None,
    }
    assert voice["state"] == "failed"
    assert "choose ljspeech-medium" in voice["error"]
    assert not settings.cache.exists()
