#!/usr/bin/env python3
"""Writes shaders.h and shaders.c: each shader, with its includes in place, as a C string.

Usage: embed_shaders.py OUT_DIR SHADER...

Compiled in, the shaders survive any export filter and a move of the add-on's folder.
"""

import json
import re
import sys
from pathlib import Path


def flatten(path: Path) -> str:
    code = re.sub(r"/\*.*?\*/|//[^\n]*|#pragma once", "", path.read_text(encoding="utf-8"), flags=re.S)
    return re.sub(r'#include "(.+)"', lambda match: flatten(path.parent / match[1]), code)


def main(out_dir: str, *shaders: str) -> None:
    header, source = ["#pragma once"], ['#include "shaders.h"']
    for path in map(Path, shaders):
        lines = [line.strip() + "\n" for line in flatten(path).splitlines() if line.strip()]
        header.append(f"extern const char limn_shader_{path.stem}[];")
        source += [f"const char limn_shader_{path.stem}[] =", *map(json.dumps, lines), ";"]
    Path(out_dir, "shaders.h").write_text("\n".join(header) + "\n")
    Path(out_dir, "shaders.c").write_text("\n".join(source) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
