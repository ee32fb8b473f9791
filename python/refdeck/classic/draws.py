"""Ways to turn a generator's words into a number below a bound. Each suits any generator."""

from refdeck.classic.generators.base import Generator


def scaled(generator: Generator, bound: int) -> int:
    return int(generator.next_double() * bound)


def modulo(generator: Generator, bound: int) -> int:
    return generator.next_int() % bound


def scaled_word(generator: Generator, bound: int) -> int:
    """Like `scaled`, but the fraction is always made of one word."""
    return _word(generator) * bound // _span(generator)


def unbiased_modulo(generator: Generator, bound: int) -> int:
    """PHP's `mt_rand(0, bound - 1)`."""
    return _word_in_whole_cycles(generator, bound) % bound


def next_int(generator: Generator, bound: int) -> int:
    """Java's `nextInt(bound)`: top bits for a power of two, otherwise an unbiased modulo."""
    if bound.bit_count() == 1:
        return scaled_word(generator, bound)
    return unbiased_modulo(generator, bound)


def randbelow(generator: Generator, bound: int) -> int:
    """Python's `randrange(bound)`. For a power of two it takes one bit more than it needs."""
    _check_bound(bound, _span(generator) - 1)
    while (draw := scaled_word(generator, 1 << bound.bit_length())) >= bound:
        pass
    return draw


def masked(generator: Generator, bound: int) -> int:
    """The low bits, drawn again until they fit, as in numpy's shuffle, Ruby and libc++."""
    if bound == 1:
        return 0
    while (draw := unbiased_modulo(generator, 1 << (bound - 1).bit_length())) >= bound:
        pass
    return draw


def divided(generator: Generator, bound: int) -> int:
    """The number of the equal bucket into which a word falls, as in libstdc++."""
    largest = _span(generator) - 1
    _check_bound(bound, largest)
    while (draw := _word(generator) // (largest // bound)) >= bound:
        pass
    return draw


def lemire(generator: Generator, bound: int) -> int:
    """Daniel Lemire's unbiased multiplication, on the top 32 bits of a wider word."""
    return _multiply(generator, bound, min(_span(generator), 2**32))


def go_intn(generator: Generator, bound: int) -> int:
    """`Intn` of Go's `math/rand`: an unbiased modulo of the top 31 bits."""
    span = min(_span(generator), 2**31)
    _check_bound(bound, span)
    while (word := scaled_word(generator, span)) >= span - span % bound:
        pass
    return word % bound


def go_v2_intn(generator: Generator, bound: int) -> int:
    """`IntN` of Go's `math/rand/v2`: low bits for a power of two, otherwise Lemire's method."""
    if bound.bit_count() == 1:
        return _word(generator) % bound
    return _multiply(generator, bound, _span(generator))


def _multiply(generator: Generator, bound: int, span: int) -> int:
    _check_bound(bound, span)
    while True:
        draw, remainder = divmod(scaled_word(generator, span) * bound, span)
        if remainder >= span % bound:
            return draw


def _word_in_whole_cycles(generator: Generator, bound: int) -> int:
    span = _span(generator)
    _check_bound(bound, span)
    while (word := _word(generator)) >= span - span % bound:
        pass
    return word


def _word(generator: Generator) -> int:
    """The next word, counted from the lowest that the generator gives."""
    return generator.next_int() - generator.outputs.start


def _span(generator: Generator) -> int:
    return generator.outputs.stop - generator.outputs.start


def _check_bound(bound: int, largest: int) -> None:
    # Beyond the generator's width, a draw that rejects words would never end.
    if not 1 <= bound <= largest:
        raise ValueError(
            f"bound {bound} is out of range for this generator: expected 1 to {largest}"
        )
