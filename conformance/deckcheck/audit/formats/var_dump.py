"""PHP's `var_dump`, which prints each value, with its type, on the line after its key."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from deckcheck.audit.source import Block

_VALUE = re.compile(rb"\]=>\n +(?:string\(\d+\) (.*)|int\((-?\d+)\))")


def is_a_dump(lines: Sequence[str]) -> bool:
    return any(line.endswith("]=>") for line in lines)


def with_values_beside_keys(blocks: Iterable[Block]) -> Iterator[Block]:
    """A rule stands in the place of each value, so that every line keeps its number."""
    return (replace(block, data=_VALUE.sub(rb"] => \1\2\n-", block.data)) for block in blocks)
