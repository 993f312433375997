import asyncio

import pytest

from goodfellow.core.errors import ModelError
from goodfellow.tales.live.supply import LazyModel


async def test_a_download_is_done_without_and_then_used():
    download = asyncio.Event()
    model = LazyModel(download.wait, is_on_disk=lambda: False)
    with pytest.raises(ModelError, match="still downloading"):
        await model()

    download.set()
    await model.send_for()
    assert await model() is True


async def test_a_failure_is_tried_again_for_the_next_story_and_not_for_each_sentence():
    tries = []

    async def load():
        tries.append("try")
        if len(tries) == 1:
            raise ModelError("No network.")
        return "voice"

    model = LazyModel(load, is_on_disk=lambda: True)
    for _ in range(2):
        with pytest.raises(ModelError, match="No network"):
            await model()

    model.send_for()
    assert (await model(), len(tries)) == ("voice", 2)
