"""One story on one connection. The page's messages go in while it runs, and each ends with the other."""

import base64
from dataclasses import dataclass
from typing import assert_never

from goodfellow.core.errors import InputError
from goodfellow.tales.family.family import Family
from goodfellow.tales.live.events import Event
from goodfellow.tales.live.opening import StoryRequest
from goodfellow.tales.live.plot.tale import Mode
from goodfellow.tales.live.senses.cues import Pressed, Said, Tapped
from goodfellow.tales.live.story import Story
from goodfellow.tales.live.supervisor import Supervisor
from goodfellow.tales.live.tasks import deadline
from goodfellow.tales.moves.catalogue import Focus
from goodfellow.tales.routes.household import GatherCast
from goodfellow.tales.routes.mirror import messages
from goodfellow.tales.routes.mirror.connection import PageConnection
from goodfellow.tales.routes.sockets import until_one_ends

_OPENING_TIMEOUT_S = 30
_MUST_OPEN = "A story must begin with one mirror_opened message."


@dataclass(frozen=True)
class Session:
    connection: PageConnection
    gather_cast: GatherCast
    family: Family
    user_id: str
    session_id: str
    mode: Mode
    focus: Focus

    async def run(self) -> None:
        async with deadline(_OPENING_TIMEOUT_S, InputError(_MUST_OPEN)):
            opened = await self.connection.receive()
        if not isinstance(opened, messages.MirrorOpened):
            raise InputError(_MUST_OPEN)
        cast = await self.gather_cast()
        # Asked again, since a grown-up may have changed their mind while the story waited.
        standing = await self.family.admit(self.user_id, self.session_id)
        supervisor = Supervisor(self.family, self.user_id, standing)

        async def announce(event: Event) -> None:
            supervisor.note(event)
            await self.connection.announce(event)

        profile, child = standing.profile, self.family.child(self.user_id)
        request = StoryRequest(
            self.mode, self.focus, profile.rules(bedtime=opened.bedtime), opened.sample_rate_hz, profile
        )
        story = Story(cast, request, child, self.session_id, announce, supervisor.time_is_up)
        await until_one_ends(self._take_messages(story), story.tell(), supervisor.watch())

    async def _take_messages(self, story: Story) -> None:
        while True:
            deliver(await self.connection.receive(), story)


def deliver(message: messages.ClientMessage | bytes, story: Story) -> None:
    match message:
        case bytes():
            story.ears.feed(message)
        case messages.LinePlayed():
            story.mouth.played(message.line_id)
        case messages.PosesSeen():
            story.eyes.feed(message.challenge_id, message.poses)
        case messages.FrameSeen():
            story.eyes.glimpse(base64.b64decode(message.jpeg_base64))
        case messages.DevicesChanged():
            story.ears.plug(microphone=message.microphone)
            story.eyes.plug(camera=message.camera)
        case messages.TextTyped():
            story.inbox.put(Said(message.text.strip()))
        case messages.AnswerTapped():
            story.inbox.put(Tapped(message.answer))
        case messages.ButtonPressed():
            story.inbox.put(Pressed(message.button))
        case messages.MirrorOpened():
            raise InputError(_MUST_OPEN)
        case _:
            assert_never(message)
