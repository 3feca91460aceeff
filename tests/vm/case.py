"""What the tests do to the service in the guest."""
import json
import re
import unittest
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import evemu
from guest import Guest, wait_for
from picture import Ink, Picture, Point

RECORDING = "/var/cache/moyun/test.strokes"
FRAMEBUFFER = "grep -hm1 fb= /sys/kernel/debug/dri/?/state"
QUICK = ["paper.breathing=0", "paper.drying_s=2", "sim.lattice_width=160", "input.clear_key=f5",
         "wells.edges=none", "brush.variety=0", "exhibit.fade_s=0", "attract.after_s=0"]


@dataclass(frozen=True)
class Contact:
    """A line of a stroke file."""
    phase: str
    id: int
    position_mm: tuple[float, ...]
    fields: dict[str, float]

    @staticmethod
    def parse(row: str) -> "Contact":
        phase, _, number, *rest = row.split()
        fields = {name: float(value) for name, value in (word.split("=") for word in rest[2:])}
        return Contact(phase, int(number), tuple(map(float, rest[:2])), fields)


class GuestCase(unittest.TestCase):
    guest: ClassVar[Guest]
    recordings: ClassVar[Path | None]
    plain_invocation: ClassVar[str] = ""  # the start that fresh_sheet() made
    earlier_contacts = 0

    def unit(self, key: str) -> str:
        return self.guest.run(f"systemctl show moyun --property={key} --value")

    def log(self) -> str:
        """Of the service's latest start."""
        return self.guest.run("id=$(systemctl show moyun -P InvocationID); "
                              "journalctl -qo cat _SYSTEMD_INVOCATION_ID=$id")

    def wait_for_log(self, pattern: str, count: int = 1) -> list[str]:
        return wait_for(f"'{pattern}' in the log", lambda: re.findall(pattern, self.log())[count - 1:])

    def restart(self, *settings: str, keeps: str = "") -> None:
        """A fresh sheet, small and quick to dry, under the shipped unit with its strokes recorded.

        The state folder is emptied, but for the files that match `keeps`."""
        arguments = " ".join(f"--set {setting}" for setting in [*QUICK, *settings])
        command = f"{self.guest.installed['moyun']} run --record {RECORDING} $ARGUMENTS"
        (self.guest.share / "test.conf").write_text(
            f"[Service]\nEnvironmentFile=/run/arguments\nExecStart=\nExecStart={command}\n")
        self.guest.run(f"""echo 'ARGUMENTS={arguments}' >/run/arguments
            drop_in=/run/systemd/system/moyun.service.d/test.conf
            [ -e $drop_in ] || {{ install -D -m 644 /mnt/host/test.conf $drop_in; systemctl daemon-reload; }}
            systemctl stop moyun
            find /var/lib/moyun -mindepth 1 ! -name '{keeps}' -delete
            systemctl start moyun""")
        self.earlier_contacts = 0

    def fresh_sheet(self) -> None:
        """Like a restart with no settings, and quicker when the clear key can do it."""
        if self.unit("InvocationID") != GuestCase.plain_invocation or self.unit("SubState") != "running":
            self.restart()
            GuestCase.plain_invocation = self.unit("InvocationID")
            return
        self.earlier_contacts = len(self.contact_rows())
        self.guest.press("f5")
        wait_for("the clear key to work", lambda: (seen := self.look()).is_paper() and not Ink(seen).pixels)

    def ctl(self, arguments: str) -> str:
        return self.guest.run(f"moyun ctl {arguments}")

    def config_file(self) -> str:
        """The path of the service's own, which then exists."""
        path: str = re.findall(r"/\S+\.conf", self.guest.run("moyun config --check"))[0]
        self.guest.run(f"mkdir -p $(dirname {path}); touch {path}")
        return path

    def status(self) -> Any:
        return json.loads(self.guest.attempt("moyun ctl status --json")[1])

    def wait_for_restart(self, pid: str) -> None:
        wait_for("the restart", lambda: self.unit("MainPID") not in (pid, "0"))
        wait_for("the start to end", lambda: self.unit("SubState") == "running")

    def stop(self) -> None:
        self.guest.run("systemctl stop moyun")
        self.assertEqual(self.unit("Result"), "success")

    @contextmanager
    def plugged(self, description: str) -> Iterator[str]:
        """Gives the device's node, once the service has taken it."""
        name = re.findall(r"^N: (.*)", description, re.M)[0]
        added = rf"added: {re.escape(name)} \((event\d+)\)"
        earlier = len(re.findall(added, self.log()))
        (self.guest.share / "device").write_text(description)
        pid = self.guest.spawn("exec evemu-device /mnt/host/device")
        try:
            yield "/dev/input/" + self.wait_for_log(added, earlier + 1)[0]
        finally:
            self.guest.run(f"kill {pid}")

    def play(self, node: str, script: str, then: str = "") -> None:
        (self.guest.share / "events").write_text(script)
        self.guest.run(f"evemu-play {node} </mnt/host/events\n{then}")

    def paint(self, device: evemu.Device, reports: list[evemu.Report], points: list[Point]) -> Ink:
        with self.plugged(device.description()) as node:
            self.play(node, evemu.script(reports))
            return self.wait_for_ink(points)

    def look(self, suffix: str = "") -> Picture:
        return self.guest.look(self.id().split(".")[-1].removeprefix("test_") + suffix)

    def wait_for_paper(self) -> None:
        wait_for("paper on the screen", lambda: self.look().is_paper())

    def wait_for_ink(self, points: list[Point]) -> Ink:
        def inked() -> Ink | None:
            ink = Ink(self.look())
            return ink if all(map(ink.is_at, points)) else None

        return wait_for("ink wherever the screen was touched", inked)

    def assert_ink_only_near(self, ink: Ink, points: list[Point]) -> None:
        self.assertEqual(len(ink.strays(points)), 0, "there is ink where nothing touched")

    def contact_rows(self) -> list[str]:
        return re.findall(r"^(?:down|move|up|cancel) .*", self.guest.run(f"cat {RECORDING}"), re.M)

    def contacts(self, strokes: int) -> list[Contact]:
        """This sheet's recording, once that many strokes have ended."""
        def complete() -> list[str] | None:
            rows = self.contact_rows()[self.earlier_contacts:]
            return rows if sum(row.startswith(("up", "cancel")) for row in rows) >= strokes else None

        return [Contact.parse(row) for row in wait_for(f"{strokes} recorded strokes", complete)]

    def is_flipping(self) -> bool:
        """Whether the kernel is given another framebuffer at any of 30 glances."""
        shown = self.guest.run(f"for i in $(seq 30); do {FRAMEBUFFER}; sleep 0.03; done")
        return len(set(shown.split())) > 1

    def wait_until_still(self) -> None:
        wait_for("the frames to stop", lambda: not (self.is_flipping() or self.is_flipping()))
