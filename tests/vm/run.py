"""Boots one guest and runs the tests in it. Screendumps and logs are left in BUILD/tests/vm/output."""
import argparse
import os
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

import image
import package
from case import GuestCase
from guest import ACCELERATORS, Guest, kvm_boots

EXIT_SKIPPED = 77
FIRST = "test_boot"  # it needs an untouched guest
MODULES = [FIRST, *sorted({path.stem for path in Path(__file__).parent.glob("test_*.py")} - {FIRST})]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="meson's build folder")
    parser.add_argument("tests", nargs="*", default=MODULES, help="such as test_input.Input.NAME")
    parser.add_argument("--recordings", default="", help="a folder of evemu recordings")
    parser.add_argument("--accelerator", choices=ACCELERATORS, default=os.environ.get("MOYUN_VM_ACCEL"))
    return parser.parse_args()


def run_tests(guest: Guest, names: list[str]) -> bool:
    tests = unittest.TestLoader().loadTestsFromNames(names)
    result = unittest.TextTestRunner(sys.stdout, verbosity=2).run(tests)
    journal = guest.run("journalctl -q -o short-monotonic -u moyun")
    (guest.output / "journal.log").write_text(journal + "\n")
    print(f"Screendumps and the service's journal are in {guest.output}")
    return result.wasSuccessful()


def main() -> int:
    arguments = parse_arguments()
    try:
        image.require("qemu-system-x86_64", "setpriv")
        image.debian_release()
        deb = package.build(arguments.build)
        images = image.ensure(package.dependencies(deb))
    except image.Unavailable as reason:
        print(f"skipped: {reason}")
        return EXIT_SKIPPED
    accelerator = arguments.accelerator or ("kvm" if kvm_boots(images / "kernel") else "tcg")
    print(f"Booting with {accelerator}", flush=True)
    output = arguments.build.resolve() / "tests/vm/output"
    shutil.rmtree(output, ignore_errors=True)
    output.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as work:
        GuestCase.recordings = Path(arguments.recordings) if arguments.recordings else None
        GuestCase.guest = guest = Guest(deb, Path(work), output)
        guest.boot(images, accelerator)
        succeeded = run_tests(guest, arguments.tests)
        guest.switch_off()
    return 0 if succeeded else 1


if __name__ == "__main__":
    sys.exit(main())
