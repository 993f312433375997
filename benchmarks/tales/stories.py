"""Whole stories from a cold command line: how long they take, and how alike they are."""

import itertools
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

from goodfellow.tales.text.english import five_word_phrases

TOPICS = (
    "dinosaurs",
    "a dragon who is afraid of the dark",
    "garbage trucks",
    "why do leaves change color",
    "a cat who wants to be an astronaut",
    "my grandpa's boat",
    "mermaids",
    "basketball",
    "a lost mitten",
    "a robot who loves gardening",
    "pancakes",
    "the first day of school",
    "penguins",
    "a pirate who lost her parrot",
    "thunderstorms",
    "a grumpy hedgehog",
    "origami",
    "ancient Egypt",
    "a unicorn and a tractor",
    "bees",
)


def shares(texts: list[str]) -> list[float]:
    """For each pair, the part of the shorter one's five-word phrases that the other has too."""
    pairs = itertools.combinations((set(five_word_phrases(text)) for text in texts), 2)
    return [len(one & other) / min(len(one), len(other)) for one, other in pairs]


def run(count: int, keep: Path | None) -> dict:
    stories, seconds = [], []
    for topic in TOPICS[:count]:
        began = time.perf_counter()
        command = [sys.executable, "-m", "goodfellow", "tales", "story", topic, "--json"]
        stories.append(json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout))
        seconds.append(time.perf_counter() - began)
        print(f"{seconds[-1]:4.0f} s  {stories[-1]['source']:8}{stories[-1]['title']}", file=sys.stderr)
        if keep:
            keep.write_text(json.dumps(stories, indent=1, ensure_ascii=False), encoding="utf-8")
    texts = [" ".join(beat["text"] for beat in story["beats"]) for story in stories]
    shared, words = shares(texts), [len(text.split()) for text in texts]
    return {
        "stories": len(stories),
        "from_the_library": sum(story["source"] == "library" for story in stories),
        "seconds": {"median": round(statistics.median(seconds), 1), "most": round(max(seconds), 1)},
        "words": {"fewest": min(words), "most": max(words)},
        "shared_phrases": {"median": round(statistics.median(shared), 3), "most": round(max(shared), 3)},
    }
