"""The matrix's quick checks of fairness. Each leaves its evidence on the target."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import ceil, log

from deckcheck.matrix.checks.dealing import (
    DeckCodes,
    all_decks,
    deals_for_seeds,
    decks_seeded_once,
)
from deckcheck.matrix.checks.exact import argue_from_bounds, enumerate_orders, sizes_that_fit
from deckcheck.matrix.checks.sampling import as_array
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.exceptions import Inconclusive, PortFailed
from deckcheck.matrix.protocol import MAX_DECK, LoadDeck, NewDeck
from deckcheck.results.fairness import Fairness
from deckcheck.results.run import Failure, Proof
from deckcheck.spec.notation import CANONICAL
from deckcheck.stats.battery import Battery
from deckcheck.stats.reach import deals_needed
from deckcheck.stats.shape import Shape, usual_starts

_SAMPLE_SEED = 1
_RATE = 1e-6
_QUICK_CARDS = 5
_QUICK_SEQUENCES = 5000
# Hands, short packs, both sides of 52 and of 64, two packs, and the protocol's largest deck.
_OTHER_SIZES = (2, 3, 4, 5, 8, 13, 32, 51, 54, 65, 104, MAX_DECK)
# A shuffle of few cards is cheap, and its whole distribution can be seen in a full sample.
_FEW_CARDS = 5
_SHARE_OF_DECKS_AT_OTHER_SIZES = 0.25
# How rarely a fair shuffle leaves one position's card in place in all of its tries.
_CHANCE_OF_STAYING = 1e-13
_SEEDING_ADVICE = (
    "The fault is in the seeding. Only `seed` may seed the generator, with all of the seed's "
    "bits, and it must run on through `new`, `load` and `shuffle`."
)


def check_exactly(target: Target) -> None:
    sizes = sizes_that_fit(target, _QUICK_CARDS, _QUICK_SEQUENCES)
    proof = Proof(
        distributions=tuple(enumerate_orders(target, size) for size in sizes),
        full_deck=argue_from_bounds(target),
    )
    if not proof.unfair and max(sizes, default=0) < 3:
        raise Inconclusive("even three cards have too many sequences of draws for a quick proof")
    target.proof = proof
    if not proof.unfair:
        return
    message = proof.full_deck.summary if proof.full_deck else ""
    for found in (found for found in proof.distributions if not found.fair):
        message = (
            f"on {found.cards} cards it reaches {found.reached} of {found.orders} orders, with "
            f"chances from {found.least_likely.chance} to {found.likeliest.chance}; "
            f"each should have 1/{found.orders}"
        )
    raise PortFailed(Failure(kind="bias", message=message))


def check_sample(target: Target, decks: int) -> None:
    _judge_full_decks(target, all_decks(decks_seeded_once(target, decks, _SAMPLE_SEED)), decks)


def check_neighbouring_seeds(target: Target, decks: int) -> None:
    _judge_full_decks(target, all_decks(deals_for_seeds(target, range(decks))), decks)


def check_other_sizes(target: Target, decks: int) -> None:
    """Without a model, a fair shuffle of 52 cards says nothing about any other number."""
    starts = {size: start for size in range(2, MAX_DECK + 1) if (start := _start(target, size))}
    for size, start in starts.items():
        _check_every_position_moves(target, start, size)
    for size in filter(starts.__contains__, _OTHER_SIZES):
        count = decks if size <= _FEW_CARDS else ceil(decks * _SHARE_OF_DECKS_AT_OTHER_SIZES)
        sample = all_decks(decks_seeded_once(target, count, _SAMPLE_SEED, starts[size]))
        order = target.profile.cards_of(starts[size])
        fairness = _verdict(b"".join(sample), order, _RATE / len(_OTHER_SIZES), start_known=True)
        if fairness.verdict == "bias":
            target.fairness = fairness
            raise _biased(target, fairness, f"{fairness.decks:,} decks of {size} cards")


def _start(target: Target, size: int) -> NewDeck | LoadDeck | None:
    """Copies of a card lie side by side, so that a card still tells where it came from."""
    port = target.profile.port
    if size <= 52:
        return target.new_deck(size=size)
    if port.serves(LoadDeck):
        return LoadDeck(tuple(position * 52 // size for position in range(size)))
    return None


def _check_every_position_moves(target: Target, start: NewDeck | LoadDeck, size: int) -> None:
    order = target.profile.cards_of(start)
    tries = ceil(log(_CHANCE_OF_STAYING) / log(max(Counter(order).values()) / size))
    # Each size has a seed of its own, so that one unlucky run of draws does not count many times.
    sample = all_decks(decks_seeded_once(target, tries, size, start))
    stuck = [at + 1 for at in range(size) if all(deck[at] == order[at] for deck in sample)]
    if stuck:
        which = "no card" if len(stuck) == size else f"card {stuck[0]} never"
        message = f"in {tries} shuffles of {size} cards, {which} moved"
        raise PortFailed(Failure(kind="bias", message=message, seed=str(size)))


def _judge_full_decks(target: Target, decks: Sequence[DeckCodes], wanted: int) -> None:
    # A program may begin from another order than it declares, and nothing else would show that.
    order = tuple(range(52)) if target.has_driver else target.model.start
    fairness = _verdict(b"".join(decks), order, _RATE, start_known=target.has_driver)
    target.fairness = fairness
    if fairness.verdict == "bias":
        raise _biased(target, fairness, f"{fairness.decks:,} decks")
    if fairness.verdict == "not judged":
        raise Inconclusive(fairness.reason)
    needed = deals_needed(_shape(order, start_known=target.has_driver)) or 0
    if len(decks) < min(needed, wanted):
        raise Inconclusive(
            f"the time allowed gave {len(decks):,} decks, and it takes {needed:,} to show the "
            "commonest mistake; raise `budget` in port.toml"
        )


def _biased(target: Target, fairness: Fairness, sample: str) -> PortFailed:
    advice = None
    if fairness.seeding and target.has_driver:
        advice = _SEEDING_ADVICE
    elif fairness.cause and not fairness.seeding:
        advice = f"Likely, {fairness.cause.text} Fix: {fairness.cause.fix}"
    message = f"bias in {sample}: {fairness.findings[0].text}"
    return PortFailed(Failure(kind="bias", message=message, diagnosis=advice))


def _shape(order: tuple[int, ...], *, start_known: bool) -> Shape:
    copies = Counter(order)
    labels = CANONICAL[: len(copies)]
    starts: dict[str, Sequence[int]] = {"standard order": order}
    if not start_known:
        others = {name: usual for name, usual in usual_starts(labels).items() if usual != order}
        starts = {"fresh order": order, **others}
    return Shape(
        labels=labels,
        copies=[copies[code] for code in range(len(labels))] if len(order) > 52 else (),
        suits=[code // 13 for code in range(len(labels))],
        starts=starts,
        same_start=True,
    )


# Ports that agree deal the same decks, which need be judged only once.
@lru_cache(maxsize=32)
def _verdict(decks: bytes, order: tuple[int, ...], rate: float, *, start_known: bool) -> Fairness:
    battery = Battery(_shape(order, start_known=start_known), rate)
    battery.add(as_array(decks, len(order)))
    return battery.verdict()
