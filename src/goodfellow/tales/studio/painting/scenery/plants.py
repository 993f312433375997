"""Trees and smaller plants. Each is rooted at (x, y)."""

import numpy as np

from goodfellow.tales.studio.painting.colours import Colour, mix, shaded
from goodfellow.tales.studio.painting.easel import Box, Easel
from goodfellow.tales.studio.painting.shapes import Points, blob, leaves, limb, oval, scatter, smooth

_BARK = "#bc9870"
_PETALS = ("#fffaf0", "#f8d44c", "#f2808c", "#b49ce4")


def foliage(easel: Easel, x: float, y: float, rx: float, ry: float, colour: Colour, *, far: float = 0) -> None:
    """A mass of leaves round (x, y): a pale wash, darker clumps under it, and dabs of single leaves."""
    rng = easel.rng
    leaf = float(np.clip(rx * 0.13, 7, 26))
    turn = np.linspace(0, 2 * np.pi, 7, endpoint=False) + rng.uniform(0, 1, 7)
    centres = np.column_stack([x + 0.58 * rx * np.cos(turn), y + 0.55 * ry * np.sin(turn)])
    clumps = [
        blob(rng, cx, cy, rx * easel.between(0.3, 0.44), ry * easel.between(0.3, 0.44), lobes=15) for cx, cy in centres
    ]
    mass = [oval(x, y, rx * 0.62, ry * 0.6), *clumps]
    rim = np.concatenate(clumps)[rng.integers(7 * 120, size=int(rx * 0.9))]
    outward = np.arctan2(rim[:, 0] - x, y - rim[:, 1]) + rng.normal(0, 0.7, len(rim))
    loose = leaves(rim + rng.normal(0, leaf * 0.3, rim.shape), leaf, outward, 0.26)
    sunlit = mix(colour, "#f8f4a0", 0 if easel.scene.season == "winter" else 0.4)
    easel.wash(mass + loose, sunlit, colour, shaded(colour, 0.6), stray=mix(colour, sunlit, 0.6), far=far)
    if far > 0.55:
        return
    spots = (x - easel.sun_side * rx * 0.18, y + ry * 0.3) + rng.normal(0, 0.36, (8, 2)) * (rx, ry * 0.8)
    hollows = [blob(rng, sx, sy, rx * 0.27, ry * 0.15, rough=0.25, lobes=11) for sx, sy in spots]
    deeper = mix(shaded(mix(colour, "#6ca0b0", 0.2)), "#ffffff", 0.62)
    easel.glaze(hollows, deeper, within=mass, strength=0.9 - far)
    dabs = (x, y) + rng.uniform(-0.85, 0.85, (int(rx * 0.8), 2)) * (rx, ry)
    turned = rng.normal(np.pi, 0.9, len(dabs))
    easel.glaze(leaves(dabs[::2], leaf, turned[::2], 0.25), deeper, within=mass, strength=1 - far)
    easel.wash(leaves(dabs[1::2], leaf, turned[1::2], 0.25), sunlit, far=far, within=mass, strength=0.65)


def trunk(easel: Easel, x: float, y: float, height: float, girth: float, *, far: float = 0) -> None:
    lean = easel.between(-0.07, 0.07) * height
    spine = [(x, y), (x - lean * 0.4, y - height * 0.35), (x + lean, y - height * 0.7), (x + lean * 0.6, y - height)]
    wood = [limb(spine, girth * 1.7, girth * 1.05, *np.linspace(girth, girth * 0.45, 6))]
    for side, up in ((-1, 0.52), (1, 0.6), (-1, 0.72), (1, 0.78)):
        root, reach = y - height * up, side * height * easel.between(0.18, 0.3)
        bough = [(x + lean * 0.3, root), (x + reach * 0.7, root - height * 0.1), (x + reach, root - height * 0.3)]
        wood.append(limb(bough, girth * 0.45, girth * 0.08))
    wood += [
        limb([(x, y - girth), (x + side * girth * 0.6, y - 3), (x + side * girth * 1.4, y + 3)], girth * 0.7, 2)
        for side in (-1, 1)
    ]
    easel.wash(wood, shaded(_BARK, 0.6), _BARK, stray="#a89498", far=far)
    if far < 0.5:
        easel.glaze([wood[0] - (easel.sun_side * girth * 0.6, 0)], "#d0c8dc", within=wood, strength=1 - far)
        grain = [
            smooth(spine)[start : start + 5] + np.array([easel.between(-0.35, 0.35) * girth, 0])
            for start in easel.rng.integers(2, 20, int(girth / 4) + 1)
        ]
        easel.pen(grain, "#b0988c", width=1.6, strength=0.8 - far)


