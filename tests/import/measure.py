#!/usr/bin/env python3
"""Usage: measure.py MOYUN_IMPORT. Prints the processor time and memory that ever larger drawings take."""

import os
import random
import sys
import tempfile

from importing import line, page


def curve(dice: random.Random) -> str:
    bends = " ".join(str(dice.randint(-30, 30)) for _ in range(6))
    return line(f"M{dice.randint(30, 430)} {dice.randint(30, 430)}c{bends}", width=1)


def disc(dice: random.Random) -> str:
    place = f'cx="{dice.randint(20, 440)}" cy="{dice.randint(20, 440)}" r="{dice.randint(3, 20)}"'
    return f'<circle {place} fill="#{str(dice.randrange(10)) * 3}"/>'


def translucent_disc(dice: random.Random) -> str:
    return f'<g opacity=".5">{disc(dice)}</g>'


def measure(program: str, drawing: str) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=".svg") as file:
        file.write(drawing)
        file.flush()
        process = os.posix_spawn(program, [program, file.name, "-o", os.devnull], os.environ)
        _, status, usage = os.wait4(process, 0)
    return "failed" if status else f"{usage.ru_utime + usage.ru_stime:.2f} s, {usage.ru_maxrss // 1024} MiB"


if __name__ == "__main__":
    for element in (curve, disc, translucent_disc):
        for count in (100, 1000, 10000):
            dice = random.Random(1)
            drawing = page("".join(element(dice) for _ in range(count)))
            print(f"{count} x {element.__name__}: {measure(sys.argv[1], drawing)}")
