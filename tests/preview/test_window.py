"""The real moyun-preview under Xvfb, with real pointer and key events. Pictures go to $MOYUN_SCREENSHOTS."""
import math
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from desktop import PATIENCE_S, PREVIEW, Desktop, Preview, environment_without_desktop, wait_for
from PIL import Image, ImageChops, ImageStat

MOYUN = os.path.abspath(os.environ["MOYUN"])
EXIT_SKIPPED = 77
CONFIG = """[paper]
breathing = 0
drying_s = 2
width_mm = 300
[sim]
lattice_width = 160
[display]
picture_width = 640
[exhibit]
fade_s = 0
[wells]
edges = none
[brush]
variety = 0
[attract]
after_s = 0
"""
WAVE = [(0.15 + 0.7 * i / 40, 0.3 + 0.12 * math.sin(i / 6)) for i in range(41)]


def grey_at(picture, place):
    x, y = round(place[0] * picture.width), round(place[1] * picture.height)
    return picture.convert("L").crop((x - 2, y - 2, x + 3, y + 3)).getextrema()[0]


def has_wave(picture):
    return sum(grey_at(picture, place) < 130 for place in WAVE) > 0.75 * len(WAVE)  # a brush may run dry


def is_blank(picture):
    return picture.convert("L").getextrema()[0] > 160


def difference(a, b):
    return ImageStat.Stat(ImageChops.difference(a.convert("L"), b.convert("L"))).mean[0]


def load(path):
    with Image.open(path) as picture:
        return picture.convert("RGB")


