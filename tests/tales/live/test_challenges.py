import asyncio
import sqlite3
from contextlib import closing

import pytest

from goodfellow.store.database import FILE_NAME
from goodfellow.tales.family.child import Child
from goodfellow.tales.live import events
from goodfellow.tales.live.plot.script import stock_line
from goodfellow.tales.live.plot.steps import Challenge, Ritual
from goodfellow.tales.live.timeouts import Timeouts
from goodfellow.tales.moves.catalogue import MOVES, allowed_moves
from goodfellow.tales.moves.pose import Pose
from goodfellow.tales.moves.view import VIEW_ADVICE
from tests.support.tales.figure import doing, standing
from tests.support.tales.mirror import (
    Page,
    cutting_in,
    does_nothing,
    leaves,
    moves,
    says,
    says_the_word,
    stands,
    succeeds,
    taps,
    together,
)
from tests.support.tales.scripted import STOCK, RecordingSpeaker

JUMP = MOVES["jump"]
JUMPING = Challenge(text="A puddle lay ahead. Jump over it. And say bubble!", move="jump", magic_word="bubble")
AFTER = stock_line("On they went.")
UNHURRIED = Timeouts()
DARK_ROOM = [Pose(t=frame / 15, aspect=4 / 3, landmarks={}, brightness=0.02) for frame in range(30)]
CLOSE_UP = {"height": 1.2, "feet": (0.5, 1.35)}


def too_close(page):
    page.film(standing(4, **CLOSE_UP))


