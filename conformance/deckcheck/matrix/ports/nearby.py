"""Finding the ports under the current folder."""

import os
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path

from deckcheck.matrix.ports.port import BUNDLED, MANIFEST, Port, find_port
from deckcheck.support.cache import cache_root
from deckcheck.support.errors import CannotCheck

# Enough for a large repository, and still quick in a home folder.
MAX_FOLDERS = 5000
_SKIPPED_NAMES = frozenset({"node_modules", "site-packages", "__pycache__"})
# A folder that holds one of these is a virtual environment or a tool's cache.
_SKIPPED_MARKS = frozenset({"pyvenv.cfg", "CACHEDIR.TAG"})


@dataclass
class Nearby:
    ports: list[Port] = field(default_factory=list)
    invalid: dict[str, str] = field(default_factory=dict)
    """By path, what is wrong with the manifest."""
    complete: bool = True


def ports_nearby() -> Nearby:
    """The nearest folders are searched first. Hidden folders and links are not searched."""
    folders, complete = _folders_with_manifests()
    nearby = Nearby(complete=complete)
    for folder in sorted(folders):
        path = f"./{folder.as_posix()}" if folder.parts else "."
        try:
            port = find_port(path)
            port.variants()
        except CannotCheck as error:
            nearby.invalid[path] = str(error)
        else:
            nearby.ports.append(port)
    return nearby


def _folders_with_manifests() -> tuple[list[Path], bool]:
    ours = (BUNDLED.resolve(), cache_root().resolve())
    found, waiting = [], deque([Path()])
    for _ in range(MAX_FOLDERS):
        if not waiting:
            break
        folder = waiting.popleft()
        try:
            with os.scandir(folder) as entries:
                is_folder = {entry.name: entry.is_dir(follow_symlinks=False) for entry in entries}
        except OSError:
            continue
        if MANIFEST in is_folder and not any(map(folder.resolve().is_relative_to, ours)):
            found.append(folder)
        if _SKIPPED_MARKS.isdisjoint(is_folder):
            waiting += (
                folder / name
                for name in sorted(is_folder)
                if is_folder[name] and not name.startswith(".") and name not in _SKIPPED_NAMES
            )
    return found, not waiting
