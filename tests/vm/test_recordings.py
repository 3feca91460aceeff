"""Real panels and pens: every evemu recording in the folder that was given."""
from math import dist

from case import GuestCase
from evemu import line
from guest import SCREEN_PX, wait_for
from picture import Ink, Point
from recording import LEAP, Recording

SHEET_MM = (500, 500 * SCREEN_PX[1] / SCREEN_PX[0])
NEAR = 0.02  # of the screen; libinput smooths a pen, and the kernel filters jitter


def share_near(points: list[Point], others: list[Point]) -> float:
    return sum(any(dist(point, other) < NEAR for other in others) for point in points) / len(points)


class Recordings(GuestCase):
    def check(self, name: str, recording: Recording) -> None:
        strokes = recording.strokes()
        leaps = recording.leaps()
        self.fresh_sheet()
        with self.plugged(recording.description) as node:
            self.play(node, recording.script())
            contacts = self.contacts(len(strokes) + leaps)
        phases = sorted(contact.phase for contact in contacts if contact.phase != "move")
        self.assertEqual(phases, ["cancel"] * leaps + ["down"] * (len(strokes) + leaps)
                         + ["up"] * len(strokes))
        painted = [(contact.position_mm[0] / SHEET_MM[0], contact.position_mm[1] / SHEET_MM[1])
                   for contact in contacts if contact.position_mm]
        self.assertEqual(share_near(painted, recording.points()), 1)
        self.assertGreater(share_near(recording.points(), painted), 0.97)

        inked = [point for stroke in strokes if stroke.leaves_ink for point in stroke.points]

        def shown() -> Ink | None:
            ink = Ink(self.look("_" + name))
            return ink if sum(map(ink.is_at, inked)) > 0.8 * len(inked) else None  # a brush may run dry

        between = [point for step in recording.steps() if dist(*step) <= LEAP for point in line(*step, 4)]
        self.assert_ink_only_near(wait_for("the ink", shown), recording.points() + between)

    def test_each_paints_its_strokes_in_their_places(self) -> None:
        paths = sorted(self.recordings.glob("*.ev")) if self.recordings else []
        if not paths:
            self.skipTest("no folder of recordings was given")
        for path in paths:
            with self.subTest(path.name):
                self.check(path.stem, Recording(path.read_text()))
