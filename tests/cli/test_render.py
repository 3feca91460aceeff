"""`moyun render`, on a small quick sheet."""
import os
import pty
import re
import signal
import subprocess
import time
import unittest

from PIL import Image

from support import SOURCE, CommandTest

HEADER = "moyun-strokes 1\nsheet 80 45\npicture 160x90\nset paper.drying_s 1\nset sim.lattice_width 80\n"


def stroke(start_s, x_mm=20, y_mm=12):
    """Half a second long, and centred on the point."""
    return (f"down {start_s} 1 {x_mm - 10} {y_mm}\nmove {start_s + 0.25} 1 {x_mm} {y_mm}\n"
            f"move {start_s + 0.5} 1 {x_mm + 10} {y_mm}\nup {start_s + 0.5} 1\n")


def is_inked(picture, x, y):
    return picture.convert("L").getpixel((x, y)) < 150


class RenderTest(CommandTest):
    def strokes(self, body):
        return self.write("my.strokes", HEADER + body)

    def picture(self, *arguments, **options):
        self.moyun("render", "-o", "out.png", *arguments, **options)
        with Image.open(self.folder / "out.png") as picture:
            return picture.convert("RGB")


class Picture(RenderTest):
    def test_ink_lands_where_the_file_says_at_any_size(self):
        for scale in 1, 2:
            size = ["--size", "320x180"] if scale == 2 else []
            picture = self.picture(self.strokes(stroke(0)), *size)
            self.assertEqual(picture.size, (160 * scale, 90 * scale))
            corners = [is_inked(picture, x * scale, y * scale) for y in (24, 70) for x in (40, 125)]
            self.assertEqual(corners, [True, False, False, False])

    def test_a_pipe_gives_the_same_picture_as_a_file(self):
        piped = self.picture("-", input=(HEADER + stroke(0)).encode())
        self.assertEqual(piped, self.picture(self.strokes(stroke(0))))

    def test_without_at_it_is_dry_and_does_not_breathe(self):
        name = self.strokes(stroke(0))
        dry = self.picture(name)
        self.assertEqual(dry, self.picture(name, "--at", "300000000"))
        self.assertNotEqual(dry, self.picture(name, "--at", "0.6"))

    def test_at_and_clear(self):
        name = self.strokes(stroke(0) + "clear 2\n" + stroke(3, 60, 35))
        for at, expected in ("1", [True, False]), ("4", [False, True]):
            picture = self.picture(name, "--at", at)
            self.assertEqual([is_inked(picture, 40, 24), is_inked(picture, 120, 70)], expected)

    def test_years_of_waiting_are_skipped(self):
        picture = self.picture(self.strokes(stroke(0) + stroke(300_000_000, 60, 35)))
        self.assertTrue(is_inked(picture, 40, 24) and is_inked(picture, 120, 70))

    def test_set_outranks_the_strokes_which_outrank_the_config(self):
        config = ["--config", self.write("my.conf", "[paper]\nseed = 3\n")]
        blank = {seed: self.picture(self.strokes(""), "--set", f"paper.seed={seed}") for seed in (3, 4, 5)}
        self.assertEqual(len({picture.tobytes() for picture in blank.values()}), 3)
        self.assertEqual(self.picture(self.strokes(""), *config), blank[3])
        name = self.strokes("set paper.seed 4\n")
        self.assertEqual(self.picture(name, *config), blank[4])
        self.assertEqual(self.picture(name, *config, "--set", "paper.seed=5"), blank[5])

    def test_set_reaches_the_first_brush(self):
        self.assertFalse(is_inked(self.picture(self.strokes(stroke(0)), "--set", "brush.tone=0"), 40, 24))

    def test_only_set_turns_the_picture(self):
        name = self.strokes(stroke(0))
        self.write("wall.conf", "[display]\nrotation = 90\n")
        self.assertTrue(is_inked(self.picture(name, "--config", "wall.conf"), 40, 24))
        turned = self.picture(name, "--set", "display.rotation=90")
        self.assertEqual(turned.size, (90, 160))
        self.assertTrue(is_inked(turned, 66, 40))

    def test_the_demo_follows_the_seed(self):
        quick = ["--size", "320x180", "--set", "sim.lattice_width=80", "--set", "paper.drying_s=1"]
        first, second = (self.picture(*quick, "--set", f"paper.seed={seed}") for seed in (1, 2))
        inked = [{i for i, grey in enumerate(picture.convert("L").tobytes()) if grey < 150}
                 for picture in (first, second)]
        for pixels in inked:
            self.assertIn(len(pixels), range(200, 320 * 180 // 2))
        self.assertGreater(len(inked[0] ^ inked[1]), 200)

    def test_the_manuals_example_paints(self):
        example = re.findall(r"```\n(moyun-strokes.*?)```", (SOURCE / "docs/strokes.md").read_text(), re.S)[0]
        picture = self.picture("-", "--size", "320x180", "--at", "3", input=example.encode())
        self.assertTrue(is_inked(picture, 128, 72))


class Video(RenderTest):
    def frames(self, video):
        header, body = video.split(b"\n", 1)
        self.assertRegex(header, rb"^YUV4MPEG2 W160 H90 ")
        size = len(b"FRAME\n") + 160 * 90 * 3 // 2
        self.assertEqual(len(body) % size, 0)
        return [Image.frombytes("L", (160, 90), body[start + 6:start + size])
                for start in range(0, len(body), size)]

    def test_at_and_fps_give_the_length(self):
        arguments = ["render", self.strokes(stroke(4)), "--at", "6", "--fps", "7"]
        video = self.moyun(*arguments, "-o", "-")
        self.moyun(*arguments, "-o", "OUT.Y4M")
        self.assertEqual(video, (self.folder / "OUT.Y4M").read_bytes())
        self.assertIn(b" F7:1 ", video[:80])
        inked = [is_inked(frame, 40, 24) for frame in self.frames(video)]
        self.assertEqual((len(inked), inked[27], inked[34]), (42, False, True))

    def test_a_long_pause_is_cut_to_two_seconds(self):
        frames = self.frames(self.moyun("render", self.strokes(stroke(9000)), "--fps", "4", "-o", "-"))
        self.assertIn([is_inked(frame, 40, 24) for frame in frames].index(True), (8, 9, 10))


class Faults(RenderTest):
    def test_wrong_calls(self):
        self.refused(2, "as in -o picture.png", "render")
        self.refused(2, "ends in .png or .y4m", "render", "-o", "out.jpg")
        self.refused(2, "each from 16 to 8192", "render", "-o", "out.png", "--size", "9000x100")
        self.refused(2, "--at cannot be '-1'", "render", "-o", "out.png", "--at", "-1")
        self.refused(2, "from 0 to 3600", "render", "-o", "out.y4m", "--at", "3601")
        self.refused(2, "--fps is for video", "render", "-o", "out.png", "--fps", "30")
        self.refused(2, "whole number", "render", "-o", "out.y4m", "--fps", "29.97")
        self.refused(2, "unexpected 'b'", "render", "a", "b", "-o", "out.png")
        self.assertEqual(self.files(), [])

    def test_a_failure_leaves_the_earlier_picture(self):
        self.write("out.png", "earlier")
        name = self.strokes(stroke(0) + "move 1 1 0 0\n")
        self.refused(1, "my.strokes:10: contact 1 is not down", "render", name, "-o", "out.png")
        self.refused(1, "cannot read absent", "render", "absent", "-o", "out.png")
        no_driver = {**os.environ, "__EGL_VENDOR_LIBRARY_FILENAMES": "absent"}
        self.refused(1, "EGL", "render", "-o", "out.png", env=no_driver)
        self.assertEqual(self.files(), ["my.strokes", "out.png"])
        self.assertEqual((self.folder / "out.png").read_text(), "earlier")

    def test_an_output_that_cannot_be_written(self):
        name = self.strokes(stroke(0))
        self.refused(1, "cannot write absent/out.png", "render", name, "-o", "absent/out.png")
        with open("/dev/full", "wb") as full:
            self.refused(1, "No space left", "render", name, "-o", "-", stdout=full)

    def test_too_many_events(self):
        events = (HEADER + "clear 0\n" * 5_000_001).encode()
        self.refused(1, "more than 5000000 events", "render", "-", "-o", "out.png", input=events)

    def test_a_recording_that_was_cut_short_is_painted(self):
        name = self.strokes("recording\n" + stroke(0)[:-4])
        result = self.call(self.command("render", name, "-o", "out.png"), 0)
        self.assertIn(b"ends in the middle", result.stderr)
        with Image.open(self.folder / "out.png") as picture:
            self.assertTrue(is_inked(picture, 40, 24))


class Terminal(RenderTest):
    def setUp(self):
        super().setUp()
        self.screen, self.terminal = pty.openpty()
        self.addCleanup(os.close, self.screen)
        self.addCleanup(os.close, self.terminal)

    def test_video_is_not_poured_on_it(self):
        self.refused(2, "pipe it", "render", "-o", "-", stdout=self.terminal)

    def test_progress_shows_only_there(self):
        command = self.command("render", self.strokes(stroke(0)), "-o", "out.png")
        self.assertNotIn(b"painting", self.call(command, 0).stderr)
        subprocess.run(command, cwd=self.folder, stderr=self.terminal, check=True)
        os.set_blocking(self.screen, False)
        self.assertIn(b"painting: ", os.read(self.screen, 4096))

    def test_an_interrupted_render_leaves_nothing(self):
        command = self.command("render", self.strokes("down 0 1 20 20\nup 80000 1\n"), "-o", "out.png")
        with subprocess.Popen(command, cwd=self.folder) as process:
            while len(self.files()) < 2 and process.poll() is None:
                time.sleep(0.01)
            process.terminate()
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertEqual(self.files(), ["my.strokes"])


if __name__ == "__main__":
    unittest.main()
