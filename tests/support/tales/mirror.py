"""A page with a child in front of it, which speaks the socket's messages to a story in the same event loop."""

import asyncio
from collections import deque
from contextlib import suppress
from itertools import count

from pydantic import TypeAdapter

from goodfellow.tales.family.child import Child
from goodfellow.tales.family.house_rules import HouseRules
from goodfellow.tales.family.profile import Nickname
from goodfellow.tales.live import events
from goodfellow.tales.live.opening import StoryRequest
from goodfellow.tales.live.plot.tale import Tale
from goodfellow.tales.live.story import Story
from goodfellow.tales.routes.mirror.messages import ClientMessage
from goodfellow.tales.routes.mirror.session import deliver
from goodfellow.voice.echo import LEARNING_S
from goodfellow.voice.ports import HEARING_RATE_HZ
from tests.support.tales.figure import doing, standing
from tests.support.tales.scripted import ScriptedTranscriber, scripted_cast, sound, speech

_MESSAGE = TypeAdapter(ClientMessage)
_TURNS = (events.ListeningBegan, events.WatchingBegan)


class Page:
    """Plays every line, and does what the child is scripted to.

    Each of `turns` is done when Puck next listens or watches. Each of `at` is done once, when a line starts that holds
    its key: as soon as it has been played, or for `cutting_in`, while it plays.
    """

    def __init__(self, store, *turns, at=None, camera=True, microphone=True, session_id="one"):
        self.store, self.session_id = store, session_id
        self._turns, self._at = deque(turns), dict(at or {})
        self._devices = {"camera": camera, "microphone": microphone}
        self._unplayed, self._stalled, self._held = deque(), False, False
        self._clock_s = count(0, 100)
        self.transcriber = ScriptedTranscriber()
        self.seen, self.played = [], []
        self.time_is_up = False

    async def tell(self, *steps, mode="agent", focus="solar", rules=None, tale=None, name=None, **cast):
        """With steps, a story that was saved with just those still to come."""
        if steps:
            self.store.stories.save(
                "ada", self.session_id, Tale(steps=steps, **tale or {}).model_dump_json(), finished=False
            )
        request = StoryRequest(mode, focus, HouseRules(**rules or {}), HEARING_RATE_HZ, name and Nickname(**name))
        cast = scripted_cast(**{"transcriber": self.transcriber} | cast)
        self.story = Story(
            cast, request, Child(self.store, "ada"), self.session_id, self._announce, lambda: self.time_is_up
        )
        self.plug()
        self.telling = asyncio.create_task(self.story.tell())
        # A page that leaves cancels the story.
        await asyncio.wait([self.telling], timeout=60)
        with suppress(asyncio.CancelledError):
            assert self.telling.done(), f"The story is stuck after: {self.seen[-3:]}"
            self.telling.result()
        return self

    def send(self, kind, **fields):
        deliver(_MESSAGE.validate_python({"type": kind, **fields}), self.story)

    def plug(self, **devices):
        self._devices |= devices
        self.send("devices_changed", **self._devices)

    def hear(self, *blocks):
        for block in blocks:
            deliver(block, self.story)

    def film(self, frames, challenge_id=None):
        start_s = next(self._clock_s)
        for frame in frames:
            poses = [frame.model_copy(update={"t": start_s + frame.t})]
            self.send(
                "poses_seen", challenge_id=challenge_id or self.last(events.WatchingBegan).challenge_id, poses=poses
            )

    def all(self, kind):
        return [event for event in self.seen if isinstance(event, kind)]

    def last(self, kind):
        return self.all(kind)[-1]

    @property
    def said(self):
        """What was really played."""
        return " ".join(self.played)

    @property
    def shown(self):
        return "\n".join(event.model_dump_json() for event in self.seen)

    @property
    def energies(self):
        return [event.energy for event in self.all(events.EnergyChanged)]

    async def _announce(self, event):
        self.seen.append(event)
        asyncio.get_running_loop().call_soon(self._react, event)

    def _react(self, event):
        if isinstance(event, events.LineVoiced):
            self._unplayed.append(event)
        elif isinstance(event, events.SpeechChanged):
            self._held = event.lines == "held"
            self._stalled &= self._held
            if event.lines == "dropped":
                self._unplayed.clear()
        elif isinstance(event, _TURNS) and self._turns:
            self._turns.popleft()(self)
        elif act := self._at.pop(getattr(event, "reason", None), None):
            act(self)
        self._play()

    def _play(self):
        while self._unplayed and not (self._held or self._stalled):
            line = self._unplayed[0]
            act = self._at.pop(next((key for key in self._at if key in line.text), None), None)
            if isinstance(act, cutting_in):
                self._stalled = True
                self.hear(sound(LEARNING_S + 0.1, 0))
            else:
                self.played.append(self._unplayed.popleft().text)
                self.send("line_played", line_id=line.line_id)
            if act:
                act(self)


class cutting_in:  # noqa: N801  # It reads as one of the child's acts.
    """The line stays unfinished until Puck releases or drops it."""

    def __init__(self, act):
        self._act = act

    def __call__(self, page):
        self._act(page)


def says(words):
    def act(page):
        page.transcriber.transcripts.append(words)
        page.hear(*speech())

    return act


def types(words):
    return lambda page: page.send("text_typed", text=words)


def taps(answer):
    return lambda page: page.send("answer_tapped", answer=answer)


def presses(button):
    return lambda page: page.send("button_pressed", button=button)


def together(*acts):
    return lambda page: [act(page) for act in acts]


def moves(page):
    page.film(doing(page.last(events.MoveShown).move))


def says_the_word(page):
    says(page.last(events.MoveShown).magic_word)(page)


def stands(page):
    page.film(standing())


def leaves(page):
    page.telling.cancel()


def does_nothing(page):
    pass


succeeds = together(says_the_word, moves)
