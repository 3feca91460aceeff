"""Starting, resting, hanging and ending."""
import subprocess

import evemu
from case import QUICK, RECORDING, GuestCase
from guest import wait_for
from picture import Ink, Picture

STROKE = evemu.line((0.2, 0.7), (0.6, 0.3))
SYSRQ_HELP = ["alt", "print", "h"]


class Process(GuestCase):
    def console(self, number: int) -> list[str]:
        """The number of the console in front, and this console's display and keyboard modes."""
        which = f"-C /dev/tty{number}"
        return self.guest.run(f"fgconsole; kbdinfo {which} getmode; kbd_mode {which} || :").split("\n")

    def start_by_hand(self) -> None:
        """On console 9, from a shell that afterwards notes the exit code and the terminal's settings."""
        settings = " ".join(f"--set {setting}" for setting in QUICK)
        (self.guest.share / "by-hand").write_text(f"""trap : INT; ulimit -c 0
            stty -g >/run/before
            sh -c 'echo $$ >/run/pid; exec {self.guest.installed['moyun']} run {settings}' 2>/run/said
            code=$?; stty -g >/run/after; echo $code >/run/code""")
        self.guest.run("systemctl stop moyun; rm -f /run/code /run/said; openvt -fsc 9 sh /mnt/host/by-hand")
        wait_for("the start", lambda: "Esc or Ctrl-C" in self.guest.attempt("cat /run/said")[1])
        self.wait_for_paper()
        self.assertEqual(self.console(9)[:2], ["9", "graphics"])

    def exit_code_by_hand(self) -> str:
        code = wait_for("the exit", lambda: self.guest.run("cat /run/code 2>/dev/null || :"))
        self.assertEqual(self.console(9)[1], "text")
        wait_for("the text console", lambda: not self.look().is_paper())
        return code

    def test_sigterm_restores_the_console(self) -> None:
        self.restart()
        self.wait_for_paper()
        self.assertEqual(self.console(8)[:2], ["8", "graphics"])
        self.stop()
        front, display, keyboard = self.console(8)
        self.assertEqual((front, display), ("1", "text"))
        self.assertIn("Unicode", keyboard)
        wait_for("the text console", lambda: not self.look().is_paper())

    def test_esc_and_ctrl_c_quit_by_hand(self) -> None:
        for keys in (["esc"], ["ctrl", "c"]):
            with self.subTest(keys=keys):
                self.start_by_hand()
                self.guest.press(*keys)
                self.assertEqual(self.exit_code_by_hand(), "0", self.guest.run("cat /run/said"))
                self.guest.run("cmp /run/before /run/after")

    def test_crash_by_hand_gives_the_console_back(self) -> None:
        self.start_by_hand()
        self.guest.run("kill -ABRT $(cat /run/pid)")
        self.assertEqual(self.exit_code_by_hand(), "134")

    def test_keyboard_cannot_leave_the_service(self) -> None:
        self.fresh_sheet()
        pid = self.unit("MainPID")
        for keys in (["esc"], ["ctrl", "c"], ["ctrl", "z"], ["ctrl", "alt", "f2"], ["ctrl", "alt", "delete"]):
            self.guest.press(*keys)
        self.guest.press(*SYSRQ_HELP)
        self.paint(evemu.TABLE, evemu.fingers(STROKE), STROKE)
        self.assertEqual(self.unit("MainPID"), pid)
        self.assertEqual(self.console(8)[0], "8")
        self.assertNotIn("sysrq: HELP", self.guest.run("dmesg"))
        self.guest.run("chvt 1")
        self.addCleanup(self.guest.run, "chvt 8")
        self.guest.press(*SYSRQ_HELP)
        wait_for("the keyboard to work at the login", lambda: "sysrq: HELP" in self.guest.run("dmesg"))

    def test_watchdog_is_fed_at_rest_and_ends_a_hang(self) -> None:
        self.restart()
        pid = self.unit("MainPID")
        self.wait_until_still()
        fed = self.unit("WatchdogTimestampMonotonic")
        wait_for("the watchdog to be fed", lambda: self.unit("WatchdogTimestampMonotonic") != fed)
        self.assertEqual(self.unit("MainPID"), pid)
        self.guest.run(f"kill -STOP {pid}")
        self.guest.run(f"while [ -e /proc/{pid} ]; do sleep 1; done")
        wait_for("the restart", lambda: self.unit("NRestarts") == "1" and self.unit("SubState") == "running")
        self.assertIn("Watchdog timeout", self.guest.run("journalctl -qo cat -u moyun"))
        self.wait_for_paper()

    def test_show_goes_on_after_clock_jumps_and_a_crash(self) -> None:
        self.fresh_sheet()
        pid = self.unit("MainPID")
        with self.plugged(evemu.TABLE.description()) as node:
            for jump, path in (("-1 year", STROKE), ("+1 year", evemu.line((0.7, 0.2), (0.8, 0.8)))):
                reports = evemu.fingers(path)
                self.play(node, evemu.script(reports[:15]), then=f"date -s '{jump}'")
                self.play(node, evemu.script(reports[15:]))
                self.wait_for_ink(path)
        self.assertEqual(self.unit("MainPID"), pid)
        self.guest.run(f"kill -SEGV {pid}")
        wait_for("the restart", lambda: self.unit("NRestarts") == "1" and self.unit("SubState") == "running")
        self.wait_for_paper()
        self.assertEqual(self.console(8)[:2], ["8", "graphics"])
        self.assertEqual(self.unit("StartLimitIntervalUSec"), "0")

    def test_still_sheet_draws_nothing_until_touched_and_logs_little(self) -> None:
        self.restart()
        self.wait_until_still()
        self.paint(evemu.TABLE, evemu.fingers(STROKE), STROKE)
        self.wait_until_still()
        invocation = self.unit("InvocationID")
        self.stop()
        log = self.guest.run(f"journalctl --sync; journalctl -qo cat _SYSTEMD_INVOCATION_ID={invocation}")
        for figure in ("frame time", "flip gap", "input to flip"):
            self.assertRegex(log, rf"{figure}: median \d")
        self.assertLess(len([row for row in log.splitlines() if "libinput:" not in row]), 12, log)

    def test_recording_renders_the_picture_that_was_shown(self) -> None:
        self.restart("paper.seed=7", "brush.size_mm=16")
        other = evemu.line((0.7, 0.2), (0.8, 0.8))
        self.paint(evemu.TABLE, evemu.fingers(STROKE, other), STROKE + other)
        self.wait_until_still()
        shown = Ink(self.look())
        self.stop()
        strokes = self.guest.output / "recording.strokes"
        strokes.write_text(self.guest.run(f"cat {RECORDING}") + "\n")
        path = self.guest.output / "recording_rendered.png"
        program = f"{self.guest.share}/root{self.guest.installed['moyun']}"
        subprocess.run([program, "render", "--config=/dev/null", strokes, "-o", path], check=True)
        rendered = Ink(Picture.load(path))
        # Not bit for bit: a slow guest skips ticks of bleeding while the strokes are being laid.
        self.assertLess(len(shown.pixels ^ rendered.pixels), 0.1 * len(shown.pixels))
        greys = zip(shown.picture.greys, rendered.picture.greys, strict=True)
        differing = sum(abs(a - b) > 2 for a, b in greys)
        self.assertLess(differing, 2 * len(shown.pixels), "the paper itself differs")

    def test_unwritable_recording_is_refused(self) -> None:
        self.stop()
        succeeded, said = self.guest.attempt(f"{self.guest.installed['moyun']} run --record /nowhere/a")
        self.assertFalse(succeeded)
        self.assertIn("cannot write /nowhere/a: No such file", said)
