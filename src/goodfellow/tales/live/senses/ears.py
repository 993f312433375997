"""Puck's hearing, which stays open while Puck speaks, and tells the child's voice from Puck's own."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from goodfellow.core.errors import ModelError
from goodfellow.tales.live.senses.cues import Inbox, Paused, Said, SpeechBegan
from goodfellow.tales.live.senses.mouth import Mouth
from goodfellow.tales.live.stage import Stage
from goodfellow.tales.live.supply import Supply
from goodfellow.tales.live.tasks import deadline
from goodfellow.voice.audio import Resampler, pcm16_to_samples
from goodfellow.voice.echo import EchoGuard, is_echo
from goodfellow.voice.expecting import Heard, Listener
from goodfellow.voice.ports import Samples, TurnDetector
from goodfellow.voice.transcripts import is_invented, trails_off

_MAX_WAITING_UTTERANCES = 3
_MAX_PIECES_IN_A_TURN = 4
_NO_WORDS = Heard("", "")


class _Utterance(NamedTuple):
    samples: Samples
    over: str
    """What Puck was saying when it began."""
    words: asyncio.Task[Heard] | None = None
    """If making them out began at a pause, before it was certain to have ended."""


class Ears:
    def __init__(
        self,
        detector: TurnDetector,
        transcriber: Supply[Listener],
        mouth: Mouth,
        inbox: Inbox,
        stage: Stage,
        sample_rate_hz: int,
    ) -> None:
        self._detector = detector
        self._supply = transcriber
        self._mouth = mouth
        self._inbox = inbox
        self._stage = stage
        self._resampler = Resampler(sample_rate_hz)
        self._guard = EchoGuard()
        self._utterances: asyncio.Queue[_Utterance] = asyncio.Queue(_MAX_WAITING_UTTERANCES)
        self._unread = 0
        self._over = ""
        self._has_microphone = False
        self._has_model = True
        self._answers: Sequence[str] = ()
        self._commands: Sequence[str] = ()
        self._is_complete: Callable[[str], bool] = lambda _: False
        self._transcriber: Listener | None = None
        self._early: _Utterance | None = None

    @property
    def working(self) -> bool:
        return self._has_microphone and self._has_model

    @property
    def busy(self) -> bool:
        """Whether someone is speaking, or has spoken and is not yet understood."""
        return self._detector.in_speech or self._unread > 0

    def listen_for(self, answers: Sequence[str], commands: Sequence[str], is_complete: Callable[[str], bool]) -> None:
        """Words that are complete end the turn without waiting for more."""
        self._answers, self._commands, self._is_complete = answers, commands, is_complete

    def plug(self, *, microphone: bool) -> None:
        """The microphone has come, gone or been swapped."""
        self._has_microphone = microphone
        self._guard = EchoGuard()
        self._break_off()

    def feed(self, pcm16: bytes) -> None:
        if not self.working:
            return
        samples = self._guard.feed(self._resampler.feed(pcm16_to_samples(pcm16)), sounding=self._mouth.sounding)
        was_in_speech = self._detector.in_speech
        if not was_in_speech:
            self._over = self._mouth.in_the_air if self._mouth.sounding else ""
        for utterance in self._detector.feed(samples):
            self._ended(utterance)
        if self._detector.in_speech and not was_in_speech:
            self._inbox.put(SpeechBegan())
        self._follow_pause()

    async def listen(self) -> None:
        """Turn utterances into words, for as long as the story lasts."""
        self._transcriber = transcriber = await self._wait_for_model()
        self._has_model = True
        while True:
            turn: list[Heard] = []
            utterance: _Utterance | None = await self._utterances.get()
            while utterance:
                turn.append(await (utterance.words or self._words_in(utterance, transcriber)))
                goes_on = self._may_go_on(turn[-1].meant) and len(turn) < _MAX_PIECES_IN_A_TURN
                utterance = await self._rest_of_turn() if goes_on else None
            self._unread -= len(turn)
            self._inbox.put(Said(_joined([piece.text for piece in turn]), _joined([piece.meant for piece in turn])))

    def _follow_pause(self) -> None:
        paused = self._detector.paused
        if self._early and self._early.words and self._early.samples is not paused:
            self._early.words.cancel()
            self._early = None
        if paused is not None and self._transcriber and not self._early:
            words = self._stage.tasks.begin(self._hear_early(_Utterance(paused, self._over), self._transcriber))
            self._early = _Utterance(paused, self._over, words)

    async def _hear_early(self, utterance: _Utterance, transcriber: Listener) -> Heard:
        heard = await self._words_in(utterance, transcriber)
        if self._detector.paused is utterance.samples and heard.text and not trails_off(heard.meant):
            if self._is_complete(heard.meant):
                self._detector.end()
                self._ended(utterance.samples)
            elif not self._unread:
                self._inbox.put(Paused(Said(*heard)))
        return heard

    def _ended(self, samples: Samples) -> None:
        utterance = _Utterance(samples, self._over)
        if self._early and self._early.samples is samples:
            utterance, self._early = self._early, None
        if not self._utterances.full():
            self._unread += 1
            self._utterances.put_nowait(utterance)

    def _may_go_on(self, words: str) -> bool:
        has_gone_on = bool(words) and self._detector.in_speech and not self._is_complete(words)
        return has_gone_on or trails_off(words)

    async def _rest_of_turn(self) -> _Utterance | None:
        timeouts = self._stage.timeouts
        with suppress(TimeoutError):
            async with asyncio.timeout(timeouts.hesitation_s):
                return await self._utterances.get()
        if self._detector.in_speech:
            with suppress(TimeoutError):
                async with asyncio.timeout(timeouts.speech_s):
                    return await self._utterances.get()
        return None

    async def _wait_for_model(self) -> Listener:
        """What is said while the model loads is kept for it. Nothing is kept for one that is not coming soon."""
        while True:
            try:
                return await self._supply()
            except ModelError as error:
                self._has_model = False
                self._break_off()
                while self._unread:
                    self._utterances.get_nowait()
                    self._unread -= 1
                    self._inbox.put(Said(""))
                await self._stage.report(error)
                await asyncio.sleep(self._stage.timeouts.silence_s)

    def _break_off(self) -> None:
        if self._detector.in_speech:
            self._inbox.put(Said(""))
        self._detector.reset()
        self._follow_pause()

    async def _words_in(self, utterance: _Utterance, transcriber: Listener) -> Heard:
        too_slow = ModelError("Puck's hearing took too long: is this computer busy?")
        try:
            async with deadline(self._stage.timeouts.model_s, too_slow):
                heard = await transcriber.hear(utterance.samples, self._answers, self._commands)
        except ModelError as error:
            await self._stage.report(error)
            return _NO_WORDS
        return _NO_WORDS if is_invented(heard.meant) or is_echo(heard.text, utterance.over) else heard


def _joined(pieces: Sequence[str]) -> str:
    return " ".join([*(piece.rstrip(".…") for piece in pieces[:-1]), pieces[-1]]).strip()
