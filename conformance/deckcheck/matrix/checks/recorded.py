"""A port's deals for some seeds, taken to compare with those of another day."""

from collections.abc import Sequence

from deckcheck.matrix.checks.answers import deck_difference
from deckcheck.matrix.checks.dealing import DeckCodes, all_decks, deals_for_seeds
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.exceptions import PortFailed
from deckcheck.matrix.ports.record import RECORD, read_record
from deckcheck.results.run import Failure
from deckcheck.support.text import command_line

# The second shuffle shows whether the generator runs on as it did.
_SHUFFLES_A_SEED = 2


def present_deals(target: Target, seeds: Sequence[int]) -> dict[int, tuple[DeckCodes, ...]]:
    """For each seed, the deck after each of its first shuffles."""
    shuffles = _SHUFFLES_A_SEED if target.has_driver else 1
    rounds = [all_decks(deals_for_seeds(target, seeds, n)) for n in range(1, shuffles + 1)]
    return dict(zip(seeds, zip(*rounds, strict=True), strict=True))


def check_record(target: Target) -> None:
    port = target.profile.port
    again = command_line(["deckcheck", "record", port.argument, "--replace"])
    advice = f"If the change is meant, record the new deals: {again}"
    for shuffle, recorded in read_record(port.folder).items():
        if shuffle not in port.shuffles:
            message = f"{RECORD} holds deals of the {shuffle} shuffle, which the port lacks"
            raise PortFailed(Failure(kind="mismatch", message=message, diagnosis=advice))
        target.shuffle = shuffle
        for seed in (seed for seed in recorded if seed not in target.model.seeds):
            message = f"{RECORD} holds seed {seed}, which the {shuffle} shuffle does not take"
            raise PortFailed(Failure(kind="mismatch", message=message, diagnosis=advice))
        for seed, decks in present_deals(target, list(recorded)).items():
            for number, (was, now) in enumerate(zip(recorded[seed], decks, strict=False), 1):
                if was != now:
                    what = f"{shuffle} shuffle {number} of seed {seed} is not as in {RECORD}"
                    raise PortFailed(deck_difference(what, was, now, seed, advice))
