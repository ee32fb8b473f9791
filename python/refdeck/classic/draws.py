"""Ways to turn a generator's output into a number below a bound."""

from refdeck.classic.generators import Generator


def scaled(generator: Generator, bound: int) -> int:
    return int(generator.next_double() * bound)


def modulo(generator: Generator, bound: int) -> int:
    return generator.next_int() % bound


def next_int(generator: Generator, bound: int) -> int:
    """Java's `nextInt(bound)`: top bits for a power of two, otherwise an unbiased modulo."""
    if bound.bit_count() == 1:
        return generator.next_int() * bound >> 31
    whole_cycles = 2**31 - 2**31 % bound
    while (output := generator.next_int()) >= whole_cycles:
        pass
    return output % bound
