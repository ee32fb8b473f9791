"""`deckcheck record`: pinning the deals that a port gives today."""

import time
from pathlib import Path

from deckcheck.matrix.checks.recorded import present_deals
from deckcheck.matrix.checks.seeding import check_deals_again
from deckcheck.matrix.opening import open_target
from deckcheck.matrix.ports.port import Port
from deckcheck.matrix.ports.record import RECORD, Record, record_text
from deckcheck.support.errors import CannotCheck
from deckcheck.support.files import check_writable, write_whole


def record_deals(port: Port, seeds: int, *, replace: bool, timeout: float) -> Path:
    """Raises `PortFailed`, and writes nothing, unless the deals are whole and repeatable."""
    path = port.folder / RECORD
    if (path.exists() or path.is_symlink()) and not replace:
        raise CannotCheck(f"{path} is there already, and is left as it is; --replace replaces it")
    check_writable(path)
    record: Record = {}
    for shuffle in port.shuffles:
        with open_target(port, shuffle, None, timeout) as target:
            began = time.time()
            # Many programs take seed 0 to mean no seed.
            record[shuffle] = deals = present_deals(target, range(1, seeds + 1))
            check_deals_again(target, {seed: decks[0] for seed, decks in deals.items()}, began)
    write_whole(path, record_text(record))
    return path
