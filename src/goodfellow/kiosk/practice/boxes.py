"""Cutting boxes up, which is all the layout that the kiosks need."""

from goodfellow.kiosk.geometry import Box


def inset(box: Box, across: float, down: float | None = None) -> Box:
    down = across if down is None else down
    return Box(box.left + across, box.top + down, box.right - across, box.bottom - down)


def centred(box: Box, width: float, height: float) -> Box:
    return inset(box, (box.width - width) / 2, (box.height - height) / 2)


def cut_top(box: Box, height: float, gap: float = 0) -> tuple[Box, Box]:
    """Like the other cuts, gives the piece and then the rest."""
    return box._replace(bottom=box.top + height), box._replace(top=box.top + height + gap)


def cut_bottom(box: Box, height: float, gap: float = 0) -> tuple[Box, Box]:
    return box._replace(top=box.bottom - height), box._replace(bottom=box.bottom - height - gap)


def cut_left(box: Box, width: float, gap: float = 0) -> tuple[Box, Box]:
    return box._replace(right=box.left + width), box._replace(left=box.left + width + gap)


def cut_right(box: Box, width: float, gap: float = 0) -> tuple[Box, Box]:
    return box._replace(left=box.right - width), box._replace(right=box.right - width - gap)


def grid(box: Box, count: int, columns: int, height: float, gap: float) -> list[Box]:
    """Cells that share the box's width, in as many rows from its top as it takes."""
    width = (box.width - gap * (columns - 1)) / columns
    corners = (
        (box.left + place % columns * (width + gap), box.top + place // columns * (height + gap))
        for place in range(count)
    )
    return [Box(left, top, left + width, top + height) for left, top in corners]


def row(box: Box, count: int, gap: float) -> list[Box]:
    return grid(box, count, count, box.height, gap)


def in_pixels(box: Box, px_per_dp: float) -> Box:
    return Box(*(round(edge * px_per_dp) for edge in box))
