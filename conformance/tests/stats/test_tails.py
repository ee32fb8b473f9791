from math import exp

import pytest
from scipy import special

from deckcheck.stats.tails import as_p_value, log_binomial_tail, log_gamma_tails


@pytest.mark.parametrize("shape", [0.5, 2.5, 59.5, 2519.5])
@pytest.mark.parametrize("ratio", [0.7, 0.99, 1.01, 1.4])
def test_gamma_tails_agree_with_scipy(shape, ratio):
    lower, upper = log_gamma_tails(shape, shape * ratio)
    assert exp(lower) == pytest.approx(special.gammainc(shape, shape * ratio), rel=1e-8, abs=0)
    assert exp(upper) == pytest.approx(special.gammaincc(shape, shape * ratio), rel=1e-8, abs=0)


@pytest.mark.parametrize(
    ("count", "trials", "chance"),
    [(10, 10, 1 / 52), (0, 500, 1 / 52), (9, 50, 1 / 52), (420_000, 50_000_000, 1 / 120)],
)
def test_binomial_tail_agrees_with_scipy(count, trials, chance):
    if count < trials * chance:
        expected = special.bdtr(count, trials, chance)
    else:
        expected = special.betainc(count, trials - count + 1, chance)
    assert exp(log_binomial_tail(count, trials, chance)) == pytest.approx(expected, rel=1e-5, abs=0)


def test_p_values_fit_json():
    assert (as_p_value(3.0), as_p_value(float("-inf"))) == (1.0, 1e-300)
