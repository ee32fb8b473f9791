"""What can be asked of a shuffle whose decks nobody can predict."""

from deckcheck.checks.dealing import deals_for_seeds
from deckcheck.checks.subject import Subject
from deckcheck.checks.transcript import run_scenario
from deckcheck.failures import PortFailed
from deckcheck.model.scenario import Scenario, Step
from deckcheck.results import Failure

# Sound generators may take 0 for 1, or drop a seed's bit 31, so those are left out.
_DISTINCT_SEEDS = (*range(1, 301), *(5 + 2**bit for bit in range(9, 31)))
_SHUFFLES_OF_A_LARGE_DECK = 10


def _load(cards: range | list[int]) -> str:
    return " ".join(["load", *map(str, cards)])


def _shown(subject: Subject, title: str, requests: list[str], size: int) -> list[int]:
    """The array after these requests, which have kept the invariants."""
    scenario = Scenario.of_requests(title, [*requests, "show"], any_order=True)
    text = run_scenario(subject, scenario)[-1].text
    return subject.profile.port.notation.read(text, subject.profile.gaps("show", size)) or []


def check_seeds_decide(subject: Subject) -> None:
    """A seed decides the deck, whatever the process or the clock, and another seed changes it."""
    blocks = deals_for_seeds(subject, _DISTINCT_SEEDS)
    decks = dict(zip(_DISTINCT_SEEDS, (deck for block in blocks for deck, _ in block), strict=True))
    subject.session.close()
    for seed in _DISTINCT_SEEDS[::-8]:
        *preparing, deal = subject.deal_requests(seed)
        steps = (*map(Step, preparing), Step(deal, "ok", cards=tuple(decks[seed])))
        run_scenario(subject, Scenario(f"a new driver deals seed {seed} as the last did", steps))
    first_with: dict[bytes, int] = {}
    for seed, deck in decks.items():
        if (other := first_with.setdefault(deck, seed)) != seed:
            message = f"seeds {other} and {seed} give the same deck"
            raise PortFailed(Failure(kind="mismatch", message=message, seed=str(seed)))


def check_whole_array(subject: Subject) -> None:
    seeding, shuffling = subject.seed_request(42), subject.shuffle_request
    moved = _shown(subject, "a first shuffle", ["new standard", seeding, shuffling], 52)
    steps = (
        *map(Step, (_load(range(51, -1, -1)), seeding, shuffling)),
        Step("show", "ok", cards=tuple(51 - card for card in moved)),
    )
    title = "a reversed deck's positions move as the standard deck's do, for the same seed"
    run_scenario(subject, Scenario(title, steps, any_order=True))

    two_packs = [*range(52), *range(52)]
    requests = [_load(two_packs), seeding, *[shuffling] * _SHUFFLES_OF_A_LARGE_DECK]
    if _shown(subject, "shuffling two packs", requests, 104)[52:] == two_packs[52:]:
        message = (
            f"after {_SHUFFLES_OF_A_LARGE_DECK} shuffles of 104 cards, the last 52 never moved"
        )
        raise PortFailed(Failure(kind="mismatch", message=message, seed="42"))
