"""A shuffle moves positions, whichever cards lie in them and however many there are."""

from deckcheck.matrix.checks.scenarios import run_scenario
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.exceptions import PortFailed
from deckcheck.matrix.model.scenario import Scenario, Step
from deckcheck.matrix.protocol import AnswerStatus, LoadDeck, Request, ShowDeck
from deckcheck.results.run import Failure

_SHUFFLES_OF_TWO_PACKS = 10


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
    requests = [LoadDeck(tuple(two_packs)), seeding, *[shuffling] * _SHUFFLES_OF_TWO_PACKS]
    if _shown(target, "shuffling two packs", requests, 104)[52:] == two_packs[52:]:
        message = f"after {_SHUFFLES_OF_TWO_PACKS} shuffles of 104 cards, the last 52 never moved"
        raise PortFailed(Failure(kind="mismatch", message=message, seed="42"))


def _shown(target: Target, title: str, requests: list[Request], size: int) -> list[int]:
    """The array after these requests, which have kept the invariants."""
    scenario = Scenario.of_requests(title, [*requests, ShowDeck()], any_order=True)
    return target.profile.read_cards(ShowDeck(), run_scenario(target, scenario)[-1], size) or []
