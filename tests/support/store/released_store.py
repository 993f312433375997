"""A small store with something of everything in it, written through the product's own code.

At each release, `python -m tests.support.store.released_store` keeps one in tests/store/releases. Those that are there
must never be written again: they stand for the stores that people have.
"""

import asyncio
import io
import tempfile
import zipfile
from importlib.metadata import version
from pathlib import Path

from PIL import Image

from goodfellow.access.keyring import Keyring
from goodfellow.access.pin import Pin
from goodfellow.core.privacy import keep_libraries_offline
from goodfellow.core.settings import Settings
from goodfellow.kiosk.memory.menus import Menus
from goodfellow.kiosk.request import Request
from goodfellow.tales.family.family import Family
from goodfellow.tales.family.heroes.store import HeroStore, SavedHero
from goodfellow.tales.family.privacy.consent import TERMS_ID
from goodfellow.tales.family.profile import Profile
from goodfellow.tales.family.storybook.scribe import Scribe
from goodfellow.tales.family.transcript import Transcript
from goodfellow.tales.live.plot.bookmark import Bookmark
from goodfellow.tales.live.plot.steps import Ask, Care, Challenge, Choose, Improvise, Ritual, Tell
from goodfellow.tales.live.plot.tale import Tale
from goodfellow.tales.story.blueprint import Option
from goodfellow.tales.studio.hero import Hero
from goodfellow.tales.studio.ports import MediaFile
from goodfellow.wiring.kiosk.agent import open_agent
from tests.support.store.local import open_database

RELEASES = Path(__file__).parents[2] / "store" / "releases"
TOKEN_FILE = "token.txt"
OWNER = "hollow"

_WAYS = tuple(Option(label=way, outcome=f"They went {way}.") for way in ("up", "down"))
_EVERY_KIND_OF_STEP = [
    Challenge(text="Reach up high.", move="arms_up", magic_word="Sunbeam", challenge_id="gate"),
    Choose(text="Which way?", options=_WAYS),
    Ask(text="Who was there?", nudge="Who?", suggestions=("A fox",)),
    Improvise(direction="What did they do?", fallback="They danced."),
    Care(answer="Let us find a grown-up."),
    Ritual(kind="soothe"),
    Tell(text="Goodbye.", own=True),
]


def _picture(colour):
    Image.new("RGB", (16, 10), colour).save(png := io.BytesIO(), "PNG")
    return png.getvalue()


async def _fill_tales(store):
    family = Family(store)
    await family.consent(TERMS_ID)
    user_id = await family.add(Profile(nickname="아다", pronunciation="Ada", age=7, daily_minutes=30))
    child = family.child(user_id)
    await HeroStore(store, user_id).save(
        [MediaFile(_picture("red"), "png")],
        lambda names: SavedHero(hero=Hero(style="elf", name="Pip"), from_photo=False, portrait=names[0], views=()),
    )

    scribe = Scribe(child, "told")
    scribe.turn_to("A meadow", "Pip")
    scribe.told(["Pip came to a meadow."], chosen="up")
    await scribe.keep("The Meadow", finished=False)
    await scribe.paste("A meadow", _picture("blue"))
    await scribe.keep("The Meadow", finished=True)
    await Bookmark(store.stories, user_id, "told").keep(Tale(title="The Meadow", hero="Pip"))
    transcript = Transcript(child, "told")
    transcript.said("child", "Up!")
    await transcript.save()

    await Bookmark(store.stories, user_id, "begun").keep(Tale(steps=list(_EVERY_KIND_OF_STEP), hero="Pip"))
    await child.record_movement("begun", "gate", "arms_up", verified=True)
    await child.record_activity(90)
    await child.award_badges()


async def fill(database):
    """Gives the owner's token."""
    database.add_owner(OWNER)
    store = database.of(OWNER)
    await _fill_tales(store)
    async with open_agent(store, Settings(), "waiting", Request(text="치즈케이크 하나 포장이요")) as agent:
        await agent.run()
    Menus(store.atlases, store.preferences).set_nicknames("치즈케이크", ["노란 케이크"])
    Pin(database.engine, OWNER).choose("2468", None)
    return Keyring(database.engine).issue_token(OWNER, "tablet")


def main():
    keep_libraries_offline()
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        with open_database(home) as database:
            (home / TOKEN_FILE).write_text(asyncio.run(fill(database)), encoding="utf-8")
        RELEASES.mkdir(exist_ok=True)
        with zipfile.ZipFile(RELEASES / f"{version('goodfellow')}.zip", "x", zipfile.ZIP_DEFLATED) as kept:
            for path in sorted(path for path in home.rglob("*") if path.is_file()):
                kept.write(path, path.relative_to(home))


if __name__ == "__main__":
    main()
