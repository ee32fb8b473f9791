"""What a seed must do, even where nobody can predict the deck that it gives."""

import time
from collections.abc import Sequence

from deckcheck.matrix.checks.answers import deck_difference
from deckcheck.matrix.checks.dealing import DeckCodes, all_decks, deals_for_seeds
from deckcheck.matrix.checks.scenarios import in_context, run_scenario
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.exceptions import PortFailed
from deckcheck.matrix.model.scenario import Scenario
from deckcheck.matrix.protocol import (
    CheckDeck,
    ContainsCard,
    CountCards,
    DealCards,
    DealHands,
    LoadDeck,
    NewDeck,
    Request,
    ShowDeck,
)
from deckcheck.results.run import Failure

# Seeds 1 to n and the multiples of n differ by every number up to n squared, so two of them
# collide under any modulus up to that.
_STEPS_WITH_A_DRIVER = 1024
_STEPS_WITHOUT = 128
# Larger moduli that people choose: powers of two and of ten, and well-known primes.
_USUAL_MODULI = (
    *(2**bits for bits in range(30, 8, -1)),
    *(10**digits + step for digits in range(4, 10) for step in (-1, 0, 3, 7, 9)),
    *(2**bits - 1 for bits in (15, 16, 24)),
    998_244_353,
)
_SEEDS_DEALT_AGAIN = 40
_BETWEEN_SHUFFLES = (
    NewDeck("standard"),
    NewDeck("fresh"),
    LoadDeck(tuple(range(52))),
    DealCards(5),
    DealCards(52),
    DealHands(4, 13),
    CountCards(),
    ContainsCard(0),
    CheckDeck(),
    ShowDeck(),
)


def check_seeds_decide(target: Target) -> None:
    """A seed decides the deck, whatever the process or the clock, and another seed changes it."""
    seeds = _seeds_to_tell_apart(_STEPS_WITH_A_DRIVER if target.has_driver else _STEPS_WITHOUT)
    began = time.time()
    decks = dict(zip(seeds, all_decks(deals_for_seeds(target, seeds)), strict=False))
    check_deals_again(target, dict(list(decks.items())[:_SEEDS_DEALT_AGAIN]), began)
    first_with: dict[DeckCodes, int] = {}
    for seed, deck in sorted(decks.items()):
        if (other := first_with.setdefault(deck, seed)) != seed:
            raise PortFailed(
                Failure(
                    kind="mismatch",
                    message=f"seeds {other} and {seed} give the same deck",
                    seed=str(seed),
                    diagnosis=_why_seeds_collide(decks, target),
                )
            )


def _seeds_to_tell_apart(steps: int) -> list[int]:
    """Sound generators may take 0 for 1, or drop a seed's bit 31, so those are left out."""
    interleaved = (seed for n in range(1, steps + 1) for seed in (n, (n + 1) * steps))
    return list(dict.fromkeys([1, 2, 5, *(5 + modulus for modulus in _USUAL_MODULI), *interleaved]))


def _why_seeds_collide(decks: dict[int, DeckCodes], target: Target) -> str:
    if set(decks.values()) == {bytes(target.model.start)}:
        return (
            "No card ever moves. Check that the shuffle is called, and that it changes this deck "
            "and not a copy."
        )
    if len(set(decks.values())) == 1:
        return "Every seed gives the same deck: the seed does not reach the shuffle."
    return (
        "Part of the seed is lost. Give the generator all of it, with no modulo, mask or division."
    )


def check_deals_again(target: Target, decks: dict[int, DeckCodes], began: float) -> None:
    """A new process must repeat the decks that were dealt from the time `began`."""
    target.session.close()
    # A shuffle that mixes the clock into its seed shows only once the second has changed.
    time.sleep(max(int(began) + 1 - time.time(), 0))
    again = all_decks(deals_for_seeds(target, list(decks)))
    for (seed, deck), second in zip(decks.items(), again, strict=False):
        if second != deck:
            raise PortFailed(
                deck_difference(
                    f"seed {seed} gave another deck in a second process",
                    deck,
                    second,
                    seed,
                    "Something besides the seed reaches the shuffle, such as the clock or a "
                    "generator that the seed does not set.",
                )
            )


def check_generator_runs_on(target: Target) -> None:
    """No request but `seed` starts the generator again, which would repeat a shuffle."""
    for between in _BETWEEN_SHUFFLES:
        if not target.profile.port.serves(type(between)):
            continue
        one_more: list[Request] = [between, ShowDeck(), target.shuffle_request, ShowDeck()]
        requests = [target.new_deck(), target.seed_request(42), *one_more * 3]
        title = f"shuffles with `{between.verb}` between them"
        answers = run_scenario(target, Scenario.of_requests(title, requests, any_order=True))
        shown = [target.profile.read_cards(ShowDeck(), answer, 52) for answer in answers[3::2]]
        moves = [
            _move(before, after) for before, after in zip(shown[::2], shown[1::2], strict=True)
        ]
        if len(set(moves)) < len(moves):
            failure = Failure(
                kind="mismatch",
                message=f"after `{between.verb}`, a shuffle repeats the moves of an earlier one",
                diagnosis="The generator starts again without a new seed. Only `seed` may set it, "
                "and it runs on from one shuffle to the next.",
            )
            raise PortFailed(in_context(failure, title, requests).failure)


def _move(before: Sequence[int] | None, after: Sequence[int] | None) -> tuple[int, ...]:
    assert before is not None and after is not None  # noqa: PT018 (the scenario passed)
    return tuple(map(before.index, after))