def records(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        return database.execute("SELECT move, energy, verified FROM rewards").fetchall()


def praised(page, move=JUMP):
    return any(praise in page.said for praise in move.praises)


async def test_the_word_and_then_the_move_are_rewarded(store, tmp_path):
    def word_first(page):
        says("Bubbel!")(page)
        asyncio.get_running_loop().call_later(0.05, moves, page)

    page = await Page(store, word_first).tell(JUMPING, AFTER, timeouts=UNHURRIED)

    assert praised(page)
    assert "Now say" not in page.said
    assert page.last(events.EnergyChanged) == events.EnergyChanged(energy=15, earned=True)
    assert records(tmp_path) == [("jump", 15, True)]


@pytest.mark.parametrize(
    ("answer", "helped"), [(says_the_word, False), (taps("bubble"), False), (says("Gargle."), True)]
)
async def test_the_move_and_then_the_word_are_rewarded_even_if_it_is_misheard(store, answer, helped):
    page = await Page(store, moves, at={"Now say the magic word: bubble!": answer}).tell(JUMPING, timeouts=UNHURRIED)

    assert (page.energies, "say it together" in page.said) == ([0, 15], helped)


async def test_the_figure_comes_with_the_asking_and_the_watching_after_it(store):
    page = await Page(store, succeeds).tell(JUMPING)
    order = [getattr(event, "text", event.type) for event in page.seen]

    start = order.index("A puddle lay ahead.")
    assert order[start + 1 : start + 5] == ["move_shown", "Jump over it.", "And say bubble!", "watching_began"]
    assert page.last(events.MoveShown).demonstration == JUMP.demonstration


async def test_repetitions_are_counted_aloud_and_the_praise_is_voiced_before_the_move(store):
    speaker, jump_once = RecordingSpeaker(), lambda page: page.film(doing("jump", times=1))

    def last_jump(page):
        page.voiced_before = list(speaker.voiced)
        jump_once(page)

    page = Page(store, together(taps("bubble"), jump_once), at={"One!": jump_once, "Two!": last_jump})
    await page.tell(JUMPING, speaker=speaker, timeouts=UNHURRIED)

    assert list(dict.fromkeys(change.count for change in page.all(events.TryChanged))) == [0, 1, 2, 3]
    assert page.played[page.played.index("Two!") + 1] in page.voiced_before
    assert praised(page)


async def test_a_magic_word_said_while_puck_counts_is_no_echo_of_the_asking(store):
    def jumps_once(page):
        page.film(doing("jump", times=1))

    def speaks_and_leaves(page):
        says("Bubble!")(page)
        asyncio.get_running_loop().call_later(0.3, leaves, page)

    page = await Page(store, jumps_once, at={"One!": cutting_in(speaks_and_leaves)}).tell(JUMPING, timeouts=UNHURRIED)

    assert events.ChildHeard(text="bubble") in page.seen


async def test_standing_still_gets_a_hint_an_easier_move_and_a_kind_word_but_no_reward(store, tmp_path):
    page = await Page(store, together(stands, says("Bubble. Done!"), taps("Done")), stands).tell(JUMPING, AFTER)

    places = [page.said.index(text) for text in (JUMP.hint, MOVES[JUMP.easier].ask, STOCK.move_on, AFTER.text)]
    assert places == sorted(places)
    assert (praised(page), praised(page, MOVES[JUMP.easier]), records(tmp_path)) == (False, False, [])
    assert (await Child(store, "ada").shelf()).active_minutes == 0


async def test_the_easier_move_is_rewarded_as_what_it_was(store, tmp_path):
    page = await Page(store, stands, succeeds).tell(JUMPING)

    assert (praised(page), praised(page, MOVES[JUMP.easier])) == (False, True)
    assert records(tmp_path) == [(JUMP.easier, 15, True)]


async def test_a_dark_room_gets_advice_in_place_of_the_hint(store):
    page = await Page(store, lambda page: page.film(DARK_ROOM), at={"too dark": succeeds}).tell(JUMPING)

    assert JUMP.hint not in page.said
    assert page.energies == [0, 15]


async def test_a_child_who_stays_out_of_view_is_told_how_to_stand_long_before_the_hint(store):
    page = await Page(store, too_close, at={"Move back": succeeds}).tell(JUMPING, timeouts=Timeouts(move_s=600))

    assert page.played.count(VIEW_ADVICE["too_close"]) == 1
    assert page.energies == [0, 15]


async def test_where_the_legs_cannot_be_seen_the_easier_move_needs_none(store, tmp_path):
    waves = together(lambda page: page.film(doing("wave", **CLOSE_UP)), taps("bubble"))
    await Page(store, too_close, waves).tell(JUMPING)

    assert records(tmp_path) == [("wave", 15, True)]


async def test_the_warm_up_advises_as_soon_as_the_view_has_stayed_poor(store):
    page = Page(store, too_close, at={"Move back": stands})
    await page.tell(Ritual(kind="warm_up"), AFTER, timeouts=Timeouts(room_s=600))

    assert STOCK.warmed_up in page.said


async def test_frames_taken_for_something_else_earn_nothing(store):
    page = await Page(store, together(stands, lambda page: page.film(doing("jump"), "earlier"))).tell(JUMPING)

    assert page.energies == [0]


@pytest.mark.parametrize("done", [says("I did it! Bubble!"), together(taps("bubble"), taps("Done"))])
@pytest.mark.parametrize(
    ("camera", "turn"),
    [(False, does_nothing), (True, does_nothing), (True, together(stands, lambda page: page.plug(camera=False)))],
    ids=["no camera", "no frames", "unplugged"],
)
async def test_unseen_done_is_recorded_as_unverified_and_never_praised_as_seen(store, tmp_path, camera, turn, done):
    page = await Page(store, turn, at={"Say done when": done}, camera=camera).tell(JUMPING)

    assert records(tmp_path) == [("jump", 15, False)]
    assert STOCK.unseen_praise in page.said
    assert not praised(page)
    assert "Bunny Hop" not in page.said


async def test_with_no_microphone_the_move_is_enough(store):
    page = await Page(store, moves, microphone=False).tell(JUMPING, timeouts=UNHURRIED)

    assert page.energies == [0, 15]


@pytest.mark.parametrize(("ways", "bedtime"), [("seated", False), ("no_jumping", False), ("any", True)])
async def test_a_move_that_the_rules_forbid_is_neither_asked_for_nor_shown(store, ways, bedtime):
    page = await Page(store, stands, stands).tell(JUMPING, rules={"ways": ways, "bedtime": bedtime})

    assert {shown.move for shown in page.all(events.MoveShown)} <= set(allowed_moves("solar", ways, bedtime=bedtime))
    assert "Jump" not in page.said


async def test_a_challenge_that_is_played_again_after_a_lost_connection_pays_once(store, tmp_path):
    first = await Page(store, succeeds, at={"badge": leaves}).tell(JUMPING, AFTER)
    again = await Page(store, succeeds).tell()

    assert (first.energies, again.energies) == ([0, 15], [15])
    assert praised(again)
    assert len(records(tmp_path)) == 1


async def test_energy_stops_at_a_hundred_and_badges_and_active_time_are_kept(store):
    challenges = [Challenge(text="Jump.", move="jump", magic_word="bubble") for _ in range(8)]
    page = await Page(store, *[succeeds] * 8).tell(*challenges)

    shelf = await Child(store, "ada").shelf()
    assert page.energies == [0, 15, 30, 45, 60, 75, 90, 100, 100]
    assert [event.badge.name for event in page.all(events.BadgeAwarded)] == ["Bunny Hop", "Story Lover"]
    assert [badge.name for badge in shelf.badges if badge.earned] == ["Bunny Hop", "Story Lover"]
    assert 0 < shelf.active_minutes <= 8 * doing("jump")[-1].t / 60


async def test_a_store_that_fails_costs_the_reward_and_not_the_story(store, tmp_path):
    def break_the_store(page):
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
            database.executescript("DROP TABLE rewards; DROP TABLE stories")
        succeeds(page)

    page = await Page(store, break_the_store).tell(JUMPING, AFTER)

    assert (page.energies, page.played[-1]) == ([0], AFTER.text)
    assert "could not be used" in page.last(events.TroubleMet).message


@pytest.mark.parametrize(
    ("camera", "turn", "told"),
    [
        (True, stands, [STOCK.warm_up, STOCK.warmed_up]),
        (True, lambda page: page.film(DARK_ROOM), [STOCK.warm_up, VIEW_ADVICE["too_dark"]]),
        (True, does_nothing, [STOCK.warm_up]),
        (False, does_nothing, []),
    ],
)
async def test_the_warm_up_says_only_what_was_seen_and_always_goes_on(store, camera, turn, told):
    page = await Page(store, turn, camera=camera).tell(Ritual(kind="warm_up"), AFTER)

    assert page.said.startswith(" ".join([STOCK.welcome_back, *told, AFTER.text]))
