"""`deckcheck tally`: how often each order of a small hand comes up."""

from collections.abc import Callable

from deckcheck import __version__
from deckcheck.matrix.checks.tally import check_small_tally, choose_chunk, running_counts
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.opening import target_command
from deckcheck.results.run import TallyResults
from deckcheck.stats.tally import judge_tally


def tally(
    target: Target,
    *,
    cards: int,
    shuffles: int,
    seed: int,
    rate: float,
    on_estimate: Callable[[float], None] = lambda _seconds: None,
) -> TallyResults:
    """After Ctrl-C it gives the counts so far, marked incomplete."""
    target.check_seeds(range(seed, seed + 1))
    checked_against = check_small_tally(target, cards, seed)
    chunk, seconds_each = choose_chunk(target, cards, shuffles, seed)
    on_estimate(seconds_each * shuffles)
    counts: list[int] = []
    try:
        for counts_so_far in running_counts(target, cards, shuffles, seed, chunk):
            counts = counts_so_far
    except KeyboardInterrupt:
        if not counts:
            raise
    options = {"cards": cards, "shuffles": shuffles, "seed": seed, "rate": rate}
    return TallyResults(
        deckcheck=__version__,
        command=target_command("tally", target, options),
        port=target.name,
        shuffle=target.shuffle,
        swaps=target.swaps_made,
        toolchain=target.session.build.toolchain.versions,
        complete=sum(counts) == shuffles,
        seed=str(seed),
        checked_against=checked_against,
        tally=judge_tally(counts, cards, rate),
    )
