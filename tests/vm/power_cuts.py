"""Cuts the power and kills the service at random moments. It is slow, so it runs only by name."""
import random

import evemu
from case import QUICK, GuestCase
from picture import Point

ROUNDS = 20
CUT = "echo b >/proc/sysrq-trigger"  # resets at once, and whatever is not on the disk is lost
KILL = "kill -KILL $pid"
IN_MID_SAVE = "until set -- /var/lib/moyun/sheet.*.part; [ -e $1 ]; do :; done"
SCRIBBLE = evemu.line((0.1, 0.85), (0.9, 0.95))


def mark(number: int) -> list[Point]:
    x, y = 0.07 + 0.09 * (number % 10), 0.1 + 0.3 * (number // 10)
    return evemu.line((x, y), (x + 0.02, y + 0.15), 10)


class PowerCuts(GuestCase):
    def moment(self, number: int, chance: random.Random) -> str:
        """A script that ends when the blow should fall. The round's mark is then saved, or 30 seconds old."""
        if number % 10 < 4:
            return f"sleep {chance.uniform(30, 40):.2f}"
        saving = "moyun ctl save; while moyun ctl save; do :; done >/dev/null 2>&1 &"
        return f"{saving} sleep {chance.uniform(0, 2):.2f}; {IN_MID_SAVE if number % 10 < 8 else ':'}"

    def strike(self, number: int, chance: random.Random) -> None:
        """Power cuts and kills take turns, while a finger goes on painting."""
        pid = self.unit("MainPID")
        (self.guest.share / "device").write_text(evemu.TABLE.description())
        earlier = self.log().count("added:")
        panel = self.guest.spawn("exec evemu-device /mnt/host/device")
        node = "/dev/input/" + self.wait_for_log(r"added: .* \((event\d+)\)", earlier + 1)[0]
        self.play(node, evemu.script(evemu.fingers(mark(number))))
        (self.guest.share / "scribble").write_text(evemu.script(evemu.fingers(SCRIBBLE)))
        self.guest.spawn(f"while evemu-play {node} </mnt/host/scribble; do sleep 2; done")
        script = f"pid={pid}; {self.moment(number, chance)}; "
        if number % 2:
            self.guest.run(f"{script} {KILL}; kill {panel}")
            self.wait_for_restart(pid)
        else:
            self.guest.spawn(script + CUT)
            self.guest.wait_for_reboot()

    def test_each_blow_leaves_a_valid_sheet(self) -> None:
        self.restart()
        settings = "\n".join(QUICK)
        self.guest.run(f"""echo '{settings}' >>{self.config_file()}
            systemctl restart moyun; sync""")
        seed = random.randrange(1000000)
        print(f"seed {seed}")
        chance = random.Random(seed)
        marks: list[Point] = []
        for number in range(ROUNDS):
            self.strike(number, chance)
            marks += mark(number)
            self.assert_ink_only_near(self.wait_for_ink(marks), marks + SCRIBBLE)
            self.assertEqual(self.status()["problems"], [])
            self.assertEqual(self.guest.run("cd /var/lib/moyun; echo sheet*"), "sheet")
            print(f"{'kill' if number % 2 else 'power cut'}: all {number + 1} marks are back", flush=True)