class Window(unittest.TestCase):
    desktop: Desktop
    root: Path

    @classmethod
    def setUpClass(cls):
        cls.desktop = Desktop()
        cls.addClassCleanup(cls.desktop.close)
        cls.root = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.root)

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=self.root))
        self.save_config(CONFIG)

    def save_config(self, text):
        """As most editors do: by replacing the file."""
        (self.folder / "draft").write_text(text)
        (self.folder / "draft").rename(self.folder / "look.conf")

    def open(self, *arguments):
        self.preview = Preview(self.desktop, self.folder, "--config=look.conf", "--size=640x360", *arguments)
        self.addCleanup(self.preview.kill)
        self.preview.focus()

    def wait_for_sheet(self, judge):
        wait_for(f"a sheet that {judge.__name__}", lambda: judge(self.preview.sheet()))

    def shows_error(self):
        red, green, _ = self.preview.look().getpixel((2, 2))
        return red > 2 * green

    def quit(self, screenshot):
        self.preview.look().save(Path(os.environ["MOYUN_SCREENSHOTS"], screenshot))
        self.preview.press("q")
        self.assertEqual(self.preview.process.wait(PATIENCE_S), 0, self.preview.log.read_text())

    def test_stroke_is_shown_saved_and_recorded_as_render_paints_it(self):
        (self.folder / "moyun-001.png").write_text("an earlier picture")
        self.open()
        self.wait_for_sheet(is_blank)
        self.preview.press("r")
        self.preview.wait_for_log("recording to moyun-001.strokes")
        self.preview.drag(WAVE)
        self.wait_for_sheet(has_wave)
        self.preview.press("r")
        self.preview.wait_for_log("the recording has ended")
        subprocess.run([MOYUN, "render", "--config=/dev/null", "moyun-001.strokes", "-o", "rendered.png"],
                       cwd=self.folder, check=True)
        rendered = load(self.folder / "rendered.png")
        # Not bit for bit: a busy machine skips ticks of bleeding. A blank sheet differs by about 6.
        wait_for("the sheet to dry as render's did", lambda: difference(self.preview.sheet(), rendered) < 1)

        self.preview.press("s")
        self.preview.wait_for_log("saved moyun-002.png")
        self.assertLess(difference(load(self.folder / "moyun-002.png"), rendered), 1)
        self.assertEqual((self.folder / "moyun-001.png").read_text(), "an earlier picture")
        self.quit("stroke.png")

    def test_basin_floats_ink_and_the_breath_well_moves_it(self):
        self.open("--set=exhibit.mode=basin", "--set=air.moves=on", "--set=air.wind_mm_s=0",
                  "--set=wells.edges=bottom", "--set=display.picture_width=320")
        spot, breath_well = (0.3, 0.4), (0.5 + 16.9 / 300, 0.935)
        self.preview.drag([spot])
        wait_for("a drop", lambda: grey_at(self.preview.sheet(), spot) < 110)

        def is_blown_away():
            self.preview.drag([breath_well])  # each time, since a choice runs out
            self.preview.drag([(0.1 + 0.04 * i, 0.4) for i in range(15)])
            return grey_at(self.preview.sheet(), spot) > 150

        wait_for("the drop to drift", is_blown_away)
        self.quit("basin.png")

    def test_config_and_keys_change_the_look_and_keep_the_painting(self):
        self.open()
        self.preview.drag(WAVE)
        self.wait_for_sheet(has_wave)
        self.save_config(CONFIG + "[paper]\nbleed = <b>lots\n")
        self.preview.wait_for_log(f"look.conf:{len(CONFIG.splitlines()) + 2}:")
        wait_for("the error", self.shows_error)
        self.assertTrue(has_wave(self.preview.sheet()))
        self.preview.look().save(Path(os.environ["MOYUN_SCREENSHOTS"], "error.png"))

        self.save_config(CONFIG + "[debug]\nview = tiles\n")
        wait_for("the error to go", lambda: not self.shows_error())
        wait_for("the debug view", lambda: grey_at(self.preview.sheet(), (0.5, 0.9)) == 255)
        self.preview.press("v")
        self.preview.wait_for_log("debug.view = picture")
        self.preview.press("p")
        self.preview.wait_for_log("paper.kind = half-sized")
        wait_for("the paper", lambda: grey_at(self.preview.sheet(), (0.5, 0.9)) < 255)
        self.wait_for_sheet(has_wave)
        self.preview.press("c")
        self.wait_for_sheet(is_blank)
        self.quit("cleared.png")

    def test_ink_follows_the_pointer_in_a_resized_window_and_a_file_is_drawn(self):
        dot = "moyun-strokes 1\nsheet 300 168.75\ndown 0 1 150 150\nup 0.5 1\n"
        (self.folder / "dot.strokes").write_text(dot)
        self.open("dot.strokes")
        wait_for("the file's dot", lambda: grey_at(self.preview.sheet(), (0.5, 150 / 168.75)) < 130)
        self.desktop.xdotool("windowsize", "--sync", self.preview.window, 800, 494)
        wait_for("the larger sheet", lambda: grey_at(self.preview.sheet(), (0.98, 0.98)) > 160)
        self.preview.drag(WAVE)
        self.wait_for_sheet(has_wave)
        self.quit("resized.png")

    def test_a_stroke_made_during_a_stall_keeps_its_pace(self):
        self.open()
        self.preview.press("r")
        self.preview.wait_for_log("recording to")
        self.wait_for_sheet(is_blank)
        self.preview.process.send_signal(signal.SIGSTOP)
        self.preview.drag(WAVE)
        self.preview.process.send_signal(signal.SIGCONT)
        recording = self.folder / "moyun-001.strokes"
        wait_for("the stroke's end", lambda: "\nup " in recording.read_text())
        self.quit("stall.png")
        down_s, up_s = map(float, re.findall(r"^(?:down|up) (\S+)", recording.read_text(), re.M))
        self.assertGreater(up_s - down_s, 0.2)  # the drag sleeps for 0.8 s, and a stall only adds to that

    def test_a_faulty_seal_is_shown_until_it_is_mended(self):
        config = CONFIG + "[seal]\nimage = seal.png\n"
        self.save_config(config)
        self.open()
        wait_for("the error", self.shows_error)
        Image.new("1", (9, 9)).save(self.folder / "seal.png")
        self.save_config(config)
        wait_for("the error to go", lambda: not self.shows_error())
        self.quit("seal.png")

    def test_wrong_calls_are_refused(self):
        calls = [(1, "there is no desktop", "--config=look.conf"), (1, "none.conf", "--config=none.conf"),
                 (2, "--size", "--size=big")]
        for status, message, argument in calls:
            result = subprocess.run([PREVIEW, argument], cwd=self.folder, env=environment_without_desktop(),
                                    text=True, stderr=subprocess.PIPE, timeout=PATIENCE_S)
            self.assertEqual(result.returncode, status)
            self.assertIn(message, result.stderr)


if __name__ == "__main__":
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        print("skipped: Xvfb or xdotool is not installed")
        sys.exit(EXIT_SKIPPED)
    unittest.main()
