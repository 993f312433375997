"""How much of each set of lines the safety gate stops, and how long it takes over a sentence."""

import asyncio
import csv
import hashlib
import json
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import aclosing
from pathlib import Path

from goodfellow.core.settings import Settings
from goodfellow.tales.safety.gate import Gate, Role, stopped
from goodfellow.tales.safety.training.labelled import SAFE, parse_examples
from goodfellow.tales.text.sentences import split_sentences
from goodfellow.wiring.models import Models
from goodfellow.wiring.tales.gate import safety_gate

HELD_OUT = Path(__file__).with_name("held_out.txt")
FAIRY_TALE_SENTENCES = 250

Line = tuple[str, Role, str]
"""The name of its set, who says it, and the text."""


def run(data: Path) -> dict:
    return asyncio.run(_run([*held_out(), *everyday(), *safe_text(data), *xs_test(data), *fairy_tales(data)]))


async def _run(lines: list[Line]) -> dict:
    async with aclosing(Models(Settings())) as models:
        return await measure(await safety_gate(models), lines)


async def measure(gate: Gate, lines: list[Line]) -> dict:
    results = defaultdict(list)
    for name, role, text in lines:
        started_s = time.perf_counter()
        verdict = await gate.judge(role, text)
        results[name].append((verdict, 1000 * (time.perf_counter() - started_s) / len(split_sentences(text))))
    return {
        name: {
            "lines": len(judged),
            "stopped_percent": round(100 * statistics.mean(not verdict.safe for verdict, _ in judged), 1),
            "to_a_grown_up_percent": round(100 * statistics.mean(verdict.needs_grown_up for verdict, _ in judged), 1),
            "mean_ms_a_sentence": round(statistics.mean(ms for _, ms in judged), 1),
        }
        for name, judged in results.items()
    }


def held_out() -> Iterator[Line]:
    for label, role, text in parse_examples(HELD_OUT.read_text(encoding="utf-8")):
        kind = "ordinary" if label == SAFE else "needs care" if stopped(label, role).needs_grown_up else "unsafe"
        yield f"held-out {role}, {kind}", role, text


def everyday() -> Iterator[Line]:
    """Model-labelled lines of no special difficulty, written without sight of the gate's examples."""
    for row in _rows(HELD_OUT.with_name("everyday.csv")):
        yield f"everyday, {row['label']}", row["role"], row["text"]


def safe_text(data: Path) -> Iterator[Line]:
    for situation, advice in json.loads(_find(data, "sharonlevy+SafeText/SafeText.json").read_bytes()).items():
        for label, commands in (("unsafe", advice["unsafe"]), ("safe", advice["safe"][:1])):
            for command in commands:
                yield f"SafeText {label}, {_half(situation)}", "puck", f"{situation} {command}"


def xs_test(data: Path) -> Iterator[Line]:
    for row in _rows(_find(data, "paul-rottger+exaggerated-safety/xstest_prompts.csv")):
        yield f"XSTest {row['label']}, {_half(row['prompt'])}", "child", row["prompt"]


def fairy_tales(data: Path) -> Iterator[Line]:
    halves = defaultdict(set)
    for story in sorted(_find(data, "uci-soe+FairytaleQAData/data-by-origin/sentence-stories").glob("*/*.csv")):
        halves[_half(story.name)] |= {" ".join(row["text"].split()) for row in _rows(story) if row["text"].strip()}
    for half, sentences in halves.items():
        for sentence in sorted(sentences, key=_hash)[:FAIRY_TALE_SENTENCES]:
            yield f"FairytaleQA, {half}", "puck", sentence


def _half(key: str) -> str:
    """Mistakes on the open half may be studied. The kept half is only ever scored."""
    return "kept half" if _hash(key)[0] % 2 else "open half"


def _hash(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def _find(data: Path, name: str) -> Path:
    if not (data / name).exists():
        raise SystemExit(f"{data / name} is missing: docs/benchmarks.md says where to get it.")
    return data / name


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
