"""Runs the real program, named by $MOYUN, in an empty folder."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
MOYUN = os.path.abspath(os.environ["MOYUN"])


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return name

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def command(self, name, *arguments):
        """A config installed on this machine must not count. A later --config outranks this one."""
        return [MOYUN, name, "--config", os.devnull, *arguments]

    def call(self, command, status, **options):
        options.setdefault("stdout", subprocess.PIPE)
        result = subprocess.run(command, cwd=self.folder, stderr=subprocess.PIPE, timeout=300, **options)
        self.assertEqual(result.returncode, status, result.stderr.decode())
        return result

    def moyun(self, *arguments, **options):
        return self.call(self.command(*arguments), 0, **options).stdout

    def refused(self, status, message, *arguments, **options):
        self.assertIn(message, self.call(self.command(*arguments), status, **options).stderr.decode())
