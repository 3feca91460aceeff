"""Files as drawing programs and editors save them."""

import gzip

from importing import MARGIN_MM, PAGE_MM, SAMPLES, ImportCase, Point, Stroke, covers, line, page


def on_wide_page(x: float, y: float, width: float = 320) -> Point:
    """Where a point of a 16:9 sample lands."""
    scale = PAGE_MM / width
    return x * scale, y * scale + PAGE_MM * (1 - 9 / 16) / 2


def line_widths(strokes: list[Stroke], page_width: float) -> list[float]:
    return [round(stroke.width * page_width / PAGE_MM, 1) for stroke in strokes if not stroke.is_wash]


class Samples(ImportCase):
    def sample(self, name: str) -> list[Stroke]:
        return self.strokes((SAMPLES / name).read_bytes())

    def test_inkscape(self) -> None:
        strokes = self.sample("inkscape.svg")
        self.assertEqual(line_widths(strokes, 160), [1.2, 1.2, 0.5] + [0.4] * 7)
        self.assertTrue(covers(strokes, on_wide_page(132, 17, 160)))
        self.assertIn("in.svg:38: left out 1 <text>", self.messages)

    def test_illustrator(self) -> None:
        strokes = self.sample("illustrator.svg")
        self.assertNotIn("left out", self.messages)
        self.assertEqual(line_widths(strokes, 320), [3, 1.5, 3, 1, 1, 1, 3])
        self.assert_tone(strokes[0], 0.3)
        self.assertFalse(covers(strokes, on_wide_page(75, 115)))

    def test_figma(self) -> None:
        strokes = self.sample("figma.svg")
        self.assertEqual(line_widths(strokes, 320), [6, 4])
        places = [(30, 60), (60, 60), (170, 80), (125, 110), (265, 60)]
        covered = [covers(strokes, on_wide_page(*at)) for at in places]
        self.assertEqual(covered, [True, False, True, False, True])
        self.assertIn("<filter>", self.messages)

    def test_kanjivg_is_calligraphy(self) -> None:
        strokes = self.sample("kanjivg.svg")
        self.assertEqual(len(strokes), 4)
        self.assertGreater(min(line_widths(strokes, 109)), 5)
        self.assertLess(strokes[1].pressures[-1], 0.05)
        self.assertIn("left out 4 <text>", self.messages)

    def test_ways_of_saving_change_nothing(self) -> None:
        text = (SAMPLES / "inkscape.svg").read_text().replace("Hills", "Collines à l'été")
        expected = self.strokes(text)
        for name, data in {
            "CRLF and BOM": text.replace("\n", "\r\n").encode("utf-8-sig"),
            "UTF-16": text.replace("UTF-8", "UTF-16").encode("utf-16"),
            "Latin-1": text.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
            "gzip": gzip.compress(text.encode()),
            "no namespace": text.replace('xmlns="http://www.w3.org/2000/svg"', "").encode(),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.strokes(data), expected)

    def test_css_variables_are_warned_of(self) -> None:
        for body in ("<style>g { stroke: var(--ink) }</style>", '<g style="stroke:var(--ink)"/>'):
            self.strokes(page(line("M9 9H99") + body))
            self.assertRegex(self.messages, "in.svg:2: left out 1 .*CSS variables")

    def test_every_way_to_state_a_size_fits_the_sheet(self) -> None:
        for size in ('width="100" height="100"', 'viewBox="0 0 100 100" width="100%" height="100%"',
                     'viewBox="0,0,100,100" width="2in" height="2in"', ""):
            with self.subTest(size):
                strokes = self.strokes(f'<svg {size}><path d="M50 50h50v50H50z" opacity=".5"/></svg>')
                self.assertEqual([covers(strokes, (at, at)) for at in (225, 235, 455)], [False, True, True])

    def test_the_sheet_follows_the_options(self) -> None:
        options = ["--size", "2000x1000", "--set", "paper.width_mm=1000"]
        (stroke,) = self.strokes(page(line("M0 230H460")), *options)
        self.assertIn("sheet 1000 500\n", self.output.read_text())
        self.assert_near(stroke.points[-1], (730 - MARGIN_MM, 250 - MARGIN_MM), 1.5)

    def test_the_look_is_written_only_when_asked_for(self) -> None:
        self.strokes(page(line("M9 9H99")), "--set", "paper.kind=bark")
        self.assertIn("set paper.kind bark\n", self.output.read_text())
        self.assertEqual(self.call("in.svg", "-o", self.output.name), 0)
        self.assertNotIn("set ", self.output.read_text())
