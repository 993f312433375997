"""The real command, with stand-ins for Tales' models: `python -m benchmarks.server.stand_ins serve`.

They take about as long as a good model server would, and use no processor. STAND_IN_PACE=0 makes them instant.
"""

import asyncio
import os
import sys
from unittest.mock import patch

import numpy as np

from goodfellow.cli import main
from goodfellow.core.privacy import keep_libraries_offline
from goodfellow.voice.expecting import Heard
from goodfellow.voice.ports import Audio

COMMAND = (sys.executable, "-m", "benchmarks.server.stand_ins")
PACE = float(os.environ.get("STAND_IN_PACE", "1"))
FIRST_TOKEN_S, TOKEN_S, HEARING_S, VOICING_S = 0.2, 0.02, 0.15, 0.1
IDEA = "A dragon."

_VOICE_RATE_HZ = 22_050
_LETTERS_A_SECOND = 15
_REPLIES = (
    "They walked on together under the tall green trees.",
    "A little bird flew down and showed them the way.",
    "Soon they came to a stream that sparkled in the sun.",
)


class Language:
    async def warm(self, messages):
        pass

    async def stream(self, messages, *, max_tokens, temperature, schema=None):
        await asyncio.sleep(PACE * FIRST_TOKEN_S)
        for word in _REPLIES[len(messages) // 2 % len(_REPLIES)].split():
            yield f" {word}"
            await asyncio.sleep(PACE * TOKEN_S)


class Hearing:
    async def hear(self, samples, answers=(), commands=()):
        await asyncio.sleep(PACE * HEARING_S)
        words = answers[0] if answers else IDEA
        return Heard(words, words)


class Speaker:
    async def speak(self, text, *, pace=1):
        await asyncio.sleep(PACE * VOICING_S)
        length = max(80, round(PACE * len(text) / _LETTERS_A_SECOND * _VOICE_RATE_HZ))
        return Audio(np.random.default_rng(0).random(length, dtype=np.float32) - 0.5, _VOICE_RATE_HZ)


def _giving(make):
    async def give(*_):
        return make()

    return give


if __name__ == "__main__":
    keep_libraries_offline()
    from goodfellow.tales.safety.rule_gate import RuleGate
    from tests.support.tales.scripted import LoudnessDetector, ScriptedArtist

    patch.multiple(
        "goodfellow.wiring.models.Models",
        language=_giving(Language),
        transcriber=_giving(Hearing),
        speaker=_giving(Speaker),
        turn_detector=_giving(LoudnessDetector),
        statuses=lambda _: [],
    ).start()
    patch.multiple(
        "goodfellow.wiring.tales.routes",
        safety_gate=_giving(RuleGate),
        painter=lambda *_: ScriptedArtist(),
        composer=ScriptedArtist,
    ).start()
    main()
