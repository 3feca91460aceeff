#!/usr/bin/env python3
"""Adds up the latest `meson test` of each build folder named. Fails if a test failed, or none passed."""
import json
import sys
from collections import Counter
from pathlib import Path

VERDICTS = {"OK": "passed", "EXPECTEDFAIL": "passed", "SKIP": "skipped"}


def verdicts_in(build: Path) -> list[tuple[str, str]]:
    log = build / "meson-logs/testlog.json"
    if not log.exists():
        return [(f"{build}: no test ran", "failed")]
    results = map(json.loads, log.read_text().splitlines())
    return [(f"{build}: {result['name']}", VERDICTS.get(result["result"], "failed")) for result in results]


def main() -> int:
    verdicts = [entry for build in sys.argv[1:] for entry in verdicts_in(Path(build))]
    for name, verdict in verdicts:
        if verdict != "passed":
            print(f"{verdict}: {name}")
    count = Counter(verdict for _, verdict in verdicts)
    print(f"{count['passed']} passed, {count['failed']} failed, {count['skipped']} skipped")
    return 1 if count["failed"] or not count["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
