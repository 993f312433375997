import asyncio

from goodfellow.core.errors import ModelError
from goodfellow.tales.family.heroes.store import SavedHero
from goodfellow.tales.live import events
from goodfellow.tales.live.pictures.gallery import MemoryGallery
from goodfellow.tales.live.plot.steps import Ask, Improvise, Tell
from goodfellow.tales.live.timeouts import Timeouts
from goodfellow.tales.studio.hero import Hero
from tests.support.tales.mirror import Page, leaves, says, taps
from tests.support.tales.scripted import RecordingSpeaker, ScriptedArtist


def question(scene, **fields):
    return Ask(text="Who came?", nudge="Say anyone.", suggestions=("A fox",), scene=scene, **fields)


def once(condition, act):
    async def wait_and_act(page):
        for _ in range(3000):
            if condition(page):
                return act(page)
            await asyncio.sleep(0.01)
        return leaves(page)

    return lambda page: asyncio.ensure_future(wait_and_act(page))


class Watched(MemoryGallery):
    """A page's steps cannot await."""

    @property
    def up(self):
        return self._exhibits


def pictures(page):
    return [picture.text for picture in page.all(events.Illustration)]


async def test_a_scene_gets_a_picture_of_the_hero_and_then_music_and_neither_outlives_the_story(store):
    artist, gallery, served = ScriptedArtist(), Watched(), []

    def fetch(page):
        urls = [page.last(kind).url for kind in (events.Illustration, events.MusicComposed)]
        served.extend(url.rpartition("/")[2] for url in urls)
        page.media_types = [gallery.up.get(token).media_type for token in served]
        leaves(page)

    page = Page(store, once(lambda page: page.all(events.MusicComposed), fetch))
    await page.tell(question("A meadow"), tale={"hero": "Juno"}, artist=artist, gallery=gallery, timeouts=Timeouts())

    assert (artist.painted, page.media_types) == ([("A meadow", "Juno. A meadow")], ["image/png", "audio/wav"])
    assert [gallery.up.get(token) for token in served] == [None, None]


async def test_the_story_never_waits_and_a_newer_scene_replaces_an_unfinished_one(store):
    slow = asyncio.get_running_loop().create_future()
    artist = ScriptedArtist({"A cave": slow})
    page = Page(
        store,
        once(lambda _: artist.painted, taps("A fox")),
        once(pictures, leaves),
    )
    steps = question("A cave"), Tell(text="On.", scene="A hill"), question("A beach")
    await page.tell(*steps, artist=artist, timeouts=Timeouts())

    assert ([scene for scene, _ in artist.painted], pictures(page)) == (["A cave", "A beach"], ["A beach"])
    assert slow.cancelled()


async def test_the_last_picture_stays_up_when_its_music_and_the_next_picture_fail(store):
    class Tuneless(ScriptedArtist):
        async def compose(self, picture):
            raise ModelError("The harp broke.")

    def look(page):
        page.still_up = gallery.up.get(page.last(events.Illustration).url.rpartition("/")[2])
        leaves(page)

    def troubled(times):
        return lambda page: len(page.all(events.TroubleMet)) == times

    artist, gallery = Tuneless({"A cave": ModelError("The paint ran out.")}), Watched()
    page = Page(store, once(troubled(1), taps("A fox")), once(troubled(2), look))
    await page.tell(question("A beach"), question("A cave"), artist=artist, gallery=gallery, timeouts=Timeouts())

    assert (pictures(page), page.still_up.media_type) == (["A beach"], "image/png")


async def test_nothing_is_painted_while_the_voice_is_at_work_and_another_story_sees_none_of_it(store):
    artist, gallery, painted_while_voicing = ScriptedArtist(), Watched(), []

    class SlowSpeaker(RecordingSpeaker):
        async def speak(self, text, *, pace=1):
            before = len(artist.painted)
            await asyncio.sleep(0.03)
            painted_while_voicing.extend(artist.painted[before:])
            return await super().speak(text, pace=pace)

    one, other = (Page(store, once(pictures, leaves), session_id=name) for name in ("one", "other"))
    await asyncio.gather(
        one.tell(question("A cave"), artist=artist, speaker=SlowSpeaker(), gallery=gallery, timeouts=Timeouts()),
        other.tell(question("A beach"), gallery=gallery, timeouts=Timeouts()),
    )

    assert (pictures(one), pictures(other), painted_while_voicing) == (["A cave"], ["A beach"], [])


async def test_the_hero_is_described_alike_on_every_page_even_after_a_reload_and_a_new_puppet(store):
    def make_hero(style):
        kept = SavedHero(hero=Hero(style=style), from_photo=False, portrait="", views=())
        store.heroes.save("ada", kept.model_dump_json())

    artist = ScriptedArtist()
    make_hero("elf")
    first = Page(store, once(pictures, taps("A fox")), leaves)
    steps = question("A red dragon"), question("A beach")
    await first.tell(*steps, tale={"hero": "Bo, a dragon"}, artist=artist, timeouts=Timeouts())
    make_hero("royal")
    await Page(store, once(lambda page: "A beach" in pictures(page), leaves)).tell(artist=artist, timeouts=Timeouts())

    assert set(artist.painted) == {(scene, "Bo, a dragon. A red dragon") for scene in ("A red dragon", "A beach")}
    assert {puppet.style for puppet in artist.puppets} == {"elf"}


async def test_a_failure_is_told_to_the_grown_up_and_the_next_scene_is_painted(store):
    artist = ScriptedArtist({"A cave": ModelError("The paint ran out.")})
    page = Page(store, once(lambda page: page.all(events.TroubleMet), taps("A fox")), once(pictures, leaves))
    await page.tell(question("A cave"), question("A beach"), artist=artist, timeouts=Timeouts())

    assert (page.last(events.TroubleMet).message, pictures(page)) == ("The paint ran out.", ["A beach"])


async def test_the_childs_ideas_are_painted_and_the_picture_comes_back_after_a_reload(store):
    steps = (
        question(None, wanted="somewhere", slot="place"),
        Improvise(direction="?", fallback="So."),
        question(None, slot="pet"),
        Improvise(direction="?", fallback="So.", scene="$place, with $pet"),
    )
    await Page(store, says("The moon."), says("How about a worm?"), leaves).tell(*steps, question(None))
    page = await Page(store, once(pictures, leaves)).tell(timeouts=Timeouts())

    assert pictures(page) == ["the moon, with a worm"]
