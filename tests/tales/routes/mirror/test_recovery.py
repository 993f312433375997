"""A server that is killed, and a page that reads nothing."""

import asyncio
import json
import sys

import numpy as np

from goodfellow.tales.live.plot.steps import Tell
from goodfellow.tales.live.plot.tale import Tale
from goodfellow.tales.live.timeouts import Timeouts
from goodfellow.voice.ports import Audio
from tests.support.server.serving import client_of
from tests.support.store.local import open_store
from tests.support.tales.family import enrol
from tests.support.tales.households import stories_of
from tests.support.tales.listening_child import OPENING, dial, play_until
from tests.support.tales.scripted import SCRIPT, RecordingSpeaker, scripted_cast

SERVER = """
import sys, threading
from pathlib import Path
from tests.support.store.local import open_database
from goodfellow.tales.live.timeouts import Timeouts
from tests.support.tales.server import serving_tales
with open_database(Path(sys.argv[1])) as database, serving_tales(database, timeouts=Timeouts()) as url:
    print(url, flush=True)
    threading.Event().wait()
"""


def serving(store, **cast):
    return client_of(stories_of(store, lambda: asyncio.sleep(0, scripted_cast(**cast))))


def save(store, *steps):
    store.stories.save("ada", "one", Tale(steps=steps).model_dump_json(), finished=False)


async def test_a_story_resumes_at_the_same_beat_with_its_energy_after_the_server_is_killed(tmp_path, pytestconfig):
    with open_store(tmp_path) as store:
        enrol(store)
        save(store, SCRIPT.challenge("A log!", "jump", "jelly"), Tell(text="Over they went. The sea was near."))
    server = await asyncio.create_subprocess_exec(
        sys.executable, "-c", SERVER, tmp_path, cwd=pytestconfig.rootpath, stdout=asyncio.subprocess.PIPE
    )
    try:
        link = await dial((await server.stdout.readline()).decode())
        await play_until(link, "The sea was near.")
    finally:
        server.kill()
        await server.wait()
    await link.close()

    with open_store(tmp_path) as store:
        async with serving(store, timeouts=Timeouts()) as client, dial(client.base_url) as link:
            received = await play_until(link, "The sea was near.")

    said = " ".join(message["text"] for message in received if message["type"] == "line_voiced")
    assert said == "There you are, Ada! Now, where were we? Over they went."
    assert [message["energy"] for message in received if "energy" in message] == [15]


class LongWindedSpeaker(RecordingSpeaker):
    async def speak(self, text, *, pace=1):
        self.voiced.append(text)
        return Audio(np.zeros(250_000, np.float32), 24_000)


async def test_a_page_that_claims_to_play_but_reads_nothing_is_sent_only_what_the_network_holds(store, monkeypatch):
    monkeypatch.setattr("goodfellow.tales.routes.mirror.connection._SEND_TIMEOUT_S", 0.5)
    save(store, Tell(text=" ".join(f"They walked mile {mile}." for mile in range(200)), own=True))
    speaker, story_over = LongWindedSpeaker(), asyncio.Event()

    async def hearing_that_ends_with_the_story():
        try:
            await asyncio.Event().wait()
        finally:
            story_over.set()

    async with serving(store, speaker=speaker, transcriber=hearing_that_ends_with_the_story) as client:
        link = await dial(client.base_url, compression=None)
        link.transport.pause_reading()
        await link.send(OPENING)
        while not story_over.is_set():
            await link.send(json.dumps({"type": "line_played", "line_id": 1000}))
            await asyncio.sleep(0.005)
        link.transport.abort()

    assert 3 < len(speaker.voiced) < 50
