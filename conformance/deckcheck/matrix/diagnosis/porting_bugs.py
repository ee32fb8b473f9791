"""Models of the standard shuffle with one usual porting bug each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

_MASK = 2**64 - 1
_MOST_REDRAWS = 1000


def _signed(word: int, bits: int = 64) -> int:
    word %= 1 << bits
    return word - (1 << bits) if word >> bits - 1 else word


Below = Callable[["Stream", int], int]


def _redraw(stream: "Stream", bound: int) -> int:
    for _ in range(_MOST_REDRAWS):
        if (draw := stream.top_bits(bound)) < bound:
            return draw
    return -1


def _fisher_yates_steps(size: int) -> list[tuple[int, int]]:
    return [(i, i + 1) for i in range(size - 1, 0, -1)]


@dataclass(frozen=True)
class PortingBug:
    """With no field but `advice` given, this is the standard shuffle itself."""

    advice: str
    seed: Callable[[int], int] = lambda seed: seed
    signed_shifts: frozenset[str] = frozenset()
    below: Below = _redraw
    steps: Callable[[int], list[tuple[int, int]]] = _fisher_yates_steps
    """For a deck's size, each position to swap and the bound of its draw."""


class Stream:
    """The generator under a bug."""

    def __init__(self, bug: PortingBug, seed: int) -> None:
        self._bug = bug
        self.state = [self._mix(bug.seed(seed) + n * 0x9E3779B97F4A7C15) for n in (1, 2, 3, 4)]

    def _shift(self, word: int, bits: int, place: str) -> int:
        word &= _MASK
        return (_signed(word) if place in self._bug.signed_shifts else word) >> bits

    def _mix(self, x: int) -> int:
        z = (x ^ self._shift(x, 30, "30")) * 0xBF58476D1CE4E5B9
        z = (z ^ self._shift(z, 27, "27")) * 0x94D049BB133111EB
        return (z ^ self._shift(z, 31, "31")) & _MASK

    def _rotate(self, word: int, bits: int) -> int:
        return (word << bits | self._shift(word, 64 - bits, "rotl")) & _MASK

    def output(self) -> int:
        s0, s1, s2, s3 = self.state
        self.state = [
            s0 ^ s3 ^ s1,
            s1 ^ s2 ^ s0,
            s2 ^ s0 ^ s1 << 17 & _MASK,
            self._rotate(s3 ^ s1, 45),
        ]
        return self._rotate(s1 * 5, 7) * 9 & _MASK

    def top_bits(self, bound: int) -> int:
        return self._shift(self.output(), 64 - (bound - 1).bit_length(), "draw")

    def below(self, bound: int) -> int:
        return self._bug.below(self, bound)

    def shuffled(self, size: int) -> list[int]:
        cards = list(range(size))
        for i, bound in self._bug.steps(size):
            # A negative draw counts from the end in some languages, and crashes in the others.
            j = self.below(bound) % size
            cards[i], cards[j] = cards[j], cards[i]
        return cards


def _unsigned_redraw(stream: Stream, bound: int) -> int:
    """A draw that went negative is a huge number to an unsigned comparison, and is redrawn."""
    for _ in range(_MOST_REDRAWS):
        if 0 <= (draw := stream.top_bits(bound)) < bound:
            return draw
    return -1


def _modulo_of(source: Callable[[Stream, int], int]) -> Below:
    return lambda stream, bound: source(stream, bound) % bound


def _signed_shift_bugs() -> Iterator[PortingBug]:
    fix = "copies the sign bit. Every >> of the generator must be logical (>>> in Java)"
    places = {
        "SplitMix64": ("30", "27", "31"),
        **{f"SplitMix64's shift by {bits}": (bits,) for bits in ("30", "27", "31")},
        "the rotation": ("rotl",),
        "the bounded draw": ("draw",),
        "SplitMix64 and the rotation": ("30", "27", "31", "rotl"),
        "SplitMix64 and the bounded draw": ("30", "27", "31", "draw"),
        "the whole generator": ("30", "27", "31", "rotl", "draw"),
    }
    for where, shifts in places.items():
        bug = PortingBug(f"A signed shift in {where} {fix}.", signed_shifts=frozenset(shifts))
        yield bug
        if "draw" in shifts:
            yield replace(bug, below=_unsigned_redraw)


def _seed_bugs() -> Iterator[PortingBug]:
    cut = "The seed is cut to 32 bits. Keep it in a 64-bit integer from the request on."
    yield PortingBug(cut, seed=lambda seed: seed % 2**32)
    yield PortingBug(cut, seed=lambda seed: _signed(seed, 32))
    yield PortingBug(cut, seed=lambda seed: min(seed, 2**32 - 1))
    double = "The seed passes through a double, which keeps only 53 bits. Parse it as an integer."
    yield PortingBug(double, seed=lambda seed: int(float(seed)))
    yield PortingBug(double, seed=lambda seed: int(float(_signed(seed))))
    yield PortingBug(double, seed=lambda seed: min(int(float(seed)), 2**63 - 1))
    yield PortingBug(
        "The seed is parsed as a signed number, so all from 2^63 up become 2^63 - 1.",
        seed=lambda seed: min(seed, 2**63 - 1),
    )


def _modulo_bugs() -> Iterator[PortingBug]:
    advice = (
        "The draw takes a modulo in place of the redraw. Take the top bit_length(n - 1) bits of "
        "an output, and draw again while they are not below n."
    )
    sources: list[Callable[[Stream, int], int]] = [
        Stream.top_bits,
        lambda stream, _: stream.output(),
        lambda stream, _: _signed(stream.output()),
        lambda stream, _: abs(_signed(stream.output())),
        lambda stream, _: stream.output() % 2**32,
        lambda stream, _: stream.output() % 2**63,
        lambda stream, _: stream.output() >> 1,
        lambda stream, _: stream.output() >> 32,
        lambda stream, _: stream.output() >> 33,
    ]
    return (PortingBug(advice, below=_modulo_of(source)) for source in sources)


ENDS_EARLY = "A loop bound: the loop stops one step early, so its last swap is left out."
STARTS_LATE = "A loop bound: the loop starts one step late, so its first swap is left out."
RUNS_ON = "A loop bound: the loop runs one step too far, and makes a draw too many."
DRAWS_SHORT = "A loop bound: each draw's bound is one too small, so one position is never drawn."


def _loop_bugs() -> Iterator[PortingBug]:
    steps = _fisher_yates_steps
    yield PortingBug(ENDS_EARLY, steps=lambda size: steps(size)[:-1])
    yield PortingBug(STARTS_LATE, steps=lambda size: steps(size)[1:])
    yield PortingBug(RUNS_ON, steps=lambda size: [*steps(size), (0, 1)])
    yield PortingBug(DRAWS_SHORT, steps=lambda size: [(i, i) for i, _ in steps(size)])
    yield PortingBug(
        "A loop bound: each card is swapped with any card, not with one at or before it.",
        steps=lambda size: [(i, size) for i, _ in steps(size)],
    )
    yield PortingBug(
        "The loop runs upwards. It must run from the last position down to 1.",
        steps=lambda size: steps(size)[::-1],
    )


NO_BUG = PortingBug("")
PORTING_BUGS = (*_seed_bugs(), *_signed_shift_bugs(), *_modulo_bugs(), *_loop_bugs())
