"""The audit of a port's shuffle."""

from collections.abc import Callable

from msgspec.structs import replace

from deckcheck.audit.audit import Audit, shape_of_pack
from deckcheck.audit.reading.decks import Sound
from deckcheck.audit.reading.packs import named_pack
from deckcheck.matrix.checks.sampling import sample_decks
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.opening import target_command
from deckcheck.results.audit import AuditResults
from deckcheck.results.reading import WhatWasRead

_DEFAULT_DECKS = 100_000


def audit_port(
    target: Target, decks: int | None, seed: int, rate: float, advance: Callable[[float, str], None]
) -> AuditResults:
    wanted, pack = decks or _DEFAULT_DECKS, named_pack(52, 0)
    shape = shape_of_pack(pack, named=True, start=range(52), same_start=True)
    audit = Audit(shape, pack, pack.labels, rate)
    blocks = (Sound(block, None) for block in sample_decks(target, wanted, seed=seed))
    audit.take(blocks, lambda: advance(audit.decks / wanted, ""))
    read = WhatWasRead(
        decks=audit.decks,
        cards=pack.size,
        pack=pack.description,
        notation="the port's own",
        layout="the protocol",
        notes=(
            f"The {target.shuffle} shuffle was seeded once, with {seed}, and began each deck "
            "from the standard order.",
        ),
    )
    again = target_command("audit", target, {"decks": wanted, "seed": seed, "rate": rate})
    results = audit.results(read, target.name, again)
    return replace(results, shuffle=target.shuffle, seed=str(seed))
