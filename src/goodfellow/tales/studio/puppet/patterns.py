"""Pieces of the SVG that is wrapped round a shell."""

from collections.abc import Iterable

from goodfellow.tales.studio.painting.colours import hexed, mix, shaded


def darker(colour: str, depth: float = 1) -> str:
    return hexed(shaded(colour, depth))


def paler(colour: str, share: float) -> str:
    return hexed(mix(colour, "#fff4e0", share))


def fill(path: str, colour: str) -> str:
    return f'<path d="{path}" fill="{colour}"/>'


def line(path: str, colour: str, width: float) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>'


def spot(x: float, y: float, rx: float, ry: float, colour: str, opacity: float = 1) -> str:
    return f'<ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry}" fill="{colour}" opacity="{opacity}"/>'


def band(colour: str, top: float = -90, bottom: float = 90) -> str:
    return fill(f"M-180 {top}H180V{bottom}H-180Z", colour)


def both_sides(svg: str) -> str:
    return f'{svg}<g transform="scale(-1 1)">{svg}</g>'


def repeated(svg: str, places: Iterable[tuple[float, float]]) -> str:
    return "".join(f'<g transform="translate({x} {y})">{svg}</g>' for x, y in places)


def all_round(svg: str, count: int, y: float = 0, shift: float = 0) -> str:
    return repeated(svg, (((step + shift) * 360 / count, y) for step in range(-count // 2 - 1, count // 2 + 2)))
