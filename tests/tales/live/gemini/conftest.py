from dataclasses import replace

import pytest

from goodfellow.core.settings import Settings
from goodfellow.tales.family.privacy.providers import Decision
from goodfellow.tales.live.gemini.turn import LiveTimeouts
from goodfellow.tales.live.timeouts import Timeouts
from goodfellow.wiring.tales.providers import gemini_narrator, open_providers
from tests.support.services.gemini_live import KEY, write_certificate

# Long enough that no test meets one unless it asks to.
UNHURRIED = LiveTimeouts(answer_s=30, turn_s=30, transcript_s=30, after_tool_s=30, give_way_s=30, settle_s=0)
TIMEOUTS = Timeouts(hesitation_s=0.01, pause_in_telling_s=60)


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    return write_certificate(tmp_path_factory.mktemp("tls") / "loopback.pem")


@pytest.fixture
def tell(store, certificate, monkeypatch, caplog):
    """Tells a page its story, with Gemini chosen and wired as the server wires it. Nothing may be logged."""

    async def tell(service, page, *steps, waits=None, environment=None, **cast):
        async with service.serving(certificate) as url:
            usual = {"SSL_CERT_FILE": str(certificate), "GOOGLE_GEMINI_BASE_URL": url, "GOOGLE_API_KEY": KEY}
            for name, value in usual.items():
                monkeypatch.setenv(name, value)
            providers = open_providers(Settings(), store)
            terms_id = (await providers.offers())[0].terms_id
            await providers.choose("narrator", Decision(provider="google", accepted_terms_id=terms_id))
            for name, value in (environment or {}).items():
                monkeypatch.setenv(name, value)
            service.transcripts = page.transcriber.transcripts
            gemini = gemini_narrator(Settings(), providers, replace(UNHURRIED, **waits or {}))
            await page.tell(*steps, **{"gemini": gemini, "timeouts": TIMEOUTS} | cast)
        logged = [record for record in caplog.records if record.name != "websockets.server"]
        assert [record.getMessage() for record in logged if record.levelname == "ERROR"] == []
        return page

    return tell
