"""Filled shapes become washes that cover what the drawing shows, and no more."""

import math
import random

from importing import ImportCase, Point, covers, distance_to_polyline, line, page

SQUARE = '<rect x="100" y="100" width="200" height="200" {}/>'


def is_inside(point: Point, corners: list[Point]) -> bool:
    x, y = point
    legs = zip(corners, corners[1:])
    return sum((a[1] > y) != (b[1] > y) and x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
               for a, b in legs) % 2 == 1


class Washes(ImportCase):
    def test_a_shape_is_one_stroke(self) -> None:
        (wash,) = self.strokes(page('<circle cx="200" cy="200" r="90" fill="#999"/>'))
        self.assertTrue(wash.is_wash)
        self.assert_tone(wash, 0.4)
        reach = max(math.dist(at, (200, 200)) for at in wash.points) + wash.width / 2
        self.assertAlmostEqual(reach, 90, delta=0.5)

    def assert_covered(self, corners: list[Point], dice: random.Random) -> None:
        corners = corners + corners[:1]
        listed = " ".join(f"{x},{y}" for x, y in corners)
        strokes = self.strokes(page(f'<polygon fill-rule="evenodd" points="{listed}"/>'))
        for point in [(dice.uniform(90, 260), dice.uniform(90, 260)) for _ in range(150)]:
            if distance_to_polyline(point, corners) > 0.6:
                self.assertEqual(covers(strokes, point), is_inside(point, corners), (listed, point))

    def test_random_polygons_are_covered_exactly(self) -> None:
        for seed in range(8):
            dice = random.Random(seed)
            corners = [(dice.uniform(100, 250), dice.uniform(100, 250)) for _ in range(dice.randint(3, 9))]
            self.assert_covered(corners, dice)

    def test_random_upright_shapes_are_covered_exactly(self) -> None:
        for seed in range(8):
            dice = random.Random(seed)
            corners: list[Point] = [(100, 100)]
            for _ in range(dice.randint(2, 5)):
                x, y = dice.randrange(110, 250, 10), dice.randrange(110, 250, 10)
                corners += [(x, corners[-1][1]), (x, y)]
            self.assert_covered(corners + [(100, corners[-1][1])], dice)

    def test_a_backdrop_far_larger_than_the_page(self) -> None:
        strokes = self.strokes(page('<rect x="-9000" y="-9000" width="20000" height="9100" fill="#ccc"/>'))
        self.assertEqual([covers(strokes, (230, y)) for y in (-5, 5, 105)], [False, True, False])

    def test_a_shape_thinner_than_a_pixel_is_kept(self) -> None:
        strokes = self.strokes(page('<rect x="50" y="50" width="300" height="0.1"/>'))
        self.assertLess(distance_to_polyline((200, 50), strokes[0].points), 0.5)

    def test_white_reserves_the_paper(self) -> None:
        white = '<circle cx="200" cy="200" r="30" fill="white"/>'
        white += '<path d="M0 130H400" stroke="white" stroke-width="9"/>'
        strokes = self.strokes(page(SQUARE.format("") + line("M50 200H350") + white))
        self.assertFalse(covers(strokes, (200, 200)))
        self.assertFalse(covers(strokes, (200, 130)))
        self.assertTrue(covers(strokes, (200, 260)))

    def test_only_a_lighter_line_is_cut_out_of_a_wash(self) -> None:
        lines = line("M0 150H400", 'style="stroke:#bbb"') + line("M0 250H400")
        *washes, _, _ = self.strokes(page(SQUARE.format('fill="#444"') + lines))
        self.assertEqual([covers(washes, (200, y)) for y in (150, 154, 250)], [False, True, True])

    def test_only_a_translucent_shape_adds_to_what_is_under_it(self) -> None:
        for paint, shows in (('fill="#444"', False), ('fill-opacity=".5"', True), ('opacity=".5"', True)):
            disc = f'<circle cx="200" cy="200" r="40" {paint}/>'
            strokes = self.strokes(page(SQUARE.format('fill="#ccc"') + disc))
            self.assertEqual(covers(strokes[:1], (200, 200)), shows, paint)

    def test_clips_and_masks_cut_a_shape(self) -> None:
        for element, attribute in (("clipPath", "clip-path"), ("mask", "mask")):
            window = f'<{element} id="w"><circle cx="100" cy="100" r="80" fill="white"/></{element}>'
            strokes = self.strokes(page(window + SQUARE.format(f'{attribute}="url(#w)" fill="#333"')))
            self.assertEqual([covers(strokes, (at, at)) for at in (80, 130, 200)], [False, True, False])
            self.assert_tone(strokes[0], 0.8)

    def test_masks_and_translucent_groups_nest(self) -> None:
        mask = '<mask id="m" maskUnits="userSpaceOnUse"><path d="M0 0H200V200H0" fill="#fff"/></mask>'
        inner = line("M9 9H99") + '<g mask="url(#m)"/>'
        inner += line("M9 99L400 99.1", 'mask="url(#m)" opacity=".8"')
        whole, cut = self.strokes(page(f'{mask}<g opacity=".5">{inner}</g>'))
        self.assert_near(cut.points[-1], (200, 99))
        self.assert_tone(whole, 0.5)
        self.assert_tone(cut, 0.4)

    def test_a_gradient_gives_its_mean(self) -> None:
        ramp = '<linearGradient id="g"><stop/><stop offset="1" stop-color="white"/></linearGradient>'
        strokes = self.strokes(page(ramp + SQUARE.format('fill="url(#g)"')))
        self.assert_tone(strokes[0], 0.5)

    def test_a_pattern_is_a_light_wash(self) -> None:
        tile = '<pattern id="p" width="9" height="9" patternUnits="userSpaceOnUse"><circle r="7"/></pattern>'
        faint = page(tile + SQUARE.format('fill="url(#p)" fill-opacity=".8"') + '<circle r="9"/>')
        self.assertEqual([covers(self.strokes(faint), (at, at)) for at in (3, 8, 200)], [True, False, True])
        strokes = self.strokes(page(tile + SQUARE.format('fill="url(#p)"') + line("M9 400H99")))
        self.assertEqual([covers(strokes, (at, at)) for at in (3, 200, 205)], [False, True, True])
        self.assertIn("<pattern>", self.messages)
        self.assert_tone(strokes[0], 0.25)

    def test_only_what_touches_a_wash_waits_for_it(self) -> None:
        drawing = page(SQUARE.format('fill="#bbb"') + line("M9 9H99") + line("M50 200H350"))
        *washes, apart, across = self.strokes(drawing, "--set", "paper.drying_s=100")
        self.assertLess(apart.times[0] - washes[-1].times[-1], 2)
        self.assertGreater(across.times[0] - washes[-1].times[-1], 50)

    def test_an_equal_tone_waits_only_if_it_is_translucent(self) -> None:
        for paint, waits in (('fill="#808080"', False), ('opacity=".5"', True)):
            discs = "".join(f'<circle cx="{x}" cy="99" r="40" {paint}/>' for x in (99, 150))
            strokes = self.strokes(page(discs))
            self.assertEqual(strokes[-1].times[0] - strokes[0].times[-1] > 20, waits, paint)
