"""Moves: skeletons from Kinder-Gator (Aloba et al.) and UTD-MHAD (Chen et al.), and videos from KTH (Schuldt et al.)
and Wahoo Fitness.

A move is seen when at least one repetition is counted, since most trials hold only one. An unrelated action earns a
false reward when any challenge that it was tried against would be paid. Which action is which move is model-labelled.
"""

import re
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean

from benchmarks.tales.moves import skeletons
from goodfellow.core.settings import Settings
from goodfellow.tales.live.senses.eyes import Eyes
from goodfellow.tales.moves.catalogue import MOVES
from goodfellow.tales.moves.counting import count_moves
from goodfellow.tales.moves.pose import MAX_PEOPLE, Pose
from goodfellow.tales.moves.watch import MoveWatch
from goodfellow.wiring.tales.moves import recording_reader

ACTIONS = {
    "jump": "^Jump",
    "jumping_jack": "jumping-jacks",
    "march": "^(Walk|Run)-in-place",
    "bend": "^(Bow$|Touch-your-toes|Pick-up)",
    "arms_up": "^Make-the-letter-Y",
    "wave": "^Wave",
    "flap": "^Fly-like-a-bird",
    "balance": "^(Bend-your|Lift-your-leg)",
    "clap": "^Clap",
    "squat": "^Squat",
}
# Some people do these by really making the move, and others do not. They count neither for it nor against it.
EITHER_WAY = {
    "arms_up": "^Make-the-letter",
    "balance": "^(Kick|Climb|Make-the-letter-K)",
    "march": "^Climb",
    "squat": "lunge",
    "bend": "lean",
    "flap": "^(Swim|Fly-like-an-airplane)",
}
HELD_OUT = ("s2", "s4", "s6", "s8")
"""UTD-MHAD's people on whom no detector was tuned."""
TIMED_ACTIONS = ("Walk-in-place", "Wave-your-hand", "Do-two-jumping-jacks", "Fly-like-a-bird", "Swim")
WAHOO = "TomNotchYmk+lightweight-human-pose-estimation-3d-demo.pytorch/videos"
KTH = "cefisalam+Human-Action-Recognition/Codes/Videos"
VIDEOS = {
    f"{WAHOO}/high_knees.mp4": "march",
    f"{WAHOO}/jumping_jacks_front.mp4": "jumping_jack",
    f"{WAHOO}/squats.mp4": "squat",
    f"{WAHOO}/good_mornings.mp4": "bend",
    f"{WAHOO}/crunches_all_view.mp4": None,
    f"{WAHOO}/wall_push_ups.mp4": None,
    f"{KTH}/person07_handwaving_d1_uncomp.avi": "wave",
    f"{KTH}/person01_boxing_d1_uncomp.avi": None,
    f"{KTH}/person07_walking_d1_uncomp.avi": None,
    f"{KTH}/person07_walking_d3_uncomp.avi": None,
    f"{KTH}/person07_running_d3_uncomp.avi": None,
    f"{KTH}/person15_jogging_d3_uncomp.avi": None,
}


def share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes)} of {len(outcomes)}"


def score(trials: list[skeletons.Trial], take: int) -> dict:
    seen, stray, let_off = defaultdict(list), Counter(), Counter()
    paid, counted, crossed = [], [], []
    for trial in trials:
        counts = count_moves([pose] for pose in skeletons.filmed(trial, take))
        made = next((name for name, actions in ACTIONS.items() if re.search(actions, trial.action)), None)
        excused = {name for name, actions in EITHER_WAY.items() if re.search(actions, trial.action)}
        others = [name for name, count in counts.items() if count and name != made and name not in excused]
        if made:
            seen[made].append(counts[made] > 0)
            crossed.append(bool(others))
        else:
            stray.update(others)
            let_off.update(name for name in sorted(excused) if counts[name])
            counted.append(bool(others))
            paid.append(any(counts[name] >= MOVES[name].repetitions for name in others))
    return {
        "seen": share([outcome for outcomes in seen.values() for outcome in outcomes]),
        "seen_by_move": {name: share(outcomes) for name, outcomes in seen.items()},
        "moves_with_another_counted": share(crossed),
        "unrelated_with_a_false_reward": share(paid),
        "unrelated_with_any_count": share(counted),
        "false_counts_by_move": dict(stray),
        "either_way_counts_by_move": dict(let_off),
    }


def watch_videos(data: Path) -> dict:
    found = {}
    with recording_reader(Settings()) as read:
        for file, made in VIDEOS.items():
            counts = count_moves(read(data / file))
            found[Path(file).name] = {"shows": made, "counted": {name: n for name, n in counts.items() if n}}
    return found


def side_by_side(trials: list[skeletons.Trial]) -> list[list[Pose]]:
    """Each of them in a strip of the frame, at the page's fastest rate, for as long as the shortest lasts."""

    def placed(pose: Pose, place: int, t: float) -> Pose:
        landmarks = {joint: ((place + x) / len(trials), y, seen) for joint, (x, y, seen) in pose.landmarks.items()}
        return Pose(t=t, aspect=pose.aspect * len(trials), landmarks=landmarks)

    people = [skeletons.filmed(trial, skeletons.CLEAN_TAKE) for trial in trials]
    frames = [poses for index, poses in enumerate(zip(*people, strict=False)) if index % 3]
    return [[placed(pose, place, poses[0].t) for place, pose in enumerate(poses)] for poses in frames]


def cost(trials: list[skeletons.Trial], people: int) -> dict:
    """All that a story does with a frame: following each person, one move's detector, the view and active time."""
    by_action = defaultdict(list)
    for trial in trials:
        by_action[trial.action].append(trial)
    rooms = [side_by_side(by_action[action][:people]) for action in TIMED_ACTIONS]
    by_move = {}
    for name in MOVES:
        began_s = time.thread_time()
        for frames in rooms:
            eyes = Eyes()
            with eyes.watching("timed", MoveWatch(name, "any")):
                for poses in frames:
                    eyes.feed("timed", poses)
        by_move[name] = 1000 * (time.thread_time() - began_s) / sum(map(len, rooms))
    return {"mean": round(fmean(by_move.values()), 2), "by_move": {name: round(ms, 2) for name, ms in by_move.items()}}


def run(data: Path) -> dict:
    if not (children := skeletons.kinder_gator(data, children=True)):
        raise SystemExit(f"{data / skeletons.KINDER_GATOR} holds no recordings.")
    utd = skeletons.utd_mhad(data)
    groups = {
        "children": children,
        "adults": skeletons.kinder_gator(data, children=False),
        "utd_adults": [trial for trial in utd if trial.person not in HELD_OUT],
        "utd_adults_held_out": [trial for trial in utd if trial.person in HELD_OUT],
    }
    takes = {"as_recorded": skeletons.CLEAN_TAKE, "poor_camera": skeletons.CLEAN_TAKE + 1}
    return {
        **{who: {how: score(group, take) for how, take in takes.items()} for who, group in groups.items()},
        "processor_ms_a_frame": {"one_person": cost(children, 1), "three_people": cost(children, MAX_PEOPLE)},
        "videos": watch_videos(data),
        "no_real_recordings": [name for name in MOVES if name not in ACTIONS and name not in VIDEOS.values()],
    }
