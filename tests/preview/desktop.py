"""A private X server, and moyun-preview on it."""
import os
import re
import subprocess
import time

from PIL import ImageGrab

PREVIEW = os.path.abspath(os.environ["MOYUN_PREVIEW"])
CAPTION_PX = 44
PATIENCE_S = 120  # only bounds a failure: nothing here judges speed


def wait_for(what, look):
    deadline = time.monotonic() + PATIENCE_S
    while not (seen := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return seen


def environment_without_desktop():
    kept = {name: value for name, value in os.environ.items()
            if name not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")}
    return {**kept, "DBUS_SESSION_BUS_ADDRESS": "disabled:", "DBUS_SYSTEM_BUS_ADDRESS": "disabled:"}


class Desktop:
    def __init__(self):
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self.server.stdout
        with self.server.stdout as said:
            self.name = f":{int(said.readline())}"
        self.environment = {**environment_without_desktop(), "DISPLAY": self.name}

    def close(self):
        self.server.terminate()
        self.server.wait()

    def xdotool(self, *words):
        return subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True, text=True,
                              stdout=subprocess.PIPE, timeout=PATIENCE_S).stdout


class Preview:
    """It works in `folder`. Places are shares of the width and height under the caption."""

    def __init__(self, desktop, folder, *arguments):
        self.desktop = desktop
        self.log = folder / "log"
        with open(self.log, "w") as log:
            self.process = subprocess.Popen([PREVIEW, *arguments], cwd=folder, stderr=log,
                                            env={**desktop.environment, "XDG_CACHE_HOME": str(folder.parent)})

    def wait_for_log(self, text, count=1):
        def is_said():
            has_ended = self.process.poll() is not None
            said = self.log.read_text()
            assert said.count(text) >= count or not has_ended, said
            return said.count(text) >= count

        wait_for(f"'{text}' in the log", is_said)

    def focus(self):
        self.wait_for_log("following")
        self.window = int(self.desktop.xdotool("search", "--sync", "--onlyvisible", "--name", "Moyun"))
        self.desktop.xdotool("windowfocus", "--sync", self.window)

    def box(self):
        geometry = self.desktop.xdotool("getwindowgeometry", "--shell", self.window)
        facts = dict(re.findall(r"(\w+)=(\d+)", geometry))
        left, top, width, height = (int(facts[name]) for name in ("X", "Y", "WIDTH", "HEIGHT"))
        return left, top, left + width, top + height

    def look(self):
        return ImageGrab.grab(self.box(), xdisplay=self.desktop.name).convert("RGB")

    def sheet(self):
        window = self.look()
        return window.crop((0, CAPTION_PX, *window.size))

    def press(self, key):
        self.desktop.xdotool("key", key)

    def drag(self, places):
        left, top, right, bottom = self.box()
        top += CAPTION_PX
        pixels = [(round(left + x * (right - left)), round(top + y * (bottom - top))) for x, y in places]
        moves = [["mousemove", x, y, "sleep", 0.02] for x, y in pixels]
        self.desktop.xdotool(*moves[0], "mousedown", 1, *sum(moves[1:], []), "mouseup", 1)

    def kill(self):
        self.process.kill()
        self.process.wait()
