#!/usr/bin/env python3
"""Checks each library of a release: its architecture, imports, exports and what its system demands.
Those that Wine or node can load are loaded.

Usage: check.py ZIP LOAD_EXE    needs LLVM's programs and node on PATH
"""

import hashlib
import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Union

HERE = Path(__file__).resolve().parent
LLVM_ARCH = {"x86_64": "x86_64", "arm64": "aarch64", "arm32": "arm"}
# All that a web library may ask of the engine's module, which exports the C library.
WEB_IMPORTS = re.compile(
    r"(c|m|re)alloc|free|qsort|(mem|str)[a-z]+|(__small_)?v?sn?i?printf"
    r"|(a?(sin|cos|tan)|atan2|exp2?|log2?|ilogb|pow|cbrt|hypot|fmod|fm(in|ax)|l?round|ldexp)f?"
)
# What Emscripten's dynamic linker and thread-local storage add to any module.
WEB_LINKER = re.compile(r"__wasm_\w+|__\w+_(base|table|pointer)|memory|_?emscripten_\w+|pthread_self")


def output(*command: Union[str, Path]) -> str:
    return subprocess.check_output(command, text=True, timeout=600)


def found(pattern: str, text: str) -> set[str]:
    return set(re.findall(pattern, text))


def check_elf(path: Path, system: str, arch: str) -> str:
    text = output("llvm-readobj", "--needed-libs", "--version-info", "--program-headers", path)
    assert f"Arch: {LLVM_ARCH[arch]}\n" in text
    exports = output("llvm-nm", "-Dj", "--defined-only", path).split()
    assert exports == ["limn_init"], exports
    needed = found(r"\n  (\S+\.so\S*)\n?(?=\n)", text)
    assert needed and all(re.match(r"lib(c|m|dl)\.so|ld-linux", name) for name in needed), needed
    if system == "android":
        alignments = found(r"(?s)PT_LOAD.*?Alignment: (\d+)", text)
        assert min(map(int, alignments)) >= 16384, alignments
        return "16 KB pages"
    glibc = max(map(int, found(r"GLIBC_2\.(\d+)", text)))
    assert glibc <= 28, glibc
    return f"glibc 2.{glibc}"


def check_dll(path: Path, arch: str, load_exe: str) -> str:
    text = output("llvm-readobj", "--coff-imports", "--coff-exports", path)
    assert f"Arch: {LLVM_ARCH[arch]}\n" in text
    exports = found(r"(?s)Export \{.*?Name: (\S*)", text)
    assert exports == {"limn_init"}, exports
    needed = found(r"Import \{\s+Name: (\S+)", text)
    assert needed and all(re.match(r"KERNEL32|api-ms-win-crt-", name) for name in needed), needed
    if arch != "x86_64":
        return "system DLLs only"
    assert shutil.which("wine"), "wine is missing"
    # A prefix links to the root folder. In the project, Godot would follow that when it mounts a pack.
    os.environ.update(WINEPREFIX=str(path.with_name("wine")), WINEDEBUG="-all")
    os.environ.update(WINEDLLOVERRIDES="mscoree,mshtml=")  # or a new prefix offers to fetch these
    subprocess.run(["wine", load_exe, path], check=True, timeout=600)
    subprocess.run(["wineserver", "--wait"], check=True, timeout=600)  # before the prefix is removed
    return "loaded under Wine"


def check_signature(binary: bytes, start: int) -> None:
    """An ad-hoc signature is a hash of each page before it. The layout is in xnu's cs_blobs.h."""
    magic, _, _, kind, offset = struct.unpack_from(">5I", binary, start)
    assert (magic, kind) == (0xFADE0CC0, 0), "no code directory"
    directory = binary[start + offset :]
    flags, hashes, _, _, count, limit, page_bits = struct.unpack_from(">12x6I3xB", directory)
    assert flags & 2 and limit == start, "not ad hoc, or not of the whole file"
    pages = [binary[at : min(at + (1 << page_bits), limit)] for at in range(0, limit, 1 << page_bits)]
    digests = b"".join(hashlib.sha256(page).digest() for page in pages)
    assert directory[hashes : hashes + 32 * count] == digests, "the signature does not match"


def check_dylib(path: Path, system: str) -> str:
    archs = sorted(output("llvm-lipo", "-archs", path).split())
    assert archs == (["arm64", "x86_64"] if system == "macos" else ["arm64"]), archs
    for arch in archs:
        thin = path.with_name(arch) if system == "macos" else path
        if system == "macos":
            output("llvm-lipo", path, "-thin", arch, "-output", thin)
        text = output("llvm-objdump", "--macho", "--private-headers", "--exports-trie", thin)
        exports = found(r"(?m)^0x\w+ +(\S+)", text)
        assert exports == {"_limn_init"}, exports
        needed = found(r"(?s)LC_LOAD_DYLIB.*?name (\S+)", text)
        assert needed == {"/usr/lib/libSystem.B.dylib"}, needed
        if system == "macos":
            (start,) = found(r"(?s)LC_CODE_SIGNATURE.*?dataoff (\d+)", text)
            check_signature(thin.read_bytes(), int(start))
    return " and ".join(archs) + ", signed ad hoc" * (system == "macos")


def check_wasm(path: Path) -> str:
    module = "const m = new WebAssembly.Module(fs.readFileSync(process.argv[1]));"
    names = "console.log(...WebAssembly.Module.%s(m).map(entry => entry.name))"
    exports, imports = (
        output("node", "-e", module + names % kind, path).split() for kind in ("exports", "imports")
    )
    assert [name for name in exports if not WEB_LINKER.fullmatch(name)] == ["limn_init"], exports
    unknown = [n for n in imports if not (WEB_LINKER.fullmatch(n) or WEB_IMPORTS.fullmatch(n))]
    assert not unknown, unknown
    output("node", HERE / "load.mjs", path)
    return "loaded under node"


def main(archive: str, load_exe: str) -> None:
    with tempfile.TemporaryDirectory() as work:
        shutil.unpack_archive(archive, work)
        addon = Path(work, "addons/limn")
        for name in re.findall(r'"(bin/.*)"', (addon / "limn.gdextension").read_text()):
            path = addon / name
            system, arch = path.name.split(".")[1:3]
            if path.suffix == ".so":
                note = check_elf(path, system, arch)
            elif path.suffix == ".dll":
                note = check_dll(path, arch, load_exe)
            elif path.suffix == ".dylib":
                note = check_dylib(path, system)
            else:
                note = check_wasm(path)
            print(f"PASS {path.name}: {note}, {path.stat().st_size / 1000:.0f} KB", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
