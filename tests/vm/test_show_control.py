"""The shipped drop-in for show control, and the timers for opening hours."""
import struct
from pathlib import Path

from case import GuestCase
from guest import wait_for

DROP_IN = "/etc/systemd/system/moyun.service.d/show-control.conf"
SETTINGS = ["osc.port=3333", "osc.send_to=127.0.0.1:9000"]
TIMERS = "moyun-sleep.timer moyun-wake.timer"
STROKE = b"/moyun/stroke\0\0\0,fffff\0\0" + struct.pack(">5f", 0.5, 0.3, 0.4, 0.6, 0.4)


class ShowControl(GuestCase):
    def doctor(self, *settings: str) -> str:
        """Its part on show control. With no card to examine it is quick."""
        arguments = "".join(f" --set {setting}" for setting in ["display.card=/absent", *settings])
        said = self.guest.attempt("moyun doctor" + arguments)[1]
        return said[said.index("Show control"):said.index("\nBoard")]

    def test_the_drop_in_that_doctor_asks_for_lets_osc_in(self) -> None:
        self.addCleanup(self.guest.run, f"rm -f {DROP_IN}; systemctl daemon-reload")
        self.restart(*SETTINGS)
        self.assertIn("run moyun doctor", self.status()["problems"][0])
        complaint, remedy = self.doctor(SETTINGS[0]).split("mend: ")
        self.assertIn("lacks the drop-in", complaint)
        self.guest.run(remedy.replace("sudo ", ""))

        (self.guest.share / "stroke").write_bytes(STROKE)
        self.guest.run("bash -c 'cat /mnt/host/stroke >/dev/udp/127.0.0.1/3333'")
        self.wait_for_ink([(0.35, 0.4), (0.55, 0.4)])
        self.assertEqual(self.status()["problems"], [])
        self.assertNotIn("PROBLEM", self.doctor(*SETTINGS))
        said = self.doctor("osc.port=3333", "osc.address=0.0.0.0", "osc.send_to=192.0.2.1:9000")
        self.assertRegex(said, r"(?s)may not talk to any other machine.*may not talk to 192\.0\.2\.1")

    def test_timers_put_the_screen_to_sleep_and_wake_it(self) -> None:
        def set_clock(time: str, lights: bool) -> None:
            self.guest.run(f"date --set='{time}'")
            wait_for(f"the screen to follow {time}", lambda: self.status()["display"]["on"] == lights)

        examples = Path(self.guest.installed["moyun"]).parents[1] / "share/moyun/examples"
        self.fresh_sheet()
        self.addCleanup(self.guest.run, f"systemctl stop {TIMERS}; rm /run/systemd/system/moyun-*.*")
        self.guest.run(f"""cp {examples}/moyun-* /run/systemd/system/; systemctl daemon-reload
            date --set='tomorrow 12:00'; systemctl start {TIMERS}""")
        set_clock("17:59:59", lights=False)
        set_clock("tomorrow 08:59:59", lights=True)
        self.wait_for_paper()

        # As when the network corrects the clock of a board that was off all night.
        set_clock("17:59:59", lights=False)
        set_clock("2 days 12:00", lights=True)
        wait_for("both to end", lambda: not self.guest.run("systemctl list-jobs --no-legend 'moyun-*'"))
        self.assertTrue(self.status()["display"]["on"])

        # A start forgets the sleep, and no timer makes up for a time that it missed.
        set_clock("17:59:59", lights=False)
        self.guest.run("systemctl restart moyun")
        self.assertTrue(self.status()["display"]["on"])
        self.assertEqual(self.guest.run(f"systemctl show -P Persistent {TIMERS}").split(), ["no", "no"])
