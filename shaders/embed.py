#!/usr/bin/env python3
"""Resolve a shader's includes, validate each of its variants with glslang, and write it out as C."""
import argparse
import itertools
import re
import subprocess
import sys
from pathlib import Path

SHADERS = Path(__file__).parent
VERSION = "#version 310 es\n"


def expand(path: Path, seen: set[Path]) -> str:
    if path in seen:
        return ""
    seen.add(path)
    text = path.read_text(encoding="utf-8").replace("#pragma once\n", "")
    return re.sub(r'^#include "shaders/(.+)"$', lambda found: expand(SHADERS / found[1], seen), text,
                  flags=re.MULTILINE)


def validate(glslang: str, path: Path, source: str) -> None:
    switches = sorted(set(re.findall(r"^#\s*ifn?def (WITH_\w+)", source, re.MULTILINE)))
    for count in range(len(switches) + 1):
        for chosen in itertools.combinations(switches, count):
            text = VERSION + "".join(f"#define {name}\n" for name in chosen) + source
            result = subprocess.run([glslang, "--stdin", "-S", path.suffix[1:]], input=text, text=True,
                                    capture_output=True, check=False)
            if result.returncode or "WARNING" in result.stdout:
                lines = text.splitlines()
                blamed = [lines[int(number) - 1] for number in re.findall(r": 0:(\d+):", result.stdout)]
                sys.exit("\n".join([f"{path} {' '.join(chosen)}", result.stdout, *blamed]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glslang")
    for name in ("shader", "output", "depfile"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    shader: Path = arguments.shader
    seen: set[Path] = set()
    source = expand(SHADERS / "prelude.glsl", seen) + expand(shader, seen)
    source = re.sub(r"/\*.*?\*/", "", source, flags=re.DOTALL)
    validate(arguments.glslang, shader, source)
    characters = ",".join(str(byte) for byte in source.encode("ascii"))
    arguments.output.write_text(
        '#include "shaders/sources.h"\n'
        f"static const char text[] = {{{characters},0}};\n"
        f'const struct shader_source shader_{shader.name.replace(".", "_")} = {{"{shader.name}", text}};\n')
    needs = " ".join(str(path).replace(" ", "\\ ") for path in sorted(seen))
    arguments.depfile.write_text(f"{arguments.output}: {needs}\n")


if __name__ == "__main__":
    main()
