"""Opens a photo as phones and cameras save it. Only its pixels come out, and nothing touches the disk."""

import io
import struct
import warnings

import numpy as np
import pillow_heif
from numpy.typing import NDArray
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from goodfellow.core.errors import InputError
from goodfellow.tales.studio.ports import MAX_PHOTO_MEGAPIXELS

Pixels = NDArray[np.uint8]

_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF")
_LONGEST_SIDE_PX = 2000
_TOO_LARGE = f"That photo has more than {MAX_PHOTO_MEGAPIXELS} megapixels: choose a smaller one."


def open_photo(content: bytes) -> Pixels:
    """Upright rows of sRGB and opacity, no larger than a portrait needs."""
    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            # This reads only the header.
            image = Image.open(io.BytesIO(content), formats=_FORMATS)
        if image.width * image.height > MAX_PHOTO_MEGAPIXELS * 1_000_000:
            raise InputError(_TOO_LARGE)
        return np.asarray(_plain(image))
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise InputError("That file is not a photo: choose a JPEG, PNG, WebP, AVIF or HEIC picture.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error):
        raise InputError("That photo is damaged or incomplete: choose another.") from None


def _plain(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    shrink = min(1, _LONGEST_SIDE_PX / max(image.size))
    image.draft(None, (max(1, round(image.width * shrink)), max(1, round(image.height * shrink))))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit greys, not scale them.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    elif image.mode not in ("RGB", "CMYK", "L") or image.has_transparency_data:
        image = image.convert("RGBA")
    image.thumbnail((_LONGEST_SIDE_PX, _LONGEST_SIDE_PX), Image.Resampling.LANCZOS, reducing_gap=1.5)
    return (_in_srgb(image, profile) if profile else image).convert("RGBA")


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    try:
        mode = "RGBA" if image.mode == "RGBA" else "RGB"
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        return ImageCms.profileToProfile(image, source, ImageCms.createProfile("sRGB"), outputMode=mode) or image
    except (ImageCms.PyCMSError, OSError):
        # Viewers, too, show a photo whose profile is broken as if it had none.
        return image
