"""The keep well under the shipped unit, with the shipped examples for nginx and rsync."""
import io
import shutil
import subprocess

import evemu
import image
from case import GuestCase
from guest import SCREEN_PX, wait_for
from PIL import Image

KEPT = "/var/lib/moyun/kept"
BASE = "http://127.0.0.1:8080"
SETTINGS = [f"keep.base_url={BASE}", "wells.edges=bottom", "wells.size_mm=40", "paper.width_mm=300",
            "air.moves=off", "seal.size_mm=20"]
KEEP_WELL = (0.648, 0.914)
STROKE = evemu.line((0.05, 0.2), (0.2, 0.3), steps=10)


class TakeHome(GuestCase):
    def lend(self, tool: str) -> None:
        """Puts the host's program in the guest."""
        path = shutil.which(tool, path=image.SEARCH_PATH)
        if not path:
            self.skipTest(f"not installed: {tool}")
        folder = self.guest.share / tool
        folder.mkdir()
        linked = [line.split() for line in image.output_lines("ldd", path)]
        for file in [path, *(words[2] for words in linked if words[1] == "=>")]:
            shutil.copy(file, folder)
        self.guest.run(f"cd /mnt/host/{tool}; cp {tool} /usr/bin; cp -n lib* /usr/lib/x86_64-linux-gnu")

    def start_nginx(self) -> None:
        self.guest.run("""mkdir -p /var/lib/nginx
            echo 'user www-data; events {} http { include /usr/share/moyun/take-home/nginx.conf; }' >/run/n
            nginx -c /run/n -e /run/nginx.log >/dev/null 2>&1""")
        self.addCleanup(self.guest.run, "kill $(cat /run/nginx.pid)")

    def start_sync(self) -> None:
        """To a folder, since the guest has no network."""
        self.addCleanup(self.guest.run, "systemctl stop moyun-sync.*; rm -r /run/systemd/system/moyun-sync.*")
        self.guest.run("""cd /run/systemd/system; cp /usr/share/moyun/examples/moyun-sync.* .
            mkdir moyun-sync.service.d
            printf '[Service]\\nEnvironment=DESTINATION=/var/cache/far/\\nCacheDirectory=far\\n' \\
                >moyun-sync.service.d/test.conf
            mkdir -p /etc/moyun; echo unused | tee /etc/moyun/sync-key >/etc/moyun/sync-hosts
            systemctl daemon-reload; systemctl start moyun-sync.path moyun-sync.timer""")

    def scan(self) -> str:
        self.guest.look("take_home")
        command = ["zbarimg", "--quiet", "--raw", "--nodbus", str(self.guest.output / "take_home.png")]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout.strip()

    def fetch(self, path: str) -> bytes:
        self.guest.run(f"""bash -c 'exec 3<>/dev/tcp/127.0.0.1/8080
            printf "GET {path} HTTP/1.0\\r\\n\\r\\n" >&3; cat <&3 >/mnt/host/answer'""")
        head, body = (self.guest.share / "answer").read_bytes().split(b"\r\n\r\n", 1)
        self.assertIn(b"200 OK", head)
        return body

    def test_the_code_leads_to_the_picture_until_the_disk_is_nearly_full(self) -> None:
        if not shutil.which("zbarimg"):
            self.skipTest("not installed: zbarimg")
        self.lend("nginx")
        self.lend("rsync")
        self.restart(*SETTINGS)
        self.start_nginx()
        self.start_sync()
        with self.plugged(evemu.TABLE.description()) as node:
            *hold, lift = evemu.fingers([KEEP_WELL], first_id=1)
            self.play(node, evemu.script(evemu.fingers(STROKE) + hold))
            url = wait_for("a code on the screen", self.scan)
            self.play(node, evemu.script([lift]))
        self.assertRegex(url, rf"^{BASE}/[0-9a-f]{{32}}\.png$")
        name = url.removeprefix(BASE + "/")
        with Image.open(io.BytesIO(self.fetch("/" + name))) as picture:
            picture.save(self.guest.output / "take_home_kept.png")
            self.assertEqual(picture.size, SCREEN_PX)
            greys = picture.convert("L")
        self.assertLess(min(greys.crop((0, 0, 160, 140)).tobytes()), 120)
        self.assertGreater(min(greys.crop((0, 220, *SCREEN_PX)).tobytes()), 180, "the wells are in it")

        wait_for("the copy", lambda: self.guest.attempt(f"cmp {KEPT}/{name} /var/cache/far/{name}")[0])
        self.assertEqual(self.guest.run("ls -A /var/cache/far"), name)
        self.ctl("save")
        for private in [f"ls {KEPT}", f"cat {KEPT}/.catalogue", "cat /var/lib/moyun/sheet"]:
            said = self.guest.attempt(f"setpriv --reuid=www-data --regid=www-data --clear-groups {private}")
            self.assertIn("Permission denied", said[1])

        self.ctl("set keep.folder /srv/pictures")
        self.wait_for_log("cannot write in /srv/pictures: Read-only.*ReadWritePaths")
        self.addCleanup(self.guest.run, f"systemctl stop moyun; umount {KEPT}")
        self.guest.run(f"mount -t tmpfs -o size=10m,uid=moyun none {KEPT}; fallocate -l 9M {KEPT}/ballast")
        self.ctl("set keep.folder auto")
        self.wait_for_log("kept is nearly full")
        self.assertIn("nearly full", self.status()["problems"][0])
