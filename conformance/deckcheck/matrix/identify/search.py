"""The search for every recipe, start order and way of dealing that gives the cards seen.

A fit is claimed only if a fair shuffle of unknown make would give so good a fit, to anything
that was tried, less than once in a million times.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from deckcheck.matrix.identify.recipes import Recipe, Seed, tiers
from deckcheck.matrix.identify.starts import Cards, StartOrder, usual_starts
from deckcheck.support.errors import CannotCheck

FALSE_MATCH_RATE = 1e-6
MOST_SEEDS = 100
MOST_CARDS = 520
_PLAYERS = range(2, 7)
# Each of three tiers is tried with the usual start orders and with any, and one search for a
# near miss follows. They share the rate equally.
_SEARCHES = 7


class SeededDeal(NamedTuple):
    seed: Seed
    cards: Cards
    """The whole deck, or its first cards."""


class Dealing(NamedTuple):
    """How the cards shown were taken from the shuffled list."""

    from_end: bool = False
    players: int = 1
    """With several, the cards went round the table and are shown hand by hand."""

    def places(self, shown: int, size: int) -> list[int]:
        places = [i for seat in range(self.players) for i in range(seat, shown, self.players)]
        return [size - 1 - place for place in places] if self.from_end else places


@dataclass(frozen=True)
class Match:
    recipe: Recipe
    dealing: Dealing
    starts: tuple[StartOrder, ...]
    """Every usual order that fits, or else the one order that the deals imply."""
    margin: float
    """The logarithm of how much less likely the fit is than a claim needs. Below 0, no claim."""


@dataclass(frozen=True)
class Identification:
    deals: tuple[SeededDeal, ...]
    """Those that were examined."""
    matches: tuple[Match, ...] = ()
    """The plainest first."""
    cards_needed: int = 0
    """With no match, how many more cards would settle it. At 0, nothing fits."""
    fits_a_usual_start: bool = False
    """With no match, whether something fits from a usual start order, on too few cards."""
    near_miss: tuple[Match, tuple[Seed, ...]] | None = None
    """With no match, a named shuffle that fits all the seeds but these."""


def identify(deals: Sequence[SeededDeal], start: Cards | None = None) -> Identification:
    """`start` is a start order to try beside the usual ones."""
    examined = _most_telling(deals)
    starts = usual_starts([*(deal.cards for deal in examined), *([start] if start else [])])
    if start and all(usual.cards != start for usual in starts):
        starts.insert(0, StartOrder(start, "the expected order"))
    search = _Search(examined, starts)
    if not 2 <= search.size <= MOST_CARDS:
        raise CannotCheck(f"can identify a shuffle of 2 to {MOST_CARDS} cards, not {search.size:,}")
    named, parts, mistaken = tiers([deal.seed for deal in examined], search.size)
    fits = [*search.fits(named), *search.fits(parts)]
    if all(fit.margin < 0 for fit in fits):
        fits += search.fits(mistaken)
    if claimed := [fit for fit in fits if fit.margin >= 0]:
        return Identification(examined, tuple(sorted(claimed, key=_plainest_first)))
    usual = [fit for fit in fits if fit.starts[0].description]
    needed = search.cards_needed(len(parts), any_start=not usual) if fits else 0
    return Identification(examined, (), needed, bool(usual), _near_miss(examined, starts, named))


def _most_telling(deals: Sequence[SeededDeal]) -> tuple[SeededDeal, ...]:
    """Long deals come first, since they rule a recipe out soonest. Extreme seeds are kept."""
    distinct = list(dict.fromkeys(deals))
    if len(distinct) > MOST_SEEDS:
        distinct.sort(key=lambda deal: (isinstance(deal.seed, str), deal.seed))
        last = len(distinct) - 1
        distinct = [distinct[i * last // (MOST_SEEDS - 1)] for i in range(MOST_SEEDS)]
    return tuple(sorted(distinct, key=lambda deal: -len(deal.cards)))


def _plainest_first(match: Match) -> tuple[bool, bool, bool, Dealing]:
    model = match.recipe.model
    is_named = match.recipe.stock is not None or model is None
    # Fisher-Yates dealt from the end gives the same cards, and far more programs do that.
    is_rare = not is_named and model is not None and model.algorithm == "pick-and-fill"
    return not match.starts[0].description, not is_named, is_rare, match.dealing


def _near_miss(
    deals: Sequence[SeededDeal], starts: list[StartOrder], named: list[Recipe]
) -> tuple[Match, tuple[Seed, ...]] | None:
    """Catches a miscopied line, or a program that goes wrong only for some seeds."""
    alone = [(deal, _Search([deal], starts)) for deal in deals]
    for recipe in named:
        fitting = [deal for deal, search in alone if search.fits_a_usual_start(recipe)]
        if not fitting:
            continue
        # Any subset of the deals might have been the one to fit.
        for match in _Search(fitting, starts).fits([recipe]):
            if match.margin >= math.log(len(named) * 2 ** len(deals)):
                return match, tuple(deal.seed for deal in deals if deal not in fitting)
    return None


class _Search:
    def __init__(self, deals: Sequence[SeededDeal], starts: list[StartOrder]) -> None:
        self._deals, self._starts = deals, starts
        self.size = len(starts[0].cards)
        self._copies = Counter(starts[0].cards) | Counter(starts[-1].cards)
        lengths = {len(deal.cards) for deal in deals}
        players = [1, *(n for n in _PLAYERS if all(m > n and m % n == 0 for m in lengths))]
        self._places = {
            dealing: {length: dealing.places(length, self.size) for length in lengths}
            for dealing in (Dealing(from_end, n) for n in players for from_end in (False, True))
        }
        self._starts_with: dict[tuple[int, str | None], set[int]] = defaultdict(set)
        for index, start in enumerate(starts):
            for placed in enumerate(start.cards):
                self._starts_with[placed].add(index)
        self._evidence = self._surprise()

    def _surprise(self) -> float:
        """Minus the logarithm of the chance that fair shuffles give just these cards."""
        total, counted = 0.0, list[Cards]()
        for _, cards in self._deals:
            # A deal that repeats another shows equivalent seeds or an ignored one, and no more.
            if not any(earlier[: len(cards)] == cards for earlier in counted):
                counted.append(cards)
                left = self._copies.copy()
                for place, card in enumerate(cards):
                    total += math.log((self.size - place) / left[card])
                    left[card] -= 1
        return total

    def _required(self, recipes: int, known_positions: int | None) -> float:
        """The surprise that a claim needs: with a usual start order, or with any."""
        if known_positions is None:
            starts = len(self._starts)
        else:
            orders = math.perm(self.size, known_positions)
            starts = min(orders, len(self._copies) ** known_positions)
        tried = _SEARCHES * recipes * len(self._places) * starts
        return math.log(tried) - math.log(FALSE_MATCH_RATE)

    def cards_needed(self, recipes: int, *, any_start: bool) -> int:
        """Enough for any recipe, if they come in whole decks of further seeds."""
        missing = self._required(recipes, self.size if any_start else None) - self._evidence
        for added in count():
            if missing <= 0:
                break
            missing -= math.log(min(self.size - added % self.size, len(self._copies) + 1))
        return max(added, 1)

    def fits(self, recipes: Sequence[Recipe]) -> Iterator[Match]:
        for recipe in recipes:
            for dealing, implied in self._implied_starts(recipe).items():
                usual = self._usual_starts_with(implied)
                starts = usual or (StartOrder(tuple(map(implied.get, range(self.size)))),)
                required = self._required(len(recipes), None if usual else len(implied))
                yield Match(recipe, dealing, starts, self._evidence - required)

    def fits_a_usual_start(self, recipe: Recipe) -> bool:
        return any(map(self._usual_starts_with, self._implied_starts(recipe).values()))

    def _usual_starts_with(self, implied: dict[int, str]) -> tuple[StartOrder, ...]:
        fitting = None
        for placed in implied.items():
            with_card = self._starts_with[placed]
            if not (fitting := with_card if fitting is None else fitting & with_card):
                return ()
        return tuple(self._starts[index] for index in sorted(fitting or ()))

    def _implied_starts(self, recipe: Recipe) -> dict[Dealing, dict[int, str]]:
        """For each way of dealing that needs no contradiction, the card at each start position."""
        open_ways = {dealing: (dict[int, str](), dict(self._copies)) for dealing in self._places}
        for seed, cards in self._deals:
            try:
                positions = recipe.positions(seed, self.size)
            except ValueError:  # The generator is too narrow for so large a deck.
                return {}
            for dealing, (implied, left) in list(open_ways.items()):
                for place, card in zip(self._places[dealing][len(cards)], cards, strict=True):
                    known = implied.get(positions[place])
                    if known is None and left[card]:
                        implied[positions[place]] = card
                        left[card] -= 1
                    elif known != card:
                        del open_ways[dealing]
                        break
            if not open_ways:
                break
        return {dealing: implied for dealing, (implied, _) in open_ways.items()}
