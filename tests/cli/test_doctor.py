"""What `moyun doctor` says of the settings and the daemon. The VM tests what it says of the box."""
import json
import os
import socket
import unittest
from concurrent.futures import ThreadPoolExecutor

from support import CommandTest


class Doctor(CommandTest):
    def examine(self, problems, *arguments):
        """Its first part, beside a daemon that has these problems."""
        with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as daemon, ThreadPoolExecutor() as pool:
            daemon.bind(str(self.folder / "control"))
            daemon.listen()
            daemon.settimeout(200)
            command = self.command("doctor", "--set=display.card=/absent", *arguments)
            environment = {**os.environ, "RUNTIME_DIRECTORY": str(self.folder)}
            doctor = pool.submit(self.call, command, 1, env=environment)
            with daemon.accept()[0] as line:
                line.recv(4096)
                line.send(json.dumps({"problems": problems}).encode())
            return doctor.result().stdout.decode().split("Cards")[0]

    def test_sound_settings_and_a_sound_daemon(self):
        self.assertNotIn("PROBLEM", self.examine([]))

    def test_the_daemons_problems_count(self):
        self.assertRegex(self.examine(["one", "two"]), r"PROBLEM: one\n +mend: .*\n +PROBLEM: two\n +mend: ")

    def test_a_fault_in_the_config_is_named(self):
        said = self.examine([], "--config", self.write("bad.conf", "[ink]\nedge = 2\n"))
        self.assertIn("PROBLEM: bad.conf:2: ink.edge", said)

    def test_a_missing_seal_is_named(self):
        self.assertIn("PROBLEM: seal.image: cannot read no.png", self.examine([], "--set=seal.image=no.png"))


if __name__ == "__main__":
    unittest.main()
