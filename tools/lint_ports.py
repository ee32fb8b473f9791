"""Run the `lint` commands of every bundled port: its language's warnings, as errors."""

import shutil
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from deckcheck.matrix.exceptions import PortFailed
from deckcheck.matrix.opening import open_build
from deckcheck.matrix.ports.port import Port, bundled_ports, find_port
from deckcheck.reports.failure_text import failure_lines
from deckcheck.support.errors import CannotCheck


def is_clean(port: Port) -> bool:
    try:
        with open_build(port, for_lint=True) as build, tempfile.TemporaryDirectory() as scratch:
            # Linters write files, and another run may be using the cached build.
            copy = replace(build, folder=shutil.copytree(build.folder, Path(scratch, "port")))
            for command in port.manifest.commands.lint:
                copy.run(command, "the linter")
    except PortFailed as failed:
        print(f"{port.label}: FAILED", *failure_lines(failed.failure), sep="\n")
        return False
    except CannotCheck as error:
        print(error)
        return False
    print(f"{port.label}: clean")
    return True


def main() -> None:
    ports = list(map(find_port, sys.argv[1:])) or bundled_ports()
    verdicts = [is_clean(port) for port in ports if port.manifest.commands.lint]
    sys.exit(0 if verdicts and all(verdicts) else 1)


if __name__ == "__main__":
    main()
