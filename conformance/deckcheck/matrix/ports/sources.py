"""The files that make up a port, and their digest."""

import hashlib
import os
import shutil
import stat
from collections.abc import Iterable
from pathlib import Path

from deckcheck.matrix.ports.port import BUNDLED
from deckcheck.spec import SPEC_FOLDER
from deckcheck.support.errors import CannotCheck

MAX_FILES = 20_000
MAX_BYTES = 500_000_000
_LEFT_OUT = frozenset(
    {".git", ".hg", ".tox", ".venv", "__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache"}
)
# What a file manager leaves in any folder that it shows.
_LITTER = frozenset({".DS_Store", "Thumbs.db", "desktop.ini"})


def source_files(root: Path, *, without: Path | None = None) -> list[Path]:
    """The regular files under `root`, or `root` itself if it is one. Links are followed."""
    if root.is_file():
        return [root]
    files: list[Path] = []
    size = 0
    ancestors = {str(root): {root.resolve()}}
    for folder, subfolders, names in os.walk(root, followlinks=True):
        above = ancestors.pop(folder)
        kept = []
        for name in sorted(set(subfolders) - _LEFT_OUT):
            real = Path(folder, name).resolve()
            if real not in above and real != without:
                kept.append(name)
                ancestors[str(Path(folder, name))] = above | {real}
        subfolders[:] = kept
        for path in (Path(folder, name) for name in sorted(set(names) - _LITTER)):
            if path.is_file():
                files.append(path)
                size += path.stat().st_size
            if len(files) > MAX_FILES or size > MAX_BYTES:
                raise CannotCheck(
                    f"{root} holds more than {MAX_FILES:,} files or {MAX_BYTES // 10**6} MB; "
                    "give the port a folder of its own, and reach the rest through {port}"
                )
    return files


def content_of(path: Path, size: int = -1) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise CannotCheck(f"{path}: cannot be read: {error.strerror}") from None


def digest(roots: Iterable[Path], *, without: Path | None = None, exact: bool = False) -> str:
    """Covers the names and contents of the files, and not where their root lies.

    It is the same for any checkout on any system, unless it is `exact`: then line ends and
    permissions count too, since they can change what a build does.
    """
    summary = hashlib.sha256()
    for root in roots:
        for path in source_files(root, without=without):
            content = content_of(path)
            if exact:
                summary.update(b"%o" % path.stat().st_mode)
            elif b"\0" not in content:
                content = content.replace(b"\r\n", b"\n")
            name = os.fsencode(path.relative_to(root).as_posix())
            summary.update(name + b"\0" + hashlib.sha256(content).digest())
    return summary.hexdigest()[:16]


def suite_digest() -> str:
    return digest([SPEC_FOLDER, BUNDLED])


def copy_files(files: Iterable[Path], root: Path, target: Path) -> None:
    for path in files:
        copy = target / path.relative_to(root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
        # The copy of a read-only install must still be writable.
        copy.chmod(stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR)
