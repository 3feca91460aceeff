#!/usr/bin/env python3
"""Estimate what the air adds to a Pi 4's frame, as tests/bench/boards.py does for a crowd."""
import argparse
import importlib
import re
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "bench"))
boards = importlib.import_module("boards")

ALLOWED_SHARE = 0.1
PI_4 = boards.BOARDS[0]

# A cell of air reads and writes 19 floats. A bead's invocation visits at most about 5 cells and 2 pixels.
BYTES = boards.BYTES | {"air_wind": 2 * 19 * 4 + 16, "air_steer": 2 * 80, "air_run": 5 * 32 + 2 * 16}

# Steering loops over all beads. Running is counted as if all 64 ran, at twice the length of its code.
REPEATS = boards.REPEATS | {"air_steer": 8, "air_run": 2}


def shares(workload, scene, v3d):
    runs = re.findall(r"^runs (\S+) \S+ (\S+) \S+$", boards.run(workload, [scene], {}), re.M)
    work = [(name, float(invocations)) for name, invocations in runs if float(invocations) > 0]
    return [(name, v3d[name].instructions * count * REPEATS.get(name, 1) / PI_4.instructions,
             BYTES[name] * count / PI_4.traffic_bytes) for name, count in work]


def total(parts):
    return sum(part[1] for part in parts), sum(part[2] for part in parts)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="Moyun's build folder")
    parser.add_argument("mesa", type=Path, help="the folder given to build-board-compilers")
    arguments = parser.parse_args()
    workload, mesa = arguments.build.resolve() / "tests/air/air_workload", arguments.mesa.resolve()
    compiled = {gpu: boards.compile_for(gpu, workload, mesa, ["gust"]) for gpu in boards.COMPILERS}
    names = ("air_wind", "air_steer", "air_run", "step+slow")
    for name in names:
        counts = (f"{gpu} {of[name].instructions}:{of[name].spills}" for gpu, of in compiled.items())
        print(f"{name} (instructions:spills): {', '.join(counts)}")

    calm, gust = (shares(workload, scene, compiled["v3d"]) for scene in ("draught", "gust"))
    pool = total([part for part in calm if not part[0].startswith("air")])
    worst = 0.0
    for scene, parts in (("draught", calm), ("gust", gust)):
        instructions, traffic = (whole - own for whole, own in zip(total(parts), pool))
        print(f"{scene}: {instructions:.1%} of the instructions, {traffic:.1%} of the traffic")
        worst = max(worst, instructions, traffic)
    spills = any(compiled[gpu][name].spills for gpu in ("v3d", "Mali-G52") for name in names)
    sys.exit(worst > ALLOWED_SHARE or spills)


if __name__ == "__main__":
    main()
