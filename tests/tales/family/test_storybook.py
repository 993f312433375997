from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from goodfellow.core.errors import StorageError
from goodfellow.tales.family.child import Child
from goodfellow.tales.family.storybook.book import PAGE_CHARS, Book, Line, Passage, read_book
from goodfellow.tales.family.storybook.scribe import Scribe
from goodfellow.tales.live import events
from goodfellow.tales.live.plot.steps import Ask, Tell, steps_of
from goodfellow.tales.moves.catalogue import MOVES
from goodfellow.tales.story.blueprint import Beat
from goodfellow.tales.story.engine import Drafted
from tests.support.tales.books import media_files
from tests.support.tales.mirror import Page, cutting_in, leaves, says, stands, succeeds, taps, types
from tests.support.tales.scripted import BLUEPRINT, UNSAFE_QUESTION, UNSAFE_SENTENCE, ScriptedArtist, ScriptedEngine

WAKING = {"Press the big button": taps("Wake up")}
QUESTION = Ask(text="Who came?", nudge="Say anyone.", suggestions=("A fox",))


def book_in(store):
    (row,) = store.books.finished("ada")
    return read_book(row.document)


def words_in(store):
    return " ".join(line.text for passage in book_in(store).passages for line in passage.lines)


async def png():
    return (await ScriptedArtist().paint("Anything")).png


async def test_a_story_broken_off_and_resumed_is_one_book_with_its_moves_and_choices(store):
    await Page(store, types("a kite"), stands, succeeds, leaves, at=WAKING).tell()
    assert store.books.finished("ada") == []
    await Page(store, says("The bridge!")).tell()

    assert [[(line.kind, line.text) for line in page.lines] for page in book_in(store).pages()] == [
        [("story", "The Lost Kite")],
        [("story", "What shall our story be about?"), ("choice", "a kite")],
        [
            *(("story", text) for text in ("Juno had a kite.", "Off it blew.", "It stuck in a tree.")),
            *(("move", text) for text in ("Flap your arms.", "And say bubble!")),
            *(("story", text) for text in ("Down it came.", "Now she was lost.")),
            ("story", "Shall she ask the owl, or cross the bridge?"),
            ("choice", "Cross the bridge"),
            ("story", "It held."),
        ],
        [("story", "Juno was home at last.")],
        [("story", "The End")],
    ]


async def test_opening_a_story_again_after_its_end_leaves_its_book_as_it_was(store):
    await Page(store).tell(Tell(text="It was sunny."), Tell(text="They had tea."))
    for _ in range(2):
        await Page(store).tell()

    assert words_in(store) == "It was sunny. They had tea."


async def test_a_story_made_up_together_keeps_what_was_played_in_order(store):
    page = await Page(store, types("a purple elephant")).tell(mode="live")

    lines = [line for passage in book_in(store).passages for line in passage.lines]
    played = iter(page.played)
    assert all(line.text in played for line in lines if line.kind != "choice")
    assert next(line.text for line in lines if line.kind == "choice") == "a purple elephant"
    assert len(lines) > 20


async def test_stopped_words_and_a_scary_part_are_left_out(store):
    steps = (
        QUESTION,
        Tell(text=f"It was sunny. {UNSAFE_SENTENCE}"),
        Tell(text="A shadow grew. It growled."),
        Tell(text="They had tea."),
    )
    at = {"It growled": cutting_in(types("too scary"))}
    await Page(store, types(UNSAFE_QUESTION), taps("A fox"), taps("Go on"), at=at).tell(*steps)

    assert words_in(store) == "Who came? A fox It was sunny. They had tea."


async def test_a_topic_that_needed_a_grown_up_is_struck_out(store):
    caring = Drafted(blueprint=BLUEPRINT, source="library", note="Please tell a grown-up.", needs_grown_up=True)
    at = WAKING | {"needs_grown_up": lambda page: page.send("button_pressed", button="resume")}
    await Page(store, types("my secret"), types("a kite"), at=at).tell(engine=ScriptedEngine(caring))

    assert "my secret" not in store.books.load("ada", "one")
    assert words_in(store).startswith("What shall our story be about? a kite Juno")


