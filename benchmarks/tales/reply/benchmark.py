"""From the end of a child's speech to the first audio of the real reply: Goodfellow against Pipecat, turn about.

The voices are speechocean762's children (Zhang et al.). Both sides get the same clip, streamed in real time to a
socket, after the same question. Every fourth clip is itself a question. Each side is timed only once the other has
fallen idle, and a turn with no reply counts as the whole time that was waited for one.

Our real reply is read in two ways. Words said back, "Hmm" and bridging lines count in neither.
- `reply` is the first sentence that depends on what the child said and carries the story on: a written sentence that
  holds the child's idea, in their words or as the model names it, or else the language model's first.
  It gives `ratio`.
- `model_only` is the language model's own first sentence, as its audio reaches the page. It gives `ratio_model_only`.
  The page may still be playing earlier lines then, so `model_only_played` is when it would begin to be heard.
"""

import asyncio
import json
import re
import statistics
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import count, cycle
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from benchmarks.figures import spread
from benchmarks.tales.conversation.page import now
from benchmarks.tales.reply.ours import Goodfellow, goodfellow
from benchmarks.tales.reply.theirs import PIPECAT, fetch_weights, pipecat
from benchmarks.tales.reply.turn import PATIENCE_S, Turn, cpu_s, fall_idle
from benchmarks.voice import hearing
from goodfellow.core.cpu import threads_for_a_model
from goodfellow.core.settings import Settings
from goodfellow.tales.live.talk.answers import words_of
from goodfellow.tales.live.talk.intents import is_question
from goodfellow.voice.audio import read_audio
from goodfellow.voice.ports import Samples

_A_QUESTION_EVERY = 4
_WARMING_TRIES = 4
# Pipecat would write these in digits, which would count against its hearing.
_NUMBER = re.compile(r"\b(?:zero|two|three|four|five|six|seven|eight|nine|ten)\b")


def clips_in_turn(data: Path) -> Iterator[hearing.Clip]:
    """Child after child, of those on whom no setting was chosen."""
    measured = hearing.children(data)[1::2]
    clips = [clip for same_place in zip(*measured, strict=False) for clip in same_place]
    clips = [clip for clip in clips if not _NUMBER.search(clip.text)]
    ideas = cycle(clip for clip in clips if not is_question(clip.text))
    questions = cycle(clip for clip in clips if is_question(clip.text))
    return (next(ideas if number % _A_QUESTION_EVERY else questions) for number in count(1))


async def warm_up(ours: Goodfellow, theirs, samples: Samples) -> None:
    """Until each side has used every one of its models."""
    for side in (ours, theirs):
        for _ in range(_WARMING_TRIES):
            turn = await side.turn(samples) if side is ours else await side.turn(samples, ours.question)
            await fall_idle(side.processes())
            if turn.model_s is not None:
                break
        else:
            raise SystemExit(f"{type(side).__name__} gave no reply while warming up. {side.errors()}")


async def take_turns(data: Path, turns: int, folder: Path, keep: Path | None) -> dict:
    settings = Settings()
    weights = await fetch_weights(settings)
    clips, said, our_turns, their_turns = clips_in_turn(data), [], [], []
    timed_s = resting_cpu_s = 0.0
    async with pipecat(settings.cache, weights, folder) as theirs, goodfellow(folder) as ours:
        spare = hearing.children(data)[0]
        await warm_up(ours, theirs, read_audio(max(spare, key=lambda clip: len(clip.text)).path).samples)
        for _, clip in zip(range(turns), clips, strict=False):
            samples = read_audio(clip.path).samples
            for side, other, taken in ((ours, theirs, our_turns), (theirs, ours, their_turns)):
                resting = other.processes()
                began_s, before_s = now(), cpu_s(resting)
                taken.append(await (side.turn(samples) if side is ours else side.turn(samples, ours.question)))
                timed_s += now() - began_s
                resting_cpu_s += cpu_s(resting) - before_s
                await fall_idle(side.processes())
            said.append(clip.text)
            if keep:
                record = {"asked": ours.question, "said": clip.text, "ours": vars(our_turns[-1])}
                with keep.open("a", encoding="utf-8") as file:
                    file.write(json.dumps(record | {"theirs": vars(their_turns[-1])}) + "\n")
    return figures(said, our_turns, their_turns) | {
        "models": [settings.hearing_model, settings.language_model, settings.voice],
        "threads": threads_for_a_model(),
        "cores_used_by_the_resting_side": round(resting_cpu_s / timed_s, 3),
    }


def figures(said: list[str], ours: list[Turn], theirs: list[Turn]) -> dict:
    replies_s, models_s = [turn.reply_s for turn in ours], [turn.model_s for turn in ours]
    theirs_s = [turn.reply_s for turn in theirs]
    their_median_s = statistics.median(_slow_if_none(theirs_s))
    return {
        "ratio": round(statistics.median(_slow_if_none(replies_s)) / their_median_s, 3),
        "ratio_model_only": round(statistics.median(_slow_if_none(models_s)) / their_median_s, 3),
        "turns": len(said),
        "ours": {
            "reply": _waits(replies_s),
            "model_only": _waits(models_s),
            "model_only_played": _waits([turn.model_played_s for turn in ours]),
            "written_replies": spread([turn.written_s for turn in ours if turn.written_s is not None]),
            **_listening(said, ours),
            "mean_wait_for_a_written_reply_s": _mean_parts([turn.written_parts_s for turn in ours]),
            "mean_wait_for_the_model_s": _mean_parts([turn.model_parts_s for turn in ours]),
        },
        "theirs": {"name": PIPECAT, "reply": _waits(theirs_s), **_listening(said, theirs)},
    }


def _slow_if_none(times_s: list[float | None]) -> list[float]:
    return [PATIENCE_S if time_s is None else time_s for time_s in times_s]


def _waits(times_s: list[float | None]) -> dict:
    return spread(_slow_if_none(times_s)) | {"never_came": times_s.count(None)}


def _listening(said: list[str], turns: list[Turn]) -> dict:
    """What speed could be bought with."""
    too_soon = sum(any(at_s < 0 for at_s, _ in turn.lines) for turn in turns)
    return {"word_errors": _word_errors(said, turns), "replied_before_the_child_finished": too_soon}


def _word_errors(said: list[str], turns: list[Turn]) -> float:
    pairs = [(words_of(text), words_of(" ".join(turn.heard))) for text, turn in zip(said, turns, strict=True)]
    return round(sum(Levenshtein.distance(*pair) for pair in pairs) / sum(len(words) for words, _ in pairs), 3)


def _mean_parts(turns: list[dict[str, float]]) -> dict[str, float]:
    """Means, since medians would not add up to the wait."""
    answered = [Counter(parts_s) for parts_s in turns if parts_s]
    return {name: round(total_s / len(answered), 2) for name, total_s in sum(answered, Counter()).most_common()}


def run(data: Path, turns: int, keep: Path | None) -> dict:
    if turns < 1:
        raise SystemExit("--turns must be at least 1.")
    if keep:
        keep.write_text("", encoding="utf-8")
    began_s = now()
    with tempfile.TemporaryDirectory() as folder:
        result = asyncio.run(take_turns(data, turns, Path(folder), keep))
    return result | {"minutes": round((now() - began_s) / 60, 1)}
