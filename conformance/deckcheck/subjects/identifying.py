"""`identify` for a subject: which deals to ask it for."""

from collections.abc import Sequence

from deckcheck.matrix.identify.recipes import Seed
from deckcheck.matrix.identify.search import Identification, SeededDeal, identify
from deckcheck.subjects.subject import Subject
from deckcheck.support.errors import CannotCheck
from deckcheck.support.remarks import remark

_SMALL_SEEDS = (1, 42)
_LARGE_SEEDS = (1718900000, 2147483646)
_MORE_SEEDS = range(2, 42)
# With a usual start order.
_ENOUGH_CARDS = 8


def identify_subject(subject: Subject, seeds: Sequence[Seed] | None = None) -> Identification:
    """Raises SeedingFault for a program whose deals do not follow from its seed."""
    chosen = seeds or subject.saved_seeds()
    subject.check_seeds(chosen or _SMALL_SEEDS)
    deals = _deals(subject, chosen) if chosen else _first_deals(subject)
    found = _identify(subject, deals)
    if found.cards_needed and not chosen:
        found = _identify(subject, deals + _deals(subject, _MORE_SEEDS))
    if not found.matches:
        subject.check_seeding([deal.seed for deal in deals], wait=True)
    return found


def _first_deals(subject: Subject) -> list[SeededDeal]:
    deals = _deals(subject, _SMALL_SEEDS)
    deals += _deals(subject, _MORE_SEEDS[: _ENOUGH_CARDS // len(deals[0].cards)])
    try:
        return deals + _deals(subject, _LARGE_SEEDS)
    except CannotCheck:
        remark(f"{subject.name} fails with seeds near 2^31, so only small ones are tried.")
        return deals


def _deals(subject: Subject, seeds: Sequence[Seed]) -> list[SeededDeal]:
    return list(map(SeededDeal, seeds, (dealt.cards for dealt in subject.deals(seeds))))


def _identify(subject: Subject, deals: list[SeededDeal]) -> Identification:
    try:
        return identify(deals, subject.start)
    except CannotCheck as error:
        raise CannotCheck(f"{subject.name}: {error}") from None
