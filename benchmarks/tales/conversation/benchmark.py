"""One long Live story with the real server, in real time, timed at the page.

The child's voice is that of speechocean762's children (Zhang et al.), and their body is a rendered figure. They read
sentences, so their answers have little to do with the story. An expected answer is a clip's last word, cut out.
"""

import asyncio
import random
import re
import statistics
import tempfile
from collections import defaultdict
from contextlib import suppress
from itertools import cycle, islice, pairwise
from pathlib import Path

import numpy as np
import psutil
from websockets.asyncio.client import connect

from benchmarks.figures import spread
from benchmarks.tales.conversation.page import Moment, Page, now
from benchmarks.voice import hearing
from goodfellow.tales.live.plot.script import Script
from goodfellow.tales.live.plot.steps import Challenge, Choose, Improvise, Step, Tell
from goodfellow.tales.live.plot.tale import Tale
from goodfellow.tales.live.talk.intents import is_question
from goodfellow.tales.moves.catalogue import allowed_moves
from goodfellow.tales.moves.watch import MoveWatch
from goodfellow.tales.story.blueprint import Option
from goodfellow.tales.text.sentences import split_sentences
from goodfellow.voice.audio import read_audio
from goodfellow.voice.ports import HEARING_RATE_HZ, Samples
from tests.support.server.serving import serving
from tests.support.store.local import open_store
from tests.support.tales.family import enrol
from tests.support.tales.figure import doing, standing

_MINUTES_AN_ARC_AT_LEAST = 3
_THINKING_S = 1.0
_LEVEL_SAMPLES = 160
_SPEECH_BELOW_PEAK = 0.06
_TALKED_OVER = "The path wound on and on, over the hills and through the long grass."
_TURNS = ("listening_began", "watching_began", "speech_changed", "pause_changed")


def spoken_span_s(samples: Samples) -> tuple[float, float]:
    """By loudness, since a voice detector would notice both ends late."""
    levels = np.sqrt(np.convolve(np.square(samples), np.ones(_LEVEL_SAMPLES), "same"))
    loud = np.flatnonzero(levels > _SPEECH_BELOW_PEAK * levels.max())
    return loud[0] / HEARING_RATE_HZ, loud[-1] / HEARING_RATE_HZ


async def last_words(clips: list[hearing.Clip], count: int) -> dict[str, Samples]:
    cutter = await hearing.word_cutter()
    return {
        clip.text.split()[-1].capitalize(): cutter.last_word(read_audio(clip.path).samples, clip.text)
        for clip in islice(filter(hearing.ends_in_an_answer, clips), count)
    }


def long_story(script: Script, minutes: float, words: list[str]) -> list[Step]:
    """Arc after arc, with a choice and a line to talk over before each challenge."""
    dice, choices, steps = random.Random(0), cycle(words), []
    arcs = cycle(name for name, arc in script.arcs.items() if not arc.bedtime)
    for arc in islice(arcs, int(minutes / _MINUTES_AN_ARC_AT_LEAST) + 1):
        for step in script.improvised(arc, allowed_moves("solar", "any"), dice)[:-1]:
            if isinstance(step, Challenge):
                options = tuple(Option(label=label, outcome="That was the way.") for label in (next(choices), "Tunnel"))
                steps += [Tell(text=_TALKED_OVER), Choose(text="Which way shall we go?", options=options)]
            steps.append(step)
    return steps


class Child:
    def __init__(self, clips: list[hearing.Clip], words: dict[str, Samples]) -> None:
        self._ideas = cycle(clip for clip in clips if not is_question(clip.text))
        self._questions = cycle(clip for clip in clips if is_question(clip.text))
        self._words, self._cheers = words, cycle(words.values())
        self._offered, self._tries, self._open_turns = "", 0, 0
        self._move: dict | None = None
        self._act: asyncio.Task | None = None

    def __call__(self, page: Page, message: dict) -> None:
        match message:
            case {"type": "choices_offered"}:
                self._offered, self._tries = message["choices"][0]["label"], 0
            case {"type": "move_shown"}:
                self._move = message
            case {"type": "listening_began"}:
                self._begin(self._answer(page))
            case {"type": "pause_changed", "reason": str()}:
                self._begin(page.send("button_pressed", button="resume"))
            case {"type": "watching_began"}:
                self._begin(self._moves(page, message["challenge_id"]))
            case {"type": "line_began", "text": text} if text == _TALKED_OVER:
                self._begin(self._say(page, next(self._cheers), "talked_over", timed_from=0))

    def stop(self) -> None:
        if self._act:
            self._act.cancel()

    def _begin(self, act) -> None:
        self.stop()
        self._act = asyncio.create_task(act)

    async def _answer(self, page: Page) -> None:
        self._tries += 1
        if self._tries > (1 if self._offered in self._words else 2):
            await page.send("answer_tapped", answer=self._offered)
        elif self._offered in self._words:
            await self._say(page, self._words[self._offered], "answered")
        else:
            self._open_turns += 1
            clip = next(self._ideas if self._open_turns % 4 else self._questions)
            await self._say(page, read_audio(clip.path).samples, "spoke")

    async def _say(self, page: Page, samples: Samples, kind: str, timed_from: int = -1) -> None:
        await asyncio.sleep(_THINKING_S)
        page.say(samples)
        page.note(kind, in_s=spoken_span_s(samples)[timed_from])

    async def _moves(self, page: Page, challenge_id: str) -> None:
        move, self._move = self._move, None
        watch, began_s = move and MoveWatch(move["move"], "any"), now()
        if move:
            await page.send("text_typed", text=move["magic_word"])
        for pose in doing(move["move"]) if move else standing():
            await asyncio.sleep(began_s + pose.t - now())
            seen = pose.model_copy(update={"t": began_s + pose.t})
            if watch and not watch.done:
                watch.feed([seen])
                if watch.done:
                    page.note("moved")
            await page.send("poses_seen", challenge_id=challenge_id, poses=[seen.model_dump(mode="json")])


