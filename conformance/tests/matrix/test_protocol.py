import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckcheck.matrix import protocol
from deckcheck.matrix.protocol import Answer, Malformed, parse_answer, parse_request


@pytest.mark.parametrize(
    ("line", "parsed"),
    [
        ("new fresh", protocol.NewDeck("fresh")),
        ("new standard 0", protocol.NewDeck("standard", 0)),
        ("load", protocol.LoadDeck(())),
        ("load 51 0", protocol.LoadDeck((51, 0))),
        ("seed classic -7", protocol.SetSeed("classic", -7)),
        ("shuffle classic swaps=0", protocol.ShuffleDeck("classic", 0)),
        ("hands 4 13", protocol.DealHands(players=4, each=13)),
        ("script classic swaps=1 0 2", protocol.ScriptShuffle("classic", (0, 2), swaps=1)),
        ("tally classic 5 9 swaps=3", protocol.TallyOrders("classic", 5, 9, swaps=3)),
        ("load 52", Malformed("load 52", protocol.LoadDeck)),
        ("seed riffle x", Malformed("seed riffle x", protocol.SetSeed, "riffle")),
        ("cut 1", Malformed("cut 1", None)),
    ],
)
def test_a_line_and_its_request(line, parsed):
    assert parse_request(line) == parsed
    assert str(parsed) == line


WORDS = st.sampled_from(["standard", "classic", "0", "2", "52", "-1", "-0", "x", "swaps=2", ""])


@given(st.sampled_from(list(protocol.REQUESTS)), st.lists(WORDS, max_size=4))
def test_any_line_is_sent_as_it_was_written(verb, words):
    line = " ".join([verb, *words])
    assert str(parse_request(line)) == line


@pytest.mark.parametrize(
    ("raw", "text", "status"),
    [
        (b"= ok\n", "", "ok"),
        (b"As\r\n2s \r\n\r\n= ok\r\n", "As\n2s ", "ok"),
        (b"3 2\n= error draws-missing\n", "3 2", "error draws-missing"),
    ],
)
def test_an_answer_is_its_text_and_status(raw, text, status):
    assert parse_answer(raw) == Answer(text, status, raw)


@pytest.mark.parametrize("text", ["1  2", "1 ", "+1", "1\n2", "٣", "1e3"])
def test_numbers_are_read_strictly(text):
    assert Answer(text, "ok").numbers is None
