"""The stock shuffles, held to those real runtimes that are installed."""

import os
import random

import pytest

from stock_vectors.questions import modelled, questions
from stock_vectors.runtimes import RUNTIMES

POWERS = [2**bits + step for bits in (31, 32, 48, 63, 64) for step in (-2, -1, 0)]
EDGE_SEEDS = [0, 1, -1, 0x5DEECE66D, 161803399, 7**400, *POWERS, *(-seed for seed in POWERS)]
TEXT_SEEDS = ["", "42", "table one", "ace♠", "long " * 600]
SCATTERED_SEEDS = [
    random.Random(index).randrange(-(2**bits), 2**bits) for bits in (31, 63) for index in range(40)
]
# The last two make a draw reject up to half of all words.
BOUNDS = [2, 3, 32, 33, 52, 2**29 + 1, 2**30 - 1]
SIZES = [*range(10), 31, 32, 33, 52, 64, 65, 312]
# libstdc++ changes its loop just above these sizes.
LONG_SIZES = {"libstdc++": [46_340, 46_341, 65_535, 65_536]}


@pytest.mark.slow
@pytest.mark.parametrize("name", RUNTIMES)
def test_every_layer_is_the_runtimes(name):
    runtime = RUNTIMES[name]
    if not runtime.is_installed():
        stop = pytest.fail if os.environ.get("DECKCHECK_ALL_RUNTIMES") else pytest.skip
        stop(f"needs {name}, with {runtime.program} on PATH")
    version, answers = runtime.ask(
        [
            *questions(runtime, EDGE_SEEDS + TEXT_SEEDS, words=4, sizes=[52]),
            *questions(runtime, SCATTERED_SEEDS, sizes=[52]),
            *questions(runtime, [7, 2**31 - 5], words=2000, bounds=BOUNDS, sizes=SIZES),
            *questions(runtime, [3], sizes=LONG_SIZES.get(name, [20_000])),
        ]
    )
    if name == "ruby" and not version.startswith("Ruby 3.1."):
        # The one difference between versions that spec/stock.md lists.
        answers = {q: real for q, real in answers.items() if abs(q.seed) >> 32 != 1}
    assert {question.name for question in answers} == set(runtime.shuffles)
    assert [question for question, real in answers.items() if modelled(question) != real] == []
