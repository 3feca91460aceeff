"""A QEMU guest on which the built project is installed, and the ways to reach into it. It has no network."""
import base64
import json
import socket
import struct
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import package
from picture import Picture

SCREEN_PX = (640, 360)
PATIENCE_S = 300  # only bounds a failure: nothing here judges speed
MACHINE = ["qemu-system-x86_64", "-machine", "q35,i8042=off,vmport=off", "-nodefaults", "-display", "none"]
ACCELERATORS = {"kvm": ["-accel", "kvm", "-cpu", "host"],
                "tcg": ["-accel", "tcg,thread=multi", "-cpu", "Nehalem"]}
KERNEL_OPTIONS = "root=/dev/vda rw init=/usr/sbin/install-then-boot console=ttyS0 quiet mitigations=off"
VIRTIO_BAR, EVENTS_AT = 4, 0x2000  # where QEMU puts virtio-gpu's events_read

T = TypeVar("T")


def wait_for(what: str, look: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + PATIENCE_S
    while not (seen := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.1)
    return seen


def kvm_boots(kernel: Path) -> bool:
    """Inside another virtual machine /dev/kvm may open and still run nothing, so boot a kernel to see."""
    command = [*MACHINE, *ACCELERATORS["kvm"], "-no-reboot", "-serial", "stdio", "-kernel", str(kernel),
               "-append", "console=ttyS0 quiet panic=-1"]
    try:
        result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=10)
    except subprocess.TimeoutExpired:
        return False
    return b"Unable to mount root" in result.stdout


def connect(path: Path) -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    wait_for(f"QEMU to listen on {path.name}", lambda: connection.connect_ex(str(path)) == 0)
    connection.settimeout(2 * PATIENCE_S)
    return connection


class JsonPort:
    """QEMU's monitor, or the guest's agent."""

    def __init__(self, path: Path) -> None:
        with connect(path) as connection:
            self.stream = connection.makefile("rw", encoding="utf-8")

    def ask(self, name: str, arguments: dict[str, Any] | None = None) -> Any:
        print(json.dumps({"execute": name, "arguments": arguments or {}}), file=self.stream, flush=True)
        answer: dict[str, Any] = {}
        while not answer.keys() & {"return", "error"}:
            answer = json.loads(self.stream.readline())
        if "error" in answer:
            raise RuntimeError(f"{name} failed: {answer['error']}")
        return answer["return"]


class Guest:
    """`work` is a scratch folder. Its `share` is the guest's /mnt/host. Logs and pictures go to `output`."""

    def __init__(self, deb: Path, work: Path, output: Path) -> None:
        self.work = work
        self.output = output
        self.share = work / "share"
        self.installed = package.stage(deb, self.share)

    def command_line(self, images: Path, accelerator: str) -> list[str]:
        options = {
            "-smp": "2",
            "-m": "2048",
            "-kernel": f"{images}/kernel",
            "-initrd": f"{images}/initrd",
            "-append": KERNEL_OPTIONS,
            "-drive": f"if=virtio,format=raw,snapshot=on,file={images}/disk",
            "-virtfs": "local,mount_tag=host,security_model=none,path=share",
            "-serial": f"file:{self.output}/console.log",
            "-qmp": "unix:monitor,server=on,wait=off",
            "-vnc": "unix:viewer",
            "-chardev": "socket,id=agent,path=agent,server=on,wait=off",
        }
        devices = ["virtio-gpu-pci,id=card,max_outputs=2,xres=%d,yres=%d" % SCREEN_PX, "virtio-keyboard-pci",
                   "virtio-serial-pci", "virtserialport,name=org.qemu.guest_agent.0,chardev=agent"]
        pairs = [*options.items(), *(("-device", device) for device in devices)]
        return [*MACHINE, *ACCELERATORS[accelerator], *(word for pair in pairs for word in pair)]

    def boot(self, images: Path, accelerator: str) -> None:
        dies_with_us = ["setpriv", "--pdeathsig=KILL"]
        self.qemu = subprocess.Popen(dies_with_us + self.command_line(images, accelerator), cwd=self.work,
                                     stdin=subprocess.DEVNULL)
        self.monitor = JsonPort(self.work / "monitor")
        self.monitor.ask("qmp_capabilities")
        self.agent = JsonPort(self.work / "agent")
        self.attempt("systemctl is-system-running --wait")

    def wait_for_reboot(self) -> None:
        """The guest must reset by itself, and nothing else may be asked of it meanwhile."""
        while json.loads(self.monitor.stream.readline()).get("event") != "RESET":
            pass
        self.attempt("systemctl is-system-running --wait")

    def switch_off(self) -> None:
        self.qemu.kill()
        self.qemu.wait()

    def spawn(self, script: str) -> int:
        """Starts a shell script as root, and returns its process id."""
        request = {"path": "/bin/sh", "arg": ["-ec", f"exec 2>&1; {script}"], "capture-output": True}
        return int(self.agent.ask("guest-exec", request)["pid"])

    def attempt(self, script: str) -> tuple[bool, str]:
        pid = self.spawn(script)

        def ending() -> Any:
            state = self.agent.ask("guest-exec-status", {"pid": pid})
            return state["exited"] and state

        state: dict[str, Any] = wait_for(f"the end of: {script}", ending)
        output = base64.b64decode(state.get("out-data", "")).decode(errors="replace")
        return state.get("exitcode") == 0, output.strip()

    def run(self, script: str) -> str:
        succeeded, output = self.attempt(script)
        if not succeeded:
            raise AssertionError(f"{script} failed: {output}")
        return output

    def press(self, *keys: str) -> None:
        self.monitor.ask("send-key", {"keys": [{"type": "qcode", "data": key} for key in keys]})

    def look(self, name: str, head: int = 0) -> Picture:
        path = self.output / f"{name}.png"
        self.monitor.ask("screendump", dict(filename=str(path), format="png", device="card", head=head))
        return Picture.load(path)

    def card_has_event(self) -> bool:
        """One that the guest's kernel has yet to acknowledge."""
        bus, = self.monitor.ask("query-pci")
        card, = (device for device in bus["devices"] if device["qdev_id"] == "card")
        registers, = (region["address"] for region in card["regions"] if region["bar"] == VIRTIO_BAR)
        dump = self.monitor.ask("human-monitor-command", {"command-line": f"xp /1wx {registers + EVENTS_AT}"})
        return int(dump.split()[-1], 16) != 0

    def connect_screen(self, width_px: int, height_px: int) -> None:
        """virtio-gpu takes a VNC viewer's window for its monitor, and raises a real hotplug event.

        That event is a single bit, which Linux clears only after it has asked for the size. A second change
        in between is wiped out with it, so that not even the kernel learns of it. Hence the wait."""
        with connect(self.work / "viewer") as viewer:
            def exchange(message: bytes, answer_size: int) -> bytes:
                viewer.sendall(message)
                return viewer.recv(answer_size, socket.MSG_WAITALL)

            exchange(b"", 12)
            exchange(b"RFB 003.003\n", 4)  # in this version the server alone chooses the security: none
            name_size, = struct.unpack(">20xI", exchange(b"\x01", 24))
            exchange(b"", name_size)
            size = struct.pack(">2H", width_px, height_px)
            set_desktop_size = b"\xfb\x00" + size + b"\x01\x00" + bytes(8) + size + bytes(4)
            exchange(set_desktop_size, 1)
        wait_for("the kernel to take the hotplug", lambda: not self.card_has_event())

    def disconnect_screen(self) -> None:
        self.connect_screen(*SCREEN_PX)  # QEMU starts out believing that its viewer is 0 by 0
        self.connect_screen(0, 0)
