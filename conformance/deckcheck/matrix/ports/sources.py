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
        for path in (Path(folder, name) for name in sorted(names)):
            if path.is_file():
                files.append(path)
                size += path.stat().st_size
            if len(files) > MAX_FILES or size > MAX_BYTES:
                raise CannotCheck(
                    f"{root} holds more than {MAX_FILES:,} files or {MAX_BYTES // 10**6} MB; "
                    "give the port a folder of its own, and reach the rest through {port}"
                )
    return files


def digest(roots: Iterable[Path], *, without: Path | None = None) -> str:
    """Covers the names and contents of the files, and not where their root lies."""
    summary = hashlib.sha256()
    for root in roots:
        for path in source_files(root, without=without):
            try:
                with path.open("rb") as file:
                    content = hashlib.file_digest(file, "sha256").digest()
            except OSError as error:
                raise CannotCheck(f"{path}: cannot be read: {error.strerror}") from None
            summary.update(os.fsencode(path.relative_to(root).as_posix()) + b"\0" + content)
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
