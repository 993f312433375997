import struct
import zlib
from dataclasses import replace

import cv2
import numpy as np
import pillow_heif
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageCms

from goodfellow.core.errors import InputError
from goodfellow.tales.studio.hero import Hero
from goodfellow.tales.studio.painting.colours import rgb
from goodfellow.tales.studio.photo.colouring import resembling
from goodfellow.tales.studio.photo.framing import FACE, framed
from goodfellow.tales.studio.photo.opening import open_photo
from goodfellow.tales.studio.photo.outline import outline
from goodfellow.tales.studio.photo.subject import subject_in
from tests.support.tales.portraits import SHIRT, WALL, saved, side_by_side, sitter

pillow_heif.register_heif_opener()
LAMP = (0.55, 0.45, 0.28)
SMALL = sitter().resize((120, 140))


def on_its_side(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return saved(SMALL.rotate(90, expand=True), kind, exif=exif.tobytes())


def with_swapped_primaries():
    """As with a wide gamut, the numbers are wrong unless the profile is obeyed."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    profile = profile.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")
    return saved(Image.merge("RGB", SMALL.split()[::-1]), icc_profile=profile)


FORMS = {
    **{kind: lambda kind=kind: saved(SMALL, kind) for kind in ("JPEG", "PNG", "WEBP", "HEIF", "AVIF")},
    **{f"rotated {kind}": lambda kind=kind: on_its_side(kind) for kind in ("JPEG", "WEBP", "HEIF")},
    "CMYK": lambda: saved(SMALL.convert("CMYK")),
    "palette": lambda: saved(SMALL.quantize(), "PNG"),
    "alpha": lambda: saved(SMALL.convert("RGBA"), "PNG"),
    "16-bit": lambda: cv2.imencode(".png", np.asarray(SMALL)[..., ::-1].astype(np.uint16) * 257)[1].tobytes(),
    "colour profile": with_swapped_primaries,
    "broken profile": lambda: saved(SMALL, icc_profile=b"nonsense"),
    "motion photo": lambda: saved(SMALL) + b"\0\0\0\x18ftypmp42" + bytes(5000),
    "with a gain map": lambda: saved(SMALL, "MPO", save_all=True, append_images=[SMALL.convert("L")]),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_photo_is_the_same_however_it_was_saved(form):
    assert np.abs(open_photo(FORMS[form]())[..., :3].astype(int) - np.asarray(SMALL)).mean() < 6


def test_sixteen_bit_grey_is_scaled():
    grey = np.asarray(SMALL.convert("L"))
    assert (open_photo(saved(Image.fromarray(grey.astype(np.uint16) * 257), "PNG"))[..., 0] == grey).all()


def test_fifty_megapixels_are_shrunk():
    assert open_photo(saved(Image.new("L", (8160, 6120)))).shape == (1500, 2000, 4)


@pytest.mark.parametrize("side", [10_500, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    real = saved(SMALL, "PNG")
    with pytest.raises(InputError, match="more than 110 megapixels"):
        open_photo(real[:12] + header + struct.pack(">I", zlib.crc32(header)) + real[33:])


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.sampled_from([FORMS[kind]() for kind in ("rotated JPEG", "PNG", "WEBP", "HEIF")]), st.data())
def test_a_damaged_file_opens_or_is_explained(content, data):
    place = data.draw(st.integers(0, 600))
    try:
        pixels = open_photo(content[:place] + data.draw(st.binary(min_size=2, max_size=2)) + content[place + 2 :])
    except InputError:
        return
    assert pixels.shape[2] == 4


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "not a photo"),
        (lambda: b"%PDF-1.7", "not a photo"),
        (lambda: saved(sitter())[:3000], "damaged or incomplete"),
        (lambda: saved(Image.new("RGB", (1, 1))), "No face"),
        (lambda: saved(Image.new("RGB", (9000, 2))), "No face"),
        (lambda: saved(side_by_side(sitter(), sitter("#8a5638"))), "more than one face"),
        (lambda: saved(sitter().resize((72, 84))), "too small"),
    ],
)
def test_what_cannot_be_painted_is_explained(content, cause):
    with pytest.raises(InputError, match=cause):
        framed(open_photo(content()))


def looks_of(image):
    found = subject_in(framed(open_photo(saved(image))))
    return found, resembling(Hero(style="elf"), found)


@pytest.mark.parametrize(("skin", "hair", "glasses"), [("#f0c8a8", "#8a4420", False), ("#6a4028", "#2a2020", True)])
def test_the_hero_takes_after_the_sitter(skin, hair, glasses):
    found, hero = looks_of(sitter(skin, hair, glasses=glasses))

    assert np.abs(rgb(hero.skin) - rgb(skin)).max() < 0.08
    assert np.abs(rgb(hero.hair) - rgb(hair)).max() < 0.08
    assert (hero.hair_style, hero.glasses) == ("short", glasses)
    for left_out in (SHIRT, WALL):
        assert coloured(found.colours, left_out)[found.head > 0.9].mean() < 0.005


def coloured(colours, colour):
    return np.abs(colours - rgb(colour)).max(axis=2) < 0.15


def test_long_hair_is_parted_from_the_shoulders():
    """The segmenter does not take drawn hair for a person's, so the true silhouette stands in for its answer."""
    frame = framed(open_photo(saved(sitter(long_hair=True))))
    found, colours = subject_in(frame), frame[..., :3] / np.float32(255)
    body = (~coloured(colours, WALL) & ~coloured(colours, "#ffffff")).astype(np.float32)

    head, hair, _ = outline(colours, found.landmarks[:, :2], found.face, body, np.ones_like(body), rgb("#d8a078"))

    assert resembling(Hero(style="elf"), replace(found, head=head, hair=hair)).hair_style == "long"
    assert head[coloured(colours, SHIRT)].mean() < 0.1


def test_neither_a_shaded_forehead_nor_a_dark_collar_is_hair():
    pixels = np.array(sitter("#7a4c30", "#201818", collar="#282020"), dtype=float)
    pixels[:290] *= np.interp(range(290), (225, 290), (0.4, 1))[:, None, None]
    found, hero = looks_of(Image.fromarray(pixels.astype(np.uint8)))

    (x, brow), (_, chin) = found.points([9, 152]).astype(int)
    assert found.hair[brow - 50 : brow, x - 60 : x + 60].mean() < 0.05
    assert found.hair[brow - 130 : brow - 110, x - 30 : x + 30].mean() > 0.9
    assert (found.head[chin + 10 :].max(), hero.hair_style) == (0, "short")


@pytest.fixture(scope="module")
def in_daylight():
    return looks_of(sitter())[1]


@pytest.mark.parametrize("degrees", [28, 90])
def test_a_tilted_head_under_a_dim_yellow_lamp_is_set_right(degrees, in_daylight):
    lit = np.asarray(sitter().rotate(degrees, expand=True)) * LAMP
    found, hero = looks_of(Image.fromarray(lit.astype(np.uint8)))

    (_, one_eye), (_, other_eye), (nose, _) = found.points([33, 263, 4])
    assert abs(one_eye - other_eye) < 10
    assert abs(nose - FACE.x) < 20
    true = rgb(in_daylight.skin)
    assert np.abs(rgb(hero.skin) - true).max() < np.abs(true * LAMP - true).max() / 3
