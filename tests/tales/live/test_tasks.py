import asyncio

from goodfellow.tales.live.tasks import is_set_within


async def test_a_wait_that_is_cancelled_just_as_it_ends_is_still_cancelled():
    for turns_between in range(4):
        event = asyncio.Event()

        async def wait_twice(event=event):
            await is_set_within(event, 60)
            await asyncio.Event().wait()

        waiting = asyncio.create_task(wait_twice())
        await asyncio.sleep(0.001)
        event.set()
        for _ in range(turns_between):
            await asyncio.sleep(0)
        waiting.cancel()
        await asyncio.wait([waiting], timeout=10)

        assert waiting.cancelled()
