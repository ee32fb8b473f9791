"""Stating a reading, being asked for one, and seeing it."""

import random
import re
import shlex

import pytest
from click.testing import CliRunner

import deckcheck
from audit.reading.helpers import PACK, audited
from deckcheck.audit.options import ReadOptions
from deckcheck.audit.reading.lines import first_deals
from deckcheck.audit.source import Block
from deckcheck.cli.commands.audit import command
from deckcheck.reports.audit.text import audit_lines
from deckcheck.support.errors import CannotCheck


def shuffles(count, pack=PACK):
    rng = random.Random(1)
    return [rng.sample(list(pack), len(pack)) for _ in range(count)]


def lines(decks, between=" "):
    return "".join(between.join(map(str, deck)) + "\n" for deck in decks)


def test_each_command_that_is_offered_works_as_printed(tmp_path):
    path = tmp_path / "my decks.txt"
    path.write_text(lines(deck[:51] for deck in shuffles(4)))

    def run(arguments):
        return CliRunner().invoke(command, arguments, standalone_mode=False)

    question = str(run(["--rate", "0.001", str(path)]).exception)
    offered = re.findall(r"(?m)^ *deckcheck audit (.+)$", question)
    assert [run(shlex.split(line)).return_value for line in offered] == [0, 1]


def test_explain_marks_every_card():
    text = [f"Hand: {' '.join(d[: 2 + n % 2])}\nLead: {d[0]}\n" for n, d in enumerate(shuffles(12))]
    second, third = shuffles(2)[1][:2], shuffles(2)[1][2]
    report = "\n".join(audit_lines(audited(text, explain=True)))
    expected = f"- counted (Hand): {' '.join(second)}\n- checked: {third}\n- repeated (Lead): "
    assert expected + second[0] in report


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pack": "0"}, "2 to 1,024 cards, got 0"),
        ({"pack": "0x52"}, "2 to 1,024 cards, got 0"),
        ({"pack": "20x52"}, "got 1,040"),
        ({"pack": "999999999 As, 1 Kd"}, "got 1,000,000,000"),
        ({"pack": ""}, "lists no cards"),
        ({"pack": "missing.txt"}, "there is no file"),
        ({"pack": "🂡" * 70 + " x"}, "cannot read"),
        ({"notation": "x" * 300}, "unknown notation"),
        ({"format": "pbm"}, "did you mean pbn"),
        ({"format": "pbn"}, "holds no deal"),
        ({"hands": (30, 30)}, "60 cards, where a deal has only 52"),
        ({"sorted": True}, "give their sizes with --hands"),
        ({"cards": 53}, "the pack has only 52"),
    ],
)
def test_an_option_that_cannot_hold_is_refused(options, message):
    with pytest.raises(CannotCheck, match=message):
        audited(lines(shuffles(2)), **options)


@pytest.mark.parametrize(
    "pack", [range(1025), [f"tile{n}" for n in range(1025)], PACK * 20], ids=["n", "tile", "shoe"]
)
def test_a_pack_past_the_limit_is_refused_by_name(pack):
    with pytest.raises(CannotCheck, match=f"{len(pack):,} cards is past the limit of 1,024"):
        audited(lines(shuffles(2, pack)))


def test_a_deck_list_has_counts_unless_the_line_is_a_card(tmp_path):
    path = tmp_path / "pack.txt"
    path.write_text("# mine\n3 Meadow\n2x Gate Warden\nImp\n")
    pack = ["Meadow"] * 3 + ["Gate Warden"] * 2 + ["Imp"]
    results = audited(lines((deck[:4] for deck in shuffles(9, pack)), ", "), pack=str(path))
    assert (results.status, results.read.pack) == (0, "6 cards of 3 kinds")
    path.write_text("2 Clubs\n3 Clubs\n2 Ace of Spades\n")
    results = audited(lines(shuffles(9, ["2c", "3c", "As", "As"])), pack=str(path))
    assert (results.status, results.read.pack) == (0, "the 4 cards of --pack")


@pytest.mark.parametrize(
    "listed",
    [
        "Deck\n2 R1\n2 R+2\n1 W\n\nSideboard\n3 B9\n",
        "Main deck:\n2x R1\n2x R+2\nW\n",
        "Red (4)\n2 R1 (UNO) 14\n2 R+2 (UNO) 15 [Draw]\nWild: 1\n1 [UNO] W\nSB: 1 B9\n",
        "[metadata]\nName=Mine\n[Main]\n2 R1|UNO|1\n2 R+2|UNO|1\n1 W UNO 7\n",
        "R1 x2  # the ones\nR+2 x2\nW\n",
        "R1: 2\nR+2: 2\nW: 1\n",
        '{\n  "R1": 2,\n  "R+2": 2,\n  "W": 1\n}',
        'name,set,quantity\n"R1",UNO,2\nR+2,UNO,2\nW,UNO,1\n',
        "Qty\tName\n2\tR1\n2\tR+2\n1\tW\n",
        "sep=;\nMy deck;\n;\ncount;name\n-;\n2.0;R1\n2;R+2\n1;W\n5;Total\n",
        "```csv\ncount,name\n2,R1\n2,R+2\n1,W\n```\n",
    ],
)
def test_a_deck_list_as_people_write_it(tmp_path, listed):
    path = tmp_path / "pack.txt"
    path.write_text(listed)
    results = audited(lines(shuffles(30, ["R1", "R1", "R+2", "R+2", "W"])), pack=str(path))
    assert (results.status, results.read.pack) == (0, "5 cards of 3 kinds")


