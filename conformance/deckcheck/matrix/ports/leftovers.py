"""Copying a port so that what earlier builds left in its folder cannot pass for up to date."""

import os
import time
from collections.abc import Collection, Sequence
from pathlib import Path

from deckcheck.matrix.ports.sources import content_of, copy_files

# A generated source looks like any other text, so GNU make is told to trust no file's time.
REMAKE_EVERYTHING = {"GNUMAKEFLAGS": "--always-make"}

# How object files, libraries and programs begin.
_COMPILED_SIGNATURES = (
    b"\x7fELF",
    b"!<arch>\n",  # a static library
    b"\xcf\xfa\xed\xfe",  # Mach-O
    b"\xca\xfe\xba\xbe",  # a class file, or Mach-O for several processors
    b"MZ",  # a Windows program or library
    b"\x64\x86",  # a Windows object file for x86-64
    b"\x64\xaa",  # the same for ARM64
    b"BC\xc0\xde",  # LLVM bitcode
    b"gpch",  # a precompiled header
    b"CPCH",  # the same, from Clang
    b"\0asm",  # WebAssembly
)
# Build tools mark their output folders with these. Such a folder is tied to the original's path.
_OUTPUT_MARKS = ("CACHEDIR.TAG", "CMakeCache.txt")
_BYTES_TO_LOOK_AT = 1024
# Archivers refuse dates before 1980, so the distant past is a little later than that.
_LONG_AGO = 10**9
_A_DAY = 86_400


def without_output_folders(files: Sequence[Path], root: Path) -> list[Path]:
    marks = {path for path in files if path.name in _OUTPUT_MARKS}
    folders = {mark.parent for mark in marks} - {root}
    return [path for path in files if path not in marks and folders.isdisjoint(path.parents)]


def is_binary(path: Path) -> bool:
    return b"\0" in content_of(path, _BYTES_TO_LOOK_AT)


def is_compiled(path: Path) -> bool:
    start = content_of(path, _BYTES_TO_LOOK_AT)
    return start.startswith(_COMPILED_SIGNATURES) and b"\0" in start


def copy_for_build(
    files: Sequence[Path], root: Path, target: Path, held_back: Collection[Path] = ()
) -> None:
    """Text files keep their times. Other files may be products, and are made older than them all.

    A file that is held back is not copied, but its folder is made, since the build may write there.
    """
    now = time.time()
    for path in files:
        copy = target / path.relative_to(root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if path in held_back:
            continue
        copy_files([path], root, target)
        modified = min(max(path.stat().st_mtime, _LONG_AGO + _A_DAY), now)
        os.utime(copy, (now, _LONG_AGO if is_binary(path) else modified))


def was_left_alone(binary_copy: Path) -> bool:
    return binary_copy.exists() and binary_copy.stat().st_mtime == _LONG_AGO
