import asyncio
import socket
from contextlib import suppress

import pytest

from goodfellow.core.settings import Settings
from goodfellow.tales.studio.cloud.errors import QuotaError
from goodfellow.tales.studio.cloud.job import LONGEST_REST_S, CloudJob
from goodfellow.tales.studio.cloud.service import MAX_ANSWER_MEGABYTES
from goodfellow.tales.studio.ports import MediaFile
from goodfellow.wiring.tales.providers import maker_access, open_providers
from tests.support.services.google_makers import (
    KEY,
    failure,
    film,
    filmed,
    interaction,
    painted,
    painting,
    picture_part,
    played,
    tune,
)
from tests.support.services.model_services import STALL, Raw

PLAYLIST = b"ffconcat version 1.0\nfile clip.mp3\n"
# The job, its answer, a word of the cause, and whether Google is then left alone.
FAULTS = [
    *((job, failure(429), "quota", True) for job in ("picture", "music", "video")),
    *((job, failure(503), "error 503", True) for job in ("picture", "video")),
    *((job, Raw(200, b"<html>"), "not an answer", True) for job in ("picture", "music")),
    ("picture", failure(400, f"API key not valid: {KEY}"), "GOOGLE_API_KEY", True),
    ("picture", failure(404), "IMAGE_MODEL_ID", True),
    ("picture", Raw(200, {}), "not an answer", True),
    ("picture", Raw(200, {"candidates": 7}), "not an answer", True),
    ("picture", lambda: Raw(200, bytes(MAX_ANSWER_MEGABYTES * 1_000_000 + 1)), "larger than", True),
    ("picture", Raw(200, {"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}), "declined", False),
    ("picture", lambda: painted(picture_part(painting()), ending="IMAGE_SAFETY"), "declined", False),
    ("picture", painted({"text": "I cannot paint that."}), "declined", False),
    ("picture", lambda: painted(picture_part(painting()[:200])), "damaged", True),
    ("picture", lambda: painted(picture_part(painting("white"))), "blank", True),
    ("picture", lambda: painted(picture_part(painting("red", (3000, 300)))), "3000 by 300", True),
    ("tune", failure(400), "turned down", False),
    ("tune", interaction(status="failed"), "declined", False),
    ("music", interaction({"type": "text", "text": "No."}), "declined", False),
    ("music", interaction(status="requires_continuation", continuation_token="more"), "unfinished", True),
    ("music", played(PLAYLIST), "damaged", True),
    ("music", lambda: played(tune(3)), "seconds of sound", True),
    ("music", lambda: played(tune(9, gain=0, rate_hz=8000)), "seconds of sound", True),
    ("video", interaction({"type": "video", "uri": "files/a"}), "not in it", True),
    ("video", lambda: filmed(film()[:500]), "damaged", True),
    ("video", lambda: filmed(tune(3)), "damaged", True),
    ("video", lambda: filmed(film(1)), "shorter", True),
]


@pytest.mark.filterwarnings("ignore:Interaction stopped")
@pytest.mark.parametrize(("job", "answer", "cause", "rests"), FAULTS, ids=[f"{f[0]} {f[2]}" for f in FAULTS])
async def test_whatever_goes_wrong_is_asked_once_made_here_and_explained(
    google, cloud_makers, job, answer, cause, rests
):
    google.script += [answer] * 10
    make = getattr(await cloud_makers(), job)
    note = (await make()).note

    assert (cause in note, "This computer made" in note, KEY in note, len(google.requests)) == (True, True, False, 1)
    assert ((await make()).note, len(google.requests)) == (note, 1 if rests else 2)
    assert ("not asked again" in note) == rests


@pytest.mark.parametrize("job", ["picture", "music"])
async def test_a_service_that_stalls_or_is_not_there_is_given_up(google, cloud_makers, monkeypatch, job):
    google.script.append(STALL)
    assert "within 0.2 seconds" in (await getattr(await cloud_makers(story_s=0.2), job)()).note
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert "not answering" in (await getattr(await cloud_makers(), job)()).note


class Trial:
    def __init__(self):
        self.now_s, self.asked_at_s = 0, []
        self._job = CloudJob(lambda: asyncio.sleep(0, True), lambda: None, lambda: self.now_s)

    async def ask(self, error=None, taking_s=0):
        async def remote(_):
            self.asked_at_s.append(self.now_s)
            self.now_s += taking_s
            if error:
                raise error
            return MediaFile(b"remote", "jpg")

        with suppress(asyncio.CancelledError):
            return await self._job.make("it", 30, remote, lambda: asyncio.sleep(0, MediaFile(b"local", "jpg")))


async def test_each_rest_after_a_quota_error_is_longer_until_something_is_made():
    trial = Trial()
    for trial.now_s in range(0, 12_000, 100):
        await trial.ask(QuotaError("Over."))
    assert trial.asked_at_s == [0, 300, 900, 2100, 4500, 4500 + LONGEST_REST_S, 4500 + 2 * LONGEST_REST_S]

    trial.now_s += LONGEST_REST_S
    assert await trial.ask() == MediaFile(b"remote", "jpg")
    await trial.ask(QuotaError("Over."), taking_s=1)
    trial.now_s += 300
    assert await trial.ask() == MediaFile(b"remote", "jpg")


async def test_a_service_whose_every_scene_is_overtaken_is_given_up():
    trial = Trial()
    for outcome in (asyncio.CancelledError, None, asyncio.CancelledError, asyncio.CancelledError):
        await trial.ask(outcome, taking_s=20)
    made = await trial.ask()

    assert (len(trial.asked_at_s), made.content, "too slow" in made.note) == (4, b"local", True)


@pytest.mark.parametrize(
    ("environment", "model"),
    [
        ({"VITE_MODEL_ID_IMAGE": "models/Vite-1 "}, "vite-1"),
        ({"VITE_MODEL_ID_IMAGE": "vite-1", "IMAGE_MODEL_ID": "own-1"}, "own-1"),
        ({"VITE_MODEL_ID_IMAGE": "vite-1", "IMAGE_MODEL_ID": ""}, "vite-1"),
    ],
)
def test_the_picture_model_goes_by_either_name(monkeypatch, environment, model):
    for name, value in (environment | {"GOOGLE_API_KEY": KEY}).items():
        monkeypatch.setenv(name, value)
    assert maker_access("pictures", Settings()).model == model


@pytest.mark.parametrize(
    ("environment", "job", "cure"),
    [
        ({"LYRIA_MODEL_ID": "lyria 3?"}, "music", "LYRIA_MODEL_ID"),
        ({"VIDEO_MODEL_ID": "veo-3.1-generate-preview"}, "video", "GOOGLE_CLOUD_PROJECT"),
        ({"VIDEO_MODEL_ID": "veo-3", "GOOGLE_CLOUD_PROJECT": "tales"}, "video", "GOOGLE_APPLICATION_CREDENTIALS"),
    ],
)
def test_a_maker_that_is_set_up_wrongly_says_what_it_lacks(store, monkeypatch, environment, job, cure):
    for name, value in (environment | {"GOOGLE_API_KEY": KEY}).items():
        monkeypatch.setenv(name, value)
    lacking = {job: lack for job, lack in open_providers(Settings(), store).lacking.items() if lack}
    assert (list(lacking), cure in lacking[job]) == ([job], True)
