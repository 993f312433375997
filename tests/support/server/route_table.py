"""Every route of the whole app, and an owner with something behind each."""

import asyncio
import re
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from fastapi.routing import iter_route_contexts
from starlette.routing import Mount, WebSocketRoute

from goodfellow.access.cookies import UNLOCK
from goodfellow.access.digests import digest_of, slow_digest_of
from goodfellow.core.errors import ModelError
from goodfellow.core.settings import Settings
from goodfellow.server.full_app import full_app
from goodfellow.store.access.pins import Pins
from goodfellow.tales.family.child import Child
from goodfellow.tales.family.heroes.workshop import Makers
from goodfellow.tales.family.preview import Preview
from goodfellow.tales.family.transcript import Transcript
from goodfellow.tales.live.pictures.gallery import Exhibit
from goodfellow.tales.studio.ports import MediaFile
from goodfellow.wiring import server as wiring
from tests.support.kiosk.api import ORDER, events_in
from tests.support.server.access import access_config
from tests.support.server.serving import PIN, bearer, client_at
from tests.support.tales.books import shelve
from tests.support.tales.family import enrol
from tests.support.tales.scripted import NoModels, RecordingSpeaker, ScriptedEngine
from tests.support.tales.story_samples import story_with

SOCKET = "SOCKET"
PRIVATE = "Zebedee"
"""The word that marks whatever the owner has written."""


class Route(NamedTuple):
    method: str
    path: str

    def __str__(self):
        return f"{self.method} {self.path}"


def routes_of(app):
    routes = []
    for route in iter_route_contexts(app.routes):
        if isinstance(route.original_route, Mount):
            routes.append(Route("GET", f"{route.path}/{{file}}"))
        elif isinstance(route.original_route, WebSocketRoute):
            routes.append(Route(SOCKET, route.path))
        else:
            routes += [Route(method, route.path) for method in sorted(route.methods)]
    return routes


class _OnlyAVoice(NoModels):
    def __init__(self, _settings):
        pass

    async def speaker(self):
        return RecordingSpeaker()

    async def aclose(self):
        pass

    async def _absent(self):
        raise ModelError("It is not there.")

    embedder = gate_encoder = hinted_transcriber = _absent


class _InstantMaker:
    async def study(self, hero, upload):
        return hero, upload

    async def turn(self, _hero):
        return []

    async def portray(self, hero, *_materials):
        return MediaFile(hero.name.encode() or b"nameless", "jpg")

    animate = compose_theme = portray

    async def sketch(self, hero, *, hair_only):
        return await self.portray(hero)


class _Engine(ScriptedEngine):
    def stop_writing(self):
        pass


@dataclass
class Whole:
    routes: list
    client: object
    database: object
    households: object

    def signed_in(self, owner_id, kiosk=None, *, has_pin=False):
        """The headers of a grown-up who has entered the PIN."""
        headers, ticket = bearer(self.database, owner_id, kiosk), f"ticket-of-{owner_id}-{kiosk}"
        pins = Pins(self.database.engine, owner_id)
        if has_pin:
            pins.replace(None, slow_digest_of(PIN))
        pins.unlock(digest_of(ticket), datetime.now(UTC) + timedelta(hours=1))
        return headers | {"Cookie": f"{UNLOCK}={ticket}"}


@asynccontextmanager
async def whole_server(monkeypatch):
    """As `goodfellow serve` wires it behind a proxy, but with stand-ins for models and makers."""
    opened, open_tales = [], wiring.open_tales_routes

    @asynccontextmanager
    async def open_and_note(*arguments):
        async with open_tales(*arguments) as tales:
            opened.append(tales)
            yield tales

    monkeypatch.setattr(wiring, "Models", _OnlyAVoice)
    monkeypatch.setattr(wiring, "open_story_engine", lambda *_: nullcontext(_Engine()))
    monkeypatch.setattr(wiring, "open_tales_routes", open_and_note)
    monkeypatch.setattr("goodfellow.wiring.tales.workshop.local_makers", lambda: Makers(*[_InstantMaker()] * 4))
    monkeypatch.setenv("GOODFELLOW_MAX_STORIES", "2")
    way_in = access_config(trusted_for_s=60, devices=Settings().devices)
    async with wiring.open_services(way_in.settings) as services:
        app = full_app(services, way_in)
        async with client_at(app, way_in, stop_work=services.stop_work) as client:
            yield Whole(routes_of(app), client, services.database, opened[0].households)


@asynccontextmanager
async def lived_in(whole, owner_id, headers):
    """Gives the owner one of everything, and yields the ids, by the names that routes use for them."""

    async def send(method, path, **body):
        return (await whole.client.request(method, path, json=body, headers=headers)).raise_for_status()

    store = whole.database.of(owner_id)
    child = Child(store, enrol(store, nickname=PRIVATE))
    await asyncio.to_thread(shelve, store, "one", user_id="ada", title=PRIVATE)
    await child.record_activity(600)
    transcript = Transcript(child, "one")
    transcript.said("child", PRIVATE)
    await transcript.save()
    store.previews.save("ada", Preview(blueprint=story_with(title=PRIVATE), source="library").model_dump_json())
    hero = (await send("PUT", "/api/heroes/ada", style="elf", name=PRIVATE)).json()["hero"]

    order = await send("POST", "/agent/start", thread_id=f"table-{PRIVATE}", instruction=ORDER, device="counter")
    screenshot = next(event["snapshot"]["screenshot_url"] for event in events_in(order) if "snapshot" in event)
    await send("POST", "/api/kiosk/bell", device="counter")
    await send("POST", "/api/kiosk/nicknames?device=counter", nickname=PRIVATE, item="아메리카노")
    sentence = (await send("POST", "/tts/synthesize", text=PRIVATE, language="en")).json()
    bearer(whole.database, owner_id)

    async with whole.households.of(owner_id) as home, home.gallery.showing(Exhibit(PRIVATE.encode(), "png")) as scene:
        yield {
            "user_id": "ada",
            "session_id": "one",
            "book_id": "one",
            "page": "1",
            "line": "0",
            "job": "music",
            "thread_id": f"table-{PRIVATE}",
            "key_id": (await send("GET", "/api/access/keys")).json()[-1]["key_id"],
            "token": _last(scene),
            "files/name": _last(hero["portrait_url"]),
            "screenshots/name": _last(screenshot),
            "audio/name": _last(sentence["audio_url"]),
        }


def filled(path, ids):
    """An id that is not known raises KeyError: seed one in `lived_in`."""
    parts = path.split("/")
    for place, part in enumerate(parts):
        if name := re.fullmatch(r"\{(\w+)\}", part):
            parts[place] = ids.get(f"{path.split('/')[place - 1]}/{name[1]}") or ids[name[1]]
    return "/".join(parts)


def _last(url):
    return url.rpartition("/")[2]