def tree(easel: Easel, x: float, y: float, height: float, *, far: float = 0, colour: Colour | None = None) -> None:
    if far < 0.4:
        easel.shadow(x, y, height * 0.45)
    trunk(easel, x, y, height * 0.72, height * 0.07, far=far)
    green = easel.pick(easel.greenery.foliage) if colour is None else colour
    foliage(easel, x, y - height * 0.7, height * 0.42, height * 0.33, green, far=far)


def fir(easel: Easel, x: float, y: float, height: float, *, far: float = 0, colour: Colour | None = None) -> None:
    rng, tiers, caps = easel.rng, [], []
    for share in np.linspace(0.16, 0.9, 6):
        half, foot = height * (0.035 + 0.27 * share), y - height * (1 - share)
        hem = np.column_stack(
            [np.linspace(half, -half, 13), rng.uniform(0, height * 0.035, 13) * (np.arange(13) % 2 * 2 - 0.6)]
        )
        apex = max(foot - height * 0.3, y - height)
        sides = [(x - half * 0.45, foot - height * 0.09), (x, apex), (x + half * 0.45, foot - height * 0.09)]
        tiers.append(np.vstack([hem + np.array([x, foot]), sides]))
        caps.append(
            blob(
                rng,
                x + easel.sun_side * half * 0.2,
                foot - height * 0.075,
                half * 0.7,
                height * 0.028,
                rough=0.3,
                lobes=7,
            )
        )
    green = easel.pick(("#5c9c80", "#6ca478", "#548c84")) if colour is None else colour
    easel.wash([limb([(x, y), (x, y - height * 0.3)], height * 0.05, height * 0.03)], _BARK, far=far)
    easel.wash(tiers, mix(green, "#c8dc88", 0.3), green, stray=shaded(green, 0.7), far=far)
    if far < 0.55:
        shade = [tier * (1, 0.995) + (-easel.sun_side * np.ptp(tier[:, 0]) * 0.42, height * 0.03) for tier in tiers]
        easel.glaze(shade, "#bcccd4", within=tiers, strength=1 - far)
    if easel.scene.season == "winter":
        easel.wash(caps, "#ffffff", stray="#e4ecf8", far=far / 2)


def frond(spine: Points, length: float, droop: float = 1.0) -> list[Points]:
    """Leaflets down both sides of a stalk."""
    step = np.gradient(spine, axis=0)
    heading = np.arctan2(step[:, 0], -step[:, 1])
    sizes = length * np.sin(np.linspace(0.5, 2.9, len(spine)))
    return [
        *leaves(spine, sizes, heading - droop, 0.085),
        *leaves(spine, sizes, heading + droop, 0.085),
        limb(spine[::4], 3, 1),
    ]


def _arch(x: float, y: float, length: float, angle: float, sag: float) -> Points:
    along = np.linspace(0, 1, 18)
    return np.column_stack([x + length * along * np.sin(angle), y - length * (along * np.cos(angle) - sag * along**2)])


def palm(easel: Easel, x: float, y: float, height: float, *, far: float = 0, colour: Colour | None = None) -> None:
    top = (x + height * 0.18 * (1 if x < 640 else -1), y - height * 0.8)
    spine = smooth([(x, y), (x - (top[0] - x) * 0.1, y - height * 0.45), top])
    easel.shadow(x, y, height * 0.25)
    easel.solid(limb(spine, height * 0.07, height * 0.035), "#c49c6c", far=far)
    easel.pen(
        [np.array([(px - height * 0.02, py), (px + height * 0.02, py + 3)]) for px, py in spine[1:-1]],
        width=2,
        strength=0.7 - far / 2,
    )
    green = "#84bc5c" if colour is None else colour
    for shade, angles in ((shaded(green), (-2, -1.1, -0.2, 0.8, 1.9)), (green, (-1.55, -0.65, 0.35, 1.35))):
        arches = (
            _arch(*top, height * 0.38, angle + easel.between(-0.15, 0.15), 0.2 + 0.13 * abs(angle)) for angle in angles
        )
        easel.wash(
            [part for arch in arches for part in frond(arch, height * 0.1, 0.8)], shade, stray="#b8cc60", far=far
        )


def fern(easel: Easel, x: float, y: float, size: float, colour: Colour) -> None:
    arches = (
        _arch(x, y, size * easel.between(0.8, 1.1), angle, 0.25)
        for angle in np.linspace(-1, 1, 5) + easel.rng.normal(0, 0.1, 5)
    )
    easel.wash(
        [part for arch in arches for part in frond(arch, size * 0.17, 1.15)],
        mix(colour, "#d0e080", 0.3),
        shaded(colour),
        stray=colour,
    )


