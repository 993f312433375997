"""Scripted stand-ins for a story's models and engine."""

import asyncio
import io
import random
import wave
from dataclasses import replace
from functools import cache, partial

import numpy as np
from PIL import Image

from goodfellow.core.errors import ModelError
from goodfellow.tales.live.cast import Cast
from goodfellow.tales.live.ideas.finder import IdeaFinder
from goodfellow.tales.live.narration.narrator import LocalNarrator
from goodfellow.tales.live.pictures.gallery import MemoryGallery
from goodfellow.tales.live.pictures.illustrator import Studio
from goodfellow.tales.live.plot.script import Script
from goodfellow.tales.live.timeouts import Timeouts
from goodfellow.tales.safety.rule_gate import RuleGate
from goodfellow.tales.story.blueprint import Beat, Blueprint, Option
from goodfellow.tales.story.engine import Drafted, Progress
from goodfellow.tales.story.library.search import Library
from goodfellow.tales.studio.ports import Music, Picture
from goodfellow.tales.text.sentences import split_sentences
from goodfellow.voice.audio import joined, samples_to_pcm16
from goodfellow.voice.expecting import Heard
from goodfellow.voice.ports import HEARING_RATE_HZ, Audio

GATE = RuleGate()
SCRIPT = Script.load()
STOCK = SCRIPT.stock
UNSAFE_QUESTION, TELLING_OF_HARM = "Where are the matches?", "My dad hits me."
UNSAFE_SENTENCE = "Go and play with the matches."

OPTIONS = (Option(label="Ask the owl", outcome="The owl knew."), Option(label="Cross the bridge", outcome="It held."))
BLUEPRINT = Blueprint(
    title="The Lost Kite",
    hero="Juno, a young otter",
    fact=None,
    beats=(
        Beat(text="Juno had a kite. Off it blew.", scene="A windy meadow"),
        Beat(text="It stuck in a tree. Flap your arms. And say bubble!", move="flap", magic_word="bubble"),
        Beat(text="Down it came. Now she was lost. Shall she ask the owl, or cross the bridge?", options=OPTIONS),
        Beat(text="Juno was home at last.", scene="A cottage at night"),
    ),
)
REPORTS = (
    Progress(agent="seeker", said="Kites ride on the wind.", seconds=1.5),
    Progress(agent="guardian", said="That is safe.", seconds=2),
)
# The scripted child acts before any timer can fire, so these are spent only where the child does nothing.
HASTY = Timeouts(pause_in_telling_s=60, silence_s=0.01, hesitation_s=0.01, move_s=0.01, magic_word_s=0.01, room_s=0.01)
BREATH = 0.1


def sound(seconds, level, rate_hz=HEARING_RATE_HZ):
    return samples_to_pcm16(np.full(round(seconds * rate_hz), level, dtype=np.float32))


def speech(rate_hz=HEARING_RATE_HZ):
    """Half a second of sound between silences, as a microphone's blocks."""
    return [sound(0.4, 0, rate_hz), sound(0.5, 0.5, rate_hz), sound(0.1, 0, rate_hz)]


class LoudnessDetector:
    """Anything loud is speech, and a block that ends in silence ends it. A breath is only a pause."""

    def __init__(self):
        self.reset()

    @property
    def in_speech(self):
        return len(self._loud) > 0

    def reset(self):
        self._loud, self.paused = joined([]), None

    end = reset

    def feed(self, samples):
        if (samples > 0.25).any():
            self._loud, self.paused = joined([self._loud, samples[samples > 0.25]]), None
        if not self.in_speech or not len(samples) or samples[-1] > 0.25:
            return []
        if samples[-1] > BREATH / 2:
            self.paused = self._loud
            return []
        utterance = self._loud
        self.reset()
        return [utterance]


class ScriptedTranscriber:
    """A transcript may be a pair: what was written down, and what it is taken for if that is expected."""

    def __init__(self, *transcripts):
        self.transcripts = list(transcripts)
        self.heard = []

    async def hear(self, samples, answers=(), commands=()):
        self.heard.append(samples)
        # A real model takes long enough for a sound to be noticed before its words are.
        for _ in range(20):
            await asyncio.sleep(0)
        words = self.transcripts.pop(0) if self.transcripts else ""
        text, meant = words if isinstance(words, tuple) else (words, words)
        return Heard(text, meant if meant in (*answers, *commands) else text)


