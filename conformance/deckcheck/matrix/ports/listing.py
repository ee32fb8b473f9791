"""Ports and their toolchains, for people and for CI."""

from collections.abc import Sequence
from typing import Any

from deckcheck.matrix.ports.port import Port
from deckcheck.matrix.ports.toolchain import Toolchain, install_command, packages, toolchain_of


def tox_environment(label: str) -> str:
    return label.replace("@", "-")


def _toolchain(port: Port) -> Toolchain:
    return toolchain_of(port, remembered=True)


def listing_lines(ports: Sequence[Port]) -> list[str]:
    columns = [each for port in ports for each in (port, *port.variants())]
    width = max(len(port.label) for port in columns)
    lines = []
    for port in columns:
        problem = _toolchain(port).problem
        state = "missing" if problem else "ready"
        lines.append(f"{port.label:{width}}  {state:7}  {problem or port.manifest.description}")
    return [line.rstrip() for line in lines]


def listing(ports: Sequence[Port]) -> dict[str, Any]:
    return {
        "format": 1,
        "ports": [
            {
                "name": port.label,
                "language": port.manifest.language,
                "description": port.manifest.description,
                "shuffles": port.shuffles,
                "capabilities": port.manifest.capabilities,
                "variants": [other.variant for other in port.variants()],
                "ready": not _toolchain(port).missing,
            }
            for port in ports
        ],
        "jobs": [_job(each) for port in ports for each in (port, *port.variants())],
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
