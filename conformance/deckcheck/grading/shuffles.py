"""The seeding and the fairness of a student's shuffle."""

import time
from contextlib import suppress
from math import factorial

from msgspec.structs import replace

from deckcheck.grading import problems
from deckcheck.grading.problems import SubmissionFailed
from deckcheck.grading.trial import Trial
from deckcheck.matrix.checks.dealing import DeckCodes, all_decks, decks_seeded_once
from deckcheck.matrix.checks.fairness import check_other_sizes
from deckcheck.matrix.checks.sampling import as_array
from deckcheck.matrix.checks.tally import running_counts
from deckcheck.matrix.checks.target import Target
from deckcheck.matrix.exceptions import Inconclusive, PortFailed
from deckcheck.matrix.protocol import LoadDeck, NewDeck, TallyOrders
from deckcheck.results.fairness import Fairness, OrderCount, Tally
from deckcheck.results.grade import Mark, Problem
from deckcheck.spec.notation import CANONICAL
from deckcheck.stats.looks import EarlyStopping
from deckcheck.stats.shape import Shape
from deckcheck.stats.tally import BANDED_CARDS, judge_tally

_DECKS = 5000
_SHUFFLES = 1_000_000
_DECKS_AT_OTHER_SIZES = 400
_SHUFFLES_OF_FEWER_CARDS = 50_000
_SHUFFLES_TO_EXPLAIN = 200_000
_DECKS_TO_COMPARE = 8
_SEED, _OTHER_SEED = 1, 2
# A slow shuffle is judged on what it gives in so many time-outs.
_TIMEOUTS_FOR_A_SAMPLE = 3
_CHUNK_SECONDS = 0.3
_LONGEST_SHUFFLE_SECONDS = 1e-4
_LOSES_CARDS = "The shuffle loses or doubles a card now and then."


def _start(target: Target) -> NewDeck | LoadDeck:
    return target.new_deck(target.model.start_name)


def _first_decks(target: Target, seed: int) -> list[DeckCodes]:
    return all_decks(decks_seeded_once(target, _DECKS_TO_COMPARE, seed, _start(target)))


def check_seeding(trial: Trial) -> None:
    seeded = trial.kit.file.seeded
    with trial.target() as target:
        try:
            first, other_seed, again = (
                _first_decks(target, s) for s in (_SEED, _OTHER_SEED, _SEED)
            )
            target.session.close()
            second_run = _first_decks(target, _SEED)
        except PortFailed as failed:
            raise SubmissionFailed(trial.problem(failed.failure, _LOSES_CARDS)) from None
    if set(first) == {bytes(target.model.start)}:
        raise Inconclusive("the shuffle moves no card")
    if len(set(first)) == 1:
        text = "Every shuffle gives the same order, as when the generator is seeded in each call."
        case = "Shuffle two new decks, one after the other."
    elif seeded and (first == other_seed or not first == again == second_run):
        text = "The caller's seed does not decide the order: the shuffle has a seed of its own."
        case = f"Seed with {_SEED} and shuffle a new deck, then do both again."
    elif not seeded and first == second_run:
        text = "Every run of the program gives the same orders: the seed is fixed."
        case = "Run a program that shuffles a new deck, twice."
    else:
        return
    raise SubmissionFailed(Problem(kind="wrong", text=text, case=case))


def check_fairness(trial: Trial, decks: int | None, shuffles: int | None) -> Mark:
    """Numbers that the user asks for are met however long they take."""
    allowed = ((decks or 0) * 52 + (shuffles or 0)) * _LONGEST_SHUFFLE_SECONDS
    with trial.target(allowed) as target:
        try:
            return _judge_fairness(trial, target, decks, shuffles)
        except PortFailed as failed:
            raise SubmissionFailed(trial.problem(failed.failure, _LOSES_CARDS)) from None


