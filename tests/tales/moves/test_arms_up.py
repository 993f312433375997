import pytest
from hypothesis import given
from hypothesis import strategies as st

from goodfellow.tales.moves.arms_up import ArmsUp
from goodfellow.tales.moves.pose import Pose
from tests.support.figure import DOWN, LEVEL, UP, holding, pose

placings = st.fixed_dictionaries(
    {
        "height": st.floats(0.15, 0.8),
        "feet": st.tuples(st.floats(0.45, 0.55), st.floats(0.92, 1.0)),
        "aspect": st.sampled_from([3 / 4, 4 / 3, 16 / 9]),
        "fps": st.integers(2, 60),
    }
)


def sees(frames):
    detector = ArmsUp()
    return any(detector.feed(frame) for frame in frames)


@given(placings, st.floats(125, 200), st.floats(125, 200))
def test_both_arms_count_at_any_size_place_and_frame_rate(placing, left_deg, right_deg):
    assert sees(holding(left_deg, right_deg, **placing))


@given(placings, st.floats(0, 200), st.floats(0, 110))
def test_one_arm_or_none_never_counts(placing, one_deg, other_deg):
    assert not sees(holding(one_deg, other_deg, **placing))
    assert not sees(holding(other_deg, one_deg, **placing))


def test_a_child_seen_only_from_the_chest_up_counts():
    assert sees(holding(UP, UP, height=1.8, feet=(0.5, 2.1)))


def test_hands_on_cheeks_do_not_count_even_side_on():
    narrow = {"left_shoulder": (0.505, 0.39, 1), "right_shoulder": (0.495, 0.39, 1)}
    cheeks = {"left_wrist": (0.52, 0.34, 1), "right_wrist": (0.48, 0.34, 1)}
    assert not sees(holding(UP, UP, **narrow, **cheeks))


@pytest.mark.parametrize("wrist", [(0.6, 0.1, 0.2), (0.6, -0.05, 0.99), (1.1, 0.1, 0.99)])
def test_a_wrist_that_the_model_only_guessed_does_not_count(wrist):
    frames = holding(UP, UP, left_wrist=wrist)
    assert not sees(frames)
    assert not ArmsUp().can_see(frames[0])


def test_an_empty_room_does_not_count():
    assert not sees(Pose(t=t, aspect=1, landmarks={}) for t in range(5))


@pytest.mark.parametrize("fps", [3, 8, 15, 30])
def test_glitches_of_one_frame_do_not_add_up(fps):
    angles_deg = ([UP] + [DOWN] * (fps - 1)) * 5
    assert not sees(pose(frame / fps, angle, angle) for frame, angle in enumerate(angles_deg))


def test_jitter_does_not_spoil_a_real_try():
    assert sees(pose(frame / 30, UP, angle) for frame, angle in enumerate([UP, UP, LEVEL] * 4))


def test_one_frame_sent_again_and_again_does_not_count():
    assert not sees([pose(1.0, UP, UP)] * 50)
