"""A real server whose files may not grow, by the kernel's own limit."""

import asyncio
from contextlib import contextmanager

import psutil
import pytest

from benchmarks.server.kills.rounds import Scene


@contextmanager
def with_no_room(process_id):
    process = psutil.Process(process_id)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, before)


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux lets one process limit another.")
async def test_a_full_disk_is_named_in_both_apps_and_both_recover_with_nothing_lost(tmp_path):
    async with Scene(tmp_path, seed=0).set_for(stories=2) as scene, scene.serving(is_last=True) as (client, server):
        ada, ben = scene.children
        await ada.play(client, 1)

        with with_no_room(server.pid):
            refused = await client.post("/agent/start", json={"instruction": "아아 한 잔", "device": "window"})
            await ben.play(client, 1)
            await ada.audit(client, ada.stories)
        troubles = {where for fault, where in scene.ledger.faults if fault == "errors_shown"}
        assert (refused.status_code, "full" in refused.json()["detail"]) == (503, True)
        assert troubles
        assert all("full" in trouble for trouble in troubles)
        # Ben's story went on to its end, and he was promised no reward that could not be kept.
        assert (ben.stories[0].has_ended, ben.stories[0].paid) == (True, set())

        scene.ledger.faults.clear()
        await asyncio.gather(ada.play(client, 2), scene.tills[0].play(client, 1))
        await ada.audit(client, ada.stories)
        assert (scene.ledger.faults, scene.ledger.told["orders"], len(ada.stories)) == (set(), 1, 2)
