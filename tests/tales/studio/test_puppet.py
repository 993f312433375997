import asyncio
import threading
from typing import get_args

import numpy as np
import pytest

from goodfellow.tales.studio.hero import HairStyle, Hero, Style
from goodfellow.tales.studio.painting.colours import rgb
from goodfellow.tales.studio.painting.painter import painted
from goodfellow.tales.studio.parsing.lexicon import lexicon
from goodfellow.tales.studio.parsing.parser import parse_scene
from goodfellow.tales.studio.ports import VIDEO_SECONDS
from goodfellow.tales.studio.puppet.animator import FRAMES_PER_S, moment
from goodfellow.tales.studio.puppet.figure import flat_puppet
from goodfellow.tales.studio.puppet.poses import POSES, Pose
from goodfellow.tales.studio.threads import AbandonedError, in_thread

VIEW = (-48, -90, 96, 124)
HERO = Hero(style="royal", skin="#fbdcc4", hair="#10c0c0", hair_style="long", eyes="#10e010", clothes="#f010f0")


def share(flat, colour):
    return (np.abs(flat[..., :3] - rgb(colour)).max(axis=2) < 0.2)[flat[..., 3] > 0.9].mean()


@pytest.mark.parametrize("style", get_args(Style))
def test_the_eight_views_are_of_one_puppet(style):
    hero = HERO.model_copy(update={"style": style})
    views = [flat_puppet(hero, Pose(yaw=45 * step), VIEW, 1.2) for step in range(8)]

    heights = [(view[..., 3] > 0.5).any(axis=1).sum() for view in views]
    assert max(heights) < 1.08 * min(heights)
    assert all(share(view, hero.hair) > 0.04 and share(view, hero.clothes) > 0.04 for view in views)
    assert share(views[0], hero.eyes) > 0 == share(views[4], hero.eyes)
    # What faces the viewer is the mirror image of what faces away.
    assert np.abs(views[2][..., 3] - views[6][:, ::-1, 3]).mean() < 0.03


def test_every_hair_style_looks_different():
    heads = [HERO.model_copy(update={"hair_style": style}) for style in get_args(HairStyle)]
    drawn = [flat_puppet(hero, Pose(), (-33, -76, 66, 72), 0.7) for hero in heads]
    assert min(np.abs(one - other).mean() for index, one in enumerate(drawn) for other in drawn[:index]) > 0.004


@pytest.mark.parametrize(
    ("text", "hero", "doing", "aboard", "others"),
    [
        ("Mia jumps over a log while a duck sleeps.", "Mia, a brave girl", "jumping", None, {"duck", "wood"}),
        ("You climb into the boat.", "", "reaching", "boat", {"boat"}),
        ("We fly on a purple dragon.", "", "flying", "dragon", {"dragon"}),
        ("Juno dances.", "Juno, a young otter", "dancing", None, {"otter"}),
        ("The hedgehog and the badger danced.", "", "dancing", None, {"hedgehog", "badger"}),
        ("An owl flies by.", "", None, None, {"owl"}),
        ("You do not run.", "", None, None, set()),
    ],
)
def test_the_puppet_acts_out_the_text(text, hero, doing, aboard, others):
    lead, *rest = parse_scene(text, hero=hero, puppet=HERO).figures
    assert (lead.puppet, lead.doing, lead.aboard) == (HERO, doing, aboard)
    assert {figure.thing.name for figure in rest} == others


def test_a_story_hero_does_what_is_said_of_its_name():
    otter, dragon = parse_scene("Juno flew away on a dragon.", hero="Juno, a young otter").figures
    assert (otter.aboard, dragon.doing) == ("dragon", "flying")


def test_whales_below_a_cliff_are_in_the_sea():
    assert parse_scene("Whales sang below the cliff.").setting == "beach"


def test_every_action_that_is_read_has_a_pose():
    words = "flies sleeps swims jumps runs walks marches dances balances reaches crouches sits waving pointed"
    assert {term.means["doing"] for term in lexicon().terms(words, {})} == set(POSES) - {"standing", "riding"}


def test_the_puppet_is_in_the_picture():
    picture = painted(parse_scene("You run across the desert.", puppet=HERO)).astype(int)
    red, green, blue = picture.transpose(2, 0, 1)
    assert ((red - green > 90) & (blue - green > 90)).sum() > 2000


def test_the_loop_ends_where_it_begins():
    first, second, last = (
        flat_puppet(HERO, moment(time_s)[0], VIEW, 1)
        for time_s in (0, 1 / FRAMES_PER_S, VIDEO_SECONDS - 1 / FRAMES_PER_S)
    )
    assert np.abs(last - first).mean() < 2 * np.abs(second - first).mean()


async def test_a_cancelled_painting_stops():
    begun, endings = threading.Event(), []

    def paint_many():
        begun.set()
        try:
            for _ in range(20):
                painted(parse_scene("A fox in the forest."))
        except AbandonedError as error:
            endings.append(error)

    task = asyncio.create_task(in_thread(paint_many))
    await asyncio.to_thread(begun.wait)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert len(endings) == 1
