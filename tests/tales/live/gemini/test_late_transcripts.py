"""A child who pauses is heard at once. If they go on, that hearing is given up, but Gemini has still heard it."""

import asyncio

from goodfellow.tales.live import events
from goodfellow.tales.live.plot.steps import Ask, Improvise
from tests.support.services.gemini_live import GeminiLive
from tests.support.tales.mirror import Page, taps
from tests.support.tales.scripted import BREATH, UNSAFE_QUESTION, sound

QUESTION = Ask(text="Who came?", nudge="Say anyone.", suggestions=("A fox",))
STEP = Improvise(direction="Who came in?", fallback="A friend came in.")


class SlowToTranscribe(GeminiLive):
    """Gives no transcript until it is let, and then gives them in order."""

    def __init__(self, *words):
        super().__init__()
        self._words, self._owed = list(words), []
        self.has_heard, self.may_transcribe = asyncio.Event(), asyncio.Event()

    def begin(self, connection, turn):
        if turn.pcm16:
            self.has_heard.set()
            self._owed.append(asyncio.create_task(self._transcribe(connection, self._words.pop(0))))
        return super().begin(connection, turn)

    async def _transcribe(self, connection, words):
        await self.may_transcribe.wait()
        await connection.content(inputTranscription={"text": words, "finished": True})


def speaks_and_then(service, act):
    async def child(page):
        speaks_and_pauses(page)
        await service.has_heard.wait()
        act(page)
        asyncio.get_running_loop().call_later(0.1, service.may_transcribe.set)

    return lambda page: asyncio.ensure_future(child(page))


def speaks_and_pauses(page):
    page.hear(sound(0.4, BREATH), sound(0.5, 0.5), sound(0.2, BREATH))


async def test_the_transcript_of_half_an_answer_is_not_taken_for_the_whole(store, tell):
    def goes_on(page):
        speaks_and_pauses(page)
        page.hear(sound(0.1, 0))

    service = SlowToTranscribe("A sea.", "A sea lion.")
    page = await tell(service, Page(store, speaks_and_then(service, goes_on)), QUESTION)

    assert page.all(events.ChildHeard) == [events.ChildHeard(text="A sea lion.")]


async def test_words_whose_hearing_was_given_up_are_still_judged_and_forgotten(store, tell):
    service = SlowToTranscribe(UNSAFE_QUESTION)
    unplugs = speaks_and_then(service, lambda page: page.plug(microphone=False))
    await tell(service, Page(store, unplugs, taps("A fox")), QUESTION, STEP)

    assert [any(turn.pcm16 for turn in session.turns) for session in service.narrators] == [True, False]
