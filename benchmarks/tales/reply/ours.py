"""Our side of the `reply` benchmark: the real server, through a story's socket.

The stories are the real arcs' open questions, each with the passage that answers it. The challenges between them are
left out, and so are the pictures, which are not begun until the model's first sentence has been voiced.

The question, and all that Puck says until the model's sentence comes, is played in real time. The rest is skipped but
for its last line, which the page does not finish until the next turn. So the story cannot reach its next question, and
get ready for the answer, while the other side is being timed.
"""

import asyncio
import base64
import json
import random
import re
import sys
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress
from itertools import count, cycle, pairwise
from pathlib import Path

import psutil
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from benchmarks.tales.conversation.page import now
from benchmarks.tales.reply import timed_server
from benchmarks.tales.reply.turn import PATIENCE_S, Turn, answering
from benchmarks.tales.reply.work import Work
from goodfellow.store.database import Store
from goodfellow.tales.live.ideas.idea import idea_in
from goodfellow.tales.live.plot.script import Script
from goodfellow.tales.live.plot.steps import Ask, Improvise
from goodfellow.tales.live.plot.tale import Tale
from goodfellow.tales.moves.catalogue import allowed_moves
from goodfellow.tales.text.sentences import split_sentences
from goodfellow.voice.ports import HEARING_RATE_HZ, Samples
from tests.support.server.serving import RunningServer, serving
from tests.support.store.local import open_store
from tests.support.tales.family import enrol

_ASKING_S = 180
_MOVED_ON = ("listening_began", "choices_offered", "pause_changed", "story_ended", "closed")


def holds_the_idea(sentence: str, question: Ask, passage: Improvise) -> bool:
    """Whether it is the written sentence with the child's idea in it, and not with a stand-in such as "someone"."""
    if idea_in("", question.wanted).phrase in sentence:
        return False
    templates = (one for one in split_sentences(passage.opening) if "$idea" in one)
    return any(re.fullmatch(re.sub(r"\\\$\w+", ".+", re.escape(one)), sentence) for one in templates)


class Story:
    """One story's page. Each message is stamped with when it came, and a line with when it begins to play."""

    def __init__(self, socket, pairs: list[tuple[Ask, Improvise]]) -> None:
        self.socket, self.pairs, self.asked = socket, pairs, 0
        self.messages: asyncio.Queue[dict] = asyncio.Queue()
        self._playing: list[asyncio.Task] = []
        self._quiet_at_s, self._last_line_id, self._resting = 0.0, 0, False
        self.listening = asyncio.create_task(self._listen())

    async def send(self, kind: str, **fields) -> None:
        with suppress(ConnectionClosed):
            await self.socket.send(json.dumps({"type": kind, **fields}))

    async def rest(self) -> None:
        self._resting = True
        self._fall_silent()
        await self.send("line_played", line_id=self._last_line_id - 1)

    async def go_on(self) -> None:
        self._resting, self.messages = False, asyncio.Queue()
        await self.send("line_played", line_id=self._last_line_id)

    async def aclose(self) -> None:
        self._fall_silent()
        await self.socket.close()
        await self.listening

    async def _listen(self) -> None:
        with suppress(ConnectionClosed):
            async for text in self.socket:
                message = {"at_s": now(), **json.loads(text)}
                if message["type"] == "line_voiced":
                    await self._take_line(message)
                elif message.get("lines") == "dropped":
                    self._fall_silent()
                self.asked += message["type"] == "choices_offered"
                self.messages.put_nowait(message)
        self.messages.put_nowait({"type": "closed"})

    async def _take_line(self, line: dict) -> None:
        self._last_line_id = line["line_id"]
        if self._resting:
            await self.rest()
            return
        line["begins_s"] = self._quiet_at_s = max(self._quiet_at_s, line["at_s"])
        if sound := line["sound"]:
            self._quiet_at_s += len(base64.b64decode(sound["pcm16_base64"])) / 2 / sound["sample_rate_hz"]
        self._playing.append(asyncio.create_task(self._play(line["line_id"], self._quiet_at_s)))

    async def _play(self, line_id: int, ends_s: float) -> None:
        await asyncio.sleep(ends_s - now())
        await self.send("line_played", line_id=line_id)

    def _fall_silent(self) -> None:
        while self._playing:
            self._playing.pop().cancel()
        self._quiet_at_s = 0.0


