"""The wells, the breath and the basin, under real touches."""
import evemu
from case import RECORDING, GuestCase
from guest import wait_for
from picture import Ink, Point

# The row of wells at the bottom left, with the air on.
DENSE, LIGHT, WATER, BREATH, SEAL = (((125 + 16.9 * place) / 500, 0.96) for place in range(-2, 3))
PRINT = SEAL  # in a basin
AIR = ("wells.edges=bottom", "air.moves=on", "air.wind_mm_s=0", "display.picture_width=320")
SPOT = (0.3, 0.5)


def press(point: Point, duration_s: float = 0.05) -> list[evemu.Report]:
    return evemu.fingers([point] * round(duration_s / evemu.REPORT_PERIOD_S))


class Exhibit(GuestCase):
    def ink_beyond(self, x: float) -> int:
        ink = Ink(self.look())
        return sum(column > x * ink.picture.width and row < 0.85 * ink.picture.height
                   for column, row in ink.pixels)

    def test_wells_give_a_seal_and_a_breath_that_blows_ink(self) -> None:
        self.restart(*AIR, "paper.drying_s=600", "paper.kind=sized", "brush.size_mm=20")
        with self.plugged(evemu.TABLE.description()) as node:
            self.play(node, evemu.script(press(SEAL) + press((0.12, 0.6)) + press(DENSE) + press(SPOT, 1)))
            self.wait_for_ink([DENSE, (0.12, 0.6), SPOT])
            self.assertEqual(self.ink_beyond(0.36), 0)
            gust = evemu.script(press(BREATH) + evemu.fingers(evemu.line((0.2, 0.5), (0.7, 0.5), 60)))

            def is_blown() -> bool:
                self.play(node, gust)
                return self.ink_beyond(0.36) > 0

            wait_for("runs of ink", is_blown)
        self.assertIn("tool=seal", self.guest.run(f"cat {RECORDING}"))

    def test_basin_outlives_a_restart_and_is_printed_from_its_well(self) -> None:
        self.restart(*AIR, "exhibit.mode=basin", "basin.clearing_s=86400")
        with self.plugged(evemu.TABLE.description()) as node:
            self.play(node, evemu.script(press(SPOT)))
            self.wait_for_ink([SPOT])
        self.guest.run("systemctl restart moyun")
        self.wait_for_ink([SPOT])
        self.assertEqual(self.status()["sheet"]["dense_ink"], 0)
        with self.plugged(evemu.TABLE.description()) as node:
            self.play(node, evemu.script(press(PRINT, 1.5)))
            wait_for("the print", lambda: self.status()["sheet"]["dense_ink"] > 0)
        self.wait_for_ink([SPOT])
