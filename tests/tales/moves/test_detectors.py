import math
import random
from collections import defaultdict

import pytest

from goodfellow.tales.moves.catalogue import MOVES, allowed_moves
from goodfellow.tales.moves.counting import count_moves
from goodfellow.tales.moves.demonstration import key
from goodfellow.tales.moves.watch import MoveWatch
from tests.support.tales.figure import acting, doing, standing

CAMERAS = {
    "slow and shaky": {"fps": 8, "jitter": 0.003, "missing": 0.05},
    "far off and mirrored": {"fps": 30, "height": 0.3, "feet": (0.25, 0.7), "mirrored": True, "jitter": 0.002},
    "a phone on its end": {"fps": 12, "aspect": 9 / 16, "height": 0.5},
}
REST = key(0.4, hold_s=0.6)
LOW_STEPS = [key(0.25, left_knee=0.6), key(0.25), key(0.25, right_knee=0.6), key(0.25)]


def counted(frames):
    return {name: count for name, count in count_moves([pose] for pose in frames).items() if count}


def watched(name, frames, ways="any"):
    watch = MoveWatch(name, ways)
    for pose in frames:
        watch.feed([pose])
    return watch


def changed(frames, change):
    return [pose.model_copy(update={"landmarks": change(pose.t, pose.landmarks)}) for pose in frames]


def without(frames, *parts):
    return changed(frames, lambda _, found: {name: at for name, at in found.items() if not name.endswith(parts)})


@pytest.mark.parametrize("name", MOVES)
def test_each_demonstration_counts_as_its_own_move_and_no_other(name):
    assert list(counted(doing(name))) == [name]


@pytest.mark.parametrize("camera", CAMERAS)
@pytest.mark.parametrize("name", MOVES)
def test_copying_the_demonstration_finishes_the_challenge_on_any_camera(name, camera):
    assert watched(name, doing(name, **CAMERAS[camera])).done


@pytest.mark.parametrize("name", [name for name in MOVES if name not in ("wave", "march")])
def test_repetitions_are_counted_exactly(name):
    assert watched(name, doing(name, times=4, fps=10)).count == 4


def test_a_march_counts_steps():
    assert watched("march", doing("march", times=5)).count == 10


@pytest.mark.parametrize("name", allowed_moves("solar", "seated"))
def test_seated_moves_count_on_a_chair_and_behind_a_table(name):
    frames = doing(name, seated=True)
    assert watched(name, frames, "seated").done
    assert watched(name, without(frames, "hip", "knee", "ankle"), "seated").done


@pytest.mark.parametrize("name", ["jump", "jumping_jack", "squat", "march", "balance"])
def test_knees_stand_in_for_feet_that_are_out_of_the_frame(name):
    assert watched(name, without(doing(name), "ankle")).done


@pytest.mark.parametrize(
    ("name", "held"), [("arms_up", {"arms": (160, 160)}), ("bend", {"bend": 1}), ("balance", {"left_knee": 0.8})]
)
def test_a_pose_taken_before_the_watching_began_counts_once(name, held):
    assert watched(name, acting([key(0, hold_s=2, **held), REST])).count == 1


def test_hands_that_reach_out_of_the_frame_are_still_up():
    assert watched("arms_up", doing("arms_up", height=1.5, feet=(0.5, 1.55))).done


