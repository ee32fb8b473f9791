"""What every generator offers."""

from abc import ABC, abstractmethod

MASK_32 = 2**32 - 1
MASK_64 = 2**64 - 1


class Generator(ABC):
    outputs: range
    """The values that `next_int` can give."""

    @abstractmethod
    def next_int(self) -> int:
        """The next word, of the generator's own width."""

    def next_double(self) -> float:
        """A fraction from 0 up to, and without, 1."""
        return self.next_int() / self.outputs.stop


def split_into_words(number: int) -> list[int]:
    """The 32-bit words of a number that is not negative, lowest first. Zero has one."""
    return [number >> shift & MASK_32 for shift in range(0, max(number.bit_length(), 1), 32)]


def as_int32(number: int) -> int:
    """The number as a signed 32-bit variable would hold it."""
    return (number + 2**31) % 2**32 - 2**31
