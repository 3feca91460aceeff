"""Bad input gets a clear error and harms nothing, and no other file is read."""

import gzip
import os
import random

from importing import SAMPLES, ImportCase, line, page

LINE = line("M9 9H99")


def copies(levels: int, element: str, link: str) -> str:
    """Each level holds ten links to the one before."""
    return "".join(f'<{element} id="a{n + 1}">{link.format(n) * 10}</{element}>' for n in range(levels))


class Refusals(ImportCase):
    def assert_refused(self, drawing: str | bytes, message: str, *options: str) -> None:
        self.output.write_text("earlier work")
        self.assertEqual(self.convert(drawing, *options), 1, self.messages)
        self.assertRegex(self.messages, "error: in.svg" + message)
        self.assertEqual(self.output.read_text(), "earlier work")
        self.assertEqual(sorted(os.listdir(self.folder)), ["in.svg", self.output.name])

    def test_what_is_no_drawing(self) -> None:
        self.assert_refused(page("<g>\n</path>"), ":3: bad XML")
        self.assert_refused("", ":1: bad XML")
        self.assert_refused(b"\x89PNG\r\n", ":1: bad XML")
        self.assert_refused("\n<html/>", ":2: not an SVG drawing")
        self.assert_refused(gzip.compress(page(LINE).encode())[:-20], ": ")

    def test_what_was_never_declared(self) -> None:
        prologue = '<?xml version="1.0"?>\n<!DOCTYPE svg SYSTEM "svg11.dtd">\n'
        self.assert_refused(prologue + page(LINE + '<use xlink:href="#a"/>'), ":4: bad XML: .*xlink")
        self.assert_refused(prologue + page(LINE + "<title>&nbsp;</title>"), ":4: bad XML: .*nbsp")
        self.assertEqual(len(self.strokes(prologue + page(LINE + "<text>&nbsp;</text>"))), 1)

    def test_nothing_to_paint(self) -> None:
        self.assert_refused(page("<text y='50'>words</text>"), ": nothing to paint")
        self.assert_refused(page('<rect width="99" height="99" fill="white"/>'), ": nothing to paint")
        self.assert_refused(f'<svg width="0" height="9">{LINE}</svg>', ": nothing to paint")
        self.assert_refused("<svg/>", ": nothing to paint")

    def test_size(self) -> None:
        padded = page(f"<!--{'x' * 2**20}-->" * 33)
        self.assert_refused(gzip.compress(padded.encode()), ".*larger than 32 MiB")
        heavy = line("M9 9" + "h1" * 50000, 'id="a0"')
        self.assert_refused(page(heavy + copies(3, "g", '<use href="#a{}"/>')), ":2: larger than 32 MiB")

    def test_huge_embedded_images(self) -> None:
        for count, size in ((1, 11_000_000), (3, 6_000_000)):
            image = f'<image href="data:image/png;base64,{"A" * size}"/>'
            self.assert_refused(page(LINE + image * count), ":2: over 10 MB")

    def test_nesting(self) -> None:
        self.assert_refused(page("<g>" * 300 + LINE + "</g>" * 300), ":2: .*more than 256 deep")
        self.assert_refused(page('<g id="a"><use href="#a"/></g>'), ":2: .*refers to itself")
        self.assertEqual(len(self.strokes(page("<g>" * 250 + LINE + "</g>" * 250))), 1)

    def test_expansion(self) -> None:
        self.assert_refused(page(copies(7, "g", '<use href="#a{}"/>')), ":2: more than 200000 elements")
        self.assert_refused(page(copies(4, "mask", '<g mask="url(#a{})"/>')), ":2: more than 500 masks")
        entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(8))
        self.assert_refused(f'<!DOCTYPE svg [<!ENTITY e0 "x">{entities}]>' + page("&e8;"), r":\d+: bad XML")

    def test_area(self) -> None:
        # On so low a sheet the page is small, and no machine meets the limit of time first.
        self.assert_refused(page('<path d="M0 0h9L460 460z"/>' * 310), ": too intricate.*300 times",
                            "--size=16x1")

    def test_length(self) -> None:
        self.assert_refused(page(line("M0 0" + "H460V1H0V0" * 3000)), ": too intricate.*10000000 points")

    def test_no_other_file_is_opened(self) -> None:
        # Opening a pipe that has no writer never returns.
        other = self.folder / "other"
        os.mkfifo(other)
        for name in (other.name, other.as_uri()):
            prologue = (f'<?xml-stylesheet type="text/css" href="{name}"?>'
                        f'<!DOCTYPE svg SYSTEM "{name}" [<!ENTITY e SYSTEM "{name}">]>')
            body = (f'<style>@import url({name});</style>&e;<image href="{name}" width="9" height="9"/>'
                    f'<use href="{name}#a"/><include xmlns="http://www.w3.org/2001/XInclude" href="{name}"/>')
            body += line("M9 9H99", f'mask="url({name}#a)"')
            self.assertEqual(len(self.strokes(prologue + page(body))), 1)
            for kind in ("entity", "<xml-stylesheet>", "<style>", "<image>", "<use>", "<include>"):
                self.assertIn(kind, self.messages)

    def test_a_mistyped_sample_converts_or_is_refused(self) -> None:
        dice = random.Random(1)
        for path in sorted(SAMPLES.glob("*.svg")) * 6:
            text = path.read_text()
            at = dice.choice([i for i, letter in enumerate(text) if letter.isdigit()])
            typed = text[:at] + dice.choice(["", "-", "0", "99999", "e30", "e-30", '"']) + text[at + 1:]
            outcome = f"{self.convert(typed)} {self.messages.splitlines()[-1]}"
            self.assertRegex(outcome, "^0 .*strokes: |^1 .*error: in.svg", typed)

    def test_wrong_calls(self) -> None:
        for options in (["--size", "big"], ["--size", "9000x9"], ["--weight", "0"], ["--flourish", "much"],
                        ["-o", "./in.svg"], ["second.svg"]):
            self.assertEqual(self.convert(page(LINE), *options), 2, options)
        self.assertEqual(self.call("in.svg"), 2)
        self.assertEqual(self.call("-o", "x"), 2)
        self.assertEqual(os.listdir(self.folder), ["in.svg"])

    def test_files_that_cannot_be_used(self) -> None:
        self.assertEqual(self.call("missing.svg", "-o", "x"), 1)
        self.assertIn("missing.svg", self.messages)
        self.assertEqual(self.convert(page(LINE), "-o", "/dev/full"), 1)
        self.assertIn("/dev/full", self.messages)
