"""The proof that `deckcheck prove` gives: which size to take, and what it does and does not say."""

from deckcheck import __version__
from deckcheck.matrix.checks.exact import (
    MAX_CARDS,
    MAX_SEQUENCES,
    argue_from_bounds,
    enumerate_orders,
    sizes_that_fit,
)
from deckcheck.matrix.checks.scripted import check_script_is_the_seeded_shuffle
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.exceptions import Inconclusive
from deckcheck.matrix.opening import target_command
from deckcheck.results.run import Proof, ProofResults

_USUAL_CARDS = 5


def prove(target: Target, cards: int | None) -> ProofResults:
    fitting = sizes_that_fit(target, MAX_CARDS, MAX_SEQUENCES)
    if cards not in (None, 52, *fitting):
        raise Inconclusive(f"{cards} cards are too many. {_what_fits(target, fitting)}")
    size = cards or max((size for size in fitting if size <= _USUAL_CARDS), default=52)
    proof = Proof(
        distributions=() if size == 52 else (enumerate_orders(target, size),),
        full_deck=argue_from_bounds(target),
    )
    notes = [
        "This assumes ideal draws: each below(n) even and independent of the others. It says "
        "nothing of the generator, its seeding, or how its output is brought into range."
    ]
    if proof.distributions:
        notes.append(f"The exact distribution covers {size} cards, and no other size.")
    else:
        notes.append(f"No size was enumerated. {_what_fits(target, fitting)}")
    if proof.full_deck and proof.full_deck.rules_out_fairness:
        notes.append(
            f"The bounds at 52 cards were the same in all {proof.full_deck.scripts_tried} scripts "
            "tried. The argument does not say how large the bias is, which may be too small for "
            "any sample to show; `deckcheck audit --port` looks for it."
        )
    if not proof.unfair and not check_script_is_the_seeded_shuffle(target):
        notes.append(
            "With no model of this generator, it is taken on trust that seeded shuffles use the "
            "loop that was scripted."
        )
    if not proof.unfair and cards is None and not proof.distributions:
        raise Inconclusive(f"the bounds settle nothing. {_what_fits(target, fitting)}")
    return ProofResults(
        deckcheck=__version__,
        command=target_command("prove", target, {"cards": cards}),
        port=target.name,
        shuffle=target.shuffle,
        swaps=target.swaps_made,
        toolchain=target.session.build.toolchain.versions,
        proof=proof,
        notes=tuple(notes),
    )


def _what_fits(target: Target, fitting: list[int]) -> str:
    limits = f"A proof takes at most {MAX_CARDS} cards and {MAX_SEQUENCES:,} sequences of draws"
    fewer = " Try fewer swaps, such as --swaps 3." if target.model.swaps is not None else ""
    if not fitting:
        return f"{limits}; no size of deck fits.{fewer}"
    return f"{limits}; the largest deck that fits has {max(fitting)} cards.{fewer}"
