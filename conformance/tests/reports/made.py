"""Results made up for the tests of reports, and a way to run the command on them."""

import subprocess
import sys
from fractions import Fraction
from itertools import permutations

from deckcheck.reports.json_file import encode
from deckcheck.results.audit import AuditResults, Seeding
from deckcheck.results.demo import DemoOutput, DemoResults, PortDemo
from deckcheck.results.fairness import (
    Band,
    Cause,
    Distribution,
    Fairness,
    Finding,
    KnownFault,
    Measurement,
    OrderChance,
    OrderCount,
    PositionTable,
    Tally,
)
from deckcheck.results.reading import BrokenDeck, Excerpt, WhatWasRead
from deckcheck.results.run import (
    BoundsArgument,
    Cell,
    Column,
    Failure,
    Proof,
    ProofResults,
    RequirementNote,
    RunResults,
    SampleDeal,
    Settings,
    TallyResults,
)

STATUSES = ("pass", "fail", "known failure", "not claimed", "not run")
DECK = tuple(rank + suit for suit in "shdc" for rank in "A23456789TJQK")


def cell(requirement="deal.order", status="pass", **changes):
    fields = {"shuffle": None, "comparisons": int(status in STATUSES[:3])}
    if status == "fail":
        fields["failure"] = Failure(kind="mismatch", message=f"{requirement} went wrong")
    elif status != "pass":
        fields["reason"] = f"the reason for {requirement}"
    return Cell(requirement=requirement, status=status, **fields | changes)


def column(port="left", *cells, **changes):
    fields = {
        "variant": None,
        "language": "Lang",
        "reference": False,
        "sources": f"sources-of-{port}",
        "toolchain": {"compiler": "1.0"},
        "not_run": None,
        "required": False,
        "cells": cells or (() if changes.get("not_run") else (cell(),)),
    }
    return Column(port=port, **fields | changes)


def run(*columns, **changes):
    named = (each.requirement for one in columns for each in one.cells)
    fields = {
        "deckcheck": "1.0",
        "spec": 1,
        "suite": "abc123",
        "command": "deckcheck run",
        "complete": True,
        "settings": Settings(),
        "requirements": {
            name: RequirementNote(text=f"What {name} asks.", layer="dealing") for name in named
        },
    }
    return RunResults(columns=columns, **fields | changes)


def positions(counts, labels=DECK):
    size = len(counts)
    return PositionTable(
        cards=tuple(labels[:size]),
        places=tuple(str(place + 1) for place in range(size)),
        counts=tuple(map(tuple, counts)),
        copies=(1,) * size,
        sizes=(1,) * size,
    )


def fairness(verdict="no bias found", text="words", **changes):
    fields = {
        "decks": 90,
        "rate": 1e-6,
        "reason": text,
        "findings": (Finding(test=text, view=text, text=text, p_value=1e-9),),
        "cause": Cause(name=text, text=text, fix=text),
        "tests": (
            Measurement(test=text, view=text, statistic=3, expected=2, p_value=0.5, share=1e-7),
        ),
        "known_faults": (KnownFault(name=text, decks_needed=None, would_show=False),),
        "limits": (text,),
        "positions": positions([[0, 45, 45], [45, 0, 45], [45, 45, 0]], [text] * 3),
    }
    return Fairness(verdict=verdict, **fields | changes)


def proof(sequences=(4, 5, 5, 5, 4, 4), text="words"):
    """By default, that of swapping each of three cards with any of the three."""
    chances = [Fraction(count, sum(sequences)) for count in sequences]
    orders = [
        OrderChance(order=order, chance=str(chance), sequences=str(count))
        for order, chance, count in zip(permutations(range(3)), chances, sequences, strict=True)
    ]
    distribution = Distribution(
        cards=3,
        sequences=str(sum(sequences)),
        orders=6,
        reached=6,
        never_reached=0,
        never_reached_examples=(),
        likeliest=orders[chances.index(max(chances))],
        least_likely=orders[chances.index(min(chances))],
        distance=str(sum(abs(chance - Fraction(1, 6)) for chance in chances) / 2),
        fair=len(set(chances)) == 1,
        chances=tuple(map(str, chances)),
    )
    argument = BoundsArgument(
        cards=52,
        draws=52,
        scripts_tried=3,
        independent=True,
        rules_out_fairness=not distribution.fair,
        summary=text,
    )
    return Proof(distributions=(distribution,), full_deck=argument)


