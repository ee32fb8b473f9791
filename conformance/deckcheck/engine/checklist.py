"""What is done for each requirement: its scenarios, and the checks that no scenario can make."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from deckcheck.checks.dealing import deals_for_seeds
from deckcheck.checks.exact import MAX_CARDS
from deckcheck.checks.scripted import check_seam
from deckcheck.checks.seeds import compare_deals
from deckcheck.checks.subject import Inconclusive, Subject
from deckcheck.checks.tally import check_small_tally, tally_request
from deckcheck.checks.transcript import run_scenario
from deckcheck.checks.unmodelled import check_seeds_decide, check_whole_array
from deckcheck.driving.driver import Breakdown
from deckcheck.driving.session import as_failure
from deckcheck.engine.plan import Row
from deckcheck.failures import PortFailed
from deckcheck.findings import Fairness
from deckcheck.model.generate import edge_seeds, generate, scattered_seeds
from deckcheck.model.profile import Profile
from deckcheck.model.scenario import Scenario, read_scenario, spec_scenarios
from deckcheck.results import Proof, Settings
from refdeck import Xoshiro256

Check = Callable[[Subject, Settings], Fairness | Proof | None]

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


def _scenario(scenario: Scenario, subject: Subject, _settings: Settings) -> None:
    run_scenario(subject, scenario)


def _generator_not_modelled(subject: Subject, _settings: Settings) -> None:
    classic = subject.profile.port.manifest.classic
    scripted = "; scripted draws check the algorithm" * subject.profile.port.claims("script")
    raise Inconclusive(
        "the generator of this platform's C library is not modelled (the probe says that it is "
        f"not {classic and classic.generator}){scripted}"
    )


def _seeds(subject: Subject, settings: Settings) -> range:
    return range(min(settings.seeds, subject.model.seeds.stop))


def _wide_seeds(subject: Subject) -> list[int]:
    allowed = subject.model.seeds
    return edge_seeds(allowed) + scattered_seeds(allowed, 50, Xoshiro256(0))


def _decks_stay_whole(subject: Subject, settings: Settings) -> None:
    seeds = _seeds(subject, settings)
    excused = any(
        known.requirement == "shuffle.matches"
        for known in subject.profile.port.manifest.known_failures
    )
    if subject.model.generator and not excused:
        seeds = seeds[:_SEEDS_FOR_INVARIANTS]  # shuffle.matches reads every card of the rest
    for _ in chain(deals_for_seeds(subject, seeds), deals_for_seeds(subject, _wide_seeds(subject))):
        pass


def _seeds_decide(subject: Subject, _settings: Settings) -> None:
    # With a model, shuffle.matches says as much and more.
    if not subject.model.generator:
        check_seeds_decide(subject)


def _deals_match(subject: Subject, settings: Settings) -> None:
    compare_deals(subject, _seeds(subject, settings))
    subject.on_progress = lambda _done: None
    compare_deals(subject, _wide_seeds(subject))


def _tallies_are_honest(subject: Subject, _settings: Settings) -> None:
    check_small_tally(subject, 5, seed=42)
    if subject.model.swaps is not None:
        subject.swaps = 3
    requests = [subject.seed_request(7)]
    requests += [tally_request(subject, size, 20) for size in range(2, MAX_CARDS + 1)]
    run_scenario(subject, Scenario.of_requests("tallies of every size", requests))


def _exits_cleanly(subject: Subject, _settings: Settings) -> None:
    try:
        subject.session.driver.finish()
    except Breakdown as breakdown:
        subject.session.check_still_wanted()
        raise PortFailed(as_failure(breakdown, None)) from None
    finally:
        subject.session.close()
    subject.comparisons += 1


def _search(subject: Subject, settings: Settings) -> None:
    if not settings.search:
        raise Inconclusive("--search is 0")
    # A new driver has no history but the search's own, so any failure can be had again.
    subject.session.close()
    for done in range(settings.search):
        seed = (int(settings.search_seed) + done) % 2**64
        run_scenario(subject, generate(subject.profile, seed))
        subject.on_progress(done / settings.search)


# The statistics take a moment to import, which a run without them should not pay.
def _exact(subject: Subject, _settings: Settings) -> Proof:
    from deckcheck.checks.fairness import quick_proof

    return quick_proof(subject)


def _sample(subject: Subject, settings: Settings) -> Fairness:
    from deckcheck.checks.fairness import judge_sample

    return judge_sample(subject, settings.decks)


def _neighbours(subject: Subject, settings: Settings) -> Fairness:
    from deckcheck.checks.fairness import judge_neighbouring_seeds

    return judge_neighbouring_seeds(subject, settings.decks)


CHECKS_IN_CODE: dict[str, Check] = {
    "deck.complete": _decks_stay_whole,
    "shuffle.repeatable": _seeds_decide,
    "shuffle.whole-array": lambda subject, _settings: check_whole_array(subject),
    "shuffle.scripted": lambda subject, _settings: check_seam(subject),
    "shuffle.matches": _deals_match,
    "shuffle.tally": _tallies_are_honest,
    "protocol.exit": _exits_cleanly,
    "search.sequences": _search,
    "fair.exact": _exact,
    "fair.sample": _sample,
    "fair.seeds": _neighbours,
}