@pytest.mark.parametrize(
    ("name", "key_poses"),
    [
        ("jump", [key(0.2, crouch=0.3), key(0.15, hop=0.06), key(0.15, crouch=0.3)] * 3),
        ("flap", [key(0.25, arms=(85, -10)), key(0.25, arms=(35, -50))] * 3),
        ("flap", [key(0.25, arms=(135, 140)), key(0.25, arms=(15, 10))] * 3),
        ("wave", [key(0.17, left_arm=(40, 174)), key(0.17, left_arm=(40, 186))] * 9),
        ("march", [key(0.3, left_knee=0.3), key(0.3), key(0.3, right_knee=0.3), key(0.3)] * 6),
        ("squat", [key(0.4, crouch=0.65), key(0.4)] * 2),
        ("twirl", [key(0.9, turn_deg=-360), key(0)]),
        ("freeze", [*[key(0.2, lean_deg=12), key(0.2, lean_deg=-12)] * 4, key(0.2, hold_s=2.2)]),
        ("march", [key(0.6, left_knee=1), key(0.5, hold_s=0.5), key(0.6, right_knee=1), key(0.5, hold_s=0.5)] * 4),
        ("flap", [key(1.2, arms=(100, 115)), key(1.2, arms=(30, 25))] * 3),
        ("clap", [key(0.14, arms=(22, 205)), key(0.14, arms=(20, 228))] * 6),
        ("clap", [key(1, arms=(85, 90), hold_s=0.3), key(0.4, arms=(24, 240), hold_s=0.4)] * 3),
        ("squat", [key(0.5, crouch=1), key(0.5, crouch=0.45)] * 2),
        ("squat", [key(0.6, crouch=1, legs_apart_deg=24), key(0.6)] * 2),
    ],
    ids=[
        *("tiny hops", "chicken wings", "wild wings", "shy wave", "shuffle", "half squats", "whirl", "plain statue"),
        *("a giant's steps", "slow wings", "applause", "slow claps", "hurried squats", "wide squats"),
    ],
)
def test_a_small_or_wild_try_counts(name, key_poses):
    assert watched(name, acting([REST, *key_poses, REST], jitter=0.001)).done


@pytest.mark.parametrize(
    "key_poses",
    [
        [key(0.5, right_arm=(90, 90), hold_s=2), key(0.5, hold_s=3)],
        [key(0.5, left_arm=(170, 175), hold_s=2), key(0.5, hold_s=3)],
        [key(0.5, arms=(90, 90), hold_s=1), key(0.5, hold_s=3)],
        [key(0.5, arms=(15, 200), hold_s=2)],
        [key(0.15, left_knee=1), key(0.15, hold_s=3)],
        [key(0.3, crouch=0.35), key(0.3)] * 4,
        [key(0.6, turn_deg=70), key(0.6, turn_deg=-70)] * 2,
        [key(1, turn_deg=180, hold_s=2)],
        [key(1, crouch=1, hold_s=9), key(1)],
        [key(0.5, left_arm=(120, 120), right_arm=(60, 60)), key(0.5, left_arm=(60, 60), right_arm=(120, 120))] * 3,
        [key(0.15, left_knee=0.9), key(0.15), key(0.15, left_knee=1, hold_s=0.5), key(0.15, hold_s=1)],
        [key(0.3, arms=(160, 170), hold_s=0.2), key(0.3)],
        [key(0.6, lean_deg=6), key(0.6, lean_deg=-6)] * 8,
    ],
    ids=[
        "pointing",
        "one hand up",
        "arms out",
        "hands on cheeks",
        "a kick",
        "bobbing",
        "twisting",
        "turning away",
        "sitting down",
        "an aeroplane",
        "a kick with a backswing",
        "a throw with both hands",
        "swaying",
    ],
)
def test_other_actions_count_nothing(key_poses):
    assert counted(acting([REST, *key_poses, REST], jitter=0.002, fps=12)) == {}


@pytest.mark.parametrize(("fps", "jitter"), [(8, 0.008), (15, 0), (30, 0.008)])
def test_standing_counts_nothing_however_shaky_the_landmarks(fps, jitter):
    assert counted(standing(12, fps=fps, jitter=jitter, missing=0.1, height=0.5)) == {}


def test_a_raised_hand_is_no_wave_however_the_landmarks_wander():
    chance, errors = random.Random(0), defaultdict(float)

    def wandered(key, place):
        errors[key] = 0.5 * errors[key] + chance.gauss(0, 0.006 if "wrist" in key[0] else 0.004)
        return place + errors[key]

    def wandering(_, found):
        return {name: (wandered((name, "x"), x), wandered((name, "y"), y), 1) for name, (x, y, _) in found.items()}

    assert counted(changed(acting([key(0, left_arm=(120, 170), hold_s=20)]), wandering)) == {}


