"""The matrix as pytest items, a port by a requirement. It does nothing until it is switched on.

Every pytest on the machine imports this module, so it must load under old versions too.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from deckcheck.matrix.port_run import PortRun
    from deckcheck.matrix.ports.port import Port
    from deckcheck.matrix.rows import Row

_HELP = "collect each port.toml under the test paths as deckcheck's requirements"

_IS_RECENT_PYTEST = hasattr(pytest, "version_tuple")  # Since 7, like the hook's `file_path`.


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("deckcheck").addoption("--deckcheck", action="store_true", help=_HELP)
    parser.addini("deckcheck", _HELP, type="bool", default=False)


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("deckcheck") or config.getini("deckcheck"):
        if not _IS_RECENT_PYTEST:
            raise pytest.UsageError(
                f"--deckcheck needs pytest 7 or later, not {pytest.__version__}"
            )
        config.pluginmanager.register(_PortCollection())


class _PortCollection:
    """pytest checks a hook's arguments when it is registered, so this one is held back."""

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> PortFile | None:
        if file_path.name != "port.toml":
            return None
        return PortFile.from_parent(parent, path=file_path)


class PortFile(pytest.File):
    port: Port

    def collect(self) -> Iterator[pytest.Item]:
        from deckcheck.matrix.ports.port import find_port
        from deckcheck.matrix.rows import rows
        from deckcheck.results.run import Settings
        from deckcheck.support.errors import CannotCheck
        from deckcheck.support.text import printable

        try:
            self.port = find_port(str(self.path.parent))
        except CannotCheck as error:
            raise self.CollectError(printable(str(error))) from None
        for row in rows(Settings()):
            if not self.port.not_claimed(*row):
                shuffle = f"[{row.shuffle}]" if row.shuffle else ""
                yield RequirementItem.from_parent(self, name=row.requirement.id + shuffle, row=row)

    @cached_property
    def run(self) -> PortRun:
        """One driver serves all of the port's items in this process."""
        from deckcheck.matrix.port_run import Conditions, PortRun
        from deckcheck.results.run import Settings

        run = PortRun(self.port, Settings(), Conditions())
        self.config.add_cleanup(run.close)
        return run


class RequirementItem(pytest.Item):
    def __init__(self, *, row: Row, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._row = row

    def runtest(self) -> None:
        from deckcheck.reports.failure_text import failure_lines
        from deckcheck.support.errors import CannotCheck
        from deckcheck.support.text import printable

        assert isinstance(self.parent, PortFile)
        run = self.parent.run
        try:
            # Whoever collects a port has asked for it, so a missing toolchain is a failure.
            if run.toolchain.problem:
                raise CannotCheck(f"{run.port.label} cannot be run: {run.toolchain.problem}")
            cell = run.cell(self._row)
        except CannotCheck as error:
            raise pytest.fail.Exception(printable(str(error)), pytrace=False) from None
        if cell.status == "fail" and cell.failure:
            head = [f"{cell.name}: {self._row.requirement.text}"]
            if cell.follows_from:
                head.append(f"This follows from {cell.follows_from}.")
            if cell.check_after:
                head.append(f"Check this again once {cell.check_after} is fixed.")
            pytest.fail("\n".join(head + failure_lines(cell.failure)), pytrace=False)
        if cell.status == "known failure":
            pytest.xfail(printable(cell.reason or ""))
        if cell.status != "pass":
            pytest.skip(printable(cell.reason or ""))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.parent.name}: {self._row.name}"
