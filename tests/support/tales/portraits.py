"""Photos for tests. They are drawn here, so that nobody's face is in the repository."""

import io

import cv2
import numpy as np
from PIL import Image

from goodfellow.tales.studio.painting.svg import rasterised

SHIRT, WALL = "#2050e0", "#30c060"


def sitter(skin="#d8a078", hair="#3a2418", *, long_hair=False, glasses=False, collar="none"):
    """A head and shoulders that is lifelike enough for the face networks, 600 by 700."""
    half = f"""
        <ellipse cx="112" cy="10" rx="14" ry="28" fill="{skin}"/>
        <ellipse cx="46" cy="-16" rx="36" ry="22" fill="#402010" opacity=".22" filter="url(#soft)"/>
        <path d="M24 -10Q46 -30 70 -12Q48 2 24 -10Z" fill="#eee8e4"/>
        <circle cx="46" cy="-13" r="10" fill="#4a2c18"/><circle cx="46" cy="-13" r="5"/>
        <path d="M23 -10Q46 -32 72 -12" fill="none" stroke="#201010" stroke-width="4"/>
        <path d="M20 -42Q50 -56 80 -38" fill="none" stroke="{hair}" stroke-width="8" stroke-linecap="round"/>
        <path d="M14 0L26 44L0 56" fill="none" stroke="#402010" stroke-width="8" opacity=".3" filter="url(#soft)"/>
        <ellipse cx="12" cy="48" rx="7" ry="4" fill="#401c14" opacity=".8"/>
        <path d="M0 80Q14 74 42 84Q22 106 0 104Z" fill="#b05850"/><path d="M0 90Q22 91 42 84" stroke="#401818" stroke-width="3" fill="none"/>
        <path d="M0 -170Q124 -170 118 -20L104 -24Q96 -104 0 -102Z" fill="{hair}"/>
        {'<path d="M0 -18H14M14 -36H84V12H14ZM84 -22H112" fill="none" stroke="#181418" stroke-width="6"/>' * glasses}"""  # noqa: E501
    fall = f'<path d="M-150 280Q-170 -170 0 -170Q170 -170 150 280Z" fill="{hair}"/>'
    body = f"""
        <filter id="soft" x="-1" y="-1" width="3" height="3"><feGaussianBlur stdDeviation="6"/></filter>
        <radialGradient id="round"><stop offset=".55" stop-opacity="0"/><stop offset="1" stop-opacity=".25"/></radialGradient>
        <path d="M-300 -300H300V400H-300Z" fill="{WALL}"/><path d="M-300 -300H-200V0H-300Z" fill="#fff"/>
        {fall * long_hair}
        <path d="M-55 100H55V260H-55Z" fill="{skin}"/><path d="M-55 100H55V170H-55Z" opacity=".25"/>
        <path d="M-260 400Q-250 220 -60 200Q0 250 60 200Q250 220 260 400Z" fill="{SHIRT}"/>
        <path d="M-112 230L-106 70H106L112 230Z" fill="{collar}"/>
        <ellipse rx="110" ry="150" fill="{skin}"/><ellipse rx="110" ry="150" fill="url(#round)"/>
        {half}<g transform="scale(-1 1)">{half}</g>"""  # noqa: E501
    return Image.fromarray(cv2.GaussianBlur(rasterised(body, (-300, -300, 600, 700), (600, 700))[..., :3], (0, 0), 1))


def side_by_side(*images):
    return Image.fromarray(np.hstack(images))


def saved(image, kind="JPEG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
