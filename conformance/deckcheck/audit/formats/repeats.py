"""Tells a record that was written twice from a deal that came up twice."""

from collections.abc import Hashable

_MOST_REMEMBERED = 2_000_000


class SeenRecords:
    """Remembers records by their hashes, and starts afresh rather than outgrow its limit."""

    def __init__(self) -> None:
        self._hashes: set[int] = set()

    def is_repeat(self, record: Hashable) -> bool:
        """Whether the record was given before. From here on, it was."""
        key = hash(record)
        if key in self._hashes:
            return True
        if len(self._hashes) >= _MOST_REMEMBERED:
            self._hashes.clear()
        self._hashes.add(key)
        return False
