#!/usr/bin/env python3
"""Writes shaders.h and shaders.c: each shader, with its includes in place, as a C string.

Usage: embed_shaders.py OUT_DIR SHADER...

Compiled in, the shaders survive any export filter and a move of the add-on's folder. They are
stored deflated, at a fifth of their size, and the library fills the strings when it starts.
"""

import re
import sys
import zlib
from pathlib import Path


def flatten(path: Path, seen: set[Path]) -> str:
    """Each file is included once, where it is first named."""
    if path.resolve() in seen:
        return ""
    seen.add(path.resolve())
    code = re.sub(r"/\*.*?\*/|//[^\n]*|#pragma once", "", path.read_text(encoding="utf-8"), flags=re.S)
    return re.sub(r'#include "(.+)"', lambda match: flatten(path.parent / match[1], seen), code)


def prefix_locals(code: str) -> str:
    """Godot takes any name that a uniform or varying has for that one, even in a function declared
    earlier. So no local of a shader that hosts users' code may have a name that theirs could."""
    if "LIMN_SOURCE_GLOBALS" not in code:
        return code
    names = set(re.findall(r"\b(?:bool|u?int|float|[biu]?vec\d|mat\d|Limn\w+) (?!limn_)([a-z]\w*)", code))
    return re.sub(
        r"struct \w+ \{.*?\}|(?<![.\w])\w+\b(?!\()",
        lambda match: "limn_local_" + match[0] if match[0] in names else match[0],
        code,
        flags=re.S,
    )


def main(out_dir: str, *shaders: str) -> None:
    text, names = b"", []
    for path in map(Path, sorted(shaders)):  # so those that share includes are neighbours
        names.append(f"static const char *const limn_shader_{path.stem} = limn_shaders + {len(text)};")
        code = prefix_locals(flatten(path, set()))
        text += "".join(line.strip() + "\n" for line in code.splitlines() if line.strip()).encode() + b"\0"
    deflated = zlib.compress(text, 9)
    plain = f"char limn_shaders[{len(text)}]"
    packed = f"const unsigned char limn_shaders_deflated[{len(deflated)}]"
    header = ["#pragma once", f"extern {plain};", f"extern {packed};", *names]
    source = ['#include "shaders.h"', f"{plain};", f"{packed} = {{{','.join(map(str, deflated))}}};"]
    Path(out_dir, "shaders.h").write_text("\n".join(header) + "\n")
    Path(out_dir, "shaders.c").write_text("\n".join(source) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
