"""What is done for each requirement: its scenarios, and the checks that no scenario can make."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from deckcheck.matrix.checks.answers import deck_difference
from deckcheck.matrix.checks.bulk_comparison import compare_deals
from deckcheck.matrix.checks.dealing import deals_for_seeds
from deckcheck.matrix.checks.printed_decks import printed_cards, printed_decks
from deckcheck.matrix.checks.recorded import check_record
from deckcheck.matrix.checks.scenarios import run_scenario
from deckcheck.matrix.checks.scripted import check_scripts
from deckcheck.matrix.checks.seeding import check_generator_runs_on, check_seeds_decide
from deckcheck.matrix.checks.tally import check_small_tally, tally_request
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.checks.whole_array import check_whole_array
from deckcheck.matrix.driver import Breakdown
from deckcheck.matrix.exceptions import Inconclusive, PortFailed
from deckcheck.matrix.model.generate import edge_seeds, generate, scattered_seeds
from deckcheck.matrix.model.profile import Profile
from deckcheck.matrix.model.scenario import Scenario
from deckcheck.matrix.model.scenario_file import read_scenario, spec_scenarios
from deckcheck.matrix.protocol import TALLY_SIZES, Request
from deckcheck.matrix.rows import Row
from deckcheck.matrix.session import as_failure
from deckcheck.results.run import Settings
from refdeck import Xoshiro256

Check = Callable[[Target, Settings], None]

_SEEDS_FOR_INVARIANTS = 100
_SCATTERED_SEEDS = 50


def checks_for(row: Row, profile: Profile) -> list[Check]:
    requirement = row.requirement.id
    if not profile.port.has_driver:
        return [partial(_within_budget, *CHECKS_WITHOUT_DRIVER[requirement])]
    checks: list[Check] = [
        partial(_scenario, scenario)
        for scenario in _scenarios_for(requirement, profile)
        if row.shuffle in (None, scenario.shuffle)
    ]
    if requirement in CHECKS_IN_CODE:
        checks.append(CHECKS_IN_CODE[requirement])
    if requirement == "shuffle.matches":
        checks.insert(0, _require_a_model)
    return checks


def _scenarios_for(requirement: str, profile: Profile) -> list[Scenario]:
    if requirement == "port.own":
        own = map(read_scenario, profile.port.scenario_files())
        return [form for scenario in own for form in scenario.forms_for(profile)]
    return [
        served
        for scenario in spec_scenarios()
        if requirement in scenario.checks
        for form in scenario.forms_for(profile)
        if (served := form.as_served_by(profile))
    ]


def _scenario(scenario: Scenario, target: Target, _settings: Settings) -> None:
    run_scenario(target, scenario)


def _within_budget(check: Check, share: float | None, target: Target, settings: Settings) -> None:
    target.seconds = None if share is None else share * target.profile.port.manifest.budget
    check(target, settings)


def _require_a_model(target: Target, _settings: Settings) -> None:
    if target.model.generator:
        return
    classic = target.profile.port.manifest.classic
    reason = (
        "the generator of this platform's C library is not modelled (the probe says that it is "
        f"not {classic and classic.generator})"
    )
    if target.profile.port.claims("script"):
        reason += "; scripted draws check the algorithm"
    raise Inconclusive(reason)


def _first_seeds(target: Target, settings: Settings) -> range:
    return range(min(settings.seeds, target.model.seeds.stop))


def _wide_seeds(target: Target) -> list[int]:
    allowed = target.model.seeds
    return edge_seeds(allowed) + scattered_seeds(allowed, _SCATTERED_SEEDS, Xoshiro256(0))


def _decks_stay_whole(target: Target, settings: Settings) -> None:
    seeds = _first_seeds(target, settings)
    mismatch_is_excused = any(
        known.requirement == "shuffle.matches"
        for known in target.profile.port.manifest.known_failures
    )
    if target.model.generator and not mismatch_is_excused:
        seeds = seeds[:_SEEDS_FOR_INVARIANTS]  # shuffle.matches reads every card of the rest
    for _ in chain(deals_for_seeds(target, seeds), deals_for_seeds(target, _wide_seeds(target))):
        pass


def _seeds_decide(target: Target, _settings: Settings) -> None:
    # With a model, shuffle.matches says as much and more.
    if not target.model.generator:
        check_seeds_decide(target)
        check_generator_runs_on(target)


def _deals_match(target: Target, settings: Settings) -> None:
    compare_deals(target, _first_seeds(target, settings))
    target.on_progress = lambda _done: None
    compare_deals(target, _wide_seeds(target))


def _tallies_are_honest(target: Target, _settings: Settings) -> None:
    check_small_tally(target, 5, seed=42)
    if target.model.swaps is not None:
        target.swaps = 3
    requests: list[Request] = [target.seed_request(7)]
    requests += [tally_request(target, size, 20) for size in TALLY_SIZES]
    run_scenario(target, Scenario.of_requests("tallies of every size", requests))


def _exits_cleanly(target: Target, _settings: Settings) -> None:
    try:
        target.session.driver.finish()
    except Breakdown as breakdown:
        target.session.check_still_wanted()
        raise PortFailed(as_failure(breakdown, None)) from None
    finally:
        target.session.close()
    target.comparisons += 1


def _search(target: Target, settings: Settings) -> None:
    if not settings.search:
        raise Inconclusive("--search is 0")
    # A new driver has no history but the search's own, so any failure can be had again.
    target.session.close()
    for done in range(settings.search):
        seed = (int(settings.search_seed) + done) % 2**64
        if scenario := generate(target.profile, seed):
            run_scenario(target, scenario)
        target.on_progress(done / settings.search)


# The statistics take a moment to import, which a run without them should not pay.
def _exact(target: Target, _settings: Settings) -> None:
    from deckcheck.matrix.checks import fairness

    fairness.check_exactly(target)


def _sample(target: Target, settings: Settings) -> None:
    from deckcheck.matrix.checks import fairness

    fairness.check_sample(target, settings.decks)
    if target.has_driver and not target.model.generator:
        target.on_progress = lambda _done: None
        fairness.check_other_sizes(target, settings.decks)


def _neighbours(target: Target, settings: Settings) -> None:
    from deckcheck.matrix.checks import fairness

    fairness.check_neighbouring_seeds(target, settings.decks)


def _printed_in_its_notation(target: Target, _settings: Settings) -> None:
    for _ in printed_cards(target, range(1, 4)):
        pass


def _seeds_for_a_program(target: Target, settings: Settings) -> list[int]:
    """The edges come early, since the time may not last for all."""
    seeds = [1, *edge_seeds(target.model.seeds), *_first_seeds(target, settings)]
    return list(dict.fromkeys(seeds))


def _printed_decks_are_whole(target: Target, settings: Settings) -> None:
    for _ in printed_decks(target, _seeds_for_a_program(target, settings)):
        pass


def _printed_decks_match(target: Target, settings: Settings) -> None:
    _require_a_model(target, settings)
    seeds = _seeds_for_a_program(target, settings)
    for seed, (deck, _) in zip(seeds, printed_decks(target, seeds), strict=False):
        if deck != (wanted := target.model.deal(seed)):
            what = f"seed {seed} does not give the declared shuffle's deck"
            raise PortFailed(deck_difference(what, wanted, deck, seed))


CHECKS_IN_CODE: dict[str, Check] = {
    "deck.complete": _decks_stay_whole,
    "shuffle.repeatable": _seeds_decide,
    "shuffle.whole-array": lambda target, _settings: check_whole_array(target),
    "shuffle.scripted": lambda target, _settings: check_scripts(target),
    "shuffle.matches": _deals_match,
    "shuffle.tally": _tallies_are_honest,
    "protocol.exit": _exits_cleanly,
    "search.sequences": _search,
    "port.recorded": lambda target, _settings: check_record(target),
    "fair.exact": _exact,
    "fair.sample": _sample,
    "fair.seeds": _neighbours,
}

# Each with its share of the manifest's `budget`. A record is always compared in full.
CHECKS_WITHOUT_DRIVER: dict[str, tuple[Check, float | None]] = {
    "card.names": (_printed_in_its_notation, None),
    "deck.complete": (_printed_decks_are_whole, 0.05),
    "shuffle.repeatable": (lambda target, _settings: check_seeds_decide(target), 0.15),
    "shuffle.matches": (_printed_decks_match, 0.15),
    "port.recorded": (CHECKS_IN_CODE["port.recorded"], None),
    "fair.sample": (_sample, 0.5),
}