def _patterns(templates) -> list[str]:
    return [re.sub(r"\\\$\w+", ".+", re.escape(one)) for template in templates for one in split_sentences(template)]


def waits_s(moments: list[Moment], script: Script) -> dict[str, list[float]]:
    """From each thing that the child did to what Puck did about it."""
    steps = [step for arc in script.arcs.values() for step in arc.steps if isinstance(step, Improvise)]
    fallbacks = _patterns(step.fallback for step in steps)
    written = _patterns([*(step.opening for step in steps), *script.stock.bridges])
    waits = defaultdict(list)
    for at, act in enumerate(moments):
        end = next((i for i in range(at + 1, len(moments)) if moments[i].type in _TURNS[:2]), None)
        after = moments[at + 1 : end]
        lines = [moment for moment in after if moment.type == "line_began"]
        if act.type in ("spoke", "answered") and not any(moment.type == "child_heard" for moment in after):
            waits[f"{act.type}_but_was_not_understood"].append(0)
        elif act.type == "talked_over":
            waits["silent_when_talked_over"] += [one.at_s - act.at_s for one in after if one.text == "held"][:1]
        elif act.type in ("answered", "moved") and lines:
            waits["expected_answer" if act.type == "answered" else "praise"].append(lines[0].at_s - act.at_s)
        elif act.type == "spoke" and len(lines) > 2:
            is_remark = lines[0].text in script.stock.wondering
            reply_s = lines[is_remark].at_s - act.at_s
            waits["open_turn"].append(reply_s)
            is_taken_up = any(re.fullmatch(one, lines[0].text) for one in written)
            kind = "asks" if is_remark else "is_taken_up" if is_taken_up else "is_only_said_back"
            waits[f"open_turn_that_{kind}"].append(reply_s)
            # The first line is a filler, an opening or the answer said back.
            own = [line for line in lines[1:] if not any(re.fullmatch(one, line.text) for one in written)]
            if own and any(re.fullmatch(one, own[0].text) for one in fallbacks):
                waits["spoke_but_the_model_was_too_late"].append(0)
                continue
            voiced = [one for one in after if one.type == "line_voiced" and own and one.text == own[0].text]
            waits["open_turn_to_the_models_own_sentence"] += [one.at_s - act.at_s for one in voiced[:1]]
    return waits


def gaps_s(moments: list[Moment], script: Script) -> list[tuple[float, str]]:
    """Between two lines with no turn of the child's between them. The wait after a filler is part of a reply's time."""
    marks = [one for one in moments if one.type in ("line_began", "line_ended", "try_changed", *_TURNS)]
    return [
        (began.at_s - ended.at_s, began.text)
        for ended, began in pairwise(marks)
        if (ended.type, began.type) == ("line_ended", "line_began")
        and ended.text not in (*script.stock.wondering, *script.stock.counting)
    ]


def memory_gb(server: psutil.Process) -> float:
    total = server.memory_full_info().pss
    for child in server.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += child.memory_full_info().pss
    return total / 1e9


async def play(url: str, server: psutil.Process, child: Child, minutes: float) -> tuple[list[Moment], list[float]]:
    """What happened, in order, and the memory every ten seconds."""
    async with connect(f"ws{url.removeprefix('http').rstrip('/')}/ws/puck_live/child/story", max_size=None) as socket:
        page, memory = Page(socket, child), []
        playing = asyncio.create_task(page.run())
        while len(memory) < minutes * 6 and not (await asyncio.wait([playing], timeout=10))[0]:
            memory.append(await asyncio.to_thread(memory_gb, server))
        if playing.done():
            playing.result()
        playing.cancel()
        child.stop()
    return page.moments, memory


def run(data: Path, minutes: float, keep: Path | None) -> dict:
    script, measured = Script.load(), hearing.children(data)[1::2]
    clips = [clip for same_place in zip(*measured, strict=False) for clip in same_place]
    words = asyncio.run(last_words(clips, int(minutes) + 1))
    tale = Tale(steps=long_story(script, minutes, list(words)), scene=script.first_scene)
    with tempfile.TemporaryDirectory() as folder:
        with open_store(Path(folder) / "home") as store:
            enrol(store, "child")
            store.stories.save("child", "story", tale.model_dump_json(), finished=False)
        with serving(Path(folder)) as server:
            process = psutil.Process(server.process.pid)
            moments, memory = asyncio.run(play(server.url, process, Child(clips, words), minutes))
    if keep:
        lines = (f"{one.at_s - moments[0].at_s:8.2f} {one.type} {one.text}\n" for one in moments)
        keep.write_text("".join(lines), encoding="utf-8")
    waits, gaps = waits_s(moments, script), [gap_s for gap_s, _ in gaps_s(moments, script)]
    return {
        "minutes": round(len(memory) / 6, 1),
        **{name: len(times_s) if "but" in name else spread(times_s) for name, times_s in sorted(waits.items())},
        "gaps": {**spread(gaps), "over_half_a_second": sum(gap > 0.5 for gap in gaps), "most_s": round(max(gaps), 2)},
        "bridging_lines": sum(one.type == "line_began" and one.text in script.stock.bridges for one in moments),
        "memory_gb": {
            "peak": round(max(memory), 2),
            "each_fifth": [round(statistics.median(part), 2) for part in np.array_split(memory, 5)],
        },
        "troubles": [one.text for one in moments if one.type == "trouble_met"],
    }
