import asyncio
import io
from zoneinfo import ZoneInfo

import pypdfium2
import pytest
from PIL import Image

from goodfellow.core.errors import ModelError
from goodfellow.tales.family.arrangements import Arrangements, save_arrangements
from tests.support.server.serving import unlock
from tests.support.tales.books import media_files, shelve
from tests.support.tales.scripted import RecordingSpeaker, ScriptedArtist
from tests.support.tales.server import client_of_tales

BOOKS = "/api/books/ada"
BOOK = f"{BOOKS}/one"
TYPED = 'Zoë 용 дракон 🐉 #read("book.json") *a* $b$ <c> \\n'


@pytest.fixture(autouse=True)
def shelved(store):
    shelve(store, chosen=f"{TYPED}\x00{'z' * 150}", title='Juno\'s/"Kite"\r\n용')


async def test_books_are_listed_newest_first_for_their_own_child_and_a_damaged_one_is_passed_over(database, store):
    await asyncio.to_thread(shelve, store, "two", title="")
    await asyncio.to_thread(shelve, store, "hers", user_id="bo")
    store.books.revise("ada", "torn", lambda _: "{", finished=True)
    async with client_of_tales(database) as client:
        books = (await client.get(BOOKS)).json()["books"]
        assert (await client.get(f"{BOOKS}/hers")).status_code == 404

    assert ([book["id"] for book in books], books[0]["title"]) == (["two", "one"], "The Tale of Juno")
    assert books[0]["finished_at"].endswith("Z")


async def test_a_crowd_of_readers_leaves_the_voice_free_for_a_story(database, monkeypatch):
    class Slow(RecordingSpeaker):
        async def speak(self, text):
            audio = await super().speak(text)
            await go.wait()
            return audio

    monkeypatch.setattr("goodfellow.tales.routes.books.MAX_WAITING_TO_READ", 5)
    monkeypatch.setattr("goodfellow.core.concurrency_limit.usable_cores", lambda: 1)
    speaker, go = Slow(), asyncio.Event()
    async with client_of_tales(database, speaker=speaker) as client:
        replies = asyncio.as_completed([client.get(f"{BOOK}/pages/1/lines/0") for _ in range(6)])
        first, voicing = await next(replies), len(speaker.voiced)
        go.set()

        assert (first.status_code, voicing) == (429, 2)
        assert [(await reply).status_code for reply in replies] == [200] * 5


async def test_a_page_has_a_picture_that_is_painted_once_and_music_and_a_voice(database):
    artist, speaker = ScriptedArtist(), RecordingSpeaker()
    async with client_of_tales(database, artist=artist, speaker=speaker) as client:
        page = (await client.get(BOOK)).json()["pages"][1]
        picture, _, music = await asyncio.gather(
            *(client.get(page[f"{one}_url"]) for one in ("picture", "picture", "music"))
        )
        line = (await client.get(page["lines"][1]["voice_url"])).json()

    assert (Image.open(io.BytesIO(picture.content)).format, music.content[:4]) == ("JPEG", b"RIFF")
    assert artist.painted == [("A windy meadow", "Juno. A windy meadow")]
    assert (speaker.voiced, line["sound"]["sample_rate_hz"]) == (["Flap your arms."], 8000)


async def test_with_no_voice_and_no_painter_there_are_still_words_and_a_pdf(database):
    async with client_of_tales(database, artist=ModelError("No paint."), speaker=ModelError("No voice.")) as client:
        line = (await client.get(f"{BOOK}/pages/1/lines/0")).json()
        picture, pdf = await client.get(f"{BOOK}/pages/1/picture"), await client.get(f"{BOOK}/pdf")

    assert (line["text"], line["sound"]) == ("Juno had a kite.", None)
    assert (picture.status_code, len(pypdfium2.PdfDocument(pdf.content))) == (503, 4)


async def test_the_pdf_has_a_picture_on_every_page_and_typed_words_just_as_they_were(database):
    async with client_of_tales(database) as client:
        response = await client.get(f"{BOOK}/pdf")

    pages = list(pypdfium2.PdfDocument(response.content))
    texts = ["".join(page.get_textpage().get_text_range().split()) for page in pages]
    assert [len(list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))) for page in pages] == [1, 1, 1, 1]
    assert texts[0].startswith('Juno\'s/"Kite"용')
    assert texts[1] == "Junohadakite.Flapyourarms.1"
    # An emoji is printed only where the machine has a font for it.
    assert f"Wechose:{TYPED.replace(' ', '').replace('🐉', '')}{'z' * 150}" in texts[2].replace("🐉", "")
    for page in pages:
        text = page.get_textpage()
        assert all(0 < edge < page.get_width() for at in range(text.count_rects()) for edge in text.get_rect(at))
    assert b"+Fredoka" in response.content
    assert response.headers["content-disposition"] == "attachment; filename*=UTF-8''Juno%27sKite%EC%9A%A9.pdf"


async def test_the_pdf_is_dated_by_the_households_time_zone(database, store):
    finished_at = store.books.finished("ada")[0].finished_at
    # They are 25 hours apart, so at any moment their dates differ.
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
        save_arrangements(store.preferences, Arrangements(time_zone=zone))
        async with client_of_tales(database, artist=ModelError("No paint.")) as client:
            *_, last_page = pypdfium2.PdfDocument((await client.get(f"{BOOK}/pdf")).content)
        day = finished_at.astimezone(ZoneInfo(zone))
        assert f"{day.day} {day:%B %Y}" in last_page.get_textpage().get_text_range()


async def test_a_deleted_book_leaves_no_file_and_what_is_not_there_is_refused_in_words(database, tmp_path):
    async with client_of_tales(database) as client:
        await client.get(f"{BOOK}/pages/0/picture")
        assert len(media_files(tmp_path)) == 1
        refusals = [await client.get(f"{BOOK}/pages/{path}") for path in ("4/picture", "-1/music", "1/lines/2")]
        assert (await client.delete(BOOK)).status_code == 423
        await unlock(client)
        assert (await client.delete(BOOK)).status_code == 204
        refusals += [await client.delete(BOOK), await client.get(BOOK), await client.get(f"{BOOK}/pdf")]

    assert media_files(tmp_path) == []
    assert all(refusal.status_code == 404 and "no such" in refusal.json()["detail"] for refusal in refusals)
