"""The seal: built in, from text and from an image."""
import os
import subprocess
import unittest

from PIL import Image, ImageDraw
from support import CommandTest

STAMPS = "moyun-strokes 1\nsheet 100 50\nbrush tool=seal width=40 turn={}\n" + "".join(
    f"down 0 1 {x} 25\nup 0 1\n" for x in (25, 75))


class Seal(CommandTest):
    def stamp(self, *settings, turn=0, **options):
        """Where the two impressions are red."""
        self.write("a.strokes", STAMPS.format(turn))
        self.moyun("render", "a.strokes", "-o", "a.png", "--size=200x100", *(f"--set={s}" for s in settings),
                   **options)
        with Image.open(self.folder / "a.png") as picture:
            red = {(i % 200, i // 200) for i, (r, g, _) in enumerate(picture.getdata()) if r > g + 60}
        return {(x, y) for x, y in red if x < 100}, {(x - 100, y) for x, y in red if x >= 100}

    def font(self, wish):
        """The file of an installed one."""
        files = subprocess.check_output(["fc-list", "--format=%{file}\n", wish], text=True).splitlines()
        return files[0] if files else self.skipTest(f"skipped: no font for {wish}")

    def check_refused(self, message, *settings):
        self.refused(1, message, "config", "--check", *(f"--set={setting}" for setting in settings))

    def test_no_two_impressions_are_alike(self):
        first, second = self.stamp()
        self.assertTrue(0.4 < len(first) / 80**2 < 0.75)
        self.assertTrue(0.02 < len(first ^ second) / len(first) < 0.5)

    def test_an_image_prints_upright_or_turned_however_it_was_saved(self):
        for mode, ground, paste in (("RGB", "white", "red"), ("RGBA", (0, 0, 0, 0), "black"), ("1", 1, 0)):
            image = Image.new(mode, (300, 300), ground)
            ImageDraw.Draw(image).rectangle((0, 0, 140, 140), paste)
            image.save(self.folder / "our seal.png")
            for turn, is_right in ((0, False), (90, True)):
                red, _ = self.stamp("seal.image=our seal.png", turn=turn)
                self.assertGreater(len(red), 1000)
                self.assertTrue(all(y < 51 and (x > 49 if is_right else x < 51) for x, y in red))

    def test_an_image_of_16_bits_prints_as_one_of_8(self):
        Image.new("L", (9, 9), 120).save(self.folder / "8.png")
        Image.new("I;16", (9, 9), 120 * 257).save(self.folder / "16.png")
        self.assertTrue(self.stamp("seal.image=16.png") == self.stamp("seal.image=8.png"))

    def test_chinese_is_cut_from_the_right(self):
        self.font(":charset=58a8 b7")
        for text in "一墨", "一·墨":
            red, _ = self.stamp(f"seal.text={text}")
            self.assertGreater(sum(x >= 50 for x, _ in red), 1.2 * sum(x < 50 for x, _ in red))

    def test_every_alphabet_is_cut_in_capitals(self):
        self.font(":charset=c9 416")
        self.assertTrue(self.stamp("seal.text=aéж") == self.stamp("seal.text=AÉЖ"))

    def test_the_chosen_face_of_a_collection_is_cut(self):
        """In Noto's, the first face has Japanese forms."""
        path = self.font("WenQuanYi Micro Hei Mono:index=1")
        self.write("fonts.conf", f"""<fontconfig><dir>{os.path.dirname(path)}</dir>
            <cachedir>{self.folder}</cachedir>
            <match><edit name="family" binding="strong" mode="prepend_first">
            <string>WenQuanYi Micro Hei Mono</string></edit></match></fontconfig>""")
        fonts = {**os.environ, "FONTCONFIG_FILE": str(self.folder / "fonts.conf")}
        first_face = self.stamp("seal.text=M", f"seal.font={path}")
        self.assertFalse(self.stamp("seal.text=M", env=fonts) == first_face)

    def test_faults_are_named(self):
        Image.new("RGB", (9, 9), "white").save(self.folder / "white.png")
        Image.new("1", (5000, 1)).save(self.folder / "wide.png")
        self.check_refused("cannot read no.png", "seal.image=no.png")
        self.check_refused("dark enough", "seal.image=white.png")
        self.check_refused("over 4096 pixels", "seal.image=wide.png")
        self.check_refused("more than 16 characters", "seal.text=" + "a" * 17)
        self.check_refused("cannot read white.png as a font", "seal.text=a", "seal.font=white.png")
        self.check_refused("no installed font", "seal.text=\U0010fffd")


if __name__ == "__main__":
    unittest.main()
