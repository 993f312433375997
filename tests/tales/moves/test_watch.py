import random
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from goodfellow.tales.moves.activity import Activity
from goodfellow.tales.moves.catalogue import MOVES
from goodfellow.tales.moves.counting import count_moves
from goodfellow.tales.moves.demonstration import key
from goodfellow.tales.moves.pose import Joint, Pose
from goodfellow.tales.moves.tracking import PersonTracker
from goodfellow.tales.moves.view import VIEW_ADVICE, View
from goodfellow.tales.moves.watch import MoveWatch, RoomCheck
from tests.support.tales.figure import acting, doing, standing

CHILD = {"height": 0.45, "feet": (0.4, 0.9)}
PARENT = {"height": 0.75, "feet": (0.6, 0.95)}


def fed(watch, *people):
    """The pose model lists people in no steady order."""
    chance = random.Random(0)
    for poses in zip(*people, strict=False):
        watch.feed(chance.sample(poses, len(poses)))
    return watch


def active_s(*people):
    activity, crowd = Activity(), PersonTracker()
    for poses in zip(*people, strict=False):
        activity.feed(crowd.feed(poses))
    return activity.active_s


def empty_room(brightness=0.5, start_t=0):
    return [Pose(t=start_t + frame / 15, aspect=4 / 3, landmarks={}, brightness=brightness) for frame in range(30)]


@pytest.mark.parametrize("name", MOVES)
def test_a_parent_who_stands_by_spoils_nothing(name):
    assert fed(MoveWatch(name, "any"), doing(name, **CHILD), standing(10, **PARENT)).done


def test_someone_who_walks_through_spoils_nothing():
    passing = standing(10, walk=lambda t: {"height": 0.7, "feet": (0.1 + 0.2 * t, 0.95)})
    assert fed(MoveWatch("jump", "any"), doing("jump", **CHILD), passing).count == 3


def test_two_who_jump_together_are_not_counted_double():
    assert fed(MoveWatch("jump", "any"), doing("jump", times=2, **CHILD), doing("jump", times=2, **PARENT)).count == 2


def test_two_who_stand_still_never_look_like_one_who_moves():
    frames = zip(standing(**CHILD), standing(**PARENT), strict=True)
    flickering = [[poses[index // 3 % 2]] for index, poses in enumerate(frames)]
    assert not any(count_moves(flickering).values())


def test_a_child_who_drops_out_of_sight_carries_on_their_count():
    frames = [*doing("jump", times=2), *empty_room(start_t=5), *doing("jump", times=1, start_t=8, **CHILD)]
    assert fed(MoveWatch("jump", "any"), frames).count == 3


def test_a_jumping_jack_is_a_fair_try_at_a_flap():
    assert fed(MoveWatch("flap", "any"), doing("jumping_jack")).done


@pytest.mark.parametrize(
    ("name", "frames", "view"),
    [
        ("jump", standing(), "fine"),
        ("jump", standing(height=1.2, feet=(0.5, 1.35)), "too_close"),
        ("wave", standing(height=1.2, feet=(0.5, 1.35)), "fine"),
        ("wave", standing(height=1.2, feet=(0.5, 1.0)), "too_close"),
        ("wave", standing(feet=(0.04, 0.95)), "off_centre"),
        ("wave", standing(height=0.15), "too_far"),
        ("wave", empty_room(), "nobody"),
        ("wave", empty_room(brightness=0.03), "too_dark"),
        ("wave", [*standing(), empty_room(start_t=3)[0]], "fine"),
        ("wave", [], "nobody"),
    ],
)
def test_the_view_says_what_to_ask(name, frames, view):
    assert fed(MoveWatch(name, "any"), frames).view == view


def test_puck_has_words_for_every_bad_view():
    assert set(VIEW_ADVICE) == set(get_args(View)) - {"fine"}


def test_the_warm_up_wants_room_to_stretch_for_a_moment():
    at_a_table = standing(height=1.2, feet=(0.5, 1.35))
    assert fed(RoomCheck("any"), standing()).done
    assert fed(RoomCheck("seated"), at_a_table).done
    assert not fed(RoomCheck("any"), at_a_table).done
    assert not fed(RoomCheck("any"), standing(0.5)).done
    assert fed(RoomCheck("any"), standing(feet=(0.15, 0.95))).view == "off_centre"


def test_active_time_grows_only_while_a_body_moves():
    flapping = acting([key(0, hold_s=3), *MOVES["flap"].demonstration.key_poses * 5, key(0.4, hold_s=3)], jitter=0.003)
    assert active_s(flapping) == pytest.approx(4.9, abs=0.6)
    assert active_s(flapping, flapping) == pytest.approx(4.9, abs=0.6)
    assert active_s(standing(10, jitter=0.005, missing=0.1)) < 0.2


def test_someone_who_walks_past_adds_no_active_time():
    marching = MOVES["march"].demonstration.key_poses * 3
    assert active_s(acting(marching, **CHILD)) > 3
    assert active_s(acting(marching, walk=lambda t: {"height": 0.45, "feet": (0.1 + 0.2 * t, 0.9)})) == 0


places = st.tuples(*[st.sampled_from([0, 0.5, 1]) | st.floats(-0.1, 1.1)] * 2, st.just(1.0))


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from([0, 0.03, 0.1, -1, 1e300]),
            st.dictionaries(st.sampled_from(get_args(Joint)), places, min_size=4),
        ),
        max_size=12,
    )
)
def test_nonsense_from_a_page_never_gives_more_than_it_could(steps):
    t, frames = 0, []
    for step_s, landmarks in steps * 4:
        t += step_s
        frames.append(Pose(t=t, aspect=1, landmarks=landmarks))
    assert all(0 <= count <= len(frames) for count in count_moves([pose] for pose in frames).values())
    assert 0 <= active_s(frames) <= 0.1 * len(frames) + 0.01
