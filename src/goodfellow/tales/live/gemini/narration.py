"""The session that hears the child, sees the room, and finds the words."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from goodfellow.core.errors import ModelError
from goodfellow.tales.live.gemini.port import LiveSession
from goodfellow.tales.live.gemini.prompts import Prompts, quoted
from goodfellow.tales.live.gemini.sentence_audio import cut_at_pauses
from goodfellow.tales.live.gemini.turn import ModelTurn
from goodfellow.tales.live.narration.port import Passage, Prompt
from goodfellow.tales.live.senses.eyes import Eyes
from goodfellow.tales.live.talk.answers import words_of
from goodfellow.tales.live.talk.gatekeeper import Gatekeeper
from goodfellow.tales.text.sentences import split_sentences
from goodfellow.voice.audio import samples_to_pcm16
from goodfellow.voice.ports import Audio, Samples

UNCHECKED = "the safety gate cannot check it."

_TRIES = 3
_MAX_SENTENCES = 4
_MAX_REMEMBERED_LINES, _RECENT_LINES = 60, 6


class Voiced(NamedTuple):
    sentence: str
    audio: Audio
    deeds: list[Callable[[], None]]
    """Shared by the sentences of one turn."""


class Narration:
    """Each method raises ModelError."""

    def __init__(self, session: LiveSession, prompts: Prompts, gate: Gatekeeper, eyes: Eyes) -> None:
        self._session = session
        self._prompts = prompts
        self._gate = gate
        self._eyes = eyes
        self._telling, self._hearing = asyncio.Lock(), asyncio.Lock()
        self._so_far: Sequence[Passage] = ()
        self._played: deque[str] = deque(maxlen=_MAX_REMEMBERED_LINES)
        self._unreported = 0
        self._awaits_an_idea = self._has_seen = False
        self._reply: ModelTurn | None = None
        """The model replies as soon as it has heard the child. The director may want that reply, or may not."""
        self._unjudged: ModelTurn | None = None
        """Begun by a child's words that the gate has not read. Hearing is given up if the child goes on."""

    def note_played(self, sentence: str) -> None:
        self._played.append(sentence)
        self._unreported += 1

    def await_an_idea(self, so_far: Sequence[Passage]) -> None:
        self._so_far, self._awaits_an_idea = so_far, True

    async def look(self) -> None:
        if jpeg := self._eyes.jpeg:
            self._has_seen = True
            await self._session.show(jpeg)

    async def hear(self, samples: Samples, *, awaits_an_answer: bool) -> str:
        """Empty if no transcript came."""
        replies, self._reply = not (awaits_an_answer or self._awaits_an_idea), None
        async with self._hearing:
            await self._judge_what_was_heard()
            note = await self._note(self._prompts("child_speaks"), self._prompts("remark" if replies else "listen"))
            turn = self._unjudged = await self._session.ask(note, recap=self._recap(), pcm16=samples_to_pcm16(samples))
            if await self._judge_what_was_heard() and replies:
                self._reply = turn
            return turn.heard

    async def tell(self, so_far: Sequence[Passage], prompt: Prompt) -> list[Voiced]:
        """Empty if the gate stopped any of it, because a cut in the sound is never exact enough to trust."""
        self._so_far = so_far
        self._awaits_an_idea &= not prompt.direction
        before = prompt.opening or prompt.child_said or prompt.story
        async with self._telling:
            turn, tries_left = await self._reply_to(prompt), _TRIES
            while tries_left:
                turn = turn or await self._ask(prompt, again=tries_left < _TRIES)
                if audio := await turn.sound():
                    if not await self._gate.clears(turn.words, before=before):
                        await self._forget()
                        return []
                    if voiced := self._worth_saying(turn, audio, prompt):
                        return voiced
                tries_left -= not turn.gave_way
                turn = None
        raise ModelError("it gave nothing that could be played.")

    async def _judge_what_was_heard(self) -> bool:
        """Whether there were words, and they passed. No turn may begin first, or it could be given their transcript."""
        words, passed = self._unjudged and await self._unjudged.transcript(), False
        if words:
            if not (verdict := await self._gate.on_child(words, before=self._played[-1] if self._played else "")):
                raise ModelError(UNCHECKED)
            if not (passed := verdict.safe):
                await self._forget()
        self._unjudged = None
        return passed

    async def _reply_to(self, prompt: Prompt) -> ModelTurn | None:
        await self._forget_old_pictures()
        if prompt.direction or not self._reply:
            return None
        return self._reply if words_of(self._reply.heard) == words_of(prompt.child_said or "") else None

    async def _ask(self, prompt: Prompt, *, again: bool) -> ModelTurn:
        texts = {
            "story": prompt.story,
            "child_said": prompt.child_said,
            "opening": prompt.opening,
            "direction": prompt.direction,
        }
        parts = [self._prompts(name, text=quoted(text)) for name, text in texts.items() if text]
        parts += [] if prompt.direction else [self._prompts("remark")]
        parts += [self._prompts("again")] if again else []
        # The child may interrupt the narrator, but not the other way round.
        async with self._hearing:
            await self._judge_what_was_heard()
            return await self._session.ask(await self._note(*parts), recap=self._recap())

    def _worth_saying(self, turn: ModelTurn, audio: Audio, prompt: Prompt) -> list[Voiced]:
        """After a tool call, a model often says its last sentence again. A question would go unanswered."""
        said = [words_of(one) for one in (*list(self._played)[-_RECENT_LINES:], *split_sentences(prompt.opening))]
        sentences, voiced = split_sentences(turn.words), []
        for sentence, piece in zip(sentences, cut_at_pauses(audio, sentences), strict=True):
            if words_of(sentence) not in said and not sentence.endswith("?"):
                said.append(words_of(sentence))
                voiced.append(Voiced(sentence, piece, turn.deeds))
        return voiced[:_MAX_SENTENCES]

    async def _note(self, *parts: str) -> str:
        await self._forget_old_pictures()
        just_heard = " ".join(list(self._played)[-self._unreported :]) if self._unreported else ""
        self._unreported = 0
        lead = self._prompts("just_heard", text=quoted(just_heard)) if just_heard else ""
        sight = self._prompts("sighted" if self._has_seen else "blind")
        return self._prompts("note", parts=" ".join(filter(None, (lead, sight, *parts))))

    def _recap(self) -> str:
        lately = " ".join(self._played)
        told = " ".join([*(passage.told for passage in self._so_far if passage.told not in lately), lately]).strip()
        return self._prompts("recap", text=quoted(told)) if told else ""

    async def _forget_old_pictures(self) -> None:
        """A model that is only told that the camera is off may still describe its last picture."""
        if self._has_seen and not self._eyes.jpeg:
            await self._forget()

    async def _forget(self) -> None:
        self._has_seen, self._reply = False, None
        await self._session.forget()