def _judge_fairness(trial: Trial, target: Target, decks: int | None, shuffles: int | None) -> Mark:
    name = trial.check.name
    began = time.monotonic()
    fairness = _sample(trial, target, decks)
    chunk = max(1, int(_CHUNK_SECONDS * fairness.decks / (time.monotonic() - began)))
    counted = target.profile.port.serves(TallyOrders)
    if fairness.verdict == "bias":
        problem = problems.bias(fairness, trial.check.fix)
        if fairness.seeding:
            raise BadlySeeded(problem)
        problem = replace(problem, case="Shuffle many new decks of 52 cards.")
        # A shuffle that breaks on few cards is for another check to report.
        with suppress(PortFailed):
            last = (
                _last_tally(trial, target, chunk, None, _SHUFFLES_TO_EXPLAIN) if counted else None
            )
            if last and last.grade == "failed":
                problem = replace(problem, case=_tally_case(trial, last))
        return problems.failed(name, problem)
    if fairness.verdict == "not judged" or fairness.too_few:
        text = f"Fairness cannot be judged on {fairness.decks:,} decks."
        fix = "Ask for more with --decks." if decks else "Make the shuffle faster."
        return problems.failed(name, Problem(kind="unchecked", text=text, fix=fix))
    note = f"No bias in {fairness.decks:,} decks of 52"
    grade = None
    if counted:
        last = _last_tally(trial, target, chunk, shuffles, _SHUFFLES)
        grade = last.grade if last.bands else None
        if last.grade == "failed":
            text = f"The shuffle is biased with {last.cards} cards."
            problem = Problem(kind="bias", text=text, case=_tally_case(trial, last))
            return replace(problems.failed(name, problem), grade=grade)
        note += f", nor in {last.shuffles:,} shuffles of {last.cards}"
        note += f" (graded {grade})" if grade else ""
    if trial.check.any_size and (at_a_size := _bias_at_other_sizes(target)):
        return problems.failed(name, at_a_size)
    return Mark(check=name, status="pass", note=f"{note}.", grade=grade)


class BadlySeeded(SubmissionFailed):
    """The decks repeat or resemble each other, so they say nothing about the algorithm."""


def _deadline(trial: Trial, asked_for: int | None) -> float:
    seconds = _TIMEOUTS_FOR_A_SAMPLE * trial.workspace.terms.timeout
    return float("inf") if asked_for else time.monotonic() + seconds


def _sample(trial: Trial, target: Target, decks: int | None) -> Fairness:
    shape = Shape(
        labels=CANONICAL[:52],
        suits=[code // 13 for code in range(52)],
        starts={"new deck": target.model.start},
        same_start=True,
    )
    battery = EarlyStopping(shape, trial.workspace.terms.rate)
    deadline = _deadline(trial, decks)
    for block in decks_seeded_once(target, decks or _DECKS, _SEED, _start(target)):
        battery.add(as_array(b"".join(deck for deck, _ in block)))
        if battery.certain or time.monotonic() > deadline:
            break
    return battery.verdict()


def _last_tally(
    trial: Trial, target: Target, chunk: int, shuffles: int | None, usual: int
) -> Tally:
    """The first hand that fails, from two cards up, or else the hand of five."""
    sizes = range(2 if trial.check.any_size else BANDED_CARDS, BANDED_CARDS + 1)
    for cards in sizes:
        asked_for = shuffles if cards == BANDED_CARDS else None
        count = asked_for or (usual if cards == BANDED_CARDS else _SHUFFLES_OF_FEWER_CARDS)
        deadline = _deadline(trial, asked_for)
        for counts in running_counts(target, cards, count, _SEED, chunk):  # noqa: B007
            if time.monotonic() > deadline:
                break
        tally = judge_tally(counts, cards, trial.workspace.terms.rate / len(sizes))
        if tally.grade == "failed":
            break
    return tally


def _tally_case(trial: Trial, tally: Tally) -> str:
    spellings = trial.kit.port.notation.spellings

    def share(order: OrderCount) -> str:
        return f"{' '.join(spellings[card] for card in order.order)} came up {order.frequency:.2%}"

    return (
        f"Shuffle {' '.join(spellings[: tally.cards])} {tally.shuffles:,} times, each time from "
        f"that order: {share(tally.most_common)} of the time and {share(tally.least_common)}. "
        f"Each order should have {1 / factorial(tally.cards):.2%}."
    )


def _bias_at_other_sizes(target: Target) -> Problem | None:
    try:
        check_other_sizes(target, _DECKS_AT_OTHER_SIZES)
    except PortFailed as failed:
        if failed.failure.kind != "bias":
            raise
        text = "The shuffle is biased when the deck does not hold 52 cards."
        return Problem(kind="bias", text=text, case=problems.sentence(failed.failure.message))
    return None
