#!/usr/bin/env python3
"""Adds up the latest `meson test` of each build folder named. Fails if a test failed, or none passed."""
import json
import sys
from collections import Counter
from pathlib import Path

VERDICTS = {"OK": "passed", "EXPECTEDFAIL": "passed", "SKIP": "skipped"}


def verdicts_in(build: Path) -> list[tuple[str, str]]:
    logs = list(build.glob("meson-logs/testlog*.json"))
    if not logs:
        return [(f"{build}: no test ran", "failed")]
    latest = max(logs, key=lambda log: log.stat().st_mtime)
    results = map(json.loads, latest.read_text().splitlines())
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
