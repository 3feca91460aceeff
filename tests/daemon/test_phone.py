"""From a finger on the staged daemon, $KEEP_VISIT, by way of zbar and the shipped nginx example, to a PNG."""
import http.client
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parents[2] / "config/take-home"
NGINX = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin") or ""
ABSENT = "0123456789abcdef" * 2 + ".png"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Phone(unittest.TestCase):
    def setUp(self):
        self.work = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.work.chmod(0o755)
        self.port = free_port()
        shutil.copy(EXAMPLE / "index.html", self.work)
        (self.work / "index.html").chmod(0o644)
        site = (EXAMPLE / "nginx.conf").read_text().replace("listen 8080", f"listen 127.0.0.1:{self.port}")
        site = site.replace("/var/lib/moyun", str(self.work))
        site = site.replace("/usr/share/moyun/take-home", str(self.work))
        temporary = "".join(f"{kind}_temp_path {kind};"
                            for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"])
        (self.work / "conf").write_text(f"daemon off; pid pid; events {{}} http {{ {temporary}\n{site} }}")
        nginx = self.enterContext(subprocess.Popen([NGINX, "-p", self.work, "-c", "conf", "-e", "stderr"]))
        self.addCleanup(nginx.terminate)
        while nginx.poll() is None and not (self.work / "pid").exists():
            time.sleep(0.02)

    def get(self, path):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        self.addCleanup(connection.close)
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.getheader("Content-Type"), response.read()

    def test_the_code_on_the_screen_leads_to_the_picture_and_to_nothing_else(self):
        base = f"http://127.0.0.1:{self.port}"
        subprocess.run([Path(os.environ["KEEP_VISIT"]).resolve(), "640x400", self.work / "screen.pgm",
                        f"keep.base_url={base}", f"keep.folder={self.work}/kept"], check=True, umask=0o027)
        url = subprocess.run(["zbarimg", "--quiet", "--raw", "--nodbus", self.work / "screen.pgm"],
                             check=True, stdout=subprocess.PIPE, text=True).stdout.strip()
        picture, = self.work.glob("kept/*.png")
        self.assertEqual(url, f"{base}/{picture.name}")
        self.assertEqual(self.get(url.removeprefix(base)), (200, "image/png", picture.read_bytes()))

        page = (EXAMPLE / "index.html").read_bytes()
        self.assertEqual(self.get(f"/{ABSENT}"), (404, "text/html", page))
        for path in ["/", f"/?{picture.name}"]:
            self.assertEqual(self.get(path), (200, "text/html", page))
        shutil.copy(picture, f"{picture}.1.part")
        for path in ["/.catalogue", f"/{picture.name}.1.part", "/kept/", "/conf"]:
            self.assertEqual(self.get(path)[0], 404)


if __name__ == "__main__":
    if not (NGINX and shutil.which("zbarimg")):
        print("skipped: it needs nginx and zbarimg")
        sys.exit(77)
    unittest.main()
