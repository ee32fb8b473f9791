import random

from deckcheck.matrix.model import bulk
from deckcheck.matrix.model.profile import ShuffleProfile


def test_a_model_with_no_numpy_form_is_dealt_by_the_reference():
    shuffle = ShuffleProfile(
        "classic", range(0), tuple(range(52)), "fisher-yates", "python-random", "randbelow"
    )
    seeds = [0, -3, 2**70]
    expected = [list(range(52)) for _ in seeds]
    for seed, deck in zip(seeds, expected, strict=True):
        random.Random(seed).shuffle(deck)
    assert not bulk.has_numpy_form(shuffle)
    assert bulk.deals(shuffle, seeds).T.tolist() == expected