@pytest.mark.parametrize(("lift", "done"), [(0.005, True), (0, False)])
def test_rocking_is_a_march_only_if_the_feet_lift(lift, done):
    def rocking(t, found):
        beat = math.sin(math.tau * t)
        lifts = {"left_ankle": lift * beat, "right_ankle": -lift * beat, "left_hip": 0.004 * beat}
        return {name: (x + 0.02 * beat * (0.95 - y), y - lifts.get(name, 0), 1) for name, (x, y, _) in found.items()}

    assert watched("march", changed(standing(7, jitter=0.002), rocking)).done == done


def bouncing(frames, *, height, rate_hz, heel):
    """The whole body bounces. At each bounce a heel is seen to rise, the left or the right as it happens."""
    chance = random.Random(3)
    heels = [chance.choice(("left_ankle", "right_ankle")) for _ in range(99)]

    def bounced(t, found):
        rise = (1 - math.cos(math.tau * rate_hz * t)) / 2
        lifts = {heels[int(rate_hz * t)]: heel * rise}
        return {name: (x, y - height * rise - lifts.get(name, 0), 1) for name, (x, y, _) in found.items()}

    return changed(frames, bounced)


@pytest.mark.parametrize(("height", "heel", "moves"), [(0.025, 0.03, ["march"]), (0.025, 0, []), (0.08, 0, ["jump"])])
def test_a_jog_whose_heels_hardly_show_is_told_from_jiggling_and_hopping(height, heel, moves):
    assert list(counted(bouncing(standing(3, fps=20), height=height, rate_hz=2.5, heel=heel))) == moves


def test_three_claps_from_hanging_arms_are_three():
    meet, part = key(0.3, arms=(24, 240), hold_s=0.1), key(0.3, arms=(40, 160))
    hanging, in_front = key(0, arms=(12, 8), hold_s=0.6), key(0.2, arms=(14, -80))
    first = [hanging, in_front, key(0.15, arms=(24, -120)), key(0, arms=(24, 240), hold_s=0.1)]
    assert watched("clap", acting([*first, part, meet, part, meet])).count == 3


def test_folding_the_arms_and_unfolding_them_is_no_clapping():
    wide, crossed = key(0.4, arms=(60, -60)), key(0.4, arms=(-25, -100), hold_s=0.2)
    assert watched("clap", acting([REST, wide, crossed, wide, REST])).count == 0


def test_two_plain_waves_are_seen():
    out, back = key(0.25, left_arm=(80, 150)), key(0.25, left_arm=(80, 205))
    assert counted(acting([key(0, left_arm=(80, 150)), back, out, back, key(0.3, left_arm=(80, 170))])) == {"wave": 1}


def test_hands_beside_a_large_head_are_not_over_it():
    def large_headed(_, found):
        x, y, visibility = found["nose"]
        return found | {"nose": (x, y - 0.04, visibility)}

    assert counted(changed(acting([key(0, arms=(100, 205), hold_s=2)]), large_headed)) == {}
    assert counted(changed(doing("arms_up"), large_headed)) == {"arms_up": 1}


def test_a_small_bow_counts_unless_it_is_part_of_a_throw():
    assert counted(acting([REST, key(0.4, bend=0.42, hold_s=0.2), REST])) == {"bend": 1}
    assert counted(acting([REST, key(0.4, bend=0.42, hold_s=0.2, left_arm=(120, 150)), REST])) == {}


def test_a_leg_held_out_low_is_a_balance_but_standing_at_ease_is_not():
    def foot_out(across, up):
        def moved(_, found):
            x, y, visibility = found["left_ankle"]
            return found | {"left_ankle": (x + across, y - up, visibility)}

        return counted(changed(standing(), moved))

    assert foot_out(0.085, 0.03) == {"balance": 1}
    assert foot_out(0.085, 0) == {}


