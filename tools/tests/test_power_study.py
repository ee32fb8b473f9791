"""A seeded slice of the power study."""

import msgspec
import numpy as np
import pytest

import power_study
from deckcheck.stats.reach import STUDY_FILE, StudiedFault
from power import riffle_distance, shuffles
from power.faults import FAULTS, OTHER_FAULTS, STACKED_FAULTS, UNLISTED_FAULTS
from power.trials import Setting, Trials, audit, plain_p_value

pytestmark = pytest.mark.slow

STUDIED = msgspec.json.decode(STUDY_FILE.read_bytes(), type=list[StudiedFault])
PROMISED = (Setting.KNOWN_START, Setting.FILE, Setting.RESHUFFLED)


def name(fault):
    return fault.name


def assert_caught_and_not_misnamed(fault, found):
    assert found.verdict == "bias"
    assert found.seeding == fault.seeding
    assert found.cause is None or found.cause.name == fault.cause


@pytest.mark.parametrize(
    "fault", [fault for fault in FAULTS if 0 < (fault.target or 0) <= 20_000], ids=name
)
def test_fault_is_caught_by_its_target(fault):
    decks = Trials(fault).decks(3, fault.target)
    settings = PROMISED if fault.target <= 1000 else [Setting.FILE]
    verdicts = [audit(setting, decks, trial=3) for setting in settings]
    for found in verdicts:
        assert_caught_and_not_misnamed(fault, found)
    assert verdicts[0].cause.name == fault.cause


@pytest.mark.parametrize("fault", [fault for fault in OTHER_FAULTS if fault.cause], ids=name)
def test_fault_off_the_list_is_caught(fault):
    decks = Trials(fault).decks(0, 1000)
    assert_caught_and_not_misnamed(fault, audit(Setting.FILE, decks))


@pytest.mark.parametrize("fault", [f for f in FAULTS if 0 < (f.target or 0) <= 1000], ids=name)
def test_fault_is_caught_by_twice_its_target_from_any_start_and_dealing(fault):
    decks = Trials(fault).decks(5, 2 * fault.target)
    for setting in power_study.DEALT_DECKS:
        assert_caught_and_not_misnamed(fault, audit(setting, decks, trial=5))


@pytest.mark.parametrize("fault", UNLISTED_FAULTS, ids=name)
def test_unlisted_fault_gets_no_name(fault):
    for decks in (100, 1000):
        found = audit(Setting.FILE, Trials(fault).decks(1, decks), trial=1)
        assert (found.verdict, found.cause) == ("bias", None)


def test_stored_figures_meet_every_target_and_match_the_manual():
    page = power_study.PAGE.read_text("utf-8")
    stored = {each.name: each.decks for each in STUDIED}

    def figures(fault, settings):
        needed = {setting: stored[fault.name][setting.value] for setting in settings}
        cells = f"| {' | '.join(power_study.cells(fault, needed))} |"
        assert any(fault.name in line and line.endswith(cells) for line in page.splitlines())
        return needed

    for fault in FAULTS:
        whole = figures(fault, power_study.WHOLE_DECKS)
        dealt = figures(fault, power_study.DEALT_DECKS)
        figures(fault, power_study.PART_DECKS)
        if fault.target:
            assert max(whole[setting] for setting in PROMISED) <= fault.target
            assert max(dealt.values()) <= 2 * fault.target
    for setting, faults in STACKED_FAULTS.items():
        for fault in faults:
            (needed,) = figures(fault, [Setting(setting)]).values()
            assert needed <= (fault.target or needed)


def test_stored_figure_is_what_the_study_gives():
    needed = Trials(FAULTS[1]).decks_needed(Setting.KNOWN_START, 1000, power_study.trials_at)
    assert needed == STUDIED[1].decks[Setting.KNOWN_START.value]


def test_false_alarms_stay_under_a_loose_rate():
    rates = [power_study.lowest_alarming_rate(Setting.KNOWN_START, 50, each) for each in range(60)]
    assert 0 < sum(rate <= 0.5 for rate in rates) <= 30
    assert sum(rate <= 0.1 for rate in rates) <= 6


def test_plain_chi_square_is_calibrated():
    rng = np.random.default_rng(1)
    p_values = [plain_p_value(shuffles.unbiased(rng, 300)) for _ in range(200)]
    assert np.mean(p_values) == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize(("times", "published"), riffle_distance.PUBLISHED.items())
def test_riffles_are_as_far_from_unbiased_as_published(times, published):
    assert riffle_distance.measured_distance(times, 60_000) == pytest.approx(published, abs=0.008)


def test_table_replaces_only_its_own_place():
    page = "<!-- a -->\nold\n<!-- end -->\n<!-- b -->\nkept\n<!-- end -->\n"
    assert power_study.with_table(page, "a", "new\n") == page.replace("old", "new")
    assert power_study.with_table(page.replace("old\n", ""), "a", "old\n") == page
    with pytest.raises(ValueError, match="no place"):
        power_study.with_table(page, "c", "")
