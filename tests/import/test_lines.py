"""Lines keep their place, width, tone and order, and move like a brush."""

import math
import random

from importing import ImportCase, Stroke, covers, distance_to_polyline, line, page


class Lines(ImportCase):
    def test_place_width_and_tone(self) -> None:
        (stroke,) = self.strokes(page(line("M50 100H400", 'style="stroke:#0a0"', width=6)))
        self.assertFalse(stroke.is_wash)
        self.assert_near(stroke.points[0], (50, 100))
        self.assert_near(stroke.points[-1], (400, 100))
        self.assertAlmostEqual(stroke.width, 6, delta=0.05)
        self.assert_tone(stroke, 0.6)

    def test_level_and_upright_lines_need_no_fill_none(self) -> None:
        lines = '<line x1="9" y1="9" x2="99" y2="9"/><path d="M9 50V99"/><path d="M99 99H200H99z"/>'
        strokes = self.strokes(page(f'<g stroke="black">{lines}</g>'))
        self.assertEqual([stroke.is_wash for stroke in strokes], [False] * 3)

    def test_document_order_is_painting_order(self) -> None:
        strokes = self.strokes(page(line("M9 300H99M9 100H99") + line("M9 200H99", 'opacity=".5"')))
        self.assertEqual([round(stroke.points[0][1]) for stroke in strokes], [300, 100, 200])

    def test_opacities_multiply(self) -> None:
        inner = line("M9 99H99", 'stroke-opacity=".8" opacity=".5"')
        (stroke,) = self.strokes(page(f'<g opacity=".5">{inner}</g>'))
        self.assert_tone(stroke, 0.2)

    def test_transforms_scale_the_width(self) -> None:
        (stroke,) = self.strokes(page(line("M0 0H50", 'transform="translate(99 50) rotate(90) scale(3)"')))
        self.assert_near(stroke.points[-1], (99, 200))
        self.assertAlmostEqual(stroke.width, 12, delta=0.05)

    def test_dashes_and_the_edge_of_the_page_cut_a_line(self) -> None:
        strokes = self.strokes(page(line("M0 99H9000", 'stroke-dasharray="100 100"')))
        self.assertEqual(len(strokes), 3)
        self.assert_near(strokes[-1].points[-1], (458, 99))

    def test_dots_stay_apart(self) -> None:
        dots = self.strokes(page(line("M50 99H205", 'stroke-dasharray="0 50" stroke-linecap="round"', 20)))
        for dot, x in zip(dots[1:3], (100, 150), strict=True):
            self.assert_near(dot.points[0], (x, 99), 2)
            self.assert_near(dot.points[-1], (x, 99), 2)

    def test_a_crisp_fine_line_is_unbroken(self) -> None:
        drawing = page(line("M9 99Q99 9 200 200", 'shape-rendering="crispEdges"', 0.1))
        self.assertEqual(len(self.strokes(drawing)), 1)

    def test_the_empty_fills_of_lines_count_for_no_area(self) -> None:
        self.assertEqual(len(self.strokes(page('<line x2="460" y2="460" stroke="black"/>' * 310))), 310)

    def test_a_dot_and_a_hairline_are_kept(self) -> None:
        drawing = page(line("M50 50h0", 'stroke-linecap="round"') + line("M9 9H99", width=0.01))
        dot, hair = self.strokes(drawing)
        self.assert_near(dot.points[-1], (50, 50))
        self.assertEqual(hair.width, 0.5)

    def test_a_long_line_is_dipped_again(self) -> None:
        strokes = self.strokes(page(line("M9 9" + "h400v9h-400v9" * 4, width=0.5)))
        self.assertGreater(len(strokes), 1)
        for before, after in zip(strokes, strokes[1:]):
            self.assertEqual(before.points[-1], after.points[0])

    def test_random_polylines_are_followed(self) -> None:
        for seed in range(12):
            with self.subTest(seed=seed):
                dice = random.Random(seed)
                corners = [(dice.uniform(20, 440), dice.uniform(20, 440)) for _ in range(dice.randint(2, 5))]
                width = dice.uniform(1, 15)
                path = "M" + " ".join(f"{x} {y}" for x, y in corners)
                (stroke,) = self.strokes(page(line(path, width=width)))
                self.assertLess(max(distance_to_polyline(at, corners) for at in stroke.points), width / 4)
                self.assertLess(max(distance_to_polyline(at, stroke.points) for at in corners), 1 + width / 4)
                self.assertTrue(all(a < b for a, b in zip(stroke.times, stroke.times[1:])))
                self.assertTrue(all(0.2 < pressure < 0.8 for pressure in stroke.pressures))

    def test_weight_and_no_flourish(self) -> None:
        (stroke,) = self.strokes(page(line("M50 50L300 300")), "--weight", "2", "--flourish", "0")
        self.assertAlmostEqual(stroke.width, 8, delta=0.05)
        self.assertEqual(len(set(stroke.pressures)), 1)


class Calligraphy(ImportCase):
    def write(self, path: str) -> Stroke:
        (stroke,) = self.strokes(page(line(path, width=20)), "--flourish", "1")
        return stroke

    def test_a_horizontal_is_pressed_at_both_ends(self) -> None:
        stroke = self.write("M50 200L400 180")
        count = len(stroke.pressures) // 4
        self.assertGreater(max(stroke.pressures[:count]), 1.25 * stroke.pressure_at(0.5))
        self.assertGreater(max(stroke.pressures[-count:]), 1.25 * stroke.pressure_at(0.5))

    def test_a_left_sweep_tapers(self) -> None:
        stroke = self.write("M300 50Q280 250 80 380")
        tail = stroke.pressures[len(stroke.pressures) // 4:]
        self.assertEqual(tail, sorted(tail, reverse=True))
        self.assertLess(tail[-1], 0.05)

    def test_a_right_sweep_swells_and_ends_in_a_point(self) -> None:
        stroke = self.write("M100 100Q200 280 400 350")
        self.assertGreater(max(stroke.pressures), 2 * stroke.pressure_at(0.2))
        self.assertGreater(stroke.pressures.index(max(stroke.pressures)), 0.6 * len(stroke.pressures))
        self.assertLess(stroke.pressures[-1], 0.05)

    def test_a_hook_is_pressed_and_then_flicked(self) -> None:
        stroke = self.write("M200 50V350L165 330")
        turn = min(range(len(stroke.points)), key=lambda i: math.dist(stroke.points[i], (200, 350)))
        self.assertGreater(stroke.pressures[turn], stroke.pressure_at(0.5))
        self.assertLess(stroke.pressures[-1], 0.05)

    def test_a_rounded_turn_down_ends_in_a_stop(self) -> None:
        stroke = self.write("M50 100L280 85q24 -1 20 22L280 190")
        self.assertLess(max(stroke.pressures), 0.8)
        self.assertGreater(stroke.pressures[-1], 0.3)

    def test_a_loop_closes_without_a_point(self) -> None:
        stroke = self.write("M100 100H300V300H100Z")
        self.assertGreater(min(stroke.pressures), 0.3)
        self.assertTrue(covers([stroke], (100, 100)))
