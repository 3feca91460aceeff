"""Runs moyun-import and reads the strokes that it writes."""

import math
import os
import subprocess
import tempfile
import unittest
from dataclasses import dataclass, field
from pathlib import Path

Point = tuple[float, float]

SAMPLES = Path(__file__).parent / "drawings"
# On this sheet, the page of page() lies inside the margins at one millimetre to the unit.
SHEET = ["--config", os.devnull, "--size", "100x100", "--set", "paper.width_mm=500"]
MARGIN_MM = 20
PAGE_MM = 460


def page(body: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {PAGE_MM} {PAGE_MM}">\n{body}\n</svg>\n'


def line(path: str, more: str = "", width: float = 4) -> str:
    return f'<path d="{path}" fill="none" stroke="black" stroke-width="{width}" {more}/>'


def distance_to_leg(point: Point, start: Point, end: Point) -> float:
    way, offset = complex(*end) - complex(*start), complex(*point) - complex(*start)
    share = min(max((offset / way).real, 0), 1) if way else 0
    return abs(offset - way * share)


def distance_to_polyline(point: Point, points: list[Point]) -> float:
    return min(distance_to_leg(point, a, b) for a, b in zip(points, points[1:] + points[-1:]))


@dataclass
class Stroke:
    brush: dict[str, str]
    points: list[Point] = field(default_factory=list)  # from the corner of the margins
    pressures: list[float] = field(default_factory=list)
    times: list[float] = field(default_factory=list)

    @property
    def width(self) -> float:
        return float(self.brush["width"])

    @property
    def ink(self) -> float:
        return float(self.brush["light"]) + float(self.brush["dense"])

    @property
    def is_wash(self) -> bool:
        return self.brush["tool"] == "wash"

    def pressure_at(self, share: float) -> float:
        return self.pressures[round(share * (len(self.pressures) - 1))]


def covers(strokes: list[Stroke], point: Point) -> bool:
    return any(distance_to_polyline(point, stroke.points) <= stroke.width / 2 for stroke in strokes)


def read_strokes(text: str) -> list[Stroke]:
    strokes: list[Stroke] = []
    brush: dict[str, str] = {}
    for words in map(str.split, text.splitlines()):
        fields = dict(word.split("=") for word in words if "=" in word)
        if words[0] == "brush":
            brush = fields
        if words[0] == "down":
            strokes.append(Stroke(brush))
        if words[0] in ("down", "move"):
            strokes[-1].times.append(float(words[1]))
            strokes[-1].points.append((float(words[3]) - MARGIN_MM, float(words[4]) - MARGIN_MM))
            strokes[-1].pressures.append(float(fields.get("pressure", 0)))
    return strokes


class ImportCase(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.output = self.folder / "out.strokes"
        self.messages = ""

    def call(self, *arguments: str) -> int:
        command = [os.path.abspath(os.environ["MOYUN_IMPORT"]), *arguments]
        result = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8", timeout=100)
        self.messages = result.stderr
        return result.returncode

    def convert(self, drawing: str | bytes, *options: str) -> int:
        (self.folder / "in.svg").write_bytes(drawing.encode() if isinstance(drawing, str) else drawing)
        return self.call("in.svg", "-o", self.output.name, *SHEET, *options)

    def strokes(self, drawing: str | bytes, *options: str) -> list[Stroke]:
        self.assertEqual(self.convert(drawing, *options), 0, self.messages)
        return read_strokes(self.output.read_text())

    def assert_tone(self, stroke: Stroke, darkness: float) -> None:
        """Its ink lies between those of plain grey lines, one a little lighter and one a little darker."""
        greys = [round(255 * (1 - darkness)) + step for step in (4, -4)]
        lines = [line(f"M9 {grey}H99", f'style="stroke:rgb({grey},{grey},{grey})"') for grey in greys]
        lighter, darker = self.strokes(page("".join(lines)))
        self.assertTrue(lighter.ink < stroke.ink <= darker.ink, (lighter.ink, stroke.ink, darker.ink))

    def assert_near(self, point: Point, expected: Point, tolerance_mm: float = 0.7) -> None:
        self.assertLess(math.dist(point, expected), tolerance_mm, f"{point} is not at {expected}")
