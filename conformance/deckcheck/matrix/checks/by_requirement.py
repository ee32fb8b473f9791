"""What is done for each requirement: its scenarios, and the checks that no scenario can make."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from deckcheck.matrix.checks.bulk_comparison import compare_deals
from deckcheck.matrix.checks.dealing import deals_for_seeds
from deckcheck.matrix.checks.scenarios import run_scenario
from deckcheck.matrix.checks.scripted import check_seam
from deckcheck.matrix.checks.tally import check_small_tally, tally_request
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.checks.unmodelled import check_seeds_decide, check_whole_array
from deckcheck.matrix.driver import Breakdown
from deckcheck.matrix.exceptions import Inconclusive, PortFailed
from deckcheck.matrix.model.generate import edge_seeds, generate, scattered_seeds
from deckcheck.matrix.model.profile import Profile
from deckcheck.matrix.model.scenario import Scenario
from deckcheck.matrix.model.scenario_file import read_scenario, spec_scenarios
from deckcheck.matrix.protocol import TALLY_SIZES, Request
from deckcheck.matrix.rows import Row
from deckcheck.matrix.session import as_failure
from deckcheck.results.fairness import Fairness
from deckcheck.results.run import Proof, Settings
from refdeck import Xoshiro256

Check = Callable[[Target, Settings], Fairness | Proof | None]

_SEEDS_FOR_INVARIANTS = 100


def checks_for(row: Row, profile: Profile) -> list[Check]:
    requirement = row.requirement.id
    if (
        requirement == "shuffle.matches"
        and row.shuffle
        and not profile.shuffles[row.shuffle].generator
    ):
        return [_generator_not_modelled]
    if requirement == "port.own":
        scenarios = list(map(read_scenario, profile.port.scenario_files()))
    else:
        scenarios = [scenario for scenario in spec_scenarios() if requirement in scenario.checks]
    checks: list[Check] = [
        partial(_scenario, form)
        for scenario in scenarios
        for form in scenario.forms_for(profile)
        if row.shuffle in (None, form.shuffle)
    ]
    return checks + ([CHECKS_IN_CODE[requirement]] if requirement in CHECKS_IN_CODE else [])


def _scenario(scenario: Scenario, target: Target, _settings: Settings) -> None:
    run_scenario(target, scenario)


def _generator_not_modelled(target: Target, _settings: Settings) -> None:
    classic = target.profile.port.manifest.classic
    scripted = "; scripted draws check the algorithm" * target.profile.port.claims("script")
    raise Inconclusive(
        "the generator of this platform's C library is not modelled (the probe says that it is "
        f"not {classic and classic.generator}){scripted}"
    )


def _seeds(target: Target, settings: Settings) -> range:
    return range(min(settings.seeds, target.model.seeds.stop))


def _wide_seeds(target: Target) -> list[int]:
    allowed = target.model.seeds
    return edge_seeds(allowed) + scattered_seeds(allowed, 50, Xoshiro256(0))


def _decks_stay_whole(target: Target, settings: Settings) -> None:
    seeds = _seeds(target, settings)
    excused = any(
        known.requirement == "shuffle.matches"
        for known in target.profile.port.manifest.known_failures
    )
    if target.model.generator and not excused:
        seeds = seeds[:_SEEDS_FOR_INVARIANTS]  # shuffle.matches reads every card of the rest
    for _ in chain(deals_for_seeds(target, seeds), deals_for_seeds(target, _wide_seeds(target))):
        pass


def _seeds_decide(target: Target, _settings: Settings) -> None:
    # With a model, shuffle.matches says as much and more.
    if not target.model.generator:
        check_seeds_decide(target)


def _deals_match(target: Target, settings: Settings) -> None:
    compare_deals(target, _seeds(target, settings))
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
        run_scenario(target, generate(target.profile, seed))
        target.on_progress(done / settings.search)


# The statistics take a moment to import, which a run without them should not pay.
def _exact(target: Target, _settings: Settings) -> Proof:
    from deckcheck.matrix.checks.fairness import quick_proof

    return quick_proof(target)


def _sample(target: Target, settings: Settings) -> Fairness:
    from deckcheck.matrix.checks.fairness import judge_sample

    return judge_sample(target, settings.decks)


def _neighbours(target: Target, settings: Settings) -> Fairness:
    from deckcheck.matrix.checks.fairness import judge_neighbouring_seeds

    return judge_neighbouring_seeds(target, settings.decks)


CHECKS_IN_CODE: dict[str, Check] = {
    "deck.complete": _decks_stay_whole,
    "shuffle.repeatable": _seeds_decide,
    "shuffle.whole-array": lambda target, _settings: check_whole_array(target),
    "shuffle.scripted": lambda target, _settings: check_seam(target),
    "shuffle.matches": _deals_match,
    "shuffle.tally": _tallies_are_honest,
    "protocol.exit": _exits_cleanly,
    "search.sequences": _search,
    "fair.exact": _exact,
    "fair.sample": _sample,
    "fair.seeds": _neighbours,
}
