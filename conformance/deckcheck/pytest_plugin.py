"""The matrix as pytest items, a port by a requirement. It does nothing until it is switched on."""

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


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("deckcheck").addoption("--deckcheck", action="store_true", help=_HELP)
    parser.addini("deckcheck", _HELP, type="bool", default=False)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    config = parent.config
    if file_path.name == "port.toml" and (
        config.getoption("deckcheck") or config.getini("deckcheck")
    ):
        return PortFile.from_parent(parent, path=file_path)
    return None


class PortFile(pytest.File):
    port: "Port"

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
    def run(self) -> "PortRun":
        """One driver serves all of the port's items in this process."""
        from deckcheck.matrix.port_run import Conditions, PortRun
        from deckcheck.results.run import Settings

        run = PortRun(self.port, Settings(), Conditions())
        self.config.add_cleanup(run.close)
        return run


class RequirementItem(pytest.Item):
    def __init__(self, *, row: "Row", **arguments: Any) -> None:
        super().__init__(**arguments)
        self._row = row

    def runtest(self) -> None:
        from deckcheck.reports.failure_text import failure_lines
        from deckcheck.support.errors import CannotCheck
        from deckcheck.support.text import printable

        assert isinstance(self.parent, PortFile)
        run = self.parent.run
        try:
            # Whoever collects a port has asked for it, so a missing toolchain is no skip.
            if run.toolchain.problem:
                raise CannotCheck(f"{run.port.label} cannot be run: {run.toolchain.problem}")
            cell = run.cell(self._row)
        except CannotCheck as error:
            raise pytest.fail.Exception(printable(str(error)), pytrace=False) from None
        if cell.status == "fail" and cell.failure:
            head = [f"{cell.name}: {self._row.requirement.text}"]
            head += [f"This follows from {cell.follows_from}."] * bool(cell.follows_from)
            pytest.fail("\n".join(head + failure_lines(cell.failure)), pytrace=False)
        if cell.status == "known failure":
            pytest.xfail(printable(cell.reason or ""))
        if cell.status != "pass":
            pytest.skip(printable(cell.reason or ""))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.parent.name}: {self._row.name}"