class Goodfellow:
    def __init__(self, server: RunningServer, store: Store, work_file: Path) -> None:
        self.question = ""
        """The last that was asked, as it was spoken."""
        self.errors = server.errors
        self._server, self._store, self._work_file = server, store, work_file
        self._script, self._dice, self._numbers = Script.load(), random.Random(0), count()
        self._arcs = cycle(name for name, arc in self._script.arcs.items() if not arc.bedtime)
        self._story: Story | None = None
        # After one of these the story follows Puck's idea, so nothing in it is a reply to the child's.
        self._own_idea_lines = (*split_sentences(self._script.stock.own_idea), self._script.stock.own_choice)

    def processes(self) -> list[psutil.Process]:
        server = psutil.Process(self._server.process.pid)
        return [server, *server.children(recursive=True)]

    async def turn(self, samples: Samples) -> Turn:
        turn, work = Turn(), Work(self._work_file)
        if self._story and not self._story.listening.done():
            await self._story.go_on()
        else:
            self._story = await self._new_story()
        story, is_answered = self._story, False
        await self._hear_the_question(story)
        async with answering(story.socket, samples) as ends_s:
            with suppress(TimeoutError):
                async with asyncio.timeout(ends_s + PATIENCE_S - now()):
                    is_answered = await self._await_reply(story, turn, work, ends_s)
        # A story that has moved on by itself would be getting ready for its next answer.
        if turn.model_s is None or (is_answered and story.asked == len(story.pairs)):
            await story.aclose()
        else:
            await story.rest()
        return turn

    async def aclose(self) -> None:
        if self._story:
            await self._story.aclose()

    async def _new_story(self) -> Story:
        steps = self._script.improvised(next(self._arcs), allowed_moves("solar", "any"), self._dice)
        steps = [step.model_copy(update={"scene": None}) for step in steps]
        pairs = [(one, then) for one, then in pairwise(steps) if isinstance(one, Ask) and isinstance(then, Improvise)]
        tale, name = Tale(steps=[step for pair in pairs for step in pair]), f"story-{next(self._numbers)}"
        self._store.stories.save("child", name, tale.model_dump_json(), finished=False)
        address = f"ws{self._server.url.removeprefix('http').rstrip('/')}/ws/puck_live/child/{name}"
        story = Story(await connect(address, max_size=None, proxy=None), pairs)
        await story.send("mirror_opened", sample_rate_hz=HEARING_RATE_HZ)
        await story.send("devices_changed", microphone=True, camera=False)
        return story

    async def _hear_the_question(self, story: Story) -> None:
        sentences = []
        async with asyncio.timeout(_ASKING_S):
            while (message := await story.messages.get())["type"] != "listening_began":
                match message:
                    case {"type": "choices_offered"}:
                        sentences.clear()
                    case {"type": "line_voiced", "text": text}:
                        sentences.append(text)
                    case {"type": "closed"}:
                        raise SystemExit(f"The story closed before its question: {story.socket.close_reason}")
        self.question = " ".join(sentences)

    async def _await_reply(self, story: Story, turn: Turn, work: Work, ends_s: float) -> bool:
        """Whether the words were taken for the question's answer, and not for a remark."""
        pair, taken_s, is_answered = story.pairs[story.asked - 1], ends_s, False
        while turn.model_s is None and (message := await story.messages.get())["type"] not in _MOVED_ON:
            match message:
                case {"type": "child_heard", "text": text, "at_s": taken_s}:
                    turn.heard.append(text)
                case {"type": "thinking_began"}:
                    is_answered = True
                case {"type": "trouble_met", "message": text, "at_s": at_s}:
                    turn.lines.append((round(at_s - ends_s, 2), f"[{text}]"))
                case {"type": "line_voiced", "text": text, "at_s": at_s, "begins_s": begins_s}:
                    turn.lines.append((round(at_s - ends_s, 2), text))
                    if at_s < ends_s or not turn.heard or not message["sound"]:
                        continue
                    if work.model_wrote(text):
                        turn.model_s, turn.model_played_s = at_s - ends_s, begins_s - ends_s
                        turn.model_parts_s = work.parts_s(ends_s, taken_s, at_s)
                    elif text in self._own_idea_lines:
                        break
                    elif is_answered and turn.written_s is None and holds_the_idea(text, *pair):
                        turn.written_s = begins_s - ends_s
                        turn.written_parts_s = work.parts_s(ends_s, taken_s, begins_s)
        return is_answered


@asynccontextmanager
async def goodfellow(folder: Path) -> AsyncIterator[Goodfellow]:
    with open_store(folder / "home") as store:
        enrol(store, "child")
        on_the_cpu = {"GOODFELLOW_USE_GPU": "false"}
        command = (sys.executable, "-P", timed_server.__file__)
        with serving(folder, command=command, arguments=("serve", "--no-browser"), **on_the_cpu) as server:
            async with aclosing(Goodfellow(server, store, folder / timed_server.WORK_FILE)) as ours:
                yield ours
