import json

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from goodfellow.weights.catalogue import CATALOGUE
from tests.support.models import stand_in_hub
from tests.support.server.serving import serving
from tests.support.store.local import open_store
from tests.support.tales.family import enrol


@pytest.mark.parametrize("app", ["Tales", "Kiosk"])
def test_it_leads_to_each_app_and_asks_no_other_site_for_anything(server, open_page, app):
    page = open_page("about:blank")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(server.url)

    page.get_by_role("link").filter(has=page.get_by_role("heading", name=app)).click()

    expect(page).to_have_title(f"{app} · Goodfellow")
    expect(page.locator("button, a").first).to_be_visible()
    assert [url for url in asked if not url.startswith(server.url)] == []


def test_a_download_shows_a_bar_and_then_why_it_failed(open_page, tmp_path):
    voice = CATALOGUE["ljspeech-medium"]
    with stand_in_hub(dict.fromkeys(voice.sources, b"not a voice")) as hub:
        hub.may_finish.clear()
        own_models = {"GOODFELLOW_HUB_URL": hub.url, "GOODFELLOW_CACHE": str(tmp_path), "GOODFELLOW_MODELS_FOLDER": ""}
        with open_store(tmp_path / "home") as store:
            enrol(store, "child")
        with (
            serving(tmp_path, **own_models) as server,
            connect(f"{server.url.replace('http', 'ws')}/ws/puck_live/child/story", proxy=None) as story,
        ):
            story.send(json.dumps({"type": "mirror_opened", "sample_rate_hz": 16_000}))
            page = open_page(server.url)
            expect(page.get_by_role("progressbar", name=voice.name)).to_be_visible()

            hub.may_finish.set()
            expect(page.get_by_role("alert").filter(has_text=voice.name)).to_be_visible()


@pytest.mark.parametrize("path", ["/", "/kiosk"])
def test_it_fits_a_phone(server, open_page, path):
    page = open_page(server.url + path, viewport={"width": 360, "height": 720})
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
