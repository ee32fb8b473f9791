"""The quick fairness checks of the matrix."""

from collections.abc import Iterable
from functools import lru_cache

from deckcheck.matrix.checks.dealing import Deck, deals_for_seeds, decks_seeded_once
from deckcheck.matrix.checks.exact import argue_from_bounds, enumerate_orders, sizes_that_fit
from deckcheck.matrix.checks.sampling import as_array
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.exceptions import Inconclusive
from deckcheck.results.fairness import Fairness
from deckcheck.results.run import Proof
from deckcheck.spec.notation import CANONICAL
from deckcheck.stats.battery import Battery
from deckcheck.stats.shape import Shape

_SAMPLE_SEED = 1
_QUICK_CARDS = 5
_QUICK_SEQUENCES = 5000
_FROM_THE_STANDARD_ORDER = Shape(
    labels=CANONICAL[:52],
    suits=[code // 13 for code in range(52)],
    starts={"standard order": range(52)},
    same_start=True,
)


def quick_proof(target: Target) -> Proof:
    sizes = sizes_that_fit(target, _QUICK_CARDS, _QUICK_SEQUENCES)
    proof = Proof(
        distributions=tuple(enumerate_orders(target, size) for size in sizes),
        full_deck=argue_from_bounds(target),
    )
    if not proof.unfair and max(sizes, default=0) < 3:
        raise Inconclusive("even three cards have too many sequences of draws for a quick proof")
    return proof


def judge_sample(target: Target, decks: int) -> Fairness:
    return _judge(decks_seeded_once(target, decks, _SAMPLE_SEED))


def judge_neighbouring_seeds(target: Target, decks: int) -> Fairness:
    return _judge(deals_for_seeds(target, range(decks)))


def _judge(blocks: Iterable[list[tuple[Deck, str]]]) -> Fairness:
    return _verdict_on(b"".join(deck for block in blocks for deck, _ in block))


# Ports that agree deal the same decks, which need be judged only once.
@lru_cache(maxsize=8)
def _verdict_on(decks: bytes) -> Fairness:
    battery = Battery(_FROM_THE_STANDARD_ORDER)
    battery.add(as_array(decks))
    return battery.verdict()
