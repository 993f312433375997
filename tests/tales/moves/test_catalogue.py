from itertools import product
from typing import get_args

import pytest

from goodfellow.tales.moves.catalogue import MOVES, Focus, MoveName, Ways, allowed_moves
from goodfellow.tales.story.writing.stock import stock

CHOICES = list(product(get_args(Focus), get_args(Ways), (False, True)))


def test_every_name_has_an_entry_with_one_telling_pose():
    assert set(MOVES) == set(get_args(MoveName))
    for name, move in MOVES.items():
        assert sum(pose.telling for pose in move.demonstration.key_poses) == 1, name


@pytest.mark.parametrize("name", MOVES)
def test_easier_moves_soon_lead_to_one_that_needs_no_legs(name):
    assert MOVES[MOVES[MOVES[name].easier].easier].takes == "sitting"


def test_every_move_has_words_with_which_a_story_can_ask_for_it():
    assert set(stock().challenges) == set(MOVES)


def test_the_focus_picks_the_moves():
    assert set(allowed_moves("sky", "any")) == {"arms_up", "wave", "flap", "clap"}
    assert set(allowed_moves("earth", "any")) == {"jump", "squat", "march", "balance", "bend"}
    assert set(allowed_moves("solar", "any")) == set(MOVES)


@pytest.mark.parametrize(("focus", "ways", "bedtime"), CHOICES)
def test_what_a_grown_up_ruled_out_is_never_asked_even_as_an_easier_move(focus, ways, bedtime):
    allowed = allowed_moves(focus, ways, bedtime=bedtime)
    asked = {*allowed, *(MOVES[name].easier for name in allowed)}

    assert len(set(allowed)) == len(allowed) >= 3
    assert all(MOVES[name].easier != name for name in allowed)
    if ways != "any":
        assert not asked & {"jump", "jumping_jack"}
    if ways == "seated":
        assert asked <= {"arms_up", "wave", "flap", "clap", "bend", "freeze"}
    if bedtime:
        assert not asked & {"jump", "jumping_jack", "march", "twirl", "clap"}
