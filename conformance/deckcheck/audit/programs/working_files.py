"""Noticing that a program writes files, which runs side by side would write at the same time."""

import contextlib
import os
from itertools import islice
from pathlib import Path

_MOST_FILES = 2000


class WorkingFiles:
    """Watches the files directly in a program's working folder during its first run."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder or Path()
        self._before: dict[str, int] | None = self._times()
        self.written = False

    def first_run_is_over(self) -> None:
        if self._before is not None:
            self.written, self._before = self._times() != self._before, None

    @property
    def note(self) -> str | None:
        if not self.written:
            return None
        return "A file in the working folder changed during the first run, so runs took turns."

    def _times(self) -> dict[str, int]:
        times = {}
        with contextlib.suppress(OSError), os.scandir(self._folder) as entries:
            for entry in islice(entries, _MOST_FILES):
                with contextlib.suppress(OSError):
                    if entry.is_file():
                        times[entry.name] = entry.stat().st_mtime_ns
        return times
