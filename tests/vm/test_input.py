"""Each kind of device, from uinput to the screen."""
from math import dist
from statistics import median

import evemu
from case import Contact, GuestCase
from evemu import EV_ABS, EV_KEY, EV_REL, fingers, line
from guest import wait_for
from picture import Ink

UPPER = line((0.2, 0.25), (0.5, 0.25))
LOWER = line((0.2, 0.75), (0.5, 0.75))
SLANT = line((0.6, 0.4), (0.85, 0.15))
SHEET_HALF_HEIGHT_MM = 140


def upper_and_lower(contacts: list[Contact], field: str) -> tuple[float, float]:
    """The field's median along UPPER and along LOWER, with 0 for unknown."""
    def along(is_upper: bool) -> float:
        return median(move.fields.get(field, 0) for move in contacts
                      if move.phase == "move" and (move.position_mm[1] < SHEET_HALF_HEIGHT_MM) == is_upper)

    return along(True), along(False)


class Input(GuestCase):
    def setUp(self) -> None:
        self.fresh_sheet()

    def play_together(self, reports_by_node: dict[str, list[evemu.Report]]) -> None:
        commands = []
        for index, (node, reports) in enumerate(reports_by_node.items()):
            (self.guest.share / f"events{index}").write_text(evemu.script(reports))
            commands.append(f"evemu-play {node} </mnt/host/events{index} &")
        self.guest.run("\n".join([*commands, "wait"]))

    def test_32_fingers_paint_at_once(self) -> None:
        starts = [(0.05 + 0.12 * (i % 8), 0.1 + 0.23 * (i // 8)) for i in range(32)]
        paths = [line((x, y), (x + 0.04, y + 0.08)) for x, y in starts]
        self.paint(evemu.TABLE, fingers(*paths), [point for path in paths for point in path])
        phases = [contact.phase for contact in self.contacts(32) if contact.phase != "move"]
        self.assertEqual(phases, ["down"] * 32 + ["up"] * 32)

    def test_contact_size_and_pressure_follow_each_finger(self) -> None:
        axes = [{evemu.MT_MAJOR: 5 * evemu.UNITS_PER_MM, evemu.MT_PRESSURE: 150},
                {evemu.MT_MAJOR: 20 * evemu.UNITS_PER_MM, evemu.MT_PRESSURE: 450}]
        ink = self.paint(evemu.TABLE, fingers(UPPER, LOWER, held_axes=axes), UPPER + LOWER)
        contacts = self.contacts(2)
        self.assertEqual(upper_and_lower(contacts, "size"), (5, 20))
        light, heavy = upper_and_lower(contacts, "pressure")
        self.assertAlmostEqual(heavy / light, 3, delta=0.2)
        self.assertGreater(ink.area_between(0.5, 1), 1.3 * ink.area_between(0, 0.5))

    def test_constant_size_and_pressure_count_as_unknown(self) -> None:
        axes = [{evemu.MT_MAJOR: 1, evemu.MT_PRESSURE: 1000}] * 2
        self.paint(evemu.TABLE, fingers(UPPER, LOWER, held_axes=axes), UPPER + LOWER)
        self.assertEqual([contact for contact in self.contacts(2) if contact.fields], [])

    def test_single_touch_panel_paints_with_pressure(self) -> None:
        reports = [[(EV_ABS, evemu.PRESSURE, 200)], *evemu.drag(UPPER, evemu.BTN_TOUCH),
                   [(EV_ABS, evemu.PRESSURE, 500)], *evemu.drag(LOWER, evemu.BTN_TOUCH)]
        self.assert_ink_only_near(self.paint(evemu.SINGLE_TOUCH, reports, UPPER + LOWER), UPPER + LOWER)
        self.assertGreater(upper_and_lower(self.contacts(2), "pressure")[1], 0.5)

    def test_pen_paints_wider_when_pressed(self) -> None:
        reports = evemu.pen_stroke(UPPER, 200, -20) + [[]] * 5 + evemu.pen_stroke(LOWER, 900, 20)
        ink = self.paint(evemu.PEN, reports, UPPER[:-3] + LOWER[:-3])  # libinput smooths a pen, which trails
        self.assertGreater(ink.area_between(0.5, 1), 1.3 * ink.area_between(0, 0.5))
        for field, wanted, slack in [("pressure", (0.2, 0.9), 0.06), ("tilt_x", (-20, 20), 1)]:
            for seen, value in zip(upper_and_lower(self.contacts(2), field), wanted):
                self.assertAlmostEqual(seen, value, delta=slack)

    def test_absolute_pointer_paints_only_while_pressed(self) -> None:
        reports = [*map(evemu.at, LOWER), *evemu.drag(SLANT, evemu.BTN_LEFT)]
        self.assert_ink_only_near(self.paint(evemu.ABSOLUTE_POINTER, reports, SLANT), SLANT)

    def test_mouse_shows_a_cursor_and_paints_only_while_pressed(self) -> None:
        corner = (0.999, 0.0)
        to_corner = [[(EV_REL, evemu.X, 200), (EV_REL, evemu.Y, -200)]] * 30
        stroke = [[(EV_KEY, evemu.BTN_LEFT, 1)], *[[(EV_REL, evemu.X, -10), (EV_REL, evemu.Y, 10)]] * 30,
                  [(EV_KEY, evemu.BTN_LEFT, 0)]]
        with self.plugged(evemu.MOUSE.description()) as node:
            def shows_cursor() -> bool:
                self.play(node, evemu.script(to_corner))
                return Ink(self.look("_cursor")).is_at(corner)

            wait_for("the cursor", shows_cursor)
            wait_for("the cursor to go and leave no ink", lambda: not Ink(self.look()).pixels)
            self.play(node, evemu.script(stroke))
            contacts = self.contacts(1)
        self.assertLess(dist(contacts[0].position_mm, (500, 0)), 0.01)
        x_mm, y_mm = contacts[-2].position_mm
        self.assertGreater(y_mm, 20)
        self.assertAlmostEqual(500 - x_mm, y_mm, delta=1)
        self.wait_for_ink(line(corner, (x_mm / 500, y_mm / 2 / SHEET_HALF_HEIGHT_MM)))

    def test_unplugging_cancels_the_stroke_and_replugging_paints(self) -> None:
        self.paint(evemu.TABLE, fingers(UPPER)[:-1], UPPER)
        self.assertEqual(self.contacts(1)[-1].phase, "cancel")
        ink = self.paint(evemu.TABLE, fingers(LOWER), UPPER + LOWER)
        self.assert_ink_only_near(ink, UPPER + LOWER)

    def test_unplugging_lifts_a_pen_and_a_button(self) -> None:
        self.paint(evemu.PEN, evemu.pen_stroke(UPPER, 500, 0)[:-2], UPPER[:-3])
        self.paint(evemu.ABSOLUTE_POINTER, evemu.drag(LOWER, evemu.BTN_LEFT)[:-1], LOWER)
        # The kernel releases buttons just before the node goes, so either ending may come.
        phases = [contact.phase for contact in self.contacts(2) if contact.phase != "move"]
        self.assertRegex(" ".join(phases), "^down (up|cancel) down (up|cancel)$")

    def test_dropped_events_leave_no_contact_down_and_join_no_strokes(self) -> None:
        pid = self.unit("MainPID")
        flood = fingers(*[UPPER] * 30) * 3
        second = fingers(LOWER, first_id=100)
        with self.plugged(evemu.TABLE.description()) as node:
            self.play(node, evemu.script(fingers(UPPER)[:15]))
            self.wait_for_ink(UPPER[:12])
            self.guest.run(f"kill -STOP {pid}")
            self.play(node, evemu.script(flood + second[:15], period_s=0.001), then=f"kill -CONT {pid}")
            self.wait_for_log("SYN_DROPPED")
            self.play(node, evemu.script(second[15:]))
            self.assert_ink_only_near(self.wait_for_ink(LOWER[16:]), UPPER + LOWER)
            self.wait_until_still()

    def test_device_that_may_not_be_opened_is_reported(self) -> None:
        rule = "/run/udev/rules.d/99-forbid.rules"
        self.guest.run(f"""mkdir -p /run/udev/rules.d
            echo 'ATTRS{{name}}=="{evemu.PEN.name}", MODE="0600"' >{rule}; udevadm control --reload""")
        self.addCleanup(self.guest.run, f"rm {rule}; udevadm control --reload")
        (self.guest.share / "device").write_text(evemu.PEN.description())
        self.addCleanup(self.guest.run, f"kill {self.guest.spawn('exec evemu-device /mnt/host/device')}")
        self.wait_for_log("cannot open /dev/input/event.*must be in the group input")

    def test_panel_that_is_also_a_pointer_paints_once(self) -> None:
        """The pointer follows the first finger, and leaps to the second when that lifts."""
        panel = fingers(UPPER, LOWER)
        echo = evemu.drag(UPPER[:15] + LOWER[15:], evemu.BTN_LEFT)
        with self.plugged(evemu.TABLE.description()) as node:
            with self.plugged(evemu.ABSOLUTE_POINTER.description()) as twin:
                def tap_both() -> bool:
                    tap = UPPER[:1] * 5
                    self.play_together({node: fingers(tap), twin: evemu.drag(tap, evemu.BTN_LEFT)})
                    return "only repeats a touch panel" in self.log()

                wait_for("a tap that is simultaneous, which a busy guest cannot promise", tap_both)
                self.play_together({node: panel, twin: echo})
                self.assert_ink_only_near(self.wait_for_ink(UPPER + LOWER), UPPER + LOWER)
