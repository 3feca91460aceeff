"""The painting and the settings through restarts, a full disk and a bad config, and who may use moyun ctl."""
import evemu
from case import GuestCase
from guest import wait_for
from picture import Ink, Picture

FIRST = evemu.line((0.2, 0.7), (0.4, 0.3))
SECOND = evemu.line((0.7, 0.2), (0.8, 0.8))
SCORE = "moyun-strokes 1\nsheet 500 281\ndown 0 0 375 70\nup 0.5 0\n"
STATE = "/var/lib/moyun"


class Keeping(GuestCase):
    def test_painting_outlives_a_restart_a_kill_and_a_bad_config(self) -> None:
        config = self.config_file()
        self.guest.run(f"cp {config} /run/good.conf; echo 'paper.seed = 7' >>{config}")
        self.addCleanup(self.guest.run, f"cp /run/good.conf {config}; systemctl stop moyun")
        self.restart()
        self.paint(evemu.TABLE, evemu.fingers(FIRST), FIRST)
        self.wait_until_still()
        shown = self.look()
        self.guest.run(f"echo 'paper.kind = silk' >>{config}; systemctl restart moyun")
        wait_for("the very same picture", lambda: self.look("_after") == shown)
        self.assertIn("using the last good settings", self.guest.run("systemctl status -l -n0 moyun"))
        for command in ("config --check", "ctl reload"):
            succeeded, said = self.guest.attempt(f"moyun {command}")
            self.assertFalse(succeeded)
            self.assertIn("cannot be 'silk'", said)
        self.paint(evemu.TABLE, evemu.fingers(SECOND), SECOND)
        wait_for("the save", lambda: self.status()["sheet"]["bytes_written"])
        pid = self.unit("MainPID")
        self.guest.run(f"kill -KILL {pid}")
        self.wait_for_restart(pid)
        self.assert_ink_only_near(self.wait_for_ink(FIRST + SECOND), FIRST + SECOND)

    def test_show_goes_on_with_a_full_and_then_a_read_only_disk(self) -> None:
        self.guest.run(f"systemctl stop moyun; mount -t tmpfs -o size=4k none {STATE}")
        self.addCleanup(self.guest.run, f"systemctl stop moyun; umount {STATE}")
        self.guest.run(f"echo full >{STATE}/filler")
        self.restart(keeps="filler")
        for path, fault in ((FIRST, "No space left"), (SECOND, "Read-only file system")):
            self.paint(evemu.TABLE, evemu.fingers(path), path)
            self.assertIn(fault, self.guest.attempt("moyun ctl save")[1])
            wait_for("the complaint", lambda: fault in self.unit("StatusText"))
            self.guest.run(f"mount -o remount,ro,size=8m {STATE}")
        self.guest.run(f"mount -o remount,rw {STATE}; moyun ctl save")
        self.assertEqual((self.status()["problems"], self.unit("NRestarts")), ([], "0"))

    def test_ctl_is_for_the_group_and_opens_files_with_the_clients_rights(self) -> None:
        self.fresh_sheet()
        nobody = "setpriv --reuid=nobody --regid=nogroup"
        member = f"{nobody} --groups=moyun moyun ctl"
        stranger = f"{nobody} --clear-groups moyun ctl"
        self.assertIn("open only to the group", self.guest.attempt(f"{stranger} clear")[1])
        (self.guest.share / "a.strokes").write_text(SCORE)
        self.guest.run("install -m 600 /mnt/host/a.strokes /tmp/secret.strokes")
        self.assertIn("Permission denied", self.guest.attempt(f"{member} play /tmp/secret.strokes")[1])
        self.assertIn("Permission denied", self.guest.attempt(f"{member} save /var/cache/moyun/a.png")[1])
        self.ctl("play /tmp/secret.strokes")
        self.wait_for_ink([(0.75, 0.25)])
        self.guest.run(f"{member} save /tmp/a.png; cp /tmp/a.png /mnt/host")
        self.assertTrue(Ink(Picture.load(self.guest.share / "a.png")).is_at((0.75, 0.25)))
        self.ctl("display off")
        wait_for("a dark screen", lambda: not self.look().is_paper())
        self.ctl("display on")
        self.wait_for_ink([(0.75, 0.25)])
        self.assertFalse(self.status()["healthy"])
        with self.plugged(evemu.TABLE.description()):
            self.assertIn("touch panel: Test table", self.ctl("status"))