@pytest.mark.parametrize(
    ("listed", "imps", "status"),
    [
        ("36 Meadow\n\n24 Troll\r\n\r\n3 Troll\n12 Imp\n", 0, 0),
        ("36 Meadow\n24 Troll\n\n4 Imp\n", 4, 0),
        ("36 Meadow\n24 Troll\n\n4 Imp\n", 3, 1),
        ("36 Meadow\n24 Troll\n\n16 Imp\n", 0, 1),
    ],
)
def test_a_sideboard_with_no_heading(tmp_path, listed, imps, status):
    path = tmp_path / "pack.txt"
    path.write_text(listed)
    decks = shuffles(20, ["Meadow"] * 36 + ["Troll"] * 24 + ["Imp"] * imps)
    assert audited(lines(decks), pack=str(path)).status == status


@pytest.mark.parametrize("row", [",R1", "2,", "n/a,R1", "2.5,R1", '2,"R1' + "1" * 200_000], ids=len)
def test_a_row_of_a_deck_list_needs_a_count_and_a_name(tmp_path, row):
    path = tmp_path / "pack.csv"
    path.write_text(f"count,name\n2,R+2\n{row}\n1,W\n")
    with pytest.raises(CannotCheck, match=f"a card's name in the row \"{row[:6]}"):
        audited(lines(shuffles(30, ["R1", "R1", "R+2", "R+2", "W"])), pack=str(path))


@pytest.mark.parametrize(
    ("pack", "most"),
    [
        ("A 2 3 4 5 6 7 8 9 10 J Q K", 700),
        ("Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace", 700),
        ("fig date apple kiwi lime plum pear mango nut yam bean leek okra", 2000),
    ],
)
def test_the_decks_said_to_be_enough_show_bias_in_labels(pack, most):
    cards = pack.split()
    needed = audited(lines(shuffles(30, cards))).fairness.decks_needed
    assert needed < most
    rng = random.Random(1)

    def swapped_with_any():
        deck = list(cards)
        for at in range(len(deck)):
            other = rng.randrange(len(deck))
            deck[at], deck[other] = deck[other], deck[at]
        return deck

    trials = (lines(swapped_with_any() for _ in range(needed)) for _ in range(10))
    assert sum(audited(text).status for text in trials) >= 8


def test_a_game_of_war_that_never_ends_is_one_deal():
    def game(deck, rounds):
        cards = deck + deck[:3] * rounds
        return "War!\n" + "".join(
            f"{a} vs {b}\n" for a, b in zip(cards[::2], cards[1::2], strict=False)
        )

    *short, endless = shuffles(6)
    results = audited(
        [*(game(deck, 40 + n) for n, deck in enumerate(short)), game(endless, 17_000)]
    )
    assert (results.status, results.read.decks) == (0, 6)


def test_the_first_deal_of_each_run_is_given_as_printed():
    texts = [lines([PACK, deck[:51]]) for deck in shuffles(2)]
    blocks = (Block(text.encode(), run=run) for run, text in enumerate(texts, 1))
    expected = {run: deck[:51] for run, deck in enumerate(shuffles(2), 1)}
    assert first_deals(blocks, "in", ReadOptions()) == expected


def test_python_cards_never_pass_through_text():
    pack = ["+", "-", "a, b", "a b", "[", "", *"uvwxyz"]
    decks = shuffles(30, pack)
    assert deckcheck.audit_decks(decks).read.pack == "12 labels"
    decks[7].remove("+")
    with pytest.raises(AssertionError, match=r"missing \+"):
        deckcheck.assert_fair(decks)


def test_the_options_are_keywords_in_python():
    deals = [sorted(deck[:3]) + deck[3:5] for deck in shuffles(9, range(20))]
    results = deckcheck.audit_decks(deals, pack=range(20), hands=[3], sorted=True)
    assert (results.status, results.read.sorted_hands) == (0, (3,))
    seats = [{"North": deck[:5], "South": deck[4:9]} for deck in shuffles(3)]
    assert deckcheck.audit_decks(seats).broken_count == 3
    with pytest.raises(CannotCheck, match="pass pack='9'"):
        deckcheck.audit_decks(shuffles(9, [rank + suit for rank in "JQK" for suit in "shd"]))


def test_a_word_where_a_tar_archive_has_its_mark_is_text():
    assert audited(f"{'-' * 255}\nMustard: {' '.join(PACK[::-3])}\n").read.cards == 18


def test_a_program_may_pad_its_cards_with_a_zero_byte_but_a_file_may_not():
    text = "As\0 10h 4d\0 10c 7s\0 Qh\n"
    assert audited([text]).read.cards == 6
    with pytest.raises(CannotCheck, match="line 1, column 3: not text"):
        audited(text)
