import io
from contextlib import aclosing
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image

from goodfellow.core.errors import InputError, ModelError
from goodfellow.core.settings import Settings
from goodfellow.tales.studio.catalogue import things
from goodfellow.tales.studio.painting.easel import Easel
from goodfellow.tales.studio.painting.figures.drawing import flat_drawing
from goodfellow.tales.studio.painting.figures.layout import lay_out, most_hidden
from goodfellow.tales.studio.painting.painter import WatercolorPainter, painted
from goodfellow.tales.studio.painting.scenery.plants import TREES
from goodfellow.tales.studio.painting.settings import SETTINGS
from goodfellow.tales.studio.painting.stage import FLOOR, Stage
from goodfellow.tales.studio.parsing.lexicon import lexicon
from goodfellow.tales.studio.parsing.parser import parse_scene
from goodfellow.tales.studio.ports import MAX_TEXT_CHARS
from goodfellow.tales.studio.scene import Figure
from goodfellow.wiring.models import Models

CONDITIONS = ("", "at night in the snow", "at sunset in autumn fog", "in a windy storm", "under the sun and a rainbow")
CASTS = ("a cat in a boat and a whale", "a girl with a kite and an owl in a tree", "a bear asleep in bed", "a bee")


def magenta(scene):
    """The scene with its first figure in a colour that no scenery has."""
    return replace(scene, figures=(replace(scene.figures[0], colour="#ff00ff"), *scene.figures[1:]))


def magenta_patches(pixels):
    red, green, blue = np.moveaxis(pixels.astype(int), 2, 0)
    mask = (np.minimum(red, blue) - green > 115).astype(np.uint8)
    _, _, stats, _ = cv2.connectedComponentsWithStats(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((9, 9))))
    return [patch for patch in stats[1:] if patch[cv2.CC_STAT_AREA] > 250]


async def no_embedder():
    raise ModelError("The model could not be fetched.")


def test_every_setting_has_words_and_every_home_is_a_setting():
    assert set(SETTINGS) == set(lexicon().settings) >= {thing.home for thing in things().values()} - {None}


def test_every_thing_has_a_drawing():
    for name in things().keys() - TREES.keys():
        drawing = flat_drawing(Figure(things()[name]), 24)
        assert max(drawing.shape[:2]) == 24, name
        assert drawing[..., 3].mean() > 0.08, name


@pytest.mark.parametrize(("number", "setting"), list(enumerate(SETTINGS)))
def test_the_first_figure_shows_in_every_setting_above_a_calm_strip(number, setting):
    text = f"a monster and {CASTS[number % len(CASTS)]} {CONDITIONS[number % len(CONDITIONS)]}"
    scene = magenta(replace(parse_scene(text), setting=setting))
    pixels = painted(scene)

    patches = magenta_patches(pixels)
    assert patches
    assert max(top + height for _, top, _, height, _ in patches) <= FLOOR + 30
    edges = cv2.Canny(cv2.GaussianBlur(pixels, (0, 0), 2), 40, 80)
    assert (edges[680:770, 280:1000] > 0).mean() < 0.035


def test_a_stated_number_can_be_counted():
    assert len(magenta_patches(painted(magenta(parse_scene("five tiny ghosts in the desert"))))) == 5


def test_night_is_darker_than_day_and_sunset_warmer():
    day, sunset, night = (painted(parse_scene(f"the sea at {hour}"))[:350] for hour in ("noon", "sunset", "night"))
    assert night.mean() < 0.65 * day.mean()
    assert sunset[..., 0].mean() > sunset[..., 2].mean()
    assert day[..., 0].mean() < day[..., 2].mean()


def test_each_figure_goes_where_it_belongs_and_none_is_hidden():
    stage = Stage(ground=(100, 545, 600, FLOOR), water=(700, 560, 1180, FLOOR))
    spots = lay_out(Easel(parse_scene("a bear, three mice, a dolphin, two ducks and a bee")), stage)
    footings = {spot.figure.thing.name: spot.footing for spot in spots}
    assert footings == {"bear": "ground", "mouse": "ground", "dolphin": "water", "duck": "water", "honeybee": "air"}
    assert len(spots) == 8
    assert most_hidden(spots) < 0.25
    sizes = {spot.figure.thing.name: spot.size for spot in spots}
    assert sizes["bear"] > sizes["mouse"] * 1.8


def test_a_drawing_from_the_package_takes_a_colour_but_keeps_its_eye():
    drawing = flat_drawing(Figure(things()["elephant"], colour="#4a88dc"), 200)
    solid = drawing[drawing[..., 3] == 1][:, :3]
    assert np.median(solid[:, 2] - solid[:, 0]) > 0.3
    assert solid.max(axis=1).min() < 0.3


async def test_the_same_text_gives_the_same_picture_even_with_no_embedder(tmp_path, caplog):
    painter = WatercolorPainter(no_embedder, tmp_path)
    first, second = [await painter.paint("a numbat and a fox at sea") for _ in range(2)]
    assert first == second
    assert Image.open(io.BytesIO(first.png)).size == (1280, 800)
    assert "could not be fetched" in caplog.text


@pytest.mark.parametrize(("text", "says"), [(" …! ", "nothing to paint"), ("a" * (MAX_TEXT_CHARS + 1), "4,000")])
async def test_a_text_that_cannot_be_painted_is_refused(tmp_path, text, says):
    with pytest.raises(InputError, match=says):
        await WatercolorPainter(no_embedder, tmp_path).paint(text)


async def test_an_unknown_noun_becomes_the_nearest_thing_and_an_abstract_one_nothing(tmp_path):
    async with aclosing(Models(Settings())) as models:
        text = "Two dachshunds made a promise beside an orchid"
        scene = await WatercolorPainter(models.embedder, tmp_path).read(text)
        assert [(figure.thing.name, figure.count) for figure in scene.figures] == [("dog", 2), ("flower", 1)]

        (cached,) = tmp_path.iterdir()
        saved = cached.stat().st_mtime_ns
        assert await WatercolorPainter(models.embedder, tmp_path).read(text) == scene
        assert cached.stat().st_mtime_ns == saved
