"""Speaking and listening, with every interruption dealt with here, so that no activity has to."""

import asyncio
from collections import deque
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from goodfellow.tales.family.transcript import Transcript
from goodfellow.tales.live import events
from goodfellow.tales.live.plot.script import StockLines
from goodfellow.tales.live.senses.cues import Endings, Inbox, Paused, Pressed, Said, SpeechBegan, Tapped
from goodfellow.tales.live.senses.ears import Ears
from goodfellow.tales.live.senses.lines import Lines
from goodfellow.tales.live.senses.mouth import Mouth
from goodfellow.tales.live.stage import Stage
from goodfellow.tales.live.talk import intents
from goodfellow.tales.live.talk.gatekeeper import Gatekeeper
from goodfellow.tales.live.talk.intents import Command
from goodfellow.tales.live.talk.understanding import Answer, Expecting, Meaning, Miss, Remark, is_complete, understand
from goodfellow.tales.safety.gate import Verdict
from goodfellow.tales.text.sentences import split_sentences


class Replier(Protocol):
    def get_ready(self, last_told: str) -> None: ...

    def __call__(self, remark: str, last_told: str) -> AbstractAsyncContextManager[Lines]:
        """Puck's reply."""


NOTHING = Expecting()
# A television can talk for ever. After this many stops, a passage goes on unless it is told to stop.
_MAX_STOPS = 3
_RECENT_SENTENCES = 2
QUESTION_SENTENCES = 2
"""A passage that asks for something does so in this many sentences, at its end."""


class TooScaryError(Exception):
    """The child wants no more of what is being told."""


