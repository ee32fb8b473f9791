"""What counts as usual in an input that may have a few faults."""

from collections.abc import Iterable

NEARLY_ALWAYS = 0.9


def nearly_all(flags: Iterable[object]) -> bool:
    answers = list(map(bool, flags))
    return bool(answers) and sum(answers) >= NEARLY_ALWAYS * len(answers)
