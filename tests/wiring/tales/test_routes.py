import asyncio

import pytest

from goodfellow.core.errors import ModelError
from goodfellow.core.settings import Settings
from goodfellow.weights.catalogue import EMBEDDER, GATE_ENCODER
from goodfellow.weights.status import ModelStatus
from goodfellow.wiring.tales.routes import _SharedParts
from tests.support.store.local import open_store
from tests.support.tales.scripted import NoModels, ScriptedEngine


@pytest.mark.parametrize(("absent", "outcome"), [(EMBEDDER, "was waited for"), (GATE_ENCODER, "still downloading")])
async def test_a_story_waits_for_the_gate_to_load_if_its_own_model_is_on_disk(absent, outcome):
    class Models(NoModels):
        def statuses(self):
            return [
                ModelStatus(
                    name=entry.name,
                    purpose=entry.job.value,
                    state="missing" if entry is absent else "ready",
                    done_bytes=0,
                    total_bytes=1,
                    error=None,
                )
                for entry in (EMBEDDER, GATE_ENCODER)
            ]

        async def gate_encoder(self):
            await asyncio.sleep(0)
            raise ModelError("It was waited for.")

    with pytest.raises(ModelError, match=outcome):
        await _SharedParts(Settings(), Models(), ScriptedEngine()).gate()


async def test_the_first_story_sends_for_every_model_that_a_later_one_needs(tmp_path):
    asked = set()

    class Models:
        statuses, turn_detector = NoModels.statuses, NoModels.turn_detector

        def __getattr__(self, name):
            async def load():
                asked.add(name)
                raise ModelError("It is not there.")

            return load

    with open_store(tmp_path) as store:
        await _SharedParts(Settings(), Models(), ScriptedEngine()).household(store).gather_cast()

    assert asked == {"speaker", "gate_encoder", "embedder", "transcriber", "language"}