async def test_a_move_that_the_rules_swapped_is_kept_as_it_was_asked(store):
    beat = Beat(text="A log lay ahead. Jump high. And say bubble!", move="jump", magic_word="bubble")
    page = await Page(store).tell(*steps_of(BLUEPRINT.model_copy(update={"beats": (beat,)})), rules={"ways": "seated"})

    assert words_in(store).startswith(f"A log lay ahead. {MOVES[page.all(events.MoveShown)[0].move].ask}")
    assert "Jump high" not in words_in(store)


async def test_a_finished_book_keeps_one_picture_for_each_scene_that_has_a_page(store, tmp_path):
    store.stories.save("ada", "one", "{}", finished=False)
    scribe = Scribe(Child(store, "ada"), "one")
    for scene in ("A meadow", "A meadow", "A scary cave"):
        await scribe.paste(scene, await png())
    scribe.turn_to("A meadow", "")
    scribe.told(["It was sunny."])
    await scribe.keep("", finished=True)

    pictures = book_in(store).pictures
    assert (list(pictures), list(pictures.values())) == (["A meadow"], media_files(tmp_path))
    assert store.media.read(pictures["A meadow"]).startswith(b"\xff\xd8")


async def test_a_forgotten_story_takes_its_book_and_pictures_and_no_others(store, tmp_path):
    async def begin(session_id):
        await Page(store, leaves, session_id=session_id).tell(Tell(text="Once."), QUESTION)
        await Scribe(Child(store, "ada"), session_id).paste("A meadow", await png())
        return read_book(store.books.load("ada", session_id)).pictures["A meadow"]

    await begin("old")
    store.stories.forget_unfinished(saved_before=datetime.now(UTC))
    recent = await begin("recent")
    await Page(store, leaves, session_id="new").tell(QUESTION)

    assert (store.books.load("ada", "old"), media_files(tmp_path)) == (None, [recent])


async def test_a_step_that_is_played_again_after_a_restart_is_kept_once(store):
    store.stories.save("ada", "one", "{}", finished=False)
    for words, after, finished in (("Off they went.", 0, False), ("It rained.", 1, False), ("It was sunny.", 1, True)):
        scribe = Scribe(Child(store, "ada"), "one")
        scribe.told([words])
        assert await scribe.keep("", finished=finished, after=after) == after + 1

    assert words_in(store) == "Off they went. It was sunny."


async def test_a_server_that_has_lost_the_story_cuts_nothing_from_its_book(store):
    store.stories.save("ada", "one", "{}", finished=False)
    stale, fresh = (Scribe(Child(store, "ada"), "one") for _ in range(2))
    assert await stale.keep("", finished=False) == 0
    for scribe, words in ((fresh, "It was sunny."), (stale, "It rained.")):
        scribe.told([words])
        await scribe.keep("", finished=True, after=0)

    assert words_in(store).startswith("It was sunny.")


async def test_a_full_disk_loses_no_page_and_leaves_no_file(store, tmp_path, monkeypatch):
    def full(*_, **__):
        raise StorageError("The disk is full.")

    scribe = Scribe(Child(store, "ada"), "one")
    scribe.told(["It was sunny."])
    with monkeypatch.context() as patch:
        patch.setattr(store.books, "revise", full)
        for saving in (scribe.keep("", finished=False), scribe.paste("A meadow", await png())):
            with pytest.raises(StorageError):
                await saving
    scribe.told(["They had tea."])
    await scribe.keep("", finished=True)

    assert (words_in(store), media_files(tmp_path)) == ("It was sunny. They had tea.", [])


async def test_opening_a_finished_story_again_does_not_bring_back_its_deleted_book(store):
    await Page(store).tell(Tell(text="Once."))
    assert store.books.delete("ada", "one")
    await Page(store).tell()

    assert store.books.load("ada", "one") is None


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.sampled_from("aab"), st.integers(1, 12), st.integers(5, 120), st.booleans()), max_size=8))
def test_pages_hold_every_line_in_order_and_no_choice_is_parted_from_its_question(steps):
    passages = [
        Passage(
            scene=scene, lines=(Line(kind="story", text="x" * size),) * count + (Line(kind="choice", text="y"),) * asks
        )
        for scene, count, size, asks in steps
    ]
    pages = Book(passages=passages).pages()[1:-1]

    def flat(sheets):
        return [(sheet.scene, line) for sheet in sheets for line in sheet.lines]

    assert flat(pages) == flat(passages)
    assert all(page.lines[0].kind == "story" for page in pages)
    assert all(sum(len(line.text) for line in page.lines) < PAGE_CHARS + 121 for page in pages)
