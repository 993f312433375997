import asyncio
import io

import av
import numpy as np
import pytest

from goodfellow.tales.family.privacy.providers import Decision
from goodfellow.tales.studio.cloud.media.video_loop import looped_mp4
from tests.support.services.google_makers import KEY, OPERATION, failure, film, operation, pictures_in

VEO = "/v1/projects/tales/locations/us-central1/publishers/google/models/veo-3.1-generate-001"


@pytest.fixture
def veo(google, monkeypatch):
    monkeypatch.setenv("VIDEO_MODEL_ID", "veo-3.1-generate-001")
    monkeypatch.setenv("GOOGLE_CLOUD_PROJECT", "tales")
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", "key.json")
    monkeypatch.setattr("goodfellow.llm.vertex_tokens.ServiceAccount._access_token", lambda _: "a-token")
    return google


async def test_omni_animates_the_whole_portrait_and_is_asked_to_store_nothing(google, cloud_makers):
    video = await (await cloud_makers()).video()

    ((path, _, body),) = google.requests
    assert (path, body["model"], body["store"]) == ("/v1beta/interactions", "gemini-omni-1.2-flash", False)
    assert body["response_format"] == {"type": "video", "duration": "4s", "aspect_ratio": "9:16", "delivery": "inline"}
    (still,) = pictures_in(body)
    assert (still.size, still.getpixel((2, 640))) == ((720, 1280), pytest.approx((255, 215, 0), abs=4))
    assert (video.kind, video.note, video.content[4:8], "Adalind" in str(body)) == ("mp4", None, b"ftyp", False)


async def test_veo_is_asked_once_and_polled_through_a_passing_fault(veo, cloud_makers):
    veo.script += [operation(), operation(), failure(503)]
    video = await (await cloud_makers()).video()

    assert (video.kind, video.note) == ("mp4", None)
    assert [path for path, _, _ in veo.requests] == [f"{VEO}:predictLongRunning", *[f"{VEO}:fetchPredictOperation"] * 3]
    assert all(sent["Authorization"] == "Bearer a-token" and KEY not in str(sent) for _, sent, _ in veo.requests)
    asked = veo.bodies[0]
    assert (asked["parameters"]["durationSeconds"], asked["parameters"]["generateAudio"]) == (4, False)
    assert ([still.size for still in pictures_in(asked)], veo.bodies[1]) == (
        [(720, 1280)] * 2,
        {"operationName": OPERATION},
    )


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ([operation(done=True, response={"raiMediaFilteredCount": 1})], "child"),
        ([operation(done=True, error={"code": 3, "message": "It breaks the guidelines."})], "declined"),
        ([operation(done=True, error={"code": 8})], "quota"),
        ([operation(done=True, error={"code": 13})], "could not finish"),
        ([operation(done=True, response={"videos": [{"gcsUri": "gs://elsewhere/a.mp4"}]})], "not in it"),
        ([failure(500)] * 3, "error 500"),
    ],
)
async def test_a_video_that_veo_does_not_deliver_is_made_here(veo, cloud_makers, answers, cause):
    veo.script += [operation(), *answers]
    video = await (await cloud_makers()).video()

    assert (video.content, cause in video.note, len(veo.requests)) == (b"local", True, 1 + len(answers))


async def test_polling_ends_at_the_deadline(veo, cloud_makers):
    veo.script += [operation()] * 1000
    video = await (await cloud_makers(video_s=0.3)).video()

    assert (video.content, "within 0.3 seconds" in video.note) == (b"local", True)


async def test_polling_ends_when_the_grown_up_goes_back_to_this_computer(veo, cloud_makers):
    makers, loop = await cloud_makers(), asyncio.get_running_loop()

    def withdrawing():
        asyncio.run_coroutine_threadsafe(makers.providers.choose("video", Decision(provider="local")), loop).result()
        return operation()

    veo.script.append(withdrawing)
    video = await makers.video()

    assert (video.content, video.note, len(veo.requests)) == (b"local", None, 1)


@pytest.mark.usefixtures("google")
@pytest.mark.parametrize(("seconds", "frames_per_s", "reddest"), [(5, 30, 178), (3, 6, 141)])
def test_any_clip_becomes_a_silent_loop_of_four_seconds_in_the_portraits_shape(seconds, frames_per_s, reddest):
    with av.open(io.BytesIO(looped_mp4(film(seconds, frames_per_s)))) as video:
        assert ([stream.type for stream in video.streams], video.duration) == (["video"], 4 * av.time_base)
        frames = np.array([frame.to_ndarray(width=8, height=10, format="rgb24") for frame in video.decode()], int)
        assert video.streams[0].width / video.streams[0].height == 4 / 5

    red = frames[:, 5, 4, 0]
    assert (red[48], red.max()) == (pytest.approx(100, abs=5), pytest.approx(reddest, abs=5))
    assert np.abs(red - np.roll(red, 1)).max() < 25
    assert frames[..., 1].max() < 20
