"""Whatever any release has written, today's code reads."""

import io
import zipfile
from datetime import UTC, datetime, timedelta
from importlib.metadata import version

import pytest
from PIL import Image
from sqlalchemy import update

from goodfellow.access.digests import digest_of
from goodfellow.access.keyring import Keyring
from goodfellow.access.pin import Pin
from goodfellow.core.settings import Settings
from goodfellow.kiosk.memory.menus import Menus
from goodfellow.store import tables
from goodfellow.store.sql.engine import transaction
from goodfellow.tales.family.family import Family
from goodfellow.tales.family.heroes.store import HeroStore
from goodfellow.tales.family.storybook.bookcase import Bookcase
from goodfellow.tales.family.transcript import read_transcript
from goodfellow.tales.live.plot.bookmark import Bookmark
from goodfellow.wiring.kiosk.agent import open_agent
from tests.support.store.fixtures import database_with
from tests.support.store.local import open_database
from tests.support.store.released_store import OWNER, RELEASES, TOKEN_FILE, fill


def strongest_channel(picture):
    colour = Image.open(io.BytesIO(picture)).getpixel((0, 0))
    return "RGB"[colour.index(max(colour))]


async def check_tales(store):
    family = Family(store)
    ((user_id, profile),) = (await family.profiles()).items()
    assert (profile.nickname, profile.spoken, profile.age, profile.daily_minutes) == ("아다", "Ada", 7, 30)

    child = family.child(user_id)
    shelf = await child.shelf()
    assert (await child.energy("begun"), shelf.active_minutes) == (15, 1.5)
    assert any(badge.earned for badge in shelf.badges)
    assert not await child.record_movement("begun", "gate", "arms_up", verified=True)

    hero_store = HeroStore(store, user_id)
    hero = await hero_store.load()
    assert (hero.hero.name, strongest_channel((await hero_store.file(hero.portrait)).content)) == ("Pip", "R")

    bookmark = Bookmark(store.stories, user_id, "begun")
    steps = (await bookmark.find()).steps
    assert [step.kind for step in steps] == ["challenge", "choose", "ask", "improvise", "care", "soothe", "tell"]
    assert (steps[0].challenge_id, (await bookmark.last_finished()).title) == ("gate", "The Meadow")

    bookcase = Bookcase(store, painter=None)
    (volume,) = await bookcase.volumes(user_id)
    pages = [[line.text for line in page.lines] for page in volume.book.pages()]
    assert pages == [["The Meadow"], ["Pip came to a meadow.", "up"], ["The End"]]
    assert strongest_channel(await bookcase.picture(volume, "A meadow")) == "B"
    assert [entry.text for entry in read_transcript(store, user_id, "told")] == ["Up!"]


async def check_everything(database, token):
    store = database.of(OWNER)
    assert database.sweep(OWNER, grace=timedelta(minutes=-1)) == 0
    await check_tales(store)

    aliases = {item.name: item.aliases for item in Menus(store.atlases, store.preferences).known().items}
    assert "노란 케이크" in aliases["치즈케이크"]
    async with open_agent(store, Settings(), "waiting") as agent:
        assert agent.report.question.topic == "checkout"
        await agent.say("네", agent.report.question_id)
        report = await agent.run()
    assert (report.status, [(line.item, line.quantity) for line in report.cart]) == ("finished", [("치즈케이크", 1)])

    assert Keyring(database.engine).caller_with(digest_of(token)).owner_id == OWNER
    assert Pin(database.engine, OWNER).unlock("2468")


@pytest.mark.parametrize("release", sorted(RELEASES.glob("*.zip")), ids=lambda path: path.stem)
async def test_a_released_store_is_read_in_full(release, tmp_path):
    with zipfile.ZipFile(release) as kept:
        kept.extractall(tmp_path)
    with open_database(tmp_path) as database:
        # As if it were upgraded the same day, since a story that is left for long is forgotten.
        with transaction(database.engine) as connection:
            connection.execute(update(tables.tales.stories).values(saved_at=datetime.now(UTC)))
        await check_everything(database, (tmp_path / TOKEN_FILE).read_text(encoding="utf-8"))


def test_this_release_has_kept_a_store():
    assert (RELEASES / f"{version('goodfellow')}.zip").exists(), "Run `python -m tests.support.store.released_store`."


async def test_the_same_is_written_and_read_with_postgres_and_a_bucket(shared_storage):
    with database_with(**shared_storage) as one, database_with(**shared_storage) as other:
        await check_everything(other, await fill(one))
