"""What `meson install` lays out from $MOYUN_BUILD, tried with the program $MOYUN."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

MOYUN = Path(os.environ["MOYUN"]).resolve()
SOURCE = Path(__file__).resolve().parents[2]


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


class Installed(unittest.TestCase):
    def test_installing_again_keeps_an_edited_config(self):
        with tempfile.TemporaryDirectory(suffix=" root") as root:
            install = ["meson", "install", "-C", os.environ["MOYUN_BUILD"], "--no-rebuild", "--destdir", root]
            output(*install)
            config, = Path(root).glob("**/etc/moyun/moyun.conf")
            self.assertEqual(config.read_text(), (SOURCE / "config/moyun.conf").read_text())
            config.write_text("[paper]\nseed = 7\n")
            output(*install)
            self.assertEqual(config.read_text(), "[paper]\nseed = 7\n")

    def test_presets_are_valid_and_all_differ(self):
        files = [SOURCE / "config/moyun.conf", *SOURCE.glob("config/presets/*.conf")]
        self.assertGreaterEqual(len(files), 5)
        self.assertEqual(len({output(MOYUN, "config", "--config", file) for file in files}), len(files))

    def completions(self, *words):
        script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _moyun "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; printf '%s\\n' "${COMPREPLY[@]}" """
        path = f"{MOYUN.parent}:{os.environ['PATH']}"
        return output("bash", "-c", script, SOURCE / "packaging/completion.bash", *words,
                      env={**os.environ, "PATH": path}).split()

    def test_completion_offers_commands_options_and_settings(self):
        self.assertEqual(self.completions("moyun", "r"), ["run", "render"])
        self.assertEqual(self.completions("moyun", "run", "--rec"), ["--record"])
        self.assertEqual(self.completions("moyun", "render", "--set", "paper.ki"), ["paper.kind="])
        self.assertEqual(self.completions("moyun", "render", "-o", ""), [])


if __name__ == "__main__":
    unittest.main()
