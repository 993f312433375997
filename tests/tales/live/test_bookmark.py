import pytest

from goodfellow.core.errors import StorageError
from goodfellow.tales.live.plot.bookmark import Bookmark
from goodfellow.tales.live.plot.steps import Tell
from goodfellow.tales.live.plot.tale import Tale

SAVED, LATER = Tale(steps=[Tell(text="Off they went.")]), Tale(steps=[Tell(text="Home they came.")])


@pytest.fixture(autouse=True)
async def saved(store):
    await Bookmark(store.stories, "ada", "one").keep(SAVED)


def full(_connection):
    raise StorageError("The disk is full.")


async def test_a_story_resumes_on_a_full_disk_and_is_saved_once_there_is_room(store):
    bookmark = Bookmark(store.with_check(full).stories, "ada", "one")
    assert await bookmark.find() == SAVED

    bookmark.stories = store.stories
    await bookmark.keep(LATER)
    assert await Bookmark(store.stories, "ada", "one").find() == LATER


async def test_a_story_that_could_not_be_read_is_not_saved_over(store):
    with pytest.raises(StorageError, match="not saved over"):
        await Bookmark(store.stories, "ada", "one").keep(LATER)
    assert await Bookmark(store.stories, "ada", "one").find() == SAVED
