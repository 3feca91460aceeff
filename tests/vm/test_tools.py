"""moyun doctor and moyun calibrate, beside the running service."""
import evemu
from case import GuestCase
from guest import wait_for
from picture import Ink, Point

TARGETS = [(0.125, 0.125), (0.875, 0.125), (0.875, 0.875), (0.125, 0.875), (0.5, 0.5)]
STROKE = evemu.line((0.2, 0.3), (0.45, 0.2))
ASKEW_PANEL = evemu.Device("Askew panel", evemu.TABLE.keys, evemu.TABLE.axes)

# In a mount namespace of its own, so the faults are seen by one command only.
SICK_BOARD = """
    mount -t tmpfs none /sys/module; mkdir -p /sys/module/nvidia /sys/module/nvidia_drm/parameters
    echo N >/sys/module/nvidia_drm/parameters/modeset
    mount -t tmpfs none /sys/class/hwmon; mkdir /sys/class/hwmon/hwmon0
    echo rpi_volt >/sys/class/hwmon/hwmon0/name; echo 1 >/sys/class/hwmon/hwmon0/in0_lcrit_alarm
    mount -t tmpfs none /var/lib/moyun
    mount -t tmpfs none /run/moyun
    MESA_GLES_VERSION_OVERRIDE=3.0 moyun doctor"""


def askew(path: list[Point]) -> list[Point]:
    """As a panel reports it that has its axes swapped, one of them mirrored, and a margin."""
    return [(0.1 + 0.8 * y, 0.95 - 0.9 * x) for x, y in path]


class Tools(GuestCase):
    def setUp(self) -> None:
        self.fresh_sheet()

    def doctor(self, command: str) -> str:
        succeeded, said = self.guest.attempt(command)
        self.assertFalse(succeeded)
        self.assertEqual(said.count("PROBLEM: "), said.count("mend: "))
        return said

    def test_doctor_lists_the_box_and_finds_each_fault(self) -> None:
        with self.plugged(evemu.TABLE.description()):
            said = self.doctor("moyun doctor")
            as_nobody = self.doctor("setpriv --reuid=nobody --regid=nogroup --clear-groups moyun doctor")
        for fact in ("the daemon is running: showing on", "virtio_gpu", "Virtual-1: connected, 640x360",
                     "llvmpipe", "touch panel, Test table", "drawn in software", "\n1 problem"):
            self.assertIn(fact, said)
        self.assertRegex(as_nobody, r"cannot open /dev/dri/card.*\n.*usermod")
        self.assertRegex(as_nobody, r"may not open /dev/input/event.*\n.*usermod")
        said = self.doctor(f"unshare -m sh -ec '{SICK_BOARD}'")
        for fault in ("held by another program", "no OpenGL ES 3.1", "no touch panel",
                      "NVIDIA's mode setting is off", "volatile file system", "undervoltage"):
            self.assertRegex(said, f"PROBLEM: .*{fault}")

    def test_calibration_puts_ink_under_the_finger_and_is_kept(self) -> None:
        with self.plugged(ASKEW_PANEL.description()) as node:
            pid = self.guest.spawn("exec moyun calibrate 2>/run/calibrate")
            for target in TARGETS:
                wait_for("the target", lambda: Ink(self.look("_target")).is_at(target, slack_px=1))
                self.play(node, evemu.script(evemu.fingers(askew([target]))))
            wait_for("the trial", lambda: "draw to try it" in self.guest.run("cat /run/calibrate"))
            self.play(node, evemu.script(evemu.fingers(askew(STROKE))))
            self.wait_for_ink(STROKE)
            self.guest.run(f"kill {pid}")
            wait_for("the end", lambda: "is stored" in self.guest.run("cat /run/calibrate"))
        wait_for("the blank sheet", lambda: not Ink(self.look("_after")).pixels)
        self.restart("display.rotation=90", keeps="*.calibration")
        self.assert_ink_only_near(self.paint(ASKEW_PANEL, evemu.fingers(askew(STROKE)), STROKE), STROKE)
