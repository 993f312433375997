import asyncio
import io
import wave
from typing import get_args

import numpy as np
import pytest
from PIL import Image

from benchmarks.tales.studio import key_of, loudness_lufs, samples_of
from goodfellow.tales.studio.hero import Style, Theme
from goodfellow.tales.studio.music.composer import LoopComposer, score_for
from goodfellow.tales.studio.music.theme import theme_score, theme_tune
from goodfellow.tales.studio.ports import Picture

SCENES = {
    "a happy pig dances on the farm": "#b8d890",
    "a sleepy owl at night": "#304880",
    "a secret cave": "#8070b0",
    "a brave knight at the castle": "#f0b080",
}


def picture(text, colour):
    png = io.BytesIO()
    Image.new("RGB", (64, 40), colour).save(png, "PNG")
    return Picture(png.getvalue(), text)


@pytest.fixture(scope="module", params=SCENES.items(), ids=SCENES)
def piece(request):
    painted = picture(*request.param)
    return asyncio.run(LoopComposer().compose(painted)).wav, score_for(painted)[1]


def test_it_is_thirty_seconds_of_true_stereo(piece):
    with wave.open(io.BytesIO(piece[0])) as file:
        assert file.getparams()[:4] == (2, 2, 48_000, 30 * 48_000)
    assert 0.3 < np.corrcoef(samples_of(piece[0]).T)[0, 1] < 0.98


def test_it_is_at_a_steady_loudness_and_does_not_clip(piece):
    samples = samples_of(piece[0])
    assert loudness_lufs(samples) == pytest.approx(-18, abs=1)
    assert np.abs(samples).max() < 0.85
    seconds = np.sqrt((samples.reshape(30, -1) ** 2).mean(axis=1))
    assert seconds.min() > seconds.max() / 6


def test_it_is_heard_in_its_key(piece):
    wav, style = piece
    assert key_of(samples_of(wav)) == (style.tonic % 12, style.minor)


def test_the_end_runs_into_the_start(piece):
    samples = samples_of(piece[0])
    before, after = samples[-2400:], samples[:2400]
    # A click would be a sharper bend in the wave than any near it.
    bends = np.abs(np.diff(np.vstack([before, after]), 2, axis=0)).max(axis=1)
    assert bends[2398:2400].max() <= np.delete(bends, [2398, 2399]).max()
    assert before.std() > 0.005
    assert 0.5 < after.std() / before.std() < 2


@pytest.mark.parametrize("number", range(12))
def test_the_tune_repeats_its_opening_moves_mostly_by_step_and_comes_home(number):
    text, colour = list(SCENES.items())[number % len(SCENES)]
    notes, style = score_for(picture(f"{text} {number}", colour))
    tune = [note for note in notes if note.part == "tune"]

    def two_bars_from(bar):
        start = bar * style.beats
        return [(note.beat - start, note.pitch) for note in tune if 0 <= note.beat - start < 2 * style.beats]

    assert two_bars_from(0) == two_bars_from(style.bars - 4)
    assert tune[-1].pitch % 12 == style.tonic % 12
    leaps = np.abs(np.diff([note.pitch for note in tune]))
    assert np.mean(leaps <= 4) > 0.6
    assert len({note.pitch for note in tune}) >= 5
    for note in (note for note in tune if note.beat % style.beats == 0):
        assert note.pitch % 12 in {pad.pitch % 12 for pad in notes if pad.part == "pad" and pad.beat == note.beat}


def test_mood_sets_the_pace_and_the_mode_and_colour_the_key():
    happy, sleepy, secret, _ = (score_for(picture(*scene))[1] for scene in SCENES.items())
    assert happy.bars * happy.beats > sleepy.bars * sleepy.beats
    assert (happy.minor, secret.minor) == (False, True)
    assert score_for(picture("a pig", "#e08080"))[1].tonic != score_for(picture("a pig", "#8080e0"))[1].tonic


def test_different_scenes_have_different_tunes():
    scores = (score_for(picture(f"{count} cows", "#b8d890"))[0] for count in range(8))
    assert len({tuple(note.pitch for note in notes if note.part == "tune") for notes in scores}) == 8


def test_every_phrase_is_answered_by_an_ornament_from_its_chord():
    for scene in SCENES.items():
        notes, style = score_for(picture(*scene))
        ornaments = [(note.beat // style.beats, note.pitch % 12) for note in notes if note.part == "ornament"]
        assert {bar for bar, _ in ornaments} == set(range(3, style.bars, 4))
        assert set(ornaments) <= {(note.beat // style.beats, note.pitch % 12) for note in notes if note.part == "pad"}


@pytest.mark.parametrize(("theme", "hero"), list(zip(get_args(Theme), get_args(Style), strict=True)))
def test_a_theme_tune_is_level_and_in_its_key(theme, hero):
    samples, style = samples_of(theme_tune(theme, hero, 1)), theme_score(theme, hero, 1)[1]
    assert 15 <= len(samples) / 48_000 <= 21
    assert loudness_lufs(samples) == pytest.approx(-18, abs=1)
    assert np.abs(samples).max() < 0.85
    assert key_of(samples) == (style.tonic % 12, theme == "sorcerer")


def test_each_theme_has_its_own_lead_and_pace_and_each_hero_its_own_voice_key_and_tune():
    scores = {(theme, hero): theme_score(theme, hero, 1) for theme in get_args(Theme) for hero in get_args(Style)}
    for hero in get_args(Style):
        styles = [scores[theme, hero][1] for theme in get_args(Theme)]
        assert len({one.lead for one in styles}) == len({one.bars * one.beats / one.loop_s for one in styles}) == 4
    for theme in get_args(Theme):
        styles = [scores[theme, hero][1] for hero in get_args(Style)]
        assert len({one.second for one in styles}) == len({one.tonic for one in styles}) == 4
    tunes = {tuple(np.diff([note.pitch for note in notes if note.part == "tune"])) for notes, _ in scores.values()}
    assert len(tunes) == 16
