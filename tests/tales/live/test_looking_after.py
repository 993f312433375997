"""The nickname, the transcript, an approved story and the daily limit, as a child meets them."""

import asyncio

import pytest

from goodfellow.core.errors import InputError
from goodfellow.tales.family.child import Child
from goodfellow.tales.family.family import ENDING_S, Family
from goodfellow.tales.family.house_rules import HouseRules
from goodfellow.tales.family.preview import Previews
from goodfellow.tales.family.profile import Profile
from goodfellow.tales.family.storybook.book import read_book
from goodfellow.tales.family.transcript import read_transcript
from goodfellow.tales.live import events
from goodfellow.tales.live.plot.steps import Tell, steps_of
from goodfellow.tales.live.supervisor import Supervisor
from goodfellow.tales.text.sentences import split_sentences
from tests.support.tales.family import enrol, files_holding
from tests.support.tales.mirror import Page, cutting_in, presses, says, succeeds, taps, types
from tests.support.tales.scripted import (
    BLUEPRINT,
    SCRIPT,
    STOCK,
    TELLING_OF_HARM,
    UNSAFE_QUESTION,
    UNSAFE_SENTENCE,
    RecordingGate,
    RecordingSpeaker,
    ScriptedEngine,
    ScriptedModel,
)

NIAMH = {"nickname": "Niamh", "pronunciation": "Neev"}
FAREWELL = SCRIPT.farewell(bedtime=False)
KITE = {"drafted": True, "title": BLUEPRINT.title, "hero": BLUEPRINT.hero}
A_LINE = events.LineVoiced(line_id=1, text="Hello.", sound=None)


def transcript(store):
    return [(entry.who, entry.text, entry.stopped) for entry in read_transcript(store, "ada", "one")]


def time_runs_out(page):
    page.time_is_up = True


def test_every_named_sentence_is_one_that_puck_says():
    stock = [text for text in STOCK.model_dump().values() if isinstance(text, str)]
    assert set(SCRIPT.by_name) <= {sentence for text in stock for sentence in split_sentences(text)}


async def test_the_nickname_is_shown_and_its_pronunciation_voiced_and_no_model_or_book_gets_either(store):
    speaker, model = RecordingSpeaker(), ScriptedModel()
    page = Page(store, says("Why are you green?"), says("A cat."), camera=False)
    await page.tell(mode="live", name=NIAMH, speaker=speaker, model=model)

    assert (page.played[0], speaker.voiced[0]) == ("Hello there, Niamh!", "Hello there, Neev!")
    assert transcript(store)[0] == ("puck", "Hello there, Niamh!", None)
    kept = model.everything_read() + store.books.load("ada", "one") + store.stories.load("ada", "one")
    assert ("cat" in kept, "Niamh" in kept, "Neev" in kept) == (True, False, False)


async def test_the_transcript_has_what_was_played_and_said_and_what_the_gate_stopped_on_both_sides(store, tmp_path):
    at = {
        "Off it blew": cutting_in(says(UNSAFE_QUESTION)),
        "It rose": cutting_in(types("My address is 12 Acacia Avenue.")),
        "It fell": cutting_in(types(TELLING_OF_HARM)),
        "needs_grown_up": presses("resume"),
        "A wolf came": cutting_in(types("Too scary")),
    }
    beats = Tell(text=f"Off it blew. {UNSAFE_SENTENCE} It rose. It fell."), Tell(text="A wolf came."), FAREWELL
    page = await Page(store, taps(STOCK.cosy), at=at).tell(*beats, tale=KITE)

    kept = transcript(store)
    assert [text for who, text, stopped in kept if who == "puck" and not stopped] == page.played
    assert "A wolf came." not in page.played
    assert [line for line in kept if line[0] == "child" or line[2]] == [
        ("puck", UNSAFE_SENTENCE, "hazard"),
        ("child", UNSAFE_QUESTION, "hazard"),
        ("child", "", "personal_details"),
        ("child", TELLING_OF_HARM, "tells_of_harm"),
        ("child", "Too scary", None),
        ("child", STOCK.cosy, None),
    ]
    assert [(story.stops, story.worries) for story in store.transcripts.summaries("ada")] == [(4, 1)]
    assert files_holding(tmp_path, "Acacia") == []


