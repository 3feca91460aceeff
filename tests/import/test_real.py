"""The drawings in the folder that the meson option `drawings` names."""

import os
import sys
from pathlib import Path

from importing import MARGIN_MM, PAGE_MM, ImportCase

MESON_SKIP = 77


def setUpModule() -> None:
    if not os.environ.get("MOYUN_DRAWINGS"):
        print("skipped: the option 'drawings' names no folder")
        sys.exit(MESON_SKIP)


class RealDrawings(ImportCase):
    def test_each_fits_the_sheet(self) -> None:
        paths = sorted(Path(os.environ["MOYUN_DRAWINGS"]).glob("*.svg"))
        self.assertTrue(paths, "the folder holds no SVG file")
        for path in paths:
            with self.subTest(path.name):
                data = path.read_bytes()
                strokes = self.strokes(data)
                places = [value for stroke in strokes for point in stroke.points for value in point]
                self.assertTrue(-MARGIN_MM <= min(places) < max(places) <= PAGE_MM + MARGIN_MM)
                if b"kvg:StrokePaths" in data:
                    self.assertEqual(len(strokes), data.count(b"<path "))
