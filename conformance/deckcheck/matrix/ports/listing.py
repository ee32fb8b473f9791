"""Ports and their toolchains, for people and for CI."""

from collections.abc import Sequence
from typing import Any

from deckcheck.matrix.ports.nearby import MAX_FOLDERS, Nearby
from deckcheck.matrix.ports.port import Port
from deckcheck.matrix.ports.toolchain import Toolchain, install_command, packages, toolchain_of
from deckcheck.support.text import one_line
from refdeck.stock import SHUFFLES


def tox_environment(label: str) -> str:
    return label.replace("@", "-")


def _toolchain(port: Port) -> Toolchain:
    return toolchain_of(port, remembered=True)


def _unprobed_toolchain(port: Port) -> Toolchain:
    """Nobody has asked for a port that was merely found, so none of its commands may be run."""
    return toolchain_of(port, probe=False)


def _with_variants(ports: Sequence[Port]) -> list[Port]:
    return [each for port in ports for each in (port, *port.variants())]


def port_lines(ports: Sequence[Port]) -> list[str]:
    return _table([_row(port.label, port, _toolchain(port)) for port in _with_variants(ports)])


def overview_lines(bundled: Sequence[Port], nearby: Nearby) -> list[str]:
    """All that can stand where a PORT goes."""
    rows = [
        _row(port.argument, port, _unprobed_toolchain(port))
        for port in _with_variants(nearby.ports)
    ]
    rows += [(path, "invalid", problem) for path, problem in nearby.invalid.items()]
    lines = port_lines(bundled)
    if rows:
        lines += ["", "Under the current folder:", *_table(rows)]
    if not nearby.complete:
        lines += ["", f"Only the nearest {MAX_FOLDERS:,} folders were searched for ports."]
    stock = [(f"stock:{name}", "ready", shuffle.call) for name, shuffle in SHUFFLES.items()]
    return [*lines, "", "Stock shuffles, for deal, compare and audit --port:", *_table(stock)]


def _row(name: str, port: Port, toolchain: Toolchain) -> tuple[str, str, str]:
    if toolchain.problem:
        return name, "missing", toolchain.problem
    return name, "ready", port.manifest.description


def _table(rows: Sequence[tuple[str, str, str]]) -> list[str]:
    width = max((len(name) for name, _, _ in rows), default=0)
    return [one_line(f"{name:{width}}  {state:7}  {text}".rstrip()) for name, state, text in rows]


def listing(ports: Sequence[Port], nearby: Nearby) -> dict[str, Any]:
    """The jobs are what `deckcheck run --variants` would check, so nearby ports have none."""
    return {
        "format": 1,
        "ports": [
            *(_description(port, _toolchain(port)) for port in ports),
            *(_description(port, _unprobed_toolchain(port)) for port in nearby.ports),
        ],
        "jobs": [_job(port) for port in _with_variants(ports)],
        "invalid": nearby.invalid,
        "stock": {f"stock:{name}": shuffle.call for name, shuffle in SHUFFLES.items()},
    }


def _description(port: Port, toolchain: Toolchain) -> dict[str, Any]:
    return {
        "name": port.label,
        "argument": port.argument,
        "language": port.manifest.language,
        "description": port.manifest.description,
        "shuffles": port.shuffles,
        "capabilities": port.manifest.capabilities,
        "variants": [other.variant for other in port.variants()],
        "ready": not toolchain.missing,
    }


def _job(port: Port) -> dict[str, Any]:
    toolchain = _toolchain(port)
    hints = [tool.install for tool in port.tools().values()]
    managers = sorted({"apt"}.union(*hints))
    return {
        "name": port.label,
        "tox": tox_environment(port.label),
        "port": port.name,
        "variant": port.variant,
        "packages": {manager: packages(hints, manager) for manager in managers},
        "ready": not toolchain.missing,
        "toolchain": toolchain.versions,
        "missing": [tool.problem for tool in toolchain.missing],
        "install": install_command(toolchain.missing),
    }
