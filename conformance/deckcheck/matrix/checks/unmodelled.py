"""What can be asked of a shuffle whose decks nobody can predict."""

from deckcheck.matrix.checks.dealing import deals_for_seeds
from deckcheck.matrix.checks.scenarios import run_scenario
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.exceptions import PortFailed
from deckcheck.matrix.model.scenario import Scenario, Step
from deckcheck.matrix.protocol import AnswerStatus, LoadDeck, Request, ShowDeck
from deckcheck.results.run import Failure

# Sound generators may take 0 for 1, or drop a seed's bit 31, so those are left out.
_DISTINCT_SEEDS = (*range(1, 301), *(5 + 2**bit for bit in range(9, 31)))
_SHUFFLES_OF_A_LARGE_DECK = 10


def _shown(target: Target, title: str, requests: list[Request], size: int) -> list[int]:
    """The array after these requests, which have kept the invariants."""
    scenario = Scenario.of_requests(title, [*requests, ShowDeck()], any_order=True)
    text = run_scenario(target, scenario)[-1].text
    return target.profile.port.notation.read(text, target.profile.gaps(ShowDeck(), size)) or []


def check_seeds_decide(target: Target) -> None:
    """A seed decides the deck, whatever the process or the clock, and another seed changes it."""
    blocks = deals_for_seeds(target, _DISTINCT_SEEDS)
    decks = dict(zip(_DISTINCT_SEEDS, (deck for block in blocks for deck, _ in block), strict=True))
    target.session.close()
    for seed in _DISTINCT_SEEDS[::-8]:
        *preparing, deal = target.deal_requests(seed)
        steps = (*map(Step, preparing), Step(deal, AnswerStatus.OK, cards=tuple(decks[seed])))
        run_scenario(target, Scenario(f"a new driver deals seed {seed} as the last did", steps))
    first_with: dict[bytes, int] = {}
    for seed, deck in decks.items():
        if (other := first_with.setdefault(deck, seed)) != seed:
            message = f"seeds {other} and {seed} give the same deck"
            raise PortFailed(Failure(kind="mismatch", message=message, seed=str(seed)))


def check_whole_array(target: Target) -> None:
    seeding, shuffling = target.seed_request(42), target.shuffle_request
    moved = _shown(target, "a first shuffle", [target.new_deck(), seeding, shuffling], 52)
    steps = (
        *map(Step, (LoadDeck(tuple(range(51, -1, -1))), seeding, shuffling)),
        Step(ShowDeck(), AnswerStatus.OK, cards=tuple(51 - card for card in moved)),
    )
    title = "a reversed deck's positions move as the standard deck's do, for the same seed"
    run_scenario(target, Scenario(title, steps, any_order=True))

    two_packs = [*range(52), *range(52)]
    requests = [LoadDeck(tuple(two_packs)), seeding, *[shuffling] * _SHUFFLES_OF_A_LARGE_DECK]
    if _shown(target, "shuffling two packs", requests, 104)[52:] == two_packs[52:]:
        message = (
            f"after {_SHUFFLES_OF_A_LARGE_DECK} shuffles of 104 cards, the last 52 never moved"
        )
        raise PortFailed(Failure(kind="mismatch", message=message, seed="42"))
