"""Scripted stand-ins for a story's models, and a page with a child in front of it."""

import asyncio
from dataclasses import dataclass, field, replace

import numpy as np

from goodfellow.tales.live import events
from goodfellow.tales.live.cast import Cast
from goodfellow.tales.live.ears import ECHO_TAIL_S
from goodfellow.tales.live.energy import HeroicEnergy
from goodfellow.tales.live.narrator import LocalNarrator
from goodfellow.tales.live.patience import Patience
from goodfellow.tales.live.script import Beat, Plot, Question, Script
from goodfellow.tales.safety.gate import RuleGate
from goodfellow.voice.audio import joined, samples_to_pcm16
from goodfellow.voice.ports import HEARING_RATE_HZ, Audio
from tests.support.figure import UP, holding

GATE = RuleGate()
SCRIPT = Script.load()
ASIDES = SCRIPT.asides
QUESTION = Question(text="Who is it?", nudge="Say anyone.", own_idea="a fox")
ASKING = Beat(lead="Someone knocked.", question=QUESTION, direction="Tell who came.", fallback="A friend came in.")
MOVING = Beat(lead="The door stuck.", move="arms_up", direction="Tell how it opens.", fallback="It swung open.")
# The scripted child acts before any timer can fire, so these are spent only where the child does nothing.
HASTY = Patience(silence_s=0.01, speech_s=0.01, move_s=0.01)


def sound(seconds, level, rate_hz=HEARING_RATE_HZ):
    return samples_to_pcm16(np.full(round(seconds * rate_hz), level, dtype=np.float32))


def speech(rate_hz=HEARING_RATE_HZ):
    """Half a second of sound between silences, as a microphone's blocks."""
    return [sound(2 * ECHO_TAIL_S, 0, rate_hz), sound(0.5, 0.5, rate_hz), sound(0.1, 0, rate_hz)]


class LoudnessDetector:
    """Anything loud is speech, and a block that ends quietly ends it."""

    def __init__(self):
        self.reset()

    @property
    def in_speech(self):
        return len(self._loud) > 0

    def reset(self):
        self._loud = joined([])

    def feed(self, samples):
        self._loud = joined([self._loud, samples[samples > 0.25]])
        if not self.in_speech or not len(samples) or samples[-1] > 0.25:
            return []
        utterance = self._loud
        self.reset()
        return [utterance]


class ScriptedTranscriber:
    def __init__(self, *transcripts):
        self._transcripts = iter(transcripts)
        self.heard = []

    async def transcribe(self, samples, *, language=None):
        self.heard.append(samples)
        return next(self._transcripts)


class RecordingSpeaker:
    def __init__(self):
        self.voiced = []

    async def speak(self, text):
        self.voiced.append(text)
        return Audio(np.full(80, 0.5, dtype=np.float32), 8000)


class ScriptedModel:
    """Gives each reply a few letters at a time. A reply may instead be an error to raise, or None to hang."""

    def __init__(self, *replies):
        self._replies = iter(replies)
        self.prompts, self.warmed, self.streams_open = [], [], 0

    async def warm(self, messages):
        self.warmed.append(messages)

    async def stream(self, messages, *, max_tokens, temperature):
        self.prompts.append(messages)
        reply = next(self._replies, "On they went.")
        self.streams_open += 1
        try:
            if reply is None:
                await asyncio.Event().wait()
            if isinstance(reply, Exception):
                raise reply
            for start in range(0, len(reply), 3):
                yield reply[start : start + 3]
        finally:
            self.streams_open -= 1

    def everything_read(self):
        return "\n".join(message.text for messages in self.prompts + self.warmed for message in messages)


def scripted_cast(*beats, model=None, **changes):
    cast = Cast(
        script=Script(asides=ASIDES, plots=(Plot(beats=beats, ending="All was well."),)),
        narrator=LocalNarrator(model or ScriptedModel()),
        gate=GATE,
        speaker=RecordingSpeaker(),
        transcriber=ScriptedTranscriber(),
        turn_detector=LoudnessDetector(),
        patience=HASTY,
    )
    return replace(cast, **changes)


@dataclass
class Page:
    """Plays every line. At each turn the child says the next answer, or with None or none left, stays silent."""

    answers: tuple = ()
    frames: list = field(default_factory=lambda: holding(UP, UP))
    seen: list = field(default_factory=list)

    async def tell(self, rewards, *beats, **changes):
        self.transcriber = ScriptedTranscriber(*(answer for answer in self.answers if answer is not None))
        self._answers_left = iter(self.answers)
        self.cast = scripted_cast(*beats, transcriber=self.transcriber, **changes)
        self.director = self.cast.director(HeroicEnergy(rewards, "ada", "one"), self._announce, HEARING_RATE_HZ)
        await self.director.run()
        return self

    async def _announce(self, event):
        self.seen.append(event)
        asyncio.get_running_loop().call_soon(self.react, event)

    def react(self, event):
        match event:
            case events.LineVoiced():
                self.director.mouth.played(event.line_id)
            case events.ListeningBegan() if next(self._answers_left, None) is not None:
                for block in speech():
                    self.director.ears.feed(block)
            case events.WatchingBegan():
                self.show(event.challenge_id, self.frames)

    def show(self, challenge_id, frames):
        for frame in frames:
            self.director.eyes.feed(challenge_id, frame)

    def all(self, kind):
        return [event for event in self.seen if isinstance(event, kind)]

    @property
    def said(self):
        return " ".join(line.text for line in self.all(events.LineVoiced))

    @property
    def energies(self):
        return [event.energy for event in self.all(events.EnergyChanged)]
