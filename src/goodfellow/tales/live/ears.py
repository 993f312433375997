"""Puck's hearing. The microphone always streams, but counts only while Puck listens, so Puck cannot hear itself."""

import asyncio

from goodfellow.core.errors import ModelError
from goodfellow.tales.live.patience import Patience, deadline
from goodfellow.voice.audio import Resampler, pcm16_to_samples
from goodfellow.voice.ports import HEARING_RATE_HZ, Samples, Transcriber, TurnDetector

# Puck's last word is still in the room, and in the microphone's buffers, when the page reports it played.
ECHO_TAIL_S = 0.15


class Ears:
    def __init__(
        self, detector: TurnDetector, transcriber: Transcriber, sample_rate_hz: int, patience: Patience
    ) -> None:
        self._detector = detector
        self._transcriber = transcriber
        self._resampler = Resampler(sample_rate_hz, HEARING_RATE_HZ)
        self._patience = patience
        self._utterance: asyncio.Future[Samples] | None = None
        self._echo_samples_left = 0

    def feed(self, pcm16: bytes) -> None:
        samples = self._resampler.feed(pcm16_to_samples(pcm16))
        if self._utterance is None or self._utterance.done():
            return
        echo = min(self._echo_samples_left, len(samples))
        self._echo_samples_left -= echo
        if utterances := self._detector.feed(samples[echo:]):
            self._utterance.set_result(utterances[0])

    async def listen(self) -> Samples | None:
        """The next thing that the child says, or None if they stay silent."""
        self._detector.reset()
        self._echo_samples_left = round(ECHO_TAIL_S * HEARING_RATE_HZ)
        self._utterance = utterance = asyncio.get_running_loop().create_future()
        try:
            await asyncio.wait([utterance], timeout=self._patience.silence_s)
            if self._detector.in_speech:
                await asyncio.wait([utterance], timeout=self._patience.speech_s)
            return utterance.result() if utterance.done() else None
        finally:
            self._utterance = None

    async def words_in(self, utterance: Samples) -> str:
        async with deadline(self._patience.model_s, ModelError("Puck's hearing took too long: is this computer busy?")):
            return (await self._transcriber.transcribe(utterance, language="en")).strip()
