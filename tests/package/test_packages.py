"""Builds the Debian packages in $MOYUN_PACKAGES, and looks inside. The VM suite installs one."""
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
FOLDER = Path(os.environ["MOYUN_PACKAGES"])
EXIT_SKIPPED = 77


def output(*command):
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode:
        raise AssertionError(result.stdout)
    return result.stdout


class Packages(unittest.TestCase):
    def unpacked(self, name):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        output("dpkg-deb", "--raw-extract", next(FOLDER.glob(f"{name}_*.deb")), Path(folder.name, name))
        return Path(folder.name, name)

    def test_lintian_has_no_complaint(self):
        output("lintian", "--fail-on=error,warning", "--no-override", *FOLDER.glob("*.deb"))

    def test_daemon_links_nothing_of_a_desktop(self):
        program = self.unpacked("moyun") / "usr/bin/moyun"
        linked = re.findall(r"NEEDED.*\[(.*)\]", output("readelf", "--dynamic", program))
        self.assertIn("libdrm.so.2", linked)
        self.assertEqual([name for name in linked if re.search("X11|xcb|wayland|SDL|svg|cairo", name)], [])

    def test_each_program_has_its_manual_and_completion(self):
        for name, programs in {"moyun": ["moyun"], "moyun-tools": ["moyun-import", "moyun-preview"]}.items():
            root = self.unpacked(name)
            self.assertEqual(sorted(os.listdir(root / "usr/bin")), programs)
            self.assertEqual(sorted(os.listdir(root / "usr/share/bash-completion/completions")), programs)
            for program in programs:
                self.assertTrue((root / f"usr/share/man/man1/{program}.1.gz").exists(), program)

    def test_config_is_a_conffile_and_the_manual_is_whole(self):
        root = self.unpacked("moyun")
        self.assertIn("/etc/moyun/moyun.conf", (root / "DEBIAN/conffiles").read_text().split())
        for pattern in "README*.md", "docs/*.md", "docs/pictures/*.jpg":
            for page in SOURCE.glob(pattern):
                packaged = root / "usr/share/doc/moyun" / page.relative_to(SOURCE)
                self.assertEqual(packaged.read_bytes(), page.read_bytes())


if __name__ == "__main__":
    if not (shutil.which("dh") and shutil.which("lintian")):
        print("skipped: debhelper or lintian is not installed")
        sys.exit(EXIT_SKIPPED)
    output(SOURCE / "packaging/build-packages", FOLDER)
    unittest.main()
