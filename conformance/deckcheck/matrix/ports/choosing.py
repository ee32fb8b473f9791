"""Which ports a run has."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from deckcheck.matrix.ports.port import Port, bundled_ports, find_port


def choose_ports(arguments: Sequence[str], *, variants: bool = False) -> list[Port]:
    """The ports named, or all bundled ones, each once."""
    ports = list(map(find_port, arguments)) or bundled_ports()
    if variants:
        ports = [each for port in ports for each in (port, *port.variants())]
    return with_distinct_names(list({(port.folder, port.variant): port for port in ports}.values()))


def with_distinct_names(ports: Sequence[Port]) -> list[Port]:
    """Two folders of one name go by their paths."""
    uses = Counter(port.label for port in ports)
    return [
        replace(port, name=port.argument.removesuffix(f"@{port.variant}"))
        if uses[port.label] > 1
        else port
        for port in ports
    ]
