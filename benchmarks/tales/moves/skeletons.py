"""Kinect skeletons from Kinder-Gator (Aloba et al.) and UTD-MHAD (Chen et al.), filmed by an imaginary camera."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from goodfellow.tales.moves.pose import Pose

KINDER_GATOR = "hayeesha+Kinder-Gator"
UTD_MHAD = "woo-chia-wei+kinect-sequence-classification/data/Skeleton"
CHILDREN = ("103", "106", "337", "342", "723")
"""The other five are kept for a final check."""

CLEAN_TAKE = 0
"""Every frame, with only the Kinect's own noise."""

_PARTS = ("shoulder", "elbow", "wrist", "hip", "knee", "ankle")
_JOINTS = ("nose", *(f"{side}_{part}" for side in ("left", "right") for part in _PARTS))
_KINDER_GATOR_COLUMNS = ("Head", *(part.title() + side for side in ("Left", "Right") for part in _PARTS))
_KINDER_GATOR_NAME = re.compile(r"POSE-p(\d+)_\d+-(.+?)-+\d{13}")
_UTD_ROWS = [0, 4, 5, 6, 12, 13, 14, 8, 9, 10, 16, 17, 18]
_UTD_NAME = re.compile(r"a(\d+)_(s\d+)_")
_UTD_ACTIONS = (
    *("Swipe-left", "Swipe-right", "Wave", "Clap", "Throw", "Cross-arms", "Shoot-a-basketball", "Draw-an-X"),
    *("Draw-a-circle", "Draw-a-circle-backwards", "Draw-a-triangle", "Bowl", "Box", "Swing-a-bat", "Swing-a-racket"),
    *("Curl-both-arms", "Serve", "Push", "Knock", "Catch", "Pick-up-and-throw", "Run-in-place", "Walk-in-place"),
    *("Stand-up", "Sit-down", "Do-a-forward-lunge", "Squat"),
)
# Its files hold no times. Set beside its wrist sensor's 50 samples a second, they have about 20 frames.
_UTD_FRAME_S = 1 / 20

Skeletons = tuple[np.ndarray, np.ndarray]
"""Seconds, and metres by frame, joint and axis."""


@dataclass(frozen=True)
class Trial:
    person: str
    action: str
    path: Path
    read: Callable[[Path], Skeletons]


def kinder_gator(data: Path, *, children: bool) -> list[Trial]:
    patterns = [f"Children/POSE-p{child}_*.csv" for child in CHILDREN] if children else ["Adults/*.csv"]
    paths = sorted(path for pattern in patterns for path in (data / KINDER_GATOR).glob(pattern))
    return [Trial(*_KINDER_GATOR_NAME.match(path.name).groups(), path, _read_kinder_gator) for path in paths]


def utd_mhad(data: Path) -> list[Trial]:
    named = [(path, *_UTD_NAME.match(path.name).groups()) for path in sorted((data / UTD_MHAD).glob("*.mat"))]
    return [Trial(person, _UTD_ACTIONS[int(number) - 1], path, _read_utd) for path, number, person in named]


def _read_kinder_gator(path: Path) -> Skeletons:
    with path.open(encoding="utf-8") as file:
        header = file.readline().split(",")
        wanted = [0, *(header.index(column + axis) for column in _KINDER_GATOR_COLUMNS for axis in "XYZ")]
        rows = np.loadtxt(file, delimiter=",", usecols=wanted, ndmin=2)
    return (rows[:, 0] - rows[0, 0]) / 1000, rows[:, 1:].reshape(len(rows), -1, 3)


def _read_utd(path: Path) -> Skeletons:
    from scipy.io import loadmat

    metres = np.moveaxis(loadmat(path)["d_skel"][_UTD_ROWS], 2, 0)
    return _UTD_FRAME_S * np.arange(len(metres)), metres


def filmed(trial: Trial, take: int) -> list[Pose]:
    """From a seeded distance, height and side, at 8 to 30 frames a second, with joints that jitter and vanish."""
    chance = random.Random(f"{trial.path.name} {take}")
    times, metres = trial.read(trial.path)
    fps, aspect = chance.choice((8, 10, 15, 20, 30)), chance.choice((4 / 3, 16 / 9))
    mirror, jitter, missing = chance.choice((1, -1)), chance.uniform(0, 0.005), chance.choice((0, 0.02, 0.05))
    if take == CLEAN_TAKE:
        fps, jitter, missing = 30, 0, 0
    start = np.median(metres[:15], axis=0)
    floor, height = start[:, 1].min(), np.ptp(start[:, 1])
    # Webcams see about 50 degrees from top to bottom. At the nearest, raised hands just stay in the frame.
    focal, distance = 1.07, height * chance.uniform(1.8, 3.5)
    camera = (
        start[:, 0].mean() + chance.uniform(-0.3, 0.3),
        floor + height * chance.uniform(0.55, 0.75),
        start[:, 2].mean() - distance,
    )
    across, up, away = np.moveaxis(metres - camera, 2, 0)
    image = np.stack([mirror * focal * across / away, -focal * up / away], axis=2)
    image += np.random.default_rng(chance.getrandbits(32)).normal(0, jitter, image.shape)
    image = image / (aspect, 1) + 0.5
    _, kept = np.unique(np.floor(times * fps + 0.1), return_index=True)
    return [
        Pose(
            t=times[index],
            aspect=aspect,
            landmarks={
                joint: (x, y, 0.95)
                for joint, (x, y) in zip(_JOINTS, image[index].tolist(), strict=True)
                if chance.random() >= missing
            },
        )
        for index in kept
    ]
