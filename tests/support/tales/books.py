"""Finished books, for tests of what is done with them."""

import asyncio

from goodfellow.tales.family.child import Child
from goodfellow.tales.family.storybook.scribe import Scribe


def shelve(store, session_id="one", *, user_id="ada", title="The Lost Kite", chosen="Ask the owl"):
    """A book of two pages between its covers, whose pictures have yet to be painted."""

    async def write():
        scribe = Scribe(Child(store, user_id), session_id)
        scribe.turn_to("A windy meadow", "Juno")
        scribe.told(["Juno had a kite."], move=["Flap your arms."])
        scribe.turn_to("A cottage at night", "Juno")
        scribe.told(["What shall she do?"], chosen=chosen)
        await scribe.keep(title, finished=True)

    asyncio.run(write())


def media_files(home):
    return sorted(path.name for path in (home / "media").rglob("*.*"))
