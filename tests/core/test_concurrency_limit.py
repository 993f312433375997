import asyncio

import pytest

from goodfellow.core.concurrency_limit import ConcurrencyLimit
from goodfellow.core.errors import BusyError
from goodfellow.core.token_bucket import TokenBucket


async def test_a_few_work_some_wait_and_the_rest_are_refused_until_one_leaves():
    limit, working, go = ConcurrencyLimit(3, "are waiting", at_once=1), [], asyncio.Event()

    async def work(name):
        async with limit:
            working.append(name)
            await go.wait()

    first, leaver, third = (asyncio.create_task(work(name)) for name in ("first", "leaver", "third"))
    await asyncio.sleep(0)
    with pytest.raises(BusyError, match="Too many are waiting"):
        await work("refused")
    assert working == ["first"]

    leaver.cancel()
    await asyncio.wait([leaver])
    go.set()
    await asyncio.gather(work("in its place"), first, third)
    assert working == ["first", "third", "in its place"]


def test_a_token_bucket_fills_up_evenly_and_no_further_than_a_burst():
    now_s = 0
    bucket = TokenBucket(10, 2, lambda: now_s)

    assert [bucket.spend(amount) for amount in (8, 3, 2, 1)] == [True, False, True, False]
    now_s = 1.5
    assert bucket.left() == 3
    now_s = 1000
    assert bucket.left() == 10
