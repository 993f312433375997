"""Spoken coffee orders from Picovoice's speech-to-intent benchmark, through `kiosk parse --audio`.

The menu holds the set's drinks, each with the set's other slots as its option groups. An order is right if it gives
one line, of one drink, with exactly the labelled options and no question. Files whose names start with 0 to 2 were
used while writing the code, and 3 to 7 are measured here.

Noise is mixed in as the set's makers do it, by the loudest frame of each. For `not_on_the_menu`, the drink that was
asked for is first taken off the menu, and the right result is a question.
"""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from random import Random

import numpy as np
import yaml

from goodfellow.voice.audio import read_audio, write_wav
from goodfellow.voice.ports import HEARING_RATE_HZ, Audio, Samples

FOLDER = "Picovoice+speech-to-intent-benchmark"
MEASURED = "34567"
NOISE_DB = 12
ITEM_SLOT = "coffeeDrink"
OFF_THE_MENU = ("americano", "cappuccino", "latte")
CLIPS_OFF_THE_MENU = 8
_FRAME_SAMPLES = 2048


def menu_of(slots: dict[str, list[str]], without: str = "") -> dict:
    groups = [
        {"name": slot, "choices": [{"name": name} for name in names]}
        for slot, names in slots.items()
        if slot != ITEM_SLOT
    ]
    return {"items": [{"name": name, "options": groups} for name in slots[ITEM_SLOT] if name != without]}


def in_noise(clip: Path, noise: Samples, folder: Path) -> Path:
    def loudest(samples: Samples) -> float:
        frames = samples[: len(samples) // _FRAME_SAMPLES * _FRAME_SAMPLES].reshape(-1, _FRAME_SAMPLES)
        return np.square(frames).sum(axis=1).max()

    speech = read_audio(clip).samples
    stretch = noise[Random(clip.name).randrange(len(noise) - len(speech)) :][: len(speech)]
    mixed = speech + stretch * np.sqrt(loudest(speech) / loudest(stretch) / 10 ** (NOISE_DB / 10))
    write_wav(folder / clip.name, Audio(mixed / (2 * np.abs(mixed).max()), HEARING_RATE_HZ))
    return folder / clip.name


def parsed(clips: list[Path], menu: dict, folder: Path) -> list[dict]:
    (folder / "menu.json").write_text(json.dumps(menu), encoding="utf-8")
    command = ["kiosk", "parse", "--audio", *clips, "--menu", folder / "menu.json", "--json"]
    output = subprocess.check_output([sys.executable, "-m", "goodfellow", *command], encoding="utf-8")
    return [json.loads(line) for line in output.splitlines()]


def scored(clips: list[Path], orders: list[dict], labels: dict[str, dict[str, str]]) -> dict:
    missed = defaultdict(list)
    for clip, order in zip(clips, orders, strict=True):
        slots = labels[clip.name]
        wanted = [(slots[ITEM_SLOT], 1, {name.strip() for slot, name in slots.items() if slot != ITEM_SLOT})]
        if order["question"]:
            missed["asked"].append(clip.name)
        elif [(line["item"], line["quantity"], set(line["options"])) for line in order["lines"]] != wanted:
            missed["wrong"].append(clip.name)
    return {"clips": len(clips), "right": round(1 - sum(map(len, missed.values())) / len(clips), 3), **missed}


def run(data: Path) -> dict:
    source = data / FOLDER / "data"
    if not (clips := sorted(source.glob(f"speech/clean/[{MEASURED}]*.wav"))):
        raise SystemExit(f"{source} holds no recordings.")
    slots = yaml.safe_load((source / "rhino/coffee_maker.yaml").read_text(encoding="utf-8"))["context"]["slots"]
    labelled = json.loads((source / "label/label.json").read_text(encoding="utf-8"))
    labels = {clip.name: labelled[clip.name]["slots"] for clip in clips}
    noise = read_audio(source / "noise/kitchen.wav").samples
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        noisy = [in_noise(clip, noise, folder) for clip in clips]
        absent = []
        for drink in OFF_THE_MENU:
            asking = [clip for clip in noisy if labels[clip.name][ITEM_SLOT] == drink][:CLIPS_OFF_THE_MENU]
            absent += parsed(asking, menu_of(slots, without=drink), folder)
        return {
            "clean": scored(clips, parsed(clips, menu_of(slots), folder), labels),
            f"kitchen_{NOISE_DB}_db": scored(noisy, parsed(noisy, menu_of(slots), folder), labels),
            "not_on_the_menu": {"clips": len(absent), "asked": sum(bool(order["question"]) for order in absent)},
        }
