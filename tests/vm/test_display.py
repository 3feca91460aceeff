"""Screens that are turned, absent, replaced or taken."""
import evemu
from case import GuestCase
from guest import SCREEN_PX, wait_for
from picture import Ink

STROKE = evemu.line((0.1, 0.3), (0.4, 0.1))


class Display(GuestCase):
    def probe(self, *arguments: str) -> tuple[bool, str]:
        return self.guest.attempt(" ".join([self.guest.installed["moyun"], "run --probe", *arguments]))

    def test_ink_is_under_the_finger_in_every_rotation(self) -> None:
        portrait_mm = 500 * SCREEN_PX[0] / SCREEN_PX[1]
        landscape_mm = 500 * SCREEN_PX[1] / SCREEN_PX[0]
        starts_mm = {90: (150, 0.9 * portrait_mm), 180: (450, 0.7 * landscape_mm),
                     270: (350, 0.1 * portrait_mm)}
        for rotation, start_mm in starts_mm.items():
            with self.subTest(rotation=rotation):
                self.restart(f"display.rotation={rotation}")
                self.assert_ink_only_near(self.paint(evemu.TABLE, evemu.fingers(STROKE), STROKE), STROKE)
                for seen, wanted in zip(self.contacts(1)[0].position_mm, start_mm):
                    self.assertAlmostEqual(seen, wanted, delta=1)

    def test_painting_outlives_its_screen(self) -> None:
        self.restart()
        self.addCleanup(self.guest.connect_screen, *SCREEN_PX)
        pid = self.unit("MainPID")
        self.paint(evemu.TABLE, evemu.fingers(STROKE), STROKE)
        self.guest.disconnect_screen()
        self.wait_for_log("no screen is connected")
        self.guest.connect_screen(640, 480)
        self.wait_for_log("showing on .* 640x480")
        letterboxed = [(x, 0.125 + 0.75 * y) for x, y in STROKE]
        self.assertEqual(self.wait_for_ink(letterboxed).picture.height, 480)
        second = evemu.line((0.6, 0.8), (0.9, 0.7))
        self.paint(evemu.TABLE, evemu.fingers(second), letterboxed + second)
        self.assertEqual(self.unit("MainPID"), pid)

    def test_painting_outlives_a_console_switch_and_its_driver(self) -> None:
        self.restart()
        pid = self.unit("MainPID")
        self.paint(evemu.TABLE, evemu.fingers(STROKE), STROKE)
        self.guest.run("chvt 1")
        wait_for("the text console", lambda: not self.look().is_paper())
        self.assertTrue(self.probe()[0])
        self.guest.run("chvt 8")
        self.wait_for_ink(STROKE)
        self.wait_until_still()  # llvmpipe can crash if it is drawing into the card's memory
        driver = "/sys/bus/pci/drivers/virtio-pci"
        slot = self.guest.run("basename $(readlink -f /sys/class/drm/card?/device)")
        self.guest.run(f"echo {slot} >{driver}/unbind")
        try:
            self.wait_for_log("card has gone")
        finally:
            self.guest.run(f"echo {slot} >{driver}/bind")
        self.wait_for_log("showing on", 3)
        self.assert_ink_only_near(self.wait_for_ink(STROKE), STROKE)
        self.assertEqual(self.unit("MainPID"), pid)

    def test_second_screen_mirrors_the_sheet(self) -> None:
        self.restart("display.mirror_mode=640x480", "display.mirror_rotation=180")
        status = "/sys/class/drm/card?-Virtual-2/status"
        self.addCleanup(self.guest.run, f"echo detect | tee {status}")
        self.guest.run(f"echo on | tee {status}")
        self.wait_for_log("mirroring on Virtual-2 .* 640x480")
        self.assertEqual(self.paint(evemu.TABLE, evemu.fingers(STROKE), STROKE).picture.height, SCREEN_PX[1])
        turned = [(1 - x, 0.875 - 0.75 * y) for x, y in STROKE]
        wait_for("ink on the mirror", lambda: all(map(Ink(self.guest.look("mirror", head=1)).is_at, turned)))
        self.assertEqual(self.log().count("showing on"), 1)

    def test_service_starts_with_no_screen(self) -> None:
        self.stop()
        self.addCleanup(self.guest.connect_screen, *SCREEN_PX)
        self.guest.disconnect_screen()
        wait_for("the probe to find no screen", lambda: "no screen is connected" in self.probe()[1])
        self.restart()
        self.assertIn("no screen is connected", self.unit("StatusText"))
        with self.plugged(evemu.TABLE.description()) as node:
            self.play(node, evemu.script(evemu.fingers(evemu.line((0.6, 0.8), (0.9, 0.7)))))
            self.guest.connect_screen(*SCREEN_PX)
            self.wait_for_log("showing on")
            self.play(node, evemu.script(evemu.fingers(STROKE)))
            self.assert_ink_only_near(self.wait_for_ink(STROKE), STROKE)
        self.assertEqual(self.unit("NRestarts"), "0")

    def test_service_waits_for_a_card_that_is_held(self) -> None:
        self.stop()
        holder = self.guest.spawn("exec sleep 600 <$(echo /dev/dri/card?)")
        try:
            wait_for("the holder", lambda: "card" in self.guest.run(f"readlink /proc/{holder}/fd/0"))
            self.restart()
            self.assertIn("held by another program", self.unit("StatusText"))
        finally:
            self.guest.run(f"kill {holder}")
        self.wait_for_log("showing on")
        self.wait_for_paper()

    def test_configured_mode_is_set_or_else_reported(self) -> None:
        self.restart("display.mode=640x480")
        self.assertEqual(self.look().height, 480)
        self.assertNotIn("display.mode", self.log())
        self.restart("display.mode=333x222")
        self.wait_for_log("does not offer the mode in display.mode")
        self.assertEqual(self.look().height, SCREEN_PX[1])

    def test_probe_finds_only_a_free_screen(self) -> None:
        self.restart()
        is_free, said = self.probe()
        self.assertFalse(is_free)
        self.assertIn("held by another program", said)
        self.stop()
        self.assertTrue(self.probe()[0])
        is_free, said = self.probe("--set display.connector=DP-9")
        self.assertFalse(is_free)
        self.assertIn("no screen is connected to DP-9", said)
