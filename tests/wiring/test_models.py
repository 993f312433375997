import asyncio
import shutil
from contextlib import aclosing

import pytest

from goodfellow.core.errors import InputError, ModelError
from goodfellow.llm.port import Message
from goodfellow.voice.audio import joined
from goodfellow.wiring.models import Models
from tests.support.models import real_model_folder, silence, smallest_settings, spoken, stand_in_hub, until


@pytest.fixture(scope="module")
def real():
    names = ("ljspeech-medium", "whisper-tiny", "smollm2-135m", "minilm-l6", "e5-base")
    return {name: real_model_folder(name) for name in names}


@pytest.fixture
def hub(real):
    with stand_in_hub({path.name: path.read_bytes() for path in real["ljspeech-medium"].glob("[!.]*")}) as hub:
        yield hub


@pytest.fixture
def fresh(hub, tmp_path):
    """Makes Models with an empty cache and a hub that has only the voice."""

    def make(**changes):
        empty = {"cache": tmp_path, "hub_url": hub.url, "models_folder": None}
        return aclosing(Models(smallest_settings(tmp_path, **empty | changes)))

    return make


def states(models):
    return {status.name: status.state for status in models.statuses()}


async def test_a_spoken_question_is_heard_and_answered(tmp_path):
    async with aclosing(Models(smallest_settings(tmp_path))) as models:
        speaker, microphone, transcriber, language = await asyncio.gather(
            models.speaker(), models.turn_detector(), models.transcriber(), models.language()
        )
        question = await spoken(speaker, "Please tell me the capital of Germany.")
        (utterance,) = microphone.feed(joined([silence(1), question, silence(1)]))
        heard = await transcriber.transcribe(utterance, language="en")
        pieces = [piece async for piece in language.stream([Message("user", heard)], max_tokens=30, temperature=0)]
        assert "Berlin" in "".join(pieces)
        assert await models.turn_detector() is not microphone


async def test_callers_share_one_fetch_which_outlives_the_first_of_them(fresh, hub):
    hub.may_finish.clear()
    async with fresh() as models:
        first, second = asyncio.create_task(models.speaker()), asyncio.create_task(models.speaker())
        await until(hub.halfway.is_set)
        first.cancel()
        hub.may_finish.set()
        assert await second is await models.speaker()
        assert [name for name, state in states(models).items() if state != "missing"] == ["ljspeech-medium"]
    assert hub.sent_bytes == sum(map(len, hub.files.values()))


async def test_a_failure_is_shown_and_tried_again_at_the_next_call(fresh, hub):
    hub.refusals = [403]
    async with fresh() as models:
        with pytest.raises(ModelError, match="403"):
            await models.speaker()
        assert states(models)["ljspeech-medium"] == "failed"
        await models.speaker()
        assert states(models)["ljspeech-medium"] == "ready"


async def test_closing_stops_a_download_and_tells_whoever_waits(fresh, hub):
    hub.may_finish.clear()
    async with fresh() as models:
        waiting = asyncio.create_task(models.speaker())
        await until(hub.halfway.is_set)
    with pytest.raises(ModelError, match="shutting down"):
        await waiting
    assert states(models)["ljspeech-medium"] == "missing"


@pytest.mark.parametrize(
    ("name", "file", "load"),
    [
        ("ljspeech-medium", "en_US-ljspeech-medium.onnx", Models.speaker),
        ("whisper-tiny", "model.bin", Models.transcriber),
        ("smollm2-135m", "model.gguf", Models.language),
        ("minilm-l6", "model.onnx", Models.embedder),
        ("e5-base", "model.bin", Models.gate_encoder),
    ],
)
async def test_a_damaged_model_says_what_to_delete_and_works_once_mended(fresh, real, tmp_path, name, file, load):
    # With its checksums, the damage would be found before the runtime met it.
    copy = shutil.copytree(real[name], tmp_path / "models" / name, ignore=shutil.ignore_patterns(".*"))
    with (copy / file).open("r+b") as weights:
        weights.truncate(5_000_000)
    async with fresh() as models:
        with pytest.raises(ModelError, match=f"^Could not load {name} .*: delete .* to fetch it again.$"):
            await load(models)
        assert states(models)[name] == "failed"
        shutil.copyfile(real[name] / file, copy / file)
        await load(models)
        assert states(models)[name] == "ready"


async def test_any_gguf_file_can_be_the_language_model(fresh, real, tmp_path):
    mine = shutil.copyfile(real["smollm2-135m"] / "model.gguf", tmp_path / "내 모델.gguf")
    async with fresh(language_model=str(mine)) as models:
        pieces = (await models.language()).stream([Message("user", "Hello!")], max_tokens=3, temperature=0)
        assert [piece async for piece in pieces]
        assert states(models)["내 모델.gguf"] == "ready"


async def test_a_wrong_name_fails_only_what_needs_that_model(fresh):
    async with fresh(language_model="whisper-tiny", hearing_model="whisper-huge") as models:
        with pytest.raises(ModelError, match="smollm2-135m or the path of a GGUF file"):
            await models.language()
        with pytest.raises(ModelError, match="“whisper-huge” is not a hearing model"):
            await models.transcriber()
        assert (await (await models.speaker()).speak("Hello.")).duration_s > 0


async def test_fetch_checks_every_name_before_it_starts(fresh, hub):
    async with fresh() as models:
        with pytest.raises(InputError, match="No model is called “nope”"):
            await models.fetch("ljspeech-medium", "nope")
    assert hub.sent_bytes == 0
