"""What the two sides of the `reply` benchmark share: the child's microphone, a turn's record, and being idle."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import count

import numpy as np
import psutil
from websockets.exceptions import ConnectionClosed

from benchmarks.tales.conversation.benchmark import spoken_span_s
from benchmarks.tales.conversation.page import now
from goodfellow.voice.audio import samples_to_pcm16
from goodfellow.voice.ports import HEARING_RATE_HZ, Samples

PATIENCE_S = 30.0
"""For a reply, from the end of the speech."""
_THINKING_S = 1.0
_BLOCK_SAMPLES = 512
_ROOM_NOISE = 0.0005
_IDLE_FOR_S, _IDLE_CORES, _SETTLING_S = 0.3, 0.05, 300


@dataclass
class Turn:
    """Times run from the end of the speech, and are None for what never came."""

    heard: list[str] = field(default_factory=list)
    lines: list[tuple[float, str]] = field(default_factory=list)
    written_s: float | None = None
    model_s: float | None = None
    model_played_s: float | None = None
    written_parts_s: dict[str, float] = field(default_factory=dict)
    model_parts_s: dict[str, float] = field(default_factory=dict)

    @property
    def reply_s(self) -> float | None:
        return self.model_s if self.written_s is None else self.written_s


@asynccontextmanager
async def answering(socket, samples: Samples) -> AsyncIterator[float]:
    """The child thinks for a moment and speaks, and the room is then quiet. Gives the time when the speech ends."""
    starts_s, ends_s = map(float, spoken_span_s(samples))
    quiet_s = max(_THINKING_S - starts_s, 0)
    sound, began_s = np.pad(samples, (round(quiet_s * HEARING_RATE_HZ), 0)), now()

    async def stream() -> None:
        dice = np.random.default_rng(0)
        with suppress(ConnectionClosed):
            for end in count(_BLOCK_SAMPLES, _BLOCK_SAMPLES):
                await asyncio.sleep(began_s + end / HEARING_RATE_HZ - now())
                said = sound[end - _BLOCK_SAMPLES : end]
                block = dice.normal(0, _ROOM_NOISE, _BLOCK_SAMPLES) + np.pad(said, (0, _BLOCK_SAMPLES - len(said)))
                await socket.send(samples_to_pcm16(block.astype(np.float32)))

    microphone = asyncio.create_task(stream())
    try:
        yield began_s + quiet_s + ends_s
    finally:
        microphone.cancel()


def cpu_s(processes: list[psutil.Process]) -> float:
    total_s = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total_s += sum(process.cpu_times()[:2])
    return total_s


async def fall_idle(processes: list[psutil.Process]) -> None:
    gives_up_s = now() + _SETTLING_S
    while now() < gives_up_s:
        before_s = cpu_s(processes)
        await asyncio.sleep(_IDLE_FOR_S)
        if cpu_s(processes) - before_s < _IDLE_CORES * _IDLE_FOR_S:
            return
    raise SystemExit(f"One side was still at work {_SETTLING_S} s after its turn, so the other cannot be timed.")
