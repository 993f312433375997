"""The session that hears the child, sees the room, and finds the words."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from goodfellow.core.errors import ModelError
from goodfellow.tales.live.gemini.cutting import cut_at_pauses
from goodfellow.tales.live.gemini.port import Line
from goodfellow.tales.live.gemini.take import Take
from goodfellow.tales.live.gemini.wording import Wording, quoted
from goodfellow.tales.live.narrator import Passage, Prompt
from goodfellow.tales.live.senses.eyes import Eyes
from goodfellow.tales.live.talk.answers import words_of
from goodfellow.tales.live.talk.gatekeeper import Gatekeeper
from goodfellow.tales.safety.sentences import split_sentences
from goodfellow.voice.audio import samples_to_pcm16
from goodfellow.voice.ports import Audio, Samples

_TRIES = 3
_MAX_SENTENCES = 4
_MAX_REMEMBERED_LINES, _RECENT_LINES = 60, 6


class Voiced(NamedTuple):
    sentence: str
    audio: Audio
    deeds: list[Callable[[], None]]
    """Shared by the sentences of one take."""


@dataclass(frozen=True)
class _Begun:
    """The model answers as soon as it has heard the child. The director may want that answer, or may not."""

    take: Take
    direction: str | None


class Teller:
    """Each method raises ModelError."""

    def __init__(self, line: Line, wording: Wording, gate: Gatekeeper, eyes: Eyes) -> None:
        self._line = line
        self._wording = wording
        self._gate = gate
        self._eyes = eyes
        self._telling, self._hearing = asyncio.Lock(), asyncio.Lock()
        self._so_far: Sequence[Passage] = ()
        self._played: deque[str] = deque(maxlen=_MAX_REMEMBERED_LINES)
        self._unreported = 0
        self._next_direction: str | None = None
        self._begun: _Begun | None = None
        self._has_seen = False

    def note_played(self, sentence: str) -> None:
        self._played.append(sentence)
        self._unreported += 1

    def expect(self, so_far: Sequence[Passage], prompt: Prompt) -> None:
        self._so_far, self._next_direction = so_far, prompt.direction

    async def look(self) -> None:
        if jpeg := self._eyes.jpeg:
            self._has_seen = True
            await self._line.show(jpeg)

    async def hear(self, samples: Samples, *, wants_an_answer: bool) -> str:
        """Empty if no transcript came."""
        async with self._hearing:
            return await self._hear(samples, replies=bool(self._next_direction) or not wants_an_answer)

    async def _hear(self, samples: Samples, *, replies: bool) -> str:
        direction, say = self._next_direction, self._wording
        note = await self._note(say("child_speaks"), self._task(direction) if replies else say("listen"))
        take = await self._line.ask(note, recap=self._recap(), pcm16=samples_to_pcm16(samples))
        self._begun = None
        if not (words := await take.transcript()):
            return ""
        verdict = await self._gate.on_child(words, before=self._played[-1] if self._played else "")
        if not verdict:
            raise ModelError("the safety gate cannot check it.")
        if not verdict.safe:
            await self._forget()
        elif replies:
            self._begun = _Begun(take, direction)
        return words

    async def tell(self, so_far: Sequence[Passage], prompt: Prompt) -> list[Voiced]:
        """Empty if the gate stopped any of it, because a cut in the sound is never exact enough to trust."""
        self._so_far = so_far
        if prompt.direction:
            self._next_direction = None
        async with self._telling:
            take, tries_left = await self._begun_for(prompt), _TRIES
            while tries_left:
                take = take or await self._ask(prompt, again=tries_left < _TRIES)
                if audio := await take.sound():
                    sentences = split_sentences(take.words)
                    before = prompt.child_said or prompt.story
                    if await self._gate.cleared(take.words, before=before) != sentences:
                        await self._forget()
                        return []
                    if voiced := self._worth_saying(sentences, audio, take):
                        return voiced
                tries_left -= not take.gave_way
                take = None
        raise ModelError("it gave nothing that could be played.")

    async def _begun_for(self, prompt: Prompt) -> Take | None:
        await self._forget_old_pictures()
        if not (begun := self._begun) or begun.direction != prompt.direction:
            return None
        return begun.take if words_of(begun.take.heard) == words_of(prompt.child_said or "") else None

    async def _ask(self, prompt: Prompt, *, again: bool) -> Take:
        say = self._wording
        parts = (
            say("story", story=quoted(prompt.story)) if prompt.story else "",
            say("child_said", words=quoted(prompt.child_said)) if prompt.child_said else "",
            self._task(prompt.direction),
            say("again") if again else "",
        )
        # The child may interrupt the narrator, but not the other way round.
        async with self._hearing:
            return await self._line.ask(await self._note(*parts), recap=self._recap())

    def _worth_saying(self, sentences: list[str], audio: Audio, take: Take) -> list[Voiced]:
        """After a tool call, a model often says its last sentence again. A question would go unanswered."""
        said = [words_of(sentence) for sentence in list(self._played)[-_RECENT_LINES:]]
        voiced = []
        for sentence, piece in zip(sentences, cut_at_pauses(audio, sentences), strict=True):
            if words_of(sentence) not in said and not sentence.endswith("?"):
                said.append(words_of(sentence))
                voiced.append(Voiced(sentence, piece, take.deeds))
        return voiced[:_MAX_SENTENCES]

    async def _note(self, *parts: str) -> str:
        await self._forget_old_pictures()
        say = self._wording
        just_heard = list(self._played)[-self._unreported :] if self._unreported else []
        self._unreported = 0
        lead = say("just_heard", told=quoted(" ".join(just_heard))) if just_heard else ""
        sight = say("sighted" if self._has_seen else "blind")
        return say("note", parts=" ".join(filter(None, (lead, sight, *parts))))

    def _task(self, direction: str | None) -> str:
        return self._wording("direction", direction=quoted(direction)) if direction else self._wording("remark")

    def _recap(self) -> str:
        lately = " ".join(self._played)
        told = " ".join([*(passage.told for passage in self._so_far if passage.told not in lately), lately]).strip()
        return self._wording("recap", told=quoted(told)) if told else ""

    async def _forget_old_pictures(self) -> None:
        """A model that is only told that the camera is off still describes its last picture."""
        if self._has_seen and not self._eyes.jpeg:
            await self._forget()

    async def _forget(self) -> None:
        self._has_seen, self._begun = False, None
        await self._line.forget()
