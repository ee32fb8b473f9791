import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckcheck import spec
from deckcheck.audit.of_input import audit_text
from deckcheck.audit.options import ReadOptions
from deckcheck.audit.reading.lines import LineReader
from deckcheck.audit.source import blocks_of
from deckcheck.spec.notation import CANONICAL, canonical
from deckcheck.support.errors import CannotCheck

quick = settings(derandomize=True, deadline=None, max_examples=80, database=None)


def normalized(data, notation=None):
    chunks = [data.encode()] if isinstance(data, str) else data
    return [
        canonical(cards)
        for cards in LineReader(blocks_of(chunks, "in"), "in", ReadOptions(notation=notation))
    ]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("King of Clubs, 9 of Diamonds", "Kc 9d"),
        ("deuce of spades; TEN OF CLUBS", "2s Tc"),
        ("Q.D 10.S", "Qd Ts"),
        ("0d Jh", "Td Jh"),
        ("NINE OF HEARTS (9h) ACE OF CLUBS (Ac)", "9h Ac"),
        ('[Card("2s"), Card("As")]', "2s As"),
        ("<Card suit=hearts value=Four>,<Card suit=clubs value=King>", "4h Kc"),
        ('{"code": "6H", "image": "x/6H.png", "value": "6", "suit": "HEARTS"}', "6h"),
        ("JACK_OF_SPADES TenOfClubs", "Js Tc"),
        ("KhKs2d", "Kh Ks 2d"),
        ("♣Q ♥10", "Qc Th"),
        ("H9 DA ST", "9h Ad Ts"),
        ("K♥️ 3♤ 4&clubs;", "Kh 3s 4c"),
        ("🃑 🃞 🂻", "Ac Kc Jh"),
        ("14c 12d 2s", "Ac Qd 2s"),
        ("Roi de Trèfle, As de Carreau", "Kc Ad"),
        ("Karo Bube, Pik 7", "Jd 7s"),
        ("Rey de Picas, 3 de Tréboles", "Ks 3c"),
        ("Dealt as follows: Kh 2d", "Kh 2d"),
        ("dealt as Kh 2d", "Kh 2d"),
        ("As and Kd", "As Kd"),
        ("As", "As"),
        ("♠AK2 ♥- ♦Q109876 ♣5432", "As Ks 2s Qd Td 9d 8d 7d 6d 5c 4c 3c 2c"),
    ],
)
def test_forms(text, cards):
    assert normalized(text) == [cards]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Kd 1O of Clubs 2h", 'line 1, column 4: cannot read "1O of Clubs"'),
        ("Kd 2h\n3c 4c Qx", 'line 2, column 7: cannot read "Qx"'),
        ("Kd oops 2h", 'column 4: cannot read "oops"'),
        ("Ah 1h Kd", 'cannot read "1h"'),
        ("2 of Clubs\nAce of Spdes\n3 of Clubs", 'line 2, column 1: cannot read "Ace of Spdes"'),
        ("TREY OF CLUBS (4c)", "cannot read"),
        ("🃜", "knight"),
        ("\x01\x02\x10\x11 As", "not text"),
        ("0s 12h 10d", "0 to 12.*--notation"),
        ("Such as it is.", "no cards"),
        ("5 Spades 7", "(?s)two ways.*--notation"),
        ("[" * 200 + '"As"', "nested deeper"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(CannotCheck, match=message):
        normalized(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_in_any_chunks(encoding, end):
    data = f"Dame de Cœur{end}2 de Trèfle{end}".encode(encoding)
    assert normalized([bytes([byte]) for byte in data]) == ["Qh", "2c"]
    assert normalized([gzip.compress(data)]) == ["Qh", "2c"]


@pytest.mark.parametrize(
    ("chunks", "message"),
    [
        (lambda: iter(lambda: b"x" * 500_000, None), "longer than the limit"),
        (lambda: [gzip.compress(b"\n" * 30_000_000)], "unpacks to more than"),
        (lambda: [gzip.compress(b"As Kd\n")[:-6]], "cut short"),
    ],
)
def test_limits(chunks, message):
    with pytest.raises(CannotCheck, match=message):
        list(blocks_of(chunks(), "in"))


def test_a_notation_of_ones_own(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(f"format = 1\nranks = {list('abcdefghijklm')}\nsuits = {list('WXYZ')}")
    assert normalized("aW, mZ", str(path)) == ["As Kc"]


def test_pbn_is_turned_to_north_first():
    hands = ["AKQJT98765432...", ".AKQJT98765432..", "..AKQJT98765432.", "...AKQJT98765432"]
    [line] = normalized(f'[Board "1"]\n{{a comment}}\n[Deal "E:{" ".join(hands)}"]')
    assert line.split()[::13] == ["Ac", "As", "Ah", "Ad"]


@quick
@given(
    st.sampled_from(spec.notation_names()),
    st.lists(st.lists(st.integers(0, 51), min_size=1, max_size=9), min_size=1, max_size=4),
)
def test_what_a_notation_writes_is_read_back(name, hands):
    spellings = spec.named_notation(name).spellings
    text = "\n".join(", ".join(spellings[card] for card in hand) for hand in hands)
    assert normalized(text) == normalized(text, name) == [canonical(hand) for hand in hands]


PIECES = [
    *CANONICAL[:9],
    *'[]{}:,\n "0123\0',
    "10",
    " of ",
    "Hearts",
    "suit=",
    "rank=",
    "♠",
    "null",
]


@settings(quick, max_examples=150)
@given(st.binary() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join).map(str.encode))
def test_any_bytes_give_a_result_or_a_clear_error(data):
    try:
        outcome = audit_text(blocks_of([data], "in"), "in", ReadOptions(), 1e-6, "").subject
    except CannotCheck as error:
        outcome = str(error)
    assert outcome.startswith("in")


@pytest.mark.parametrize(
    ("encoding", "spelling", "suits"),
    [
        ("gbk", "{suit}{rank}", "黑桃 红桃 方块 梅花"),
        ("big5", "{suit}{rank}", "黑桃 紅心 方塊 梅花"),
        ("shift_jis", "{suit}の{rank}", "スペード ハート ダイヤ クラブ"),
        ("euc_kr", "{suit} {rank}", "♠ ♥ ◆ ♣"),
        ("cp1251", "{rank} {suit}", "пик червей бубен треф"),
        ("utf-8", "{suit} {rank}", "스페이드 하트 다이아몬드 클로버"),
        ("cp1252", "{rank} di {suit}", "Picche Cuori Quadri Fiori"),
        ("cp1252", "{rank} de {suit}", "Espadas Copas Ouros Paus"),
        ("cp1252", "{suit} {rank}", "Schoppen Harten Ruiten Klaveren"),
        ("cp1252", "{suit} {rank}", "Spar Hjerter Ruder Klør"),
        ("cp1252", "{suit} {rank}", "Spar Hjerter Ruter Kløver"),
        ("cp1252", "{suit} {rank}", "Spader Hjärter Ruter Klöver"),
        ("utf-8", "{rank} {suit}", "Pik Kier Karo Trefl"),
        ("utf-8", "{rank} {suit}", "Sekop Hati Wajik Keriting"),
        ("utf-8", "{suit} {rank}", "Maça Kupa Karo Sinek"),
    ],
)
def test_a_language_in_its_usual_encoding(encoding, spelling, suits):
    ranks = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
    text = ", ".join(spelling.format(rank=r, suit=s) for s in suits.split() for r in ranks)
    lines = LineReader(blocks_of([text.encode(encoding)], "in"), "in", ReadOptions())
    assert list(lines) == [list(range(52))]