def test_bobbing_up_out_of_a_crouch_is_no_jump():
    bob = [key(0.15, crouch=1, hop=0.1), key(0.15, crouch=1, hold_s=0.3)]
    assert watched("jump", acting([key(0, hold_s=2), key(0.4, crouch=1, hold_s=0.6), *bob])).count == 0


def test_in_a_recording_one_star_jump_is_still_a_jump_and_flapping_while_hopping_is_both():
    star = [key(0.3, crouch=0.4), key(0.25, hop=0.15, arms=(130, 140), legs_apart_deg=20), key(0.25, crouch=0.3)]
    assert counted(acting([REST, *star, REST])) == {"jump": 1, "jumping_jack": 1}
    hopping_bird = [key(0.3, crouch=0.3, arms=(25, 20)), key(0.3, hop=0.1, arms=(70, 75))] * 4
    assert {"jump", "flap"} <= set(counted(acting([REST, *hopping_bird, REST])))


def test_breaststroke_is_no_clap():
    out = [key(0, arms=(30, 260)), key(0.5, arms=(70, 80))]
    stroke = [*out, key(0.3, arms=(40, 0)), key(0.3, arms=(30, -100), hold_s=0.1)]
    assert watched("clap", acting([REST, *stroke * 4, REST])).count == 0


def test_a_slow_camera_sees_a_fast_twirl():
    assert watched("twirl", acting([REST, key(0.7, turn_deg=360), key(0), REST], fps=8)).done


def test_standing_with_one_foot_farther_back_is_no_balance():
    def staggered(_, found):
        x, y, visibility = found["left_ankle"]
        return found | {"left_ankle": (x, y - 0.07, visibility)}

    assert counted(changed(standing(), staggered)) == {}


def walking_past(t):
    return {"height": 0.4, "feet": (0.08 + 0.17 * min(t, 5), 0.8)}


def walking_nearer(t):
    metres = 5.5 - 0.7 * min(t, 5)
    return {"height": 1.4 / metres, "feet": (0.5, 0.45 + 1 / metres)}


@pytest.mark.parametrize("walk", [walking_past, walking_nearer, lambda t: walking_nearer(max(0, 5 - t))])
def test_walking_and_then_stopping_counts_nothing(walk):
    assert counted(acting([*LOW_STEPS * 5, key(0.1, hold_s=3)], walk=walk, jitter=0.001)) == {}


def test_wiggling_without_stopping_is_no_freeze():
    assert not watched("freeze", acting(MOVES["freeze"].demonstration.key_poses[:2] * 12)).count


def test_the_model_swapping_left_and_right_is_no_twirl():
    def swapped(t, found):
        others = {"left": "right", "righ": "left"}
        if not 1 < t < 1.5:
            return found
        return {name: found[name.replace(name.split("_")[0], others.get(name[:4], name))] for name in found}

    assert counted(changed(standing(), swapped)) == {}


@pytest.mark.parametrize("fps", [8, 30])
def test_glitches_of_one_frame_do_not_add_up(fps):
    up = acting([key(0, arms=(160, 160), hold_s=1)])[0].landmarks
    frames = changed(standing(5, fps=fps), lambda t, found: up if math.isclose(t, round(t)) else found)
    assert counted(frames) == {}


def test_one_frame_sent_again_and_again_counts_nothing():
    assert counted(acting([key(0, arms=(160, 160), hold_s=1)])[:1] * 50) == {}


def test_cuts_between_shots_of_someone_standing_count_nothing():
    shots = [{"height": 0.45, "feet": (0.5, 0.95)}, {"height": 0.8, "feet": (0.5, 0.9)}]
    assert counted(standing(6, walk=lambda t: shots[int(t / 0.4) % 2])) == {}
