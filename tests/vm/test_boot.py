"""The unit and the settings exactly as shipped, straight after boot."""
import evemu
from case import FRAMEBUFFER, GuestCase
from guest import wait_for
from picture import Ink
from recording import Recording

TOUCH_TABLE = "flatfrog_25b5_0002_0.ev"
# The third frame from now was begun after the last lift, so whatever changes later is bleeding. Freezing
# there keeps a fast guest from finishing it before the screendump.
FREEZE_WHEN_SHOWN = f"""for frame in 1 2 3; do
    shown=$({FRAMEBUFFER}); while [ "$({FRAMEBUFFER})" = "$shown" ]; do :; done
done; kill -STOP {{pid}}"""


def synthetic_recording() -> str:
    paths = [evemu.line((0.1 + 0.14 * i, 0.2), (0.16 + 0.14 * i, 0.55 + 0.05 * i), 60) for i in range(6)]
    return evemu.TABLE.description() + evemu.script(evemu.fingers(*paths))


class Boot(GuestCase):
    def shows_only_wells(self) -> bool:
        ink = Ink(self.look())
        width, height = ink.picture.width, ink.picture.height
        margins = [min(x, y, width - x, height - y) for x, y in ink.pixels]
        return bool(margins) and max(margins) < 0.045 * width

    def test_service_starts_unprivileged_with_no_input_device(self) -> None:
        wait_for("the screen", lambda: "showing on Virtual-1" in self.unit("StatusText"))
        self.assertEqual(self.unit("ActiveState"), "active")
        self.assertEqual(self.unit("NRestarts"), "0")
        process = f"/proc/{self.unit('MainPID')}"
        self.assertEqual(self.guest.run(f"stat -c %U {process}"), "moyun")
        self.assertRegex(self.guest.run(f"cat {process}/status"), r"CapBnd:\s0+\n")
        self.assertIn("rendering in software", self.log())
        self.assertNotIn("added:", self.log())
        self.assertEqual(self.status()["problems"], [])
        self.assertTrue(self.guest.run("find /var/cache/moyun -mindepth 3 -type f"), "no shader was cached")
        print(self.guest.run("systemd-analyze security --threshold=20 moyun").splitlines()[-1])
        self.ctl("set attract.after_s 0")  # a slow guest may have been left alone long enough
        self.ctl("clear")
        self.wait_for_paper()
        wait_for("wells, and nothing but wells", self.shows_only_wells)
        wait_for("the paper to breathe", self.is_flipping)

    def test_touch_table_leaves_ink_that_spreads(self) -> None:
        real = self.recordings / TOUCH_TABLE if self.recordings else None
        recording = real.read_text() if real and real.exists() else synthetic_recording()
        points = Recording(recording).points()
        self.assertGreater(len(points), 300)
        pid = self.unit("MainPID")
        for setting in ("wells.edges none", "exhibit.fade_s 0"):  # both would take touches from the picture
            self.ctl(f"set {setting}")
        with self.plugged(recording) as node:
            self.play(node, Recording(recording).script(), then=FREEZE_WHEN_SHOWN.format(pid=pid))
            fresh = Ink(self.look())
            self.guest.run(f"kill -CONT {pid}")
        self.assertGreater(sum(map(fresh.is_at, points)), 0.95 * len(points))  # a brush may run dry
        self.assert_ink_only_near(fresh, points)
        wait_for("the ink to spread", lambda: fresh.spread_in(self.look("_later")) > 100)
