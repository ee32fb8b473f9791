"""A tally and a proof as lines of plain text."""

from fractions import Fraction
from math import factorial

from deckcheck.reports.failure_text import WIDTH
from deckcheck.results.fairness import Distribution, OrderChance
from deckcheck.results.run import ProofResults, ShuffleResults, TallyResults
from deckcheck.spec.notation import canonical
from deckcheck.support.text import counted, wrapped


def _subject(results: ShuffleResults) -> str:
    swaps = "" if results.swaps is None else f" with {counted(results.swaps, 'swap')}"
    return f"{results.port}, {results.shuffle} shuffle{swaps}"


def _wrap(text: str) -> list[str]:
    return wrapped(text, WIDTH)


def tally_lines(results: TallyResults) -> list[str]:
    tally = results.tally
    ends = {"most common": tally.most_common, "least common": tally.least_common}
    notice = (
        [] if results.complete else ["INCOMPLETE: interrupted, so these are the counts so far."]
    )
    return [
        *notice,
        f"{_subject(results)}: {tally.shuffles:,} shuffles of {tally.cards} cards, "
        f"seed {results.seed}",
        *(
            f"  {name:13} {canonical(end.order)}  {end.frequency:.6%}  ({end.count:,} times)"
            for name, end in ends.items()
        ),
        f"  {'ideal':13} {'':{3 * tally.cards - 1}}  {1 / factorial(tally.cards):.6%}",
        *_wrap(f"A small tally agreed, count for count, with {results.checked_against}."),
        "",
        *_wrap(tally.summary),
        f"Grade: {tally.grade}",
    ]


def proof_lines(results: ProofResults) -> list[str]:
    proof = results.proof
    lines = [_subject(results)]
    for distribution in proof.distributions:
        lines += ["", *_distribution_lines(distribution)]
    if proof.full_deck:
        lines += ["", *_wrap(proof.full_deck.summary)]
    return [*lines, "", *_wrap(" ".join(results.notes))]


def _distribution_lines(found: Distribution) -> list[str]:
    verdict = "exactly fair, given ideal draws" if found.fair else "NOT FAIR"
    lines = [
        f"On {found.cards} cards: {verdict}",
        f"  sequences of draws  {int(found.sequences):,}",
        f"  orders reached      {found.reached:,} of {found.orders:,}",
    ]
    if found.fair:
        return [
            *lines,
            f"  every order         {_chance(found.likeliest)}",
            "  distance from fair  0",
        ]
    if found.never_reached:
        examples = ", ".join(map(canonical, found.never_reached_examples[:2]))
        lines.append(f"  never reached       {found.never_reached:,}, such as {examples}")
    rarest = "rarest of the rest" if found.never_reached else "least likely"
    for name, end in (("likeliest", found.likeliest), (rarest, found.least_likely)):
        lines.append(f"  {name:19} {canonical(end.order)}  {_chance(end)}")
    return [
        *lines,
        f"  a fair chance       1/{found.orders} = {1 / found.orders:.3%}",
        f"  distance from fair  {found.distance} = {float(Fraction(found.distance)):.4g} "
        "(total variation)",
    ]


def _chance(order: OrderChance) -> str:
    sequences = counted(int(order.sequences), "sequence")
    return f"{order.chance} = {float(Fraction(order.chance)):.3%}, by {sequences}"