class RecordingSpeaker:
    def __init__(self):
        self.voiced, self.paces = [], set()

    async def speak(self, text, *, pace=1):
        self.voiced.append(text)
        self.paces.add(pace)
        return Audio(np.full(80, 0.5, dtype=np.float32), 8000)


class ScriptedModel:
    """Gives each reply a few letters at a time. A reply may instead be an error to raise, or None to hang."""

    def __init__(self, *replies):
        self._replies = iter(replies)
        self.prompts, self.warmed, self.streams_open = [], [], 0

    async def warm(self, messages):
        self.warmed.append(messages)

    async def stream(self, messages, *, max_tokens, temperature, schema=None):
        self.prompts.append(messages)
        reply = next(self._replies, f"On they went for {len(self.prompts)} miles.")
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


class ScriptedEngine:
    """Each answer is a Drafted, an error to raise, or a future that gives a Drafted."""

    def __init__(self, *answers, reports=REPORTS):
        self._answers = iter(answers)
        self._reports = reports
        self.wishes = []

    async def draft(self, wish):
        self.wishes.append(wish)
        for report in self._reports:
            yield report
        answer = next(self._answers, Drafted(blueprint=BLUEPRINT, source="written"))
        if isinstance(answer, Exception):
            raise answer
        yield await answer if isinstance(answer, asyncio.Future) else answer


class ScriptedArtist:
    """Paints and composes. A scene in `hitches` first waits for a future, or raises an error."""

    def __init__(self, hitches=None):
        self._hitches = hitches or {}
        self.painted, self.puppets = [], []

    async def paint(self, text, *, hero="", puppet=None):
        self.painted.append((text, hero))
        self.puppets.append(puppet)
        if isinstance(hitch := self._hitches.get(text), Exception):
            raise hitch
        await (hitch or asyncio.sleep(0))
        png = io.BytesIO()
        Image.new("RGB", (16, 10), "teal").save(png, "PNG")
        return Picture(png.getvalue(), text)

    async def compose(self, picture):
        wav = io.BytesIO()
        with wave.open(wav, "wb") as file:
            file.setparams((1, 2, HEARING_RATE_HZ, 0, "NONE", ""))
            file.writeframes(sound(1, 0))
        return Music(wav.getvalue())


class NoModels:
    def statuses(self):
        return []

    async def turn_detector(self):
        return LoudnessDetector()

    async def _missing(self):
        raise ModelError("It is not there.")

    speaker = transcriber = language = embedder = _missing


class RecordingGate:
    """The rules, until it is `broken`."""

    def __init__(self, *, broken=False):
        self._gate = GATE
        self.broken = broken
        self.judged = []

    async def judge(self, role, text, *, before=""):
        if self.broken:
            raise ModelError("The gate's model failed.")
        self.judged.append((role, text, before))
        return await self._gate.judge(role, text, before=before)

    async def banning(self, topics):
        self._gate = await GATE.banning(topics)
        return self


def supplied(model):
    """An error stands for a model that cannot be had, and a function is a supply already."""
    if callable(model):
        return model

    async def supply():
        if isinstance(model, Exception):
            raise model
        return model

    return supply


@cache
def _library():
    library = Library.load()
    return library, {sentence for text in library.texts() for sentence in split_sentences(text)}


async def _from_library(wish):
    return await _library()[0].nearest(wish, None)


class _LibrarySentences:
    """Most tests never need the library, which is slow to load."""

    def __contains__(self, sentence):
        return sentence in _library()[1]


def scripted_cast(*, model=None, gate=GATE, speaker=None, transcriber=None, artist=None, gallery=None, **changes):
    artist = supplied(artist or ScriptedArtist())
    cast = Cast(
        script=SCRIPT,
        narrator=partial(LocalNarrator, supplied(model or ScriptedModel())),
        idea_finder=IdeaFinder(supplied(ModelError("It is not there."))),
        engine=ScriptedEngine(),
        library=_from_library,
        library_sentences=_LibrarySentences(),
        gate=supplied(gate),
        rules_gate=GATE,
        speaker=supplied(speaker or RecordingSpeaker()),
        transcriber=supplied(transcriber or ScriptedTranscriber()),
        turn_detector=LoudnessDetector(),
        studio=Studio(artist, artist, gallery or MemoryGallery()),
        timeouts=HASTY,
        dice=random.Random(0),
    )
    return replace(cast, **changes)
