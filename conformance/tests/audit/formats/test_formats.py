"""Each file in inputs/ stands beside the format and the deals that it must give."""

import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckcheck.audit.deals import CARD_NAMES, UNREADABLE, Deal, LeftOut, Role
from deckcheck.audit.formats import DEAL_FORMATS
from deckcheck.audit.formats.acpc import Acpc
from deckcheck.audit.formats.pbn import Pbn
from deckcheck.audit.source import Block
from deckcheck.support.errors import CannotCheck

INPUTS = sorted(
    path for path in Path(__file__).with_name("inputs").iterdir() if path.suffix != ".expected"
)
TEXTS = [path.read_text(encoding="utf-8") for path in INPUTS]
each_input = pytest.mark.parametrize("path", INPUTS, ids=lambda path: path.name)


def read(deal_format, blocks, **options):
    reader = deal_format("input", **options)
    return [item for block in blocks for item in reader.read(block)] + list(reader.finish())


def format_of(text):
    return next((each for each in DEAL_FORMATS if each.recognises(text.splitlines())), None)


def dotted(cards):
    names = [CARD_NAMES[card] for card in cards]
    return ".".join("".join(r for r in "AKQJT98765432" if r + s in names) for s in "shdc")


def describe(item, game):
    if isinstance(item, LeftOut):
        return f"left out: {item.noun} {item.reason}"
    if item.excerpts:
        return "unreadable"
    if game == "bridge":
        hands = " ".join(dotted(group.cards) for group in item.groups)
        return f"{hands} ({item.fault})" if item.fault else hands
    return "; ".join(
        " ".join([group.role.value, *(CARD_NAMES[card] for card in group.cards)])
        for group in item.groups
    )


def outcome(deal_format, blocks):
    try:
        items = sorted(read(deal_format, blocks), key=lambda item: item.line)
    except CannotCheck as refusal:
        return [f"refused: {refusal}"]
    return [f"{item.line}: {describe(item, deal_format.game)}" for item in items]


def a_block_a_line(text):
    return [Block(line, n) for n, line in enumerate(text.encode().splitlines(keepends=True), 1)]


@each_input
def test_an_input_gives_what_is_expected(path):
    text = path.read_text(encoding="utf-8")
    name, *expected = Path(f"{path}.expected").read_text().splitlines()
    deal_format = format_of(text)
    assert (deal_format.name if deal_format else "none") == name
    if deal_format:
        found = outcome(deal_format, [Block(text.encode())])
        if expected[0].startswith("refused"):
            assert found[0].startswith(expected[0])
        else:
            assert found == expected


@each_input
def test_it_does_not_matter_where_blocks_end(path):
    text = path.read_text(encoding="utf-8")
    deal_format = format_of(text)
    if deal_format and deal_format.name != "unsupported":
        whole = Block(text.encode())
        # Diagrams take their style from the first block, so that must hold a deal.
        if deal_format.name == "bridge":
            later = [Block(b.data, b.line + text.count("\n")) for b in a_block_a_line(text)]
            assert outcome(deal_format, [whole, *later]) == outcome(
                deal_format, [Block(whole.data * 2)]
            )
        else:
            assert outcome(deal_format, a_block_a_line(text)) == outcome(deal_format, [whole])


def test_every_table_is_kept_on_request():
    [text] = (text for path, text in zip(INPUTS, TEXTS, strict=True) if path.stem == "second-table")
    items = read(Pbn, [Block(text.encode())], keep_repeats=True)
    assert [type(item) for item in items] == [Deal] * 6


def test_sampling_stops_for_good_once_a_log_hides_cards():
    holes = ["AhKd|2s3s"] * 250 + ["|2s3s", "AhKd|2s3s"]
    text = "".join(f"STATE:{n}:f:{cards}:1|-1:a|b\n" for n, cards in enumerate(holes))
    roles = [deal.groups[0].role for deal in read(Acpc, [Block(text.encode())])]
    assert roles == [Role.COUNTED] * 250 + [Role.CHECKED] * 2


@st.composite
def damaged_inputs(draw):
    text = draw(st.sampled_from(TEXTS))
    original = text
    for _ in range(draw(st.integers(1, 5))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.integers(0, 30))
        copied = original[draw(st.integers(0, len(original))) :][: draw(st.integers(0, 60))]
        noise = st.text('[]{}"\\|;%#:,.-?=/* \n\t10AKSHDCNEWsh♠♥ſİß٣', max_size=4)
        text = text[:start] + draw(st.just(copied) | noise) + text[end:]
    return format_of(original), text + "\n"


@settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", "200")),
    derandomize=True,
    deadline=None,
    database=None,
)
@given(damaged_inputs())
def test_damaged_input_gives_well_formed_deals_or_a_refusal(case):
    original_format, text = case
    for deal_format in {original_format, format_of(text)} - {None}:
        try:
            items = read(deal_format, [Block(text.encode())])
        except CannotCheck as refusal:
            assert str(refusal).startswith("input")  # noqa: PT017
            continue
        for item in items:
            assert 1 <= item.line <= text.count("\n")
            if isinstance(item, Deal):
                cards = [card for group in item.groups for card in group.cards]
                assert cards
                assert cards.count(UNREADABLE) == len(item.excerpts)
                assert all(card == UNREADABLE or 0 <= card < 52 for card in cards)
