#!/usr/bin/env python3
"""Estimate a crowd's 1080p frame on boards, from their own shader compilers and the work dispatched."""
import argparse
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

SCREEN_PIXELS = 1920 * 1080
# A draw has no invocations to count: the screen, and 24 wells of 58 pixels a side.
DRAWN_PIXELS = {"present": SCREEN_PIXELS, "sprite": 24 * 58**2}
ALLOWED_SHARE = 0.6

# Read and written by one invocation. A step's tile reads its rim too; shading takes two pixels.
STEP_BYTES = 16 * (10 / 8) ** 2 + 16
BYTES = {"step": STEP_BYTES, "step+slow": STEP_BYTES + 24, "census": 8 * 16, "stain": 4 + 8 + 4,
         "pour": 32 + 24 + 4, "shade": 2 * (4 + 4 + 4 + 4), "present": 4 + 4 + 4, "sprite": 4}

# The census's loops run once for each of a column's 8 cells, and its marking about twice.
REPEATS = {"census": 4}

COMPILERS = {
    "v3d": ("v3d", {"V3D_DEBUG": "shaderdb"}),
    "Mali-G52": ("panfrost", {"PAN_GPU_ID": "7212", "BIFROST_MESA_DEBUG": "shaderdb"}),
    "Mali-T860": ("panfrost", {"PAN_GPU_ID": "860", "MIDGARD_MESA_DEBUG": "shaderdb"}),
}


@dataclass
class Board:
    name: str
    lattice_width: int
    instructions: float
    traffic_bytes: float


BOARDS = (Board("Pi 4", 640, 267e6, 80e6), Board("Pi 5", 960, 640e6, 138e6))


@dataclass
class Compiled:
    instructions: int
    spills: int


def run(workload: Path, settings: list[str], environment: dict[str, str]) -> str:
    return subprocess.run([workload, *settings], env=os.environ | environment, text=True, check=True,
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout


def compile_for(gpu: str, workload: Path, mesa: Path, settings: list[str]) -> dict[str, Compiled]:
    driver, debug = COMPILERS[gpu]
    said = run(workload, settings, debug | {
        "LD_LIBRARY_PATH": f"{mesa}/lib", "LIBGL_DRIVERS_PATH": f"{mesa}/lib/dri",
        "LD_PRELOAD": f"{mesa}/lib/lib{driver}_noop_drm_shim.so", "MESA_LOADER_DRIVER_OVERRIDE": driver,
        "MESA_SHADER_CACHE_DISABLE": "true"})
    found = re.findall(r"^says (\w\S*) .*(?:COMPUTE|FRAGMENT) shader: (\d+) inst.* (\d+):\d+ spills",
                       said, re.M)
    return {name: Compiled(int(instructions), int(spills)) for name, instructions, spills in found}


def estimate(board: Board, workload: Path, v3d: dict[str, Compiled]) -> bool:
    said = run(workload, ["sim.lattice_width", str(board.lattice_width)], {})
    calls = instructions = traffic = 0.0
    parts = []
    for name, *numbers in re.findall(r"^runs (\S+) (\S+) (\S+) (\S+)$", said, re.M):
        runs, invocations, dab_visits = map(float, numbers)
        if runs == 0 or name not in BYTES:
            continue
        invocations = DRAWN_PIXELS.get(name, invocations)
        part = v3d[name].instructions * max(invocations, dab_visits) * REPEATS.get(name, 1)
        parts.append(f"{name} {part / 1e6:.0f}")
        calls, instructions, traffic = calls + runs, instructions + part, traffic + invocations * BYTES[name]
    shares = instructions / board.instructions, traffic / board.traffic_bytes
    print(f"{board.name}, lattice {board.lattice_width}: {calls:.1f} calls, {instructions / 1e6:.0f} million "
          f"instructions ({shares[0]:.1%}), {traffic / 1e6:.0f} MB ({shares[1]:.1%})\n  {', '.join(parts)}")
    return max(shares) <= ALLOWED_SHARE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="Moyun's build folder")
    parser.add_argument("mesa", type=Path, help="the folder given to build-board-compilers")
    arguments = parser.parse_args()
    workload, mesa = arguments.build.resolve() / "tests/bench/workload", arguments.mesa.resolve()
    compiled = {gpu: compile_for(gpu, workload, mesa, []) for gpu in COMPILERS}
    for settings in (["paper.kind", "sized"], ["sim.tau", "0.8"], ["debug.view", "tiles"]):
        for gpu in COMPILERS:
            compiled[gpu] = compile_for(gpu, workload, mesa, settings) | compiled[gpu]

    print(f"{'instructions:spills':22}" + "".join(f"{gpu:>12}" for gpu in COMPILERS))
    for name in sorted(compiled["v3d"]):
        shaders = (compiled[gpu][name] for gpu in COMPILERS)
        print(f"{name:22}" + "".join(f"{f'{shader.instructions}:{shader.spills}':>12}" for shader in shaders))
    spills = any(shader.spills for gpu in ("v3d", "Mali-G52") for shader in compiled[gpu].values())
    fits = [estimate(board, workload, compiled["v3d"]) for board in BOARDS]
    sys.exit(spills or not all(fits))


if __name__ == "__main__":
    main()
