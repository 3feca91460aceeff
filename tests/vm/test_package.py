"""What dpkg does to the service. Each test leaves the package installed and the service running."""
import evemu
import package
from case import GuestCase
from guest import wait_for

DPKG = "dpkg --force-confdef"  # Enter is the answer to any question
CONFIG = package.INSTALLED["moyun.conf"]
DROP_INS = "/run/systemd/system/moyun.service.d"
KEY_POWER = 116
# A wet sheet takes all of an emulated guest's time from dpkg.
CHEAP = ["paper.breathing=0", "paper.drying_s=1", "paper.width_mm=200", "sim.lattice_width=32",
         "display.picture_width=128", "wells.edges=none", "brush.variety=0", "exhibit.fade_s=0",
         "attract.after_s=0"]
STROKE = evemu.line((0.2, 0.3), (0.7, 0.6))


class Package(GuestCase):
    def use_shipped_unit(self) -> None:
        self.guest.run(f"systemctl stop moyun; rm -rf {DROP_INS} /var/lib/moyun/*; systemctl daemon-reload")

    def configure(self) -> str:
        """Edits the config as its owner would, and returns it."""
        rows = ("[{}]\n{}\n".format(*setting.split(".", 1)) for setting in CHEAP)
        self.guest.run(f"printf '{''.join(rows)}' >>{CONFIG}")
        self.addCleanup(self.guest.run, f"cp /usr/share/moyun/moyun.conf {CONFIG}")
        return self.guest.run(f"cat {CONFIG}")

    def test_upgrade_and_removal_keep_settings_and_painting(self) -> None:
        self.use_shipped_unit()
        config = self.configure()
        self.guest.run("systemctl start moyun")
        self.paint(evemu.TABLE, evemu.fingers(STROKE), STROKE)
        self.wait_until_still()
        old_process = self.unit("MainPID")

        self.guest.run(f"{DPKG} --install {package.stage_next_release(self.guest.share)}")
        self.assertIn("+next", self.guest.run("dpkg-query --show moyun"))
        self.assertNotIn(self.unit("MainPID"), ["0", old_process])
        self.assertEqual(self.unit("UnitFileState"), "enabled")
        self.assertEqual(self.guest.run(f"cat {CONFIG}"), config)
        self.wait_for_ink(STROKE)

        self.guest.run(f"{DPKG} --remove moyun")
        self.assertEqual(self.unit("ActiveState"), "inactive")
        self.assertEqual(self.guest.run("fgconsole </dev/tty1"), "1")
        self.assertIn("UTF-8", self.guest.run("kbd_mode -C /dev/tty1"))
        wait_for("the console to return", lambda: not self.look("_removed").is_paper())
        self.assertEqual(self.guest.run(f"cat {CONFIG}"), config)

        self.guest.run(f"{DPKG} --install {package.IN_GUEST}")
        self.wait_for_ink(STROKE)

    def test_purge_leaves_only_paintings_and_a_fresh_install_waits_to_be_enabled(self) -> None:
        self.use_shipped_unit()
        self.guest.run("touch /var/lib/moyun/painting; cp -a /var/cache/moyun /run/shaders")
        self.guest.run(f"{DPKG} --purge moyun")
        left = self.guest.run("find /etc /usr/bin /usr/share /usr/lib/systemd /var/cache -name '*moyun*' "
                              "! -name '*moyun-test*'; ls /var/lib/moyun")
        self.assertEqual(left, "painting")

        self.guest.run(f"rm -r /var/lib/moyun; userdel moyun; apt-get -qy install {package.IN_GUEST}")
        self.assertEqual((self.unit("UnitFileState"), self.unit("ActiveState")), ("disabled", "inactive"))
        self.guest.run("mv /run/shaders /var/cache/moyun")  # an emulated guest compiles them slowly
        self.guest.run("systemctl enable --now moyun")
        self.wait_for_paper()

    def test_power_key_of_a_usb_keyboard_is_kept_from_logind(self) -> None:
        keyboard = evemu.Device("Test power key", [KEY_POWER], is_on_screen=False).description()
        (self.guest.share / "usb").write_text(keyboard)
        (self.guest.share / "built-in").write_text(keyboard.replace("I: 0003", "I: 0019"))
        for bus, is_obeyed in ("built-in", True), ("usb", False):
            tags = self.guest.run(f"""stdbuf -oL evemu-device /mnt/host/{bus} >/run/{bus} &
                until grep -qo '/dev/.*' /run/{bus}; do sleep 0.1; done; udevadm settle
                udevadm info --query=property --property=CURRENT_TAGS $(grep -o '/dev/.*' /run/{bus})
                kill $!""")
            self.assertEqual("power-switch" in tags, is_obeyed, bus)

    def test_service_runs_with_the_jetson_drop_in(self) -> None:
        drop_in = f"{DROP_INS}/jetson.conf"
        self.guest.run(f"install -D -m 644 /usr/share/moyun/jetson-drop-in.conf {drop_in}")
        self.guest.run("systemctl daemon-reload")
        self.addCleanup(self.guest.run, f"rm {drop_in}; systemctl daemon-reload")
        self.restart()
        self.assertEqual((self.unit("DevicePolicy"), self.unit("DeviceAllow")), ("auto", ""))
        self.wait_for_paper()
