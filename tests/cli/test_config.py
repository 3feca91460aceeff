"""The program as a whole, and `moyun config`."""
import re
import unittest

from support import MOYUN, SOURCE, CommandTest


class Dispatch(CommandTest):
    def test_every_command_and_option_is_in_the_manual(self):
        manual = (SOURCE / "docs/moyun.1.scd").read_text()
        names = re.findall(r"^  (\w+) ", self.call([MOYUN, "--help"], 0).stdout.decode(), re.M)
        self.assertIn("render", names)
        for name in names:
            text = self.moyun(name, "--help").decode()
            self.assertIn(f"Usage: moyun {name}", text)
            for word in [f"moyun {name}", *re.findall(r"--[a-z-]+", text)]:
                self.assertTrue(f"*{word}*" in manual, f"moyun.1.scd lacks {word}")

    def test_version(self):
        self.assertRegex(self.call([MOYUN, "--version"], 0).stdout, rb"^moyun \d+\.\d+")

    def test_wrong_calls(self):
        self.assertIn(b"Usage:", self.call([MOYUN], 2).stderr)
        self.assertIn(b"the command comes first", self.call([MOYUN, "--verbose", "config"], 2).stderr)
        self.refused(2, "the nearest is render", "rendr")
        self.refused(2, "unknown option --chekc", "config", "--chekc")
        self.refused(2, "unknown option -z", "config", "-z")
        self.refused(2, "unexpected 'my.conf'", "config", "my.conf")
        self.refused(2, "--set needs a value", "config", "--set")
        self.refused(2, "expected section.key=value", "config", "--set", "paper.seed")
        self.refused(2, "the nearest is paper.seed", "config", "--set", "paper.sed=1")

    def test_a_users_text_cannot_forge_a_log_line(self):
        self.refused(2, "'a?b%s'", "config", "--set", "paper.kind=a\nb%s")


class Config(CommandTest):
    def test_set_outranks_the_file(self):
        self.write("my.conf", "[paper]\nseed = 5\nkind = bark\n")
        printed = self.moyun("config", "--set", "paper.seed=6", "--config", "my.conf")
        self.assertIn(b"\nseed = 6\n", printed)
        self.assertIn(b"\nkind = bark\n", printed)

    def test_the_shipped_file_uncommented_is_the_defaults(self):
        text, count = re.subn(r"^#(?=\w)", "", (SOURCE / "config/moyun.conf").read_text(), flags=re.M)
        defaults = self.moyun("config")
        self.assertEqual(count, defaults.count(b" = "))
        self.assertEqual(self.moyun("config", "--config", self.write("my.conf", text)), defaults)

    def test_check(self):
        self.write("good.conf", "[ink]\nedge = 1\n")
        self.write("bad.conf", "[ink]\nedge = 2\n")
        self.assertEqual(self.moyun("config", "--check", "--config", "good.conf"), b"good.conf is valid\n")
        self.refused(1, "bad.conf:2: ink.edge", "config", "--check", "--config", "bad.conf")
        self.refused(1, "cannot read absent.conf", "config", "--config", "absent.conf")

    def test_check_tries_what_the_settings_name(self):
        for setting, message in (("osc.send_to=127.0.0.1", "osc.send_to: "),
                                 ("osc.address=box", "osc.address: "),
                                 ("keep.base_url=ink.example.org", "keep.base_url must be http"),
                                 ("keep.folder=kept", "keep.folder must begin with /"),
                                 ("attract.folder=absent", "attract.folder: cannot read absent")):
            self.refused(1, message, "config", "--check", "--set", setting)
        self.moyun("config", "--check", "--set=osc.send_to=[::1]:9000", "--set=attract.folder=.")

    def test_a_full_disk_fails(self):
        with open("/dev/full", "wb") as full:
            self.refused(1, "No space left", "config", stdout=full)


if __name__ == "__main__":
    unittest.main()