def _subject(text):
    return {
        "deckcheck": text,
        "command": text,
        "port": text,
        "shuffle": "classic",
        "swaps": 3,
        "toolchain": {text: text},
    }


def proof_results(sequences=(4, 5, 5, 5, 4, 4), text="words"):
    return ProofResults(**_subject(text), proof=proof(sequences, text), notes=(text,))


def tally_results(grade="great", text="words", complete=True, counts=(10, 20, 15, 15, 15, 15)):
    tally = Tally(
        cards=3,
        shuffles=sum(counts),
        counts=counts,
        most_common=OrderCount(order=(0, 2, 1), count=20, frequency=20 / 90),
        least_common=OrderCount(order=(0, 1, 2), count=10, frequency=10 / 90),
        p_value=0.5,
        rate=1e-6,
        grade=grade,
        bands=(
            Band(grade="great", low=0.15, high=0.18),
            Band(grade="good enough", low=0.12, high=0.2),
        ),
        summary=text,
    )
    return TallyResults(
        **_subject(text), complete=complete, seed=text, checked_against=text, tally=tally
    )


def audit_results(text="words", **changes):
    read = WhatWasRead(
        decks=90,
        cards=3,
        pack=text,
        notation=text,
        layout=text,
        start_order=(text,),
        lines_passed_over=1,
        first_passed_over=Excerpt(line=1, text=text),
        notes=(text,),
    )
    fields = {"command": text, "subject": text, "read": read, "fairness": fairness(text=text)}
    return AuditResults(**fields | changes)


def audit_saying(text):
    """An audit with `text` wherever an outsider's text can be."""
    broken = BrokenDeck(
        number=2, line=7, cards=3, missing=("Ah",), doubled=(text,), foreign=(text,), remark=text
    )
    return audit_results(
        text,
        broken_count=1,
        broken=(broken,),
        unreadable_count=1,
        unreadable=(Excerpt(line=9, text=text, run=2),),
        seeding=Seeding(at_fault=True, runs=9, repeats=8, p_value=1e-9, text=text, fix=text),
        fairness=fairness("bias", text),
    )


def run_saying(text):
    """A run with `text` in every field that takes any."""
    words = ("scenario", "seed", "request", "expected", "stderr", "diagnosis", "smallest", "repeat")
    failure = Failure(
        kind="mismatch",
        message=text,
        output=text + text,
        expected_cards=("As", text),
        actual_cards=(text,),
        **dict.fromkeys(words, text),
    )
    cells = (
        cell(text, "fail", failure=failure, fairness=fairness("bias", text)),
        cell(text, "fail", shuffle="classic", failure=failure, follows_from=text),
        cell("known", "known failure", reason=text, proof=proof(text=text)),
        cell("unclaimed", "not claimed", reason=text),
        cell("skipped", "not run", reason=text),
    )
    sample = SampleDeal(shuffle="standard", seed=text, native=text, cards=(text,))
    return run(
        column(text, *cells, variant=text, language=text, toolchain={text: text}, sample=sample),
        column("absent", not_run=text or "no tools"),
        deckcheck=text,
        suite=text,
        command=text,
        problems=(text,),
        settings=Settings(only=(text,), search_seed=text),
    )


def demo_results(text="words", is_page=False):
    """One port, with `text` wherever a port's text can be."""
    demo = PortDemo(
        port=text,
        language=text,
        description=text,
        start_order=DECK,
        spellings={"Th": text},
        shuffle="classic",
        algorithm=text,
        generator=text,
        swaps=None,
        output=DemoOutput(command=text, text=text, is_page=is_page, seeded=True),
        fault=text,
    )
    return DemoResults(command=text, seed="42", ports=(demo,), all_required=False)


def saved(path, results):
    path.write_text(encode(results), encoding="utf-8")
    return path


def deckcheck(*arguments):
    command = [sys.executable, "-m", "deckcheck", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
