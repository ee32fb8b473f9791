"""Running a command under bubblewrap: the system's programs, one work folder, and nothing else."""

import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from deckcheck.support import processes
from deckcheck.support.errors import CannotCheck

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc")
_KEPT_VARIABLES = ("PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ")
_TMP_BYTES = 256 * 2**20
_PROBE_SECONDS = 60
# bubblewrap turns death by signal N into status 128 + N. The shell turns it back.
_RAISE_AGAIN = '"$@"; s=$?; [ $s -gt 128 ] && [ $s -lt 160 ] && kill -$((s - 128)) $$; exit $s'


@dataclass(frozen=True)
class Sandbox:
    options: tuple[str, ...]

    def prefix(self, folder: Path, environment: Mapping[str, str]) -> list[str]:
        """The words to put before a command that is to run in `folder`."""
        kept = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
        variables = kept | {"HOME": "/tmp"} | dict(environment)
        settings = [word for pair in variables.items() for word in ("--setenv", *pair)]
        place = ["--bind", str(folder), str(folder), "--chdir", str(folder), "--remount-ro", "/"]
        return ["/bin/sh", "-c", _RAISE_AGAIN, "sh", *self.options, *settings, *place, "--"]


def open_sandbox(folder: Path, *, shown: Iterable[Path], hidden: Iterable[Path]) -> Sandbox:
    """`shown` paths can be read inside. `hidden` ones cannot, even within those. `folder` is for
    a trial run, so that a sandbox that does not work is refused before any submission is blamed.
    """
    program = shutil.which("bwrap") if sys.platform == "linux" else None
    if program is None:
        raise CannotCheck(
            "--sandbox needs bubblewrap, which runs on Linux, and bwrap is not installed. "
            "To install: sudo apt-get install bubblewrap"
        )
    options = [program, "--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--clearenv"]
    options += ["--proc", "/proc", "--dev", "/dev"]
    for scratch in ("/tmp", "/dev/shm"):
        options += ["--size", str(_TMP_BYTES), "--tmpfs", scratch]
    options += ["--remount-ro", "/dev"]
    readable = [path for path in dict.fromkeys([*map(Path, _SYSTEM), *shown]) if path.exists()]
    for path in readable:
        options += ["--ro-bind", str(path), str(path)]
    private = [*(path.resolve() for path in hidden), *_private_files(Path("/etc"))]
    for path in _places_of(private, readable):
        options += ["--tmpfs", str(path)] if path.is_dir() else ["--ro-bind", os.devnull, str(path)]
    sandbox = Sandbox(tuple(options))
    status, output = processes.run([*sandbox.prefix(folder, {}), "true"], timeout=_PROBE_SECONDS)
    if status != 0:
        raise CannotCheck(
            f"--sandbox: bubblewrap does not work here: {output.strip() or 'it gave no reason'}. "
            "It needs version 0.7 or later, and the right to make user namespaces"
        )
    return sandbox


def _places_of(private: list[Path], readable: list[Path]) -> Iterator[Path]:
    """Where each private path would show inside, by the real path or through a linked folder."""
    for folder in readable:
        real = folder.resolve()
        inside = [path for path in private if path.is_relative_to(real) and path.exists()]
        covered: set[Path] = set()
        for path in sorted(inside):
            if covered.isdisjoint((path, *path.parents)):
                covered.add(path)
                yield folder / path.relative_to(real)


def _private_files(folder: Path) -> Iterator[Path]:
    """What not every user may read. Inside, the teacher's own rights would still open it."""
    for parent, subfolders, names in os.walk(folder):
        for path in (Path(parent, name) for name in (*subfolders, *names)):
            if os.access(path, os.R_OK) and not path.lstat().st_mode & stat.S_IROTH:
                yield path


def installation_of(program: str) -> Iterator[Path]:
    """What a program that is installed outside the system's folders needs to run."""
    path = Path(program)
    home = Path.home()
    for place in dict.fromkeys((path, path.resolve())):
        root = place.parent.parent
        if any(place.is_relative_to(system) for system in _SYSTEM):
            continue
        # These hold the user's own files as well as programs.
        personal = home.is_relative_to(root) or root == home / ".local"
        is_installation = place.parent.name == "bin" and (root / "lib").is_dir()
        # A version manager's shim starts one of the installations that lie beside it.
        is_shim = place.parent.name == "shims"
        yield root if (is_installation or is_shim) and not personal else place
