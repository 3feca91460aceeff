#!/usr/bin/env python3
"""Estimate the basin's 1080p frames under six hands, from the Pi's compiler and the work dispatched."""
import argparse
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from boards import BOARDS, BYTES, SCREEN_PIXELS, Board, Compiled, compile_for, run

RATES_HZ = {"Pi 4": 30, "Pi 5": 60}
MORE_FINGERS = 3


@dataclass
class Cost:
    """Of one invocation, beyond its compiled length. Loops are measured in the listing of V3D_DEBUG=qpu."""
    traffic_bytes: float
    looped: int = 0
    for_each_drop: int = 0
    group: int = 1  # its size, in the 64 invocations that the workload counts


COSTS = {
    "basin_advect": Cost(8 + 16, looped=160 * MORE_FINGERS),
    "basin_meter": Cost(21 * (16 + 32), looped=21 * 100 + 2700),
    "basin_gather": Cost(8 * (16 + 22), looped=700, group=2),
    "basin_fold": Cost(100, looped=12000, group=2),
    "basin_refine": Cost(8 * (16 + 5 + 4) + 8 * 8, looped=2 * 385, group=2),
    "basin_subtract": Cost(16 + 4 + 16 + 8),
    "basin_drift": Cost(2 + 8 + 8),
    "basin_light": Cost(8 * 56 + 8 + 8, for_each_drop=70),
    "basin_view": Cost(8 + 2 + 8, for_each_drop=41),
    "basin_shade": Cost(4 * (8 + 4) + 2),
    "basin_shade+drops": Cost(4 * (8 + 4) + 2, for_each_drop=220),
    "basin_settle": Cost(4 * (8 + 8) + 2),
    "basin_settle+drops": Cost(4 * (8 + 8) + 2, for_each_drop=220),
}


@dataclass
class Frame:
    calls: int
    instructions: dict[str, float]
    traffic_bytes: float


def read_frame(line: str, v3d: dict[str, Compiled]) -> Frame:
    drops, *passes = line.split()
    presenting = v3d["present"].instructions * SCREEN_PIXELS
    frame = Frame(1, {"present": presenting}, BYTES["present"] * SCREEN_PIXELS)
    for name, calls, counted in (one.split(":") for one in passes):
        cost = COSTS[name]
        invocations = int(counted) * cost.group
        each = v3d[name].instructions + cost.looped + cost.for_each_drop * max(int(drops) - 1, 0)
        frame.calls += int(calls)
        frame.instructions[name] = each * invocations
        frame.traffic_bytes += cost.traffic_bytes * invocations
    return frame


def estimate(board: Board, workload: Path, v3d: dict[str, Compiled]) -> bool:
    rate_hz = RATES_HZ[board.name]
    said = run(workload, [str(rate_hz)], {})
    frames = [read_frame(line, v3d) for line in re.findall(r"^frame (.*)$", said, re.M)]
    frames.sort(key=lambda frame: sum(frame.instructions.values()))
    fits = True
    for label, frame in (("median", frames[len(frames) // 2]), ("worst", frames[-1])):
        total = sum(frame.instructions.values())
        shares = [share * rate_hz / 60
                  for share in (total / board.instructions, frame.traffic_bytes / board.traffic_bytes)]
        parts = ", ".join(f"{name} {part / 1e6:.0f}" for name, part in frame.instructions.items())
        print(f"{board.name} at {rate_hz} Hz, {label} frame: {frame.calls} calls, {total / 1e6:.0f} million "
              f"instructions ({shares[0]:.0%}), {frame.traffic_bytes / 1e6:.0f} MB ({shares[1]:.0%})")
        print(f"  {parts}")
        fits = fits and max(shares) <= 1
    return fits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="Moyun's build folder")
    parser.add_argument("mesa", type=Path, help="the folder given to build-board-compilers")
    arguments = parser.parse_args()
    tests, mesa = arguments.build.resolve() / "tests", arguments.mesa.resolve()
    workload = tests / "basin/basin_workload"
    v3d = compile_for("v3d", tests / "bench/workload", mesa, []) | compile_for("v3d", workload, mesa, ["30"])
    for name in COSTS:
        print(f"{name:22}{v3d[name].instructions:5} instructions, {v3d[name].spills} spills")
    # It compiles before the variants are named, so the larger one, for drops, stands for both.
    mali = compile_for("Mali-G52", workload, mesa, ["30"])
    mali_spills = {name: mali[name].spills for name in COSTS if "+" not in name and mali[name].spills}
    print(f"Spills on Mali-G52: {mali_spills or 'none'}")
    fits = [estimate(board, workload, v3d) for board in BOARDS]
    sys.exit(any(v3d[name].spills for name in COSTS) or bool(mali_spills) or not all(fits))


if __name__ == "__main__":
    main()
