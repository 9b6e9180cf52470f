#!/usr/bin/env python3
"""Zips addons/limn, with the given libraries in place of its own. Equal files give an equal zip.

Usage: pack.py OUT_ZIP LIBRARY...
"""

import re
import sys
import zipfile
from pathlib import Path

ADDON = Path(__file__).resolve().parents[2] / "addons/limn"
MANIFEST = "limn.gdextension"


def manifest_for(libraries: set[str]) -> str:
    """Lists no absent library, so that an export to its platform says that there is none."""
    text = (ADDON / MANIFEST).read_text(encoding="utf-8")
    for library in libraries:
        if f'"{library}"' not in text:
            sys.exit(f"pack: {MANIFEST} does not list {library}")
    return re.sub(r'.*"(bin/.*)"\n', lambda line: line[0] if line[1] in libraries else "", text)


def main(out_zip: str, *library_paths: str) -> None:
    libraries = {f"bin/{path.name}": path.read_bytes() for path in map(Path, library_paths)}
    files = {
        path.relative_to(ADDON).as_posix(): path.read_bytes()
        for path in ADDON.rglob("*")
        if path.is_file() and ADDON / "bin" not in path.parents and path.name != ".DS_Store"
    }
    files.update(libraries)
    files[MANIFEST] = manifest_for(set(libraries)).encode()

    out = Path(out_zip)
    out.parent.mkdir(exist_ok=True)
    out.with_name(".gdignore").touch()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(f"addons/limn/{name}")
            entry.external_attr = (0o100755 if name in libraries else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, 9)
    for name, content in libraries.items():
        print(f"{len(content) / 1000:5.0f} KB  {name}")
    print(f"{out.stat().st_size / 1000:5.0f} KB  {out}")


if __name__ == "__main__":
    main(*sys.argv[1:])
