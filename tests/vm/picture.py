"""Screendumps and rendered pictures, as grey levels."""
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

Point = tuple[float, float]  # 0 to 1 across and down the screen

# Of 255. Both are well beyond the paper's breathing.
INK_DARKENING = 40
SPREAD_DARKENING = 12


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    greys: bytes

    @staticmethod
    def load(path: Path) -> "Picture":
        with Image.open(path) as file:
            return Picture(file.width, file.height, file.convert("L").tobytes())

    def pixel_of(self, point: Point) -> tuple[int, int]:
        return int(point[0] * self.width), int(point[1] * self.height)

    def paper_grey(self) -> int:
        return sorted(self.greys[::7])[len(self.greys) // 7 * 3 // 4]

    def is_paper(self) -> bool:
        """A text console is black, and so is QEMU's notice that a screen is off."""
        return self.paper_grey() > 180


class Ink:
    """The pixels of a picture that are much darker than its paper."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        limit = picture.paper_grey() - INK_DARKENING
        self.pixels = {(i % picture.width, i // picture.width)
                       for i, grey in enumerate(picture.greys) if grey < limit}

    def is_at(self, point: Point, slack_px: int = 3) -> bool:
        x, y = self.picture.pixel_of(point)
        near = range(-slack_px, slack_px + 1)
        return any((x + dx, y + dy) in self.pixels for dx in near for dy in near)

    def strays(self, points: list[Point], reach_px: int = 24) -> set[tuple[int, int]]:
        """The ink that is not in or beside a square of that size with one of the points in it."""
        squares = {(x // reach_px + dx, y // reach_px + dy) for x, y in map(self.picture.pixel_of, points)
                   for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        return {(x, y) for x, y in self.pixels if (x // reach_px, y // reach_px) not in squares}

    def area_between(self, top: float, bottom: float) -> int:
        return sum(top <= y / self.picture.height < bottom for _, y in self.pixels)

    def spread_in(self, later: Picture) -> int:
        """How many pixels outside this ink have darkened since."""
        width = self.picture.width
        return sum(old - new > SPREAD_DARKENING and (i % width, i // width) not in self.pixels
                   for i, (old, new) in enumerate(zip(self.picture.greys, later.greys, strict=True)))