async def test_words_that_no_gate_judged_and_lines_that_were_only_sounded_out_are_not_in_the_transcript(store):
    choice = steps_of(BLUEPRINT)[2].model_copy(update={"own": True})
    await Page(store, says("Umm the owl, said Grandpa Joe.")).tell(choice, gate=RecordingGate(broken=True))
    assert [text for who, text, _ in transcript(store) if who == "child"][:1] == ["Ask the owl"]
    assert "Grandpa" not in str(transcript(store))

    page = await Page(store, session_id="two").tell(SCRIPT.topic, rules={"banned_topics": ["dragons"]})
    assert "Dragons" not in page.shown
    assert store.transcripts.summaries("ada")[0].stops == 0


async def test_a_previewed_story_is_told_only_once_approved_and_only_once(store):
    previews, titles = Previews(Child(store, "ada")), []
    await previews.draft(ScriptedEngine(), HouseRules().wish("kites", "solar"))
    for session_id in ("before", "approved", "after"):
        if session_id == "approved":
            await previews.approve()
        page = await Page(store, session_id=session_id, camera=False).tell(mode="live")
        titles.append(read_book(store.books.load("ada", session_id)).title == BLUEPRINT.title)
        assert (STOCK.picked_for_you in page.said) == titles[-1]

    assert titles == [False, True, False]


async def test_when_time_is_up_a_drafted_story_goes_to_its_own_ending_and_becomes_a_book(store):
    page = Page(store, succeeds, at={"It stuck": time_runs_out})
    await page.tell(*steps_of(BLUEPRINT), FAREWELL, tale=KITE)

    assert page.energies == [0, 15]
    assert f"{STOCK.winding_up} Juno was home at last. {STOCK.last_farewell}" in page.said
    assert "Down it came" not in page.said
    assert isinstance(page.seen[-1], events.StoryEnded)
    assert read_book(store.books.finished("ada")[0].document).passages[-1].lines[0].text == "Juno was home at last."


async def test_when_time_is_up_a_made_up_story_ends_cosily_and_one_with_no_hero_is_left_for_another_day(store):
    page = await Page(store, says("A cat."), at={"cat": time_runs_out}, camera=False).tell(mode="live")
    assert f"{STOCK.winding_up} {STOCK.cosy_ending} {STOCK.last_farewell}" in page.said

    early = Page(store, at={"Hello": time_runs_out}, session_id="two")
    with pytest.raises(InputError, match="all the story time"):
        await early.tell(mode="live")
    assert (early.said.endswith(STOCK.no_time), store.stories.count_finished("ada")) == (True, 1)


class Minded:
    """A story of Ada's, on a clock that the test moves."""

    def __init__(self, family):
        self.family, self.now_s = family, 0

    async def open(self):
        self.supervisor = Supervisor(self.family, "ada", await self.family.allowed("ada"), lambda: self.now_s)
        self.watching = asyncio.create_task(self.supervisor.watch())
        await asyncio.sleep(0)
        return self

    def passes(self, seconds, then=A_LINE):
        self.now_s += seconds
        self.supervisor.note(then)

    async def close(self):
        self.watching.cancel()
        await asyncio.wait([self.watching])


async def test_only_time_in_the_story_counts_and_it_is_still_counted_after_a_restart(store):
    enrol(store, daily_minutes=1)
    story = await Minded(Family(store)).open()
    story.passes(500)
    story.passes(10, events.StoryDrafted(title="A Tale", wake="Wake up"))
    story.passes(500, events.ThinkingBegan())
    story.passes(20, events.PauseChanged(reason="button"))
    story.passes(500, events.PauseChanged(reason=None))
    story.passes(10)
    await story.close()

    story = await Minded(Family(store)).open()
    story.passes(0)
    story.passes(19)
    assert not story.supervisor.time_is_up()
    story.passes(1)
    assert story.supervisor.time_is_up()
    await story.close()


async def test_a_story_that_is_kept_from_its_ending_is_stopped_and_a_new_limit_needs_no_new_connection(store):
    story = await Minded(Family(store)).open()
    story.passes(0)
    story.passes(60 + ENDING_S)
    assert not story.supervisor.time_is_up()
    await story.family.change("ada", Profile(nickname="Ada", daily_minutes=1))

    with pytest.raises(InputError, match="all the story time"):
        await story.watching
