#!/usr/bin/python3
"""Remake every picture in this folder."""
import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

HERE = Path(__file__).parent
GAP_PX = 6


class Studio:
    def __init__(self, build: Path, scratch: Path) -> None:
        self.build = build
        self.scratch = scratch

    def strokes(self, script: str, *arguments: str) -> str:
        path = self.scratch / "picture.strokes"
        path.write_bytes(subprocess.check_output([sys.executable, HERE / script, *arguments]))
        return str(path)

    def run(self, program: str, *arguments: str) -> Image.Image:
        """It must leave its picture in out.png."""
        subprocess.run([self.build / program, *arguments], cwd=self.scratch, check=True)
        return Image.open(self.scratch / "out.png").convert("RGB")

    def render(self, size: str, *arguments: str) -> Image.Image:
        return self.run("src/cli/moyun", "render", "--config", "/dev/null", "--size", size, "-o", "out.png",
                        *arguments)

    def demo(self, *settings: str) -> Image.Image:
        return self.render("1920x1080", *(f"--set={setting}" for setting in settings))


def grid(pictures: list[Image.Image], columns: int) -> Image.Image:
    width, height = (side + GAP_PX for side in pictures[0].size)
    rows = -(-len(pictures) // columns)
    sheet = Image.new("RGB", (columns * width - GAP_PX, rows * height - GAP_PX), "white")
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % columns * width, index // columns * height))
    return sheet


def save(picture: Image.Image, name: str, width_px: int = 1920) -> None:
    picture.thumbnail((width_px, width_px), Image.LANCZOS)
    picture.save(HERE / f"{name}.jpg", quality=84, optimize=True)


def make_paintings(studio: Studio) -> None:
    save(studio.demo(), "bamboo")
    for subject in ("orchids", "mountains"):
        save(studio.demo(f"attract.subject={subject}", "paper.seed=2"), subject, 1280)
    save(studio.render("1600x1000", studio.strokes("plum.py")), "plum", 1280)
    save(studio.demo("exhibit.mode=basin", "basin.gold=0.3"), "basin", 1280)
    save(studio.run("tests/basin/marble", "1920x1080", "water.png", "out.png", "paper.seed", "5"),
         "basin-print", 1280)
    save(studio.run("tests/exhibit/visit", "1920x1080", "20", "1", "out.png", "paper.seed=5",
                    "brush.size_mm=7", "brush.wetness=0.8", "brush.variety=1",
                    "keep.base_url=https://example.org/ink/"), "table", 1440)


def make_specimens(studio: Studio) -> None:
    save(studio.render("1920x1080", studio.strokes("specimen.py", "effects")), "specimen")
    sample = studio.strokes("specimen.py", "paper")
    for name, columns, settings in (
        ("papers", 2, ("paper.kind=raw", "paper.kind=half-sized", "paper.kind=sized", "paper.kind=bark")),
        ("tuning", 3, ("paper.bleed=0.3", "paper.bleed=2.5", "paper.drying_s=4",
                       "ink.colour=pine-soot", "ink.colour=blue-black", "ink.edge=0")),
    ):
        samples = [studio.render("480x326", sample, "--set", setting) for setting in settings]
        save(grid(samples, columns), name)


def make_animation(studio: Studio) -> None:
    sample = studio.strokes("specimen.py", "paper")
    frames = [studio.render("480x326", sample, "--at", str(frame / 12)) for frame in range(96)]
    frames[0].save(HERE / "bleeding.webp", save_all=True, append_images=frames[1:], duration=83, quality=80)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder with the tests, such as build-test")
    with tempfile.TemporaryDirectory() as scratch:
        studio = Studio(parser.parse_args().build.resolve(), Path(scratch))
        make_paintings(studio)
        make_specimens(studio)
        make_animation(studio)


if __name__ == "__main__":
    main()
