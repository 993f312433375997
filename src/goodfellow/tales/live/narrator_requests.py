"""What a narrator may ask of the director. Each request is ruled on at once, from the record and not from its word."""

import asyncio
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from goodfellow.tales.family.badges import BADGES
from goodfellow.tales.live.activities.rewarding import Rewarding
from goodfellow.tales.live.plot.script import Script
from goodfellow.tales.live.plot.steps import Challenge, Improvise, Step, Tell
from goodfellow.tales.live.senses.eyes import Eyes
from goodfellow.tales.live.talk.gatekeeper import Gatekeeper
from goodfellow.tales.moves.catalogue import MoveName

MAX_EXTRA_CHALLENGES = 2
_MAX_SCENE_CHARS = 200


@dataclass(frozen=True)
class Ruling:
    status: Literal["started", "recorded", "refused"]
    note: str
    """Never empty, because a model calls a tool again if its answer is."""
    deed: Callable[[], None] | None = None
    """To be done if the words that came with the request are played."""


@dataclass
class NarratorRequests:
    """Nothing here writes a reward. Energy comes from a challenge, and a badge from its rule."""

    rewarding: Rewarding
    moves: tuple[MoveName, ...]
    """Those that the house rules allow."""
    script: Script
    gate: Gatekeeper
    eyes: Eyes
    dice: random.Random
    _scenes: asyncio.Queue[str] = field(default_factory=lambda: asyncio.Queue(1), init=False)
    _move: MoveName | None = field(default=None, init=False)
    _challenges: int = field(default=0, init=False)
    _badge_due: bool = field(default=False, init=False)

    async def picture(self, scene: str) -> Ruling:
        if not 0 < len(scene) <= _MAX_SCENE_CHARS:
            return Ruling("refused", f"A scene is 1 to {_MAX_SCENE_CHARS} characters.")
        if not await self.gate.clears(scene):
            return Ruling("refused", "That is not for this story.")
        return Ruling("started", "Go on with the story while it is painted.", partial(self._want_scene, scene))

    async def challenge(self, name: str) -> Ruling:
        if not (move := next((move for move in self.moves if move == name), None)):
            return Ruling("refused", f"The moves for this story are: {', '.join(self.moves)}.")
        if self._move or self._challenges >= MAX_EXTRA_CHALLENGES:
            return Ruling("refused", "This story has enough games.")
        return Ruling("started", "It comes when there is room. Do not explain it.", partial(self._want_move, move))

    async def energy(self, move: str) -> Ruling:
        if move not in self.eyes.moves_seen:
            return Ruling("refused", "The detectors did not see that move in a game. Do not say that it was made.")
        energy = await self.rewarding.child.energy(self.rewarding.session_id)
        return Ruling("recorded", f"The detectors saw it, and each game pays once. The energy is {energy}.")

    async def badge(self, key: str) -> Ruling:
        if key not in BADGES or not await self.rewarding.child.deserves(key):
            return Ruling("refused", "The child has not earned that. Do not mention it.")
        return Ruling("started", "It is earned. If it is new, the director will announce it.", self._want_badge)

    async def next_scene(self) -> str:
        return await self._scenes.get()

    def take_badge_request(self) -> bool:
        due, self._badge_due = self._badge_due, False
        return due

    def steps_due(self, steps: list[Step]) -> list[Step]:
        """What to play after the first of these. A game follows only plain telling, and never the ending."""
        match steps:
            case [_, Challenge(), *_]:
                return []
            case [Tell() | Improvise(), _, _, *_] if self._move:
                move, self._move = self._move, None
                self._challenges += 1
                lead = self.script.stock.extra_challenge
                return [self.script.challenge(lead, move, self.dice.choice(self.script.magic_words))]
        return []

    def _want_scene(self, scene: str) -> None:
        if self._scenes.full():
            self._scenes.get_nowait()
        self._scenes.put_nowait(scene)

    def _want_move(self, move: MoveName) -> None:
        self._move = move

    def _want_badge(self) -> None:
        self._badge_due = True
