"""Parts a head from the clothes below it. The segmenter finds whole people, so this goes by colour and place."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from goodfellow.tales.studio.painting.colours import LUMA
from goodfellow.tales.studio.painting.shapes import Points
from goodfellow.tales.studio.painting.sheet import Plane, blurred
from goodfellow.tales.studio.photo.features import BRIDGE, CHIN, NOSE_BASE, TEMPLES
from goodfellow.tales.studio.photo.framing import FACE, HEIGHT, WIDTH
from goodfellow.tales.studio.photo.masks import grown, unlikeness, usual_colour

_SHRINK = 4
"""The work is done on a copy this many times smaller. Distances are in the pixels of the whole frame."""
_EAR_PX = 50
_NOT_HAIR = 1.8
"""An unlikeness to the hair beyond which a pixel is something else."""
_SURELY_HAIR = 1.3
_MOST_HAIR_PX = 230
_MOST_FOREHEAD_PX = 70
"""How far a forehead goes on above the face's landmarks."""
_FALL_PX = 120
"""How far below the chin hair goes before the costume hides it."""


class Outline(NamedTuple):
    head: Plane
    hair: Plane
    unseen: Plane
    """Where there must be hair, though the photo is cut short or shows something else."""


def outline(colours: Plane, points: Points, face: Plane, body: Plane, in_photo: Plane, skin: Plane) -> Outline:
    size = (WIDTH // _SHRINK, HEIGHT // _SHRINK)
    colours, oval, body, in_photo = (
        np.asarray(cv2.resize(plane, size, interpolation=cv2.INTER_AREA), dtype=np.float32)
        for plane in (colours, face, body, in_photo)
    )
    study = _Study(colours, points, oval, body, grown(in_photo, -1), skin)
    head = study.head()
    head, hair, unseen = (
        np.asarray(cv2.resize(blurred(plane.astype(np.float32), 1), (WIDTH, HEIGHT)), dtype=np.float32)
        for plane in (head, head * study.hair(head), study.unseen(head))
    )
    return Outline(np.maximum(np.clip((head - 0.6) * 9, 0, 1), face), hair, np.minimum(unseen * 1.5, 1))


class _Study:
    def __init__(self, colours: Plane, points: Points, oval: Plane, body: Plane, in_photo: Plane, skin: Plane) -> None:
        self.colours, self.oval, self.in_photo = colours, oval, in_photo
        self.temples = points[list(TEMPLES), 0]
        self.y, self.x = np.indices(oval.shape, dtype=np.float32) * _SHRINK
        self.brow, self.ear_lobes, self.chin = points[[BRIDGE, NOSE_BASE, CHIN], 1] + (-30, 12, 0)
        self.from_face = cv2.distanceTransform((oval < 0.5).astype(np.uint8), cv2.DIST_L2, 3) * _SHRINK
        self.body = _snapped(colours, body * (self.from_face < _MOST_HAIR_PX), oval) * in_photo
        self.light = colours @ LUMA / max(float(skin @ LUMA), 0.01)
        """As a share of the skin's."""
        self.from_skin = unlikeness(colours, skin)
        self.scalp = self.body * (self.from_face > 20) * (self.from_face < 80) * (self.y < self.brow)
        covered = self.scalp * (self.from_skin > 0.8)
        self.from_hair = _from_hair(
            colours, covered if covered.sum() > 0.2 * self.scalp.sum() else self.scalp, np.asarray(self.x)
        )
        self.past_ears = (
            (self.from_face > _EAR_PX)
            | ((self.y > self.ear_lobes + 14) & (self.from_face > 6))
            | ((self.y < self.brow) & (self.from_face > 24) & (self.from_skin > 0.7))
        )

    def head(self) -> Plane:
        y, from_face, maybe_hair = self.y, self.from_face, self.body * (self.from_hair < _NOT_HAIR)
        ears = from_face < _EAR_PX * np.sqrt(np.clip((self.ear_lobes + 14 - y) / 50, 0, 1))
        head = np.maximum(self.oval, np.where(ears | (y < self.brow), self.body, maybe_hair * (y < self.ear_lobes)))
        hanging = self._hanging(self.temples[0] - self.x), self._hanging(self.x - self.temples[1])
        for side, share in zip((self.x < FACE.x, self.x >= FACE.x), hanging, strict=True):
            # Hair mostly hangs on both sides or on neither, and a shadow falls on one.
            if share > 0.85 or (min(hanging) > 0.2 and sum(hanging) > 0.9):
                head = np.maximum(head, _fall(maybe_hair * side, self.in_photo, int(self.ear_lobes / _SHRINK)) * side)
        head = np.maximum(head * (y < self.chin + _FALL_PX), _rounded_off(head * (y < self.brow - 140), self.in_photo))
        # Notches and spurs in hair are the segmenter's mistakes, but an ear has a shape of its own.
        tidy = np.where(from_face > _EAR_PX - 10, grown(grown(grown(head, -7), 13), -6), head)
        return _piece_with_face(blurred(tidy.astype(np.float32), 2.5) > 0.5, self.oval)

    def _hanging(self, past_temple: Plane) -> float:
        """The share of hair above an ear or below it, whichever is less. A neck and a collar are further in."""
        hair = self.body * (self.from_hair < _SURELY_HAIR) * (self.from_hair < self.from_skin)
        strip = (past_temple > -10) & (past_temple < 34) & (self.from_face > 6)
        above, below = (strip & (abs(self.y - level) < 22) for level in (self.brow, self.ear_lobes + 36))
        # Thick hair stands out from the jaw, and leaves only shadow below the ear.
        beyond = (past_temple > _EAR_PX) & (past_temple < 2 * _EAR_PX) & (abs(self.y - self.ear_lobes) < 12)
        upper, *lower = (float(hair[part].sum() / max(part.sum(), 1)) for part in (above, below, beyond))
        return min(upper, max(lower))

    def hair(self, head: Plane) -> Plane:
        """All that is beyond the ears, and whatever of its colour reaches in from there, as far as the hairline."""
        alike = (self.from_hair < np.minimum(1.3, self.from_skin * 1.5)) & (self.from_skin > 0.8)
        shaded = (self.light < 0.45) & (self.y < self.ear_lobes)
        cheeks = (grown(self.oval, -3) > 0) & (self.y > self.brow + 10)
        cheeks |= (self.from_face <= 6) & (self.y > self.brow + 45)  # Or a shaded jaw would grow a beard.
        # A shine on the forehead may have the colour of a shine on dark hair.
        is_dark = (self.scalp * (self.light < 0.7)).sum() > self.scalp.sum() / 2
        shine = (self.oval > 0.5) & (self.light > 0.7) & is_dark
        strands = grown(grown((alike | shaded) & ~cheeks & ~shine, -1), 1) > 0
        pieces = cv2.connectedComponents((self.past_ears | strands).astype(np.uint8))[1]
        return (np.isin(pieces, pieces[self.past_ears]) & ~self._bare(head)).astype(np.float32)

    def _bare(self, head: Plane) -> NDArray[np.bool_]:
        """Skin in shade can be as dark as hair, but it darkens smoothly from the nose, and hair begins at an edge."""
        seeds = np.zeros(head.shape, dtype=np.int32)
        seeds[(grown(head, -5) == 0) | (self.from_face > _MOST_FOREHEAD_PX) | (self.y > self.brow) & self.past_ears] = 1
        hair_light = float(usual_colour(self.light[..., None], self.scalp)[0])
        # A fair fringe is as light as a forehead, but a dark one is not.
        forehead = (hair_light < 0.7) & (self.light > max(0.4, 1.5 * hair_light))
        seeds[(grown(self.oval, -3) > 0) & (forehead | (self.y > self.brow + 20) & (self.from_skin < 1))] = 2
        light = np.log(blurred(self.colours, 0.8) + 0.05) / np.log(21) + 1
        bare = cv2.watershed((np.clip(light, 0, 1) * 255).astype(np.uint8), seeds) == 2
        # Hair falls from above, so below bare skin there is none, and round an open forehead there is none either.
        bare |= np.logical_or.accumulate(bare & (self.oval > 0.5)) & (self.oval > 0.5)
        middle = (abs(self.x - self.temples.mean()) < 60) & (abs(self.y - self.brow + 30) < 12)
        if bare[middle].mean() > 0.7:
            hull = cv2.convexHull(np.argwhere(bare & (self.oval > 0.5))[:, ::-1].astype(np.int32))
            bare |= cv2.fillConvexPoly(np.zeros(bare.shape, dtype=np.uint8), hull, (1,)) > 0
        return np.asarray(bare)

    def unseen(self, head: Plane) -> Plane:
        foreign = self.past_ears * np.maximum(self.from_hair > _NOT_HAIR, 1 - self.body)
        return np.asarray(grown(head, 2) * np.maximum(1 - self.in_photo, foreign))


def _from_hair(colours: Plane, scalp: Plane, x: Plane) -> Plane:
    """Hair differs from the crown to each temple, as the light does."""
    parts = (scalp, scalp * (x < FACE.x - 110), scalp * (x > FACE.x + 110))
    tones = [usual_colour(colours, part) for part in parts if part is scalp or part.sum() > 40]
    return np.asarray(np.min([unlikeness(colours, tone, shading=1) for tone in tones], axis=0))


def _rounded_off(head: Plane, in_photo: Plane) -> Plane:
    """A dome beyond each stretch where the photo's edge cuts the top of the head."""
    cuts = (head * in_photo * grown(1 - in_photo, 2)).astype(np.uint8)
    domes = np.zeros(head.shape, dtype=np.float32)
    for cut in cv2.findContours(cuts, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        middle, (one, other), angle = cv2.minAreaRect(cut)
        half, turn = max(one, other) / 2, np.radians(angle + 90 * (other > one))
        if half * _SHRINK > _EAR_PX:
            # A lens, whose sloping ends carry on the curve of the head.
            around = np.linspace(0, 2 * np.pi, 40)
            lens = half * (np.cos(around) + 0.3j * np.sin(around) * np.abs(np.sin(around))) * np.exp(1j * turn)
            cv2.fillPoly(domes, [np.rint(np.column_stack([lens.real, lens.imag]) + middle).astype(np.int32)], (1,))
    return domes


def _fall(hair: Plane, in_photo: Plane, first_row: int) -> Plane:
    """Hair that hangs below an ear. It widens only slowly, which a shoulder of the same colour does not."""
    fall, solid = np.zeros_like(hair), blurred(hair.astype(np.float32), 2) > 0.4
    from_middle = np.abs(np.arange(hair.shape[1]) - FACE.x / _SHRINK)
    reach = float(from_middle[solid[first_row]].max(initial=0))
    for row in range(first_row - 2, len(hair)):
        within = (from_middle <= reach + 0.3) & (from_middle > 16)
        if (in_photo[row] * fall[row - 1]).sum() >= 0.6 * fall[row - 1].sum():
            if (solid[row] & within).sum() < 4:
                break
            reach = min(reach + 0.25, float(from_middle[solid[row]].max()))
        fall[row] = from_middle <= reach
    return fall


def _snapped(colours: Plane, body: Plane, face: Plane) -> Plane:
    """Moves the segmenter's rough edge to where the colours change."""
    labels = np.where(body > 0.4, cv2.GC_PR_FGD, cv2.GC_PR_BGD).astype(np.uint8)
    labels[grown(body > 0.1, 7) == 0] = cv2.GC_BGD
    labels[(grown(body > 0.8, -7) > 0) | (face > 0.5)] = cv2.GC_FGD
    cv2.setRNGSeed(0)
    models = np.zeros((1, 65)), np.zeros((1, 65))
    cv2.grabCut((colours * 255).astype(np.uint8), labels, (0, 0, 0, 0), *models, 2, cv2.GC_INIT_WITH_MASK)
    return np.isin(labels, (cv2.GC_FGD, cv2.GC_PR_FGD)).astype(np.float32)


def _piece_with_face(mask: NDArray[np.bool], face: Plane) -> Plane:
    """Without its holes."""
    pieces = cv2.findContours((mask + face > 0.5).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    own = [piece for piece in pieces if cv2.pointPolygonTest(piece, (FACE.x / _SHRINK, FACE.y / _SHRINK), False) >= 0]
    return np.asarray(cv2.drawContours(np.zeros(mask.shape, dtype=np.float32), own, -1, (1,), cv2.FILLED))