def sprigs(easel: Easel, x: float, y: float, size: float, colour: Colour) -> None:
    for angle in np.linspace(-0.7, 0.7, 4) + easel.rng.normal(0, 0.12, 4):
        stalk = _arch(x, y, size * easel.between(0.7, 1.1), angle, 0.12)
        turns = angle + np.resize((-0.8, 0.8), len(stalk[4::2]))
        sprig = [limb(stalk[::4], 4, 2), *leaves(stalk[4::2], size * 0.2, turns, 0.24)]
        easel.wash(sprig, mix(colour, "#d8e890", 0.5), colour, stray=mix(colour, "#70b0b0", 0.5), strength=0.85)


def broad_leaves(easel: Easel, x: float, y: float, size: float, heading: float, colours: tuple[str, ...]) -> None:
    for angle in easel.rng.permutation(heading + np.linspace(-0.9, 0.9, 5)):
        length, colour = size * easel.between(0.7, 1.1), easel.pick(colours)
        (leaf,) = leaves([(x, y)], length, angle, 0.2, (angle - heading) * 0.25)
        easel.wash([leaf], mix(colour, "#d8e888", 0.3), colour, stray=shaded(colour, 0.6))
        easel.glaze([np.vstack([leaf[:8], (leaf[6:0:-1] + leaf[8:]) / 2])], "#d0e0d8")
        ribs = [
            np.array([(leaf[i] + leaf[14 - i]) / 2, edge]) for i in range(1, 6) for edge in (leaf[i + 1], leaf[13 - i])
        ]
        easel.pen(ribs, "#88ac90", width=1.6)


def bush(easel: Easel, x: float, y: float, size: float, *, far: float = 0) -> None:
    foliage(easel, x, y - size * 0.4, size, size * 0.55, shaded(easel.pick(easel.greenery.foliage), 0.3), far=far)


def grass(easel: Easel, roots: Points, height: float, colour: Colour | None = None) -> None:
    """A tuft at each root, taller the nearer it is."""
    blades = np.repeat(roots, 5, axis=0)
    fan = np.tile(np.linspace(-0.5, 0.5, 5), len(roots)) + easel.rng.normal(0, 0.15, len(blades))
    blades[:, 0] += fan * height * 0.4
    lengths = height * easel.rng.uniform(0.5, 1.1, len(blades)) * np.clip((blades[:, 1] - 400) / 220, 0.3, 1.6)
    green = easel.greenery.grass if colour is None else colour
    easel.wash(leaves(blades, lengths, fan, 0.045, fan * 0.5), green, stray=mix(green, "#d0d870", 0.6), strength=0.8)


def flowers(easel: Easel, area: Box, count: int, size: float = 7) -> None:
    if not easel.shows("flower") or easel.scene.season == "winter":
        return
    spots = scatter(easel.rng, count, *area)
    sizes = size * np.clip((spots[:, 1] - 420) / 200, 0.3, 1.5) * easel.rng.uniform(0.75, 1.2, count)
    stems = leaves(spots, sizes * 4.5, easel.rng.normal(np.pi, 0.15, count), 0.025)
    sprigs = leaves(spots + np.outer(sizes, (0, 4)), sizes * 2.4, easel.rng.choice((-0.8, 0.8), count), 0.16)
    easel.wash(stems + sprigs, easel.greenery.grass)
    for kind, colour in enumerate(_PETALS):
        roots, reach = spots[kind :: len(_PETALS)], sizes[kind :: len(_PETALS)]
        turns = np.tile(np.arange(6) * np.pi / 3, len(roots)) + np.repeat(reach, 6)
        centres = (
            np.repeat(roots, 6, axis=0)
            + np.column_stack([np.sin(turns), np.cos(turns)]) * np.repeat(reach, 6)[:, None] * 0.65
        )
        petals = [oval(x, y, radius * 0.42) for (x, y), radius in zip(centres, np.repeat(reach, 6), strict=True)]
        easel.wash(petals, colour, stray=mix(colour, "#ffffff", 0.45))
    easel.wash([oval(x, y, reach * 0.26) for (x, y), reach in zip(spots, sizes, strict=True)], "#eca838")


def reeds(easel: Easel, x: float, y: float, height: float) -> None:
    roots = scatter(easel.rng, 16, x - height * 0.25, y - 6, x + height * 0.25, y + 6)
    lean = easel.rng.normal(0, 0.16, 16)
    blades = leaves(roots, height * easel.rng.uniform(0.55, 1, 16), lean, 0.022, lean * 0.8)
    easel.wash(blades, "#a8c468", "#58906c", stray="#80ac60")
    easel.wash([limb([blade[5] / 2 + blade[9] / 2, blade[7]], 5, 9, 9, 4) for blade in blades[:4]], "#96643e")


TREES = {"tree": tree, "fir": fir, "palm": palm}