@dataclass
class Conversation:
    """Anything here may raise TooScaryError."""

    mouth: Mouth
    ears: Ears
    inbox: Inbox
    gate: Gatekeeper
    replying: Replier
    stock: StockLines
    stage: Stage
    transcript: Transcript
    _recent: deque[str] = field(default_factory=lambda: deque(maxlen=_RECENT_SENTENCES), init=False)

    @property
    def last_told(self) -> str:
        return self._recent[-1] if self._recent else ""

    async def say(
        self, text: str, expecting: Expecting = NOTHING, *, until: Endings = (), firmly: bool = False
    ) -> Answer | None:
        """Speak Puck's own written words, which need no gate."""
        return await self.speak(Lines(split_sentences(text)), expecting, until=until, firmly=firmly)

    async def speak(
        self, lines: Lines, expecting: Expecting = NOTHING, *, until: Endings = (), firmly: bool = False
    ) -> Answer | None:
        """Play the lines to their end, unless an expected answer comes first. Firm lines do not yield to chatter."""
        stops_left = 0 if firmly else _MAX_STOPS
        while True:
            before = len(lines.played)
            meaning = await self._speak_until_stopped(lines, expecting, until, yielding=stops_left > 0)
            self._recent.extend(lines.played[before:])
            if meaning is None:
                return None
            if isinstance(meaning, Answer):
                return await self._taken(meaning)
            stops_left -= isinstance(meaning, Remark)
            await self._attend(meaning)

    async def hear(self, expecting: Expecting, timeout_s: float, *, until: Endings = ()) -> Answer | Miss:
        """Time does not run out on a child who has begun to speak."""
        clock = asyncio.get_running_loop().time
        ends_at = clock() + timeout_s
        self._listen_for(expecting)
        while True:
            grace_s = self.stage.timeouts.speech_s if self.ears.busy else 0
            cue = await self.inbox.take(ends_at + grace_s - clock(), until)
            if cue is None:
                return Miss.SILENCE
            if isinstance(cue, SpeechBegan | Paused):
                await self._get_ready(cue, expecting)
                continue
            match meaning := await self._understand(cue, expecting, self.last_told):
                case Answer():
                    return await self._taken(meaning)
                case Miss.SILENCE | "resume":
                    continue
                case Remark(text) if intents.is_question(text) or intents.is_wish(text):
                    await self._attend(meaning)
                case Miss.UNCLEAR | Command.GO_ON | Remark():
                    return Miss.UNCLEAR
                # Whoever asked says it again.
                case Command.AGAIN:
                    pass
                case _:
                    await self._attend(meaning)
            return Miss.SIDETRACKED

    async def ask(self, sentences: Sequence[str], shown: events.Event, expecting: Expecting) -> Answer | None:
        """Speak a passage that ends in a question, and show what goes with the question as it begins."""
        lead, question = sentences[:-QUESTION_SENTENCES], sentences[-QUESTION_SENTENCES:]
        if lead:
            self.mouth.voice.rehearse(*question[:1])
            await self.speak(Lines(lead))
        await self.stage.announce(shown)
        return await self.speak(Lines(question), expecting)

    def expect_a_remark(self, *, after: Sequence[str]) -> None:
        self.replying.get_ready(" ".join([*self._recent, *after][-_RECENT_SENTENCES:]))

    async def send_to_a_grown_up(self, caring_answer: str) -> None:
        verdict = Verdict("needs_grown_up", caring_answer, needs_grown_up=True)
        self.transcript.stopped("child", "", verdict)
        await self._attend(verdict)

    async def _understand(self, cue: Said | Tapped | Pressed, expecting: Expecting, before: str) -> Meaning:
        """Of words that the gate did not judge, the transcript gets only the answer or command they were taken for."""
        meaning = await understand(cue, expecting, self.gate, before)
        match cue, meaning:
            case Said(text), Verdict() as verdict:
                self.transcript.stopped("child", text, verdict)
            case Said(text), _ if text and text == self.gate.last_passed:
                self.transcript.said("child", text)
            case _, Answer(given):
                self.transcript.said("child", ", ".join(given))
            case Said(text, meant), Command():
                self.transcript.said("child", meant or text)
        return meaning

    async def _speak_until_stopped(
        self, lines: Lines, expecting: Expecting, until: Endings, *, yielding: bool
    ) -> Meaning | None:
        """What stopped the lines, or None if they ended. A sound holds them, and only its words can stop them."""
        holds_left, before = _MAX_STOPS if yielding else 0, len(lines.played)
        self._listen_for(expecting)
        async with self.mouth.speaking(lines) as speech:
            while not any(ending.done() for ending in (speech, *until)):
                if holds_left and self.ears.busy and not self.mouth.held:
                    holds_left -= 1
                    await self.mouth.hold()
                    self.expect_a_remark(after=lines.played[before:])
                cue = await self.inbox.take(self.stage.timeouts.speech_s if self.mouth.held else None, (speech, *until))
                if cue and not isinstance(cue, SpeechBegan | Paused):
                    meaning = await self._understand(cue, expecting, self.mouth.in_the_air)
                    if _stops_speech(meaning, yielding=yielding):
                        return meaning
                if cue is None or not self.ears.busy:
                    await self.mouth.release()
        return None

    async def _attend(self, meaning: Meaning | None) -> None:
        """Deal with an interruption, and with any interruption of that."""
        while meaning:
            match meaning:
                case "pause":
                    meaning = await self._pause("button", "")
                case Command.WAIT:
                    meaning = await self._pause("asked", self.stock.waiting)
                case Verdict(needs_grown_up=True):
                    meaning = await self._pause("needs_grown_up", meaning.answer)
                case Verdict():
                    meaning = await self._aside(Lines(split_sentences(f"{meaning.answer} {self.stock.turn_back}")))
                case Command.AGAIN:
                    meaning = await self._aside(Lines(self._recent))
                case Command.TOO_SCARY:
                    raise TooScaryError
                case Remark(text):
                    await self.stage.announce(events.ChildHeard(text=text))
                    async with self.replying(text, " ".join(self._recent)) as reply:
                        meaning = await self._aside(reply)
                case _:
                    return

    async def _aside(self, lines: Lines) -> Meaning | None:
        return await self._speak_until_stopped(lines, NOTHING, (), yielding=False)

    async def _pause(self, reason: events.PauseReason, words: str) -> Meaning | None:
        """Only a pause that was asked for aloud can be ended aloud."""
        await self.stage.announce(events.PauseChanged(reason=reason))
        self._listen_for(Expecting((self.stock.go_on,)))
        async with self.mouth.speaking(Lines(split_sentences(words))) as speech:
            await asyncio.wait([speech])
        async with self.stage.waiting_for_someone():
            while True:
                cue = await self.inbox.take(None)
                if cue is None or isinstance(cue, SpeechBegan | Paused):
                    continue
                meaning = await self._understand(cue, NOTHING, "")
                if meaning == "resume" or (reason == "asked" and meaning is Command.GO_ON):
                    break
                if reason == "asked" and meaning in ("pause", Command.TOO_SCARY):
                    break
                if isinstance(meaning, Verdict) and meaning.needs_grown_up and reason != "needs_grown_up":
                    break
        await self.stage.announce(events.PauseChanged(reason=None))
        return meaning

    def _listen_for(self, expecting: Expecting) -> None:
        # A child's own idea must not be bent into a suggestion that sounds like it.
        answers = () if expecting.any_idea else expecting.answers
        self.ears.listen_for(answers, intents.USUAL_WORDINGS, partial(is_complete, expecting=expecting))

    async def _get_ready(self, cue: SpeechBegan | Paused, expecting: Expecting) -> None:
        if isinstance(cue, Paused) and expecting.meanwhile:
            meaning = await understand(cue.so_far, expecting, self.gate, self.last_told)
            if isinstance(meaning, Answer):
                expecting.meanwhile(meaning.given[0])

    async def _taken(self, answer: Answer) -> Answer:
        await self.stage.announce(events.ChildHeard(text=answer.given[0]))
        return answer


def _stops_speech(meaning: Meaning, *, yielding: bool) -> bool:
    if isinstance(meaning, Remark):
        return yielding and intents.wants_a_reply(meaning.text)
    return not isinstance(meaning, Miss) and meaning not in ("resume", Command.GO_ON)
