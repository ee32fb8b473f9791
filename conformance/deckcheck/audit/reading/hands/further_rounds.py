"""A program that plays one round a run may play another now and then, as after a tie."""

from collections.abc import Container, Sequence

from deckcheck.audit.formats.rows import RUN, Boundary, Break, CardRow, Stretch
from deckcheck.audit.majority import nearly_all
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.seats import seat_in
from deckcheck.audit.reading.cutting import cut_at


def names_that_open_rounds(rows: Sequence[CardRow]) -> frozenset[str]:
    """Those of the hands that open runs, if they hardly ever get new cards within one."""
    runs = cut_at(rows, RUN)
    firsts = (next((row for row in run if row.cards), run[0]) for run in runs)
    names = frozenset(row.name for row in firsts if seat_in(row.name) or len(row.cards) > 1) - {""}
    have_one_round = nearly_all(len(_first_round(run, names)) == len(run) for run in runs)
    return names if len(runs) > 1 and have_one_round else frozenset()


def without_further_rounds(rows: Sequence[CardRow], names: Container[str]) -> list[CardRow]:
    return [row for run in cut_at(rows, RUN) for row in _first_round(run, names)]


def opens_a_round(row: CardRow, before: Sequence[CardRow], names: Container[str]) -> bool:
    has_new_cards = row.name in names and Boundary(Break.NEW_CARDS, row.name) in row.marks
    if not (has_new_cards and before):
        return False
    # The last round may have opened under another name, as when the dealer had blackjack.
    return any(each.name == row.name for each in before) or _follows_an_offer(row)


def _follows_an_offer(row: CardRow) -> bool:
    """Whether a prompt to play again comes before it."""
    labels = (mark.text for mark in row.marks if mark.kind is Break.LABEL)
    return any(vocabulary.mentions(label, "again_words") for label in labels)


def _first_round(run: Stretch, names: Container[str]) -> Stretch:
    rows: Stretch = []
    for row in run:
        if opens_a_round(row, rows, names):
            break
        rows.append(row)
    return rows
