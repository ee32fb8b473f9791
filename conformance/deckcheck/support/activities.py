"""How work tells a progress display what it is doing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[float, str], None]
"""Takes the share of the work that is done, 0 to 1, and a few words on the step under way."""

_under_way: list[str] = []


@contextmanager
def activity(description: str) -> Iterator[None]:
    """Name work of unknown length, such as a build, while it lasts."""
    _under_way.append(description)
    try:
        yield
    finally:
        _under_way.remove(description)


def activities() -> list[str]:
    """Those under way now, on any thread."""
    return list(_under_way)
