"""Work of unknown length, such as a build, which a progress display names while it lasts."""

from collections.abc import Iterator
from contextlib import contextmanager

_under_way: list[str] = []


@contextmanager
def activity(description: str) -> Iterator[None]:
    _under_way.append(description)
    try:
        yield
    finally:
        _under_way.remove(description)


def activities() -> list[str]:
    """Those under way now, on any thread."""
    return list(_under_way)
