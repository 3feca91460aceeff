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
    def __init__(self, moyun: Path, scratch: Path) -> None:
        self.moyun = moyun
        self.scratch = scratch

    def strokes(self, kind: str) -> str:
        path = self.scratch / f"{kind}.strokes"
        path.write_bytes(subprocess.check_output([sys.executable, HERE / "specimen.py", kind]))
        return str(path)

    def render(self, size: str, *arguments: str) -> Image.Image:
        with tempfile.NamedTemporaryFile(dir=self.scratch, suffix=".png") as file:
            subprocess.run([self.moyun, "render", "--config", "/dev/null", "--size", size, "-o", file.name,
                            *arguments], check=True)
            return Image.open(file.name).convert("RGB")


def grid(pictures: list[Image.Image], columns: int) -> Image.Image:
    width, height = (side + GAP_PX for side in pictures[0].size)
    rows = -(-len(pictures) // columns)
    sheet = Image.new("RGB", (columns * width - GAP_PX, rows * height - GAP_PX), "white")
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % columns * width, index // columns * height))
    return sheet


def save(picture: Image.Image, name: str) -> None:
    picture.save(HERE / f"{name}.jpg", quality=84, optimize=True)


def make_stills(studio: Studio) -> None:
    save(studio.render("1920x1080"), "bamboo")
    save(studio.render("1920x1080", studio.strokes("effects")), "specimen")
    sample = studio.strokes("paper")
    for name, columns, settings in (
        ("papers", 2, ("paper.kind=raw", "paper.kind=half-sized", "paper.kind=sized", "paper.kind=bark")),
        ("tuning", 3, ("paper.bleed=0.3", "paper.bleed=2.5", "paper.drying_s=4",
                       "ink.colour=pine-soot", "ink.colour=blue-black", "ink.edge=0")),
    ):
        samples = [studio.render("480x326", sample, "--set", setting) for setting in settings]
        save(grid(samples, columns), name)
    seeds = [studio.render("1280x720", "--set", f"paper.seed={seed}") for seed in range(2, 11)]
    save(grid([picture.resize((480, 270), Image.LANCZOS) for picture in seeds], 3), "seeds")


def make_animation(studio: Studio) -> None:
    sample = studio.strokes("paper")
    frames = [studio.render("480x326", sample, "--at", str(frame / 12)) for frame in range(96)]
    frames[0].save(HERE / "bleeding.webp", save_all=True, append_images=frames[1:], duration=83, quality=80)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("moyun", type=Path, help="the program, such as build/src/cli/moyun")
    with tempfile.TemporaryDirectory() as scratch:
        studio = Studio(parser.parse_args().moyun.resolve(), Path(scratch))
        make_stills(studio)
        make_animation(studio)


if __name__ == "__main__":
    main()
