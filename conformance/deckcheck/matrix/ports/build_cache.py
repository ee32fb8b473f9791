"""The builds in the cache, and what decides whether one may be used again."""

import hashlib
import json
import os
import re
import shutil
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from deckcheck.matrix.ports.leftovers import is_binary
from deckcheck.matrix.ports.port import Port
from deckcheck.matrix.ports.sources import content_of
from deckcheck.support import cache
from deckcheck.support.file_trace import FileStates, are_unchanged
from deckcheck.support.files import write_whole

_KEPT_UNUSED_SECONDS = 30 * 86400
_KEPT_REPLACED_SECONDS = 86400
_UNREADABLE_ENTRY = (OSError, ValueError, LookupError, TypeError, AttributeError)
# Any variable may change a build, except those that only tell one shell or test from the next.
_SESSION_VARIABLES = re.compile(
    r"_|(OLD)?PWD|SHLVL|COLUMNS|LINES|NO_COLOR|COLORTERM|TERM(_.*)?|TMUX.*|STY|WINDOWID|GPG_TTY"
    r"|(SSH|XDG_SESSION|PYTEST|TOX)_.*|PYTHONHASHSEED|OPENBLAS_NUM_THREADS|DECKCHECK_CACHE"
)
# Compilers take options and folders to search from these without being told to.
_COMPILER_VARIABLES = re.compile(r".*FLAGS|CPATH|CLASSPATH|.*INCLUDE(_PATH)?|LIBRARY_PATH")
# An absolute path, alone or after an option such as -I; or a way to the user's home folder.
_OUTSIDE_PATH = re.compile(
    r"(?:(?<![\w.)}/*<\\])|(?<=-[A-Za-z]))(?P<top>/\w[\w.-]{0,50}|[A-Za-z]:[/\\]\w[\w.-]{0,50})"
    r"|(?<!\w)~/|\bHOME\b|\bUSERPROFILE\b"
)


def build_key(*facts: object, environment: Mapping[str, str] | None = None) -> str:
    variables = sorted(
        pair for pair in (environment or {}).items() if not _SESSION_VARIABLES.fullmatch(pair[0])
    )
    return hashlib.sha256(ascii((facts, variables)).encode()).hexdigest()[:20]


def names_outside_files(port: Port, files: Iterable[Path]) -> bool:
    """Whether a build that could not be traced may have read the user's files outside the port.

    The copy lies in the cache, so a relative path leads to none of them.
    """
    if port.manifest.watch:
        return True
    texts = [content_of(path).decode("utf-8", "replace") for path in files if not is_binary(path)]
    words = {word for text in texts for word in re.findall(r"\w+", text)}
    tool_variables = {name for tool in port.tools().values() for name in (tool.env, tool.home)}
    named = {word for word in words if not _SESSION_VARIABLES.fullmatch(word)} - {"PATH"}
    texts += [
        value
        for name, value in os.environ.items()
        if (name in named and name not in tool_variables) or _COMPILER_VARIABLES.fullmatch(name)
    ]
    return any(_leads_outside(text) for text in texts)


def _leads_outside(text: str) -> bool:
    # The first line of a script names its interpreter, which is a tool and not a source.
    matches = _OUTSIDE_PATH.finditer(re.sub(r"\A#!.*|/dev/\w+", "", text))
    return any(match["top"] is None or Path(match["top"]).exists() for match in matches)


class CacheEntry:
    """A small file that names the newest build for a key, and what that read outside its folder.

    Each build has a folder of its own, so that a new one never disturbs a run of the old.
    """

    def __init__(self, label: str, key: str) -> None:
        self._builds = cache.cache_folder("builds")
        self._name = re.sub(r"[^\w-]", "_", label, flags=re.ASCII)[:40]
        self._file = self._builds / f"{self._name}-{key}.json"

    def folder(self) -> Path | None:
        """The build, if there is one and nothing that it read has changed."""
        try:
            entry = json.loads(self._file.read_bytes())
            folder: Path = self._builds / entry["folder"]
            if not folder.is_dir() or not are_unchanged(entry["outside"]):
                return None
        except _UNREADABLE_ENTRY:
            return None
        with suppress(OSError):
            os.utime(folder)
            os.utime(self._file)
        return folder

    @contextmanager
    def locked(self) -> Iterator[None]:
        from filelock import FileLock

        try:
            with FileLock(self._file.with_suffix(".lock")):
                yield
        except OSError as error:
            raise cache.unusable(self._builds, error) from None

    def new_folder(self) -> Path:
        self._remove_unused()
        return self._builds / f"{self._name}-{os.urandom(6).hex()}"

    def keep(self, folder: Path, outside: FileStates) -> None:
        with suppress(*_UNREADABLE_ENTRY):
            # The build that this replaces is dropped soon, but a run may still be using it.
            expiring = time.time() - _KEPT_UNUSED_SECONDS + _KEPT_REPLACED_SECONDS
            os.utime(
                self._builds / json.loads(self._file.read_bytes())["folder"], (expiring, expiring)
            )
        write_whole(self._file, json.dumps({"folder": folder.name, "outside": outside}))

    def _remove_unused(self) -> None:
        # Files go first, so that no entry names a folder that is half removed.
        for path in sorted(self._builds.iterdir(), key=Path.is_dir):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime < _KEPT_UNUSED_SECONDS:
                    continue
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()
