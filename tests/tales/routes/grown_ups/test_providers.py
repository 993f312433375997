import asyncio
import json
from contextlib import asynccontextmanager

import pytest
from websockets import connect

from goodfellow.core.settings import Settings
from goodfellow.tales.family.privacy.providers import Decision, Providers
from goodfellow.wiring.tales.notices import operators_notices
from goodfellow.wiring.tales.providers import cloud_router, open_providers
from tests.support.server.serving import app_of, in_process, unlock
from tests.support.services.gemini_live import KEY, GeminiLive, write_certificate
from tests.support.tales.households import households_of, wired_tales
from tests.support.tales.scripted import GATE, NoModels, ScriptedArtist, ScriptedEngine

PATH = "/api/providers"
SECRET = "a-secret-for-the-proxy"


@pytest.fixture
def serving(database, store):
    @asynccontextmanager
    async def serving():
        households = households_of(store, providers=open_providers(Settings(), store))
        async with in_process(app_of(cloud_router(Settings(), households), database=database)) as client:
            await unlock(client)
            yield client

    return serving


async def the_offer(client):
    return (await client.get(PATH)).json()["offers"][0]


async def accept(client, job="narrator", **changes):
    decision = {"provider": "google", "accepted_terms_id": (await the_offer(client))["terms_id"]} | changes
    return await client.put(f"{PATH}/{job}", json=decision)


async def test_a_choice_needs_the_terms_is_kept_and_can_be_taken_back(serving, monkeypatch):
    monkeypatch.setenv("GOOGLE_API_KEY", KEY)
    async with serving() as client:
        offer = await the_offer(client)
        refusals = [await accept(client, accepted_terms_id=terms) for terms in (None, "", "older-terms")]
        assert [(one.status_code, "terms" in one.json()["detail"]) for one in refusals] == [(422, True)] * 3
        assert (offer["chosen"], (await the_offer(client))["chosen"]) == (False, False)
        assert ("under 18" in offer["age_terms"], "camera" in offer["receives"]) == (True, True)
        assert (await accept(client)).json()["offers"][0]["chosen"]
    async with serving() as client:
        assert (await the_offer(client))["chosen"]
        await client.put(f"{PATH}/narrator", json={"provider": "local"})
        assert not (await the_offer(client))["chosen"]


async def test_what_cannot_be_used_cannot_be_chosen(serving):
    async with serving() as client:
        assert "GOOGLE_API_KEY" in (await the_offer(client))["lacking"]
        for response, cause in [
            (await accept(client), "GOOGLE_API_KEY"),
            (await accept(client, "dishes"), "job"),
            (await accept(client, provider="someone"), "provider"),
        ]:
            assert (response.status_code, cause in response.json()["detail"]) == (422, True)


async def test_each_job_is_chosen_apart_and_under_its_own_terms(store):
    providers = Providers(store.preferences, dict.fromkeys(("narrator", "pictures", "video", "music")))
    offers = await providers.offers()
    await providers.choose("music", Decision(provider="google", accepted_terms_id=offers[-1].terms_id))

    assert [await providers.chosen(offer.job) for offer in offers] == ["local", "local", "local", "google"]
    assert len({offer.terms_id for offer in offers}) == 4


@pytest.mark.parametrize("change", [{"accepted_terms_id": "older-terms"}, {"format": 2}, {"provider": 7}])
async def test_a_choice_under_other_terms_or_that_cannot_be_read_sends_nothing_out(store, change):
    providers = Providers(store.preferences, {"narrator": None})
    (offer,) = await providers.offers()
    await providers.choose("narrator", Decision(provider="google", accepted_terms_id=offer.terms_id))
    store.preferences.save(
        "provider.narrator", json.dumps(json.loads(store.preferences.load("provider.narrator")) | change)
    )

    assert await providers.chosen("narrator") == "local"


@pytest.mark.parametrize(
    ("setting", "value", "told"),
    [("MODEL_NAME", "gemini-3.6-flash", "under 18"), ("GOODFELLOW_VOICE_URL", "https://voice.example/v1", "nickname")],
)
def test_the_grown_up_is_told_what_the_settings_send_elsewhere(monkeypatch, setting, value, told):
    monkeypatch.setenv("GOOGLE_API_KEY", KEY)
    assert operators_notices(Settings()) == ()
    monkeypatch.setenv(setting, value)
    assert told in " ".join(operators_notices(Settings()))


async def first_line(client, session_id):
    async with connect(f"ws://{client.base_url.netloc.decode()}/ws/puck_live/ada/{session_id}", proxy=None) as link:
        await link.send(json.dumps({"type": "mirror_opened", "sample_rate_hz": 16_000}))
        while "sound" not in (message := json.loads(await link.recv())):
            pass
        return message


async def test_a_key_switches_nothing_on_until_a_grown_up_chooses_and_is_never_shown(
    database, store, tmp_path, monkeypatch
):
    service, certificate = GeminiLive(), write_certificate(tmp_path / "loopback.pem")
    monkeypatch.setattr("goodfellow.wiring.tales.routes.safety_gate", lambda _models: asyncio.sleep(0, GATE))
    for maker in ("painter", "composer"):
        monkeypatch.setattr(f"goodfellow.wiring.tales.routes.{maker}", lambda *_: ScriptedArtist())
    async with service.serving(certificate) as url:
        environment = {"GOOGLE_API_KEY": KEY, "GOOGLE_GEMINI_BASE_URL": url, "SSL_CERT_FILE": str(certificate)}
        for name, value in (environment | {"GOODFELLOW_OPERATOR_TOKEN": SECRET}).items():
            monkeypatch.setenv(name, value)
        async with wired_tales(database, NoModels(), ScriptedEngine()) as client:
            assert ((await first_line(client, "one"))["sound"], service.connections) == (None, [])
            shown = (await accept(client)).text + (await client.get("/api/config")).text
            assert (await first_line(client, "two"))["sound"]["sample_rate_hz"] == 24_000

    assert "modes" in shown
    assert not any(secret in shown for secret in (KEY, SECRET, url))
