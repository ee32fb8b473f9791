"""The kit java-deck. Math.random cannot be seeded, so a right deck fails once in a million runs."""

import pytest

from grading.solutions import DECK_JAVA, QUICKLY, changed, graded, problems, require_kit

pytestmark = pytest.mark.slow

SECOND_DRAW = "int j = (int) (52 * Math.random());"
BROKEN = {
    "no cards": (
        [("suit = Card.DIAMOND; suit <= Card.SPADE", "suit = Card.SPADE; suit <= Card.DIAMOND")],
        {"constructor": "null null"},
    ),
    "plain": (
        [
            ('System.out.println("Out of cards error");', ""),
            ("next = 0;", ""),
            ('" \\n"', '"\\n"'),
            (SECOND_DRAW, "int j = (i + 1 + (int) (51 * Math.random())) % 52;"),
        ],
        {
            "out of cards": "Out of cards error",
            "deals again": "deal 1, then call shuffle(1000), then deal 52",
            "toString": r"Qd Kd\nAc",
            "fairness": "biased",
        },
    ),
    "throws": (
        [
            ("cards[next++]", "cards[--next]"),
            ("done < exchanges", "done < 1000"),
            ("private int next;", "int next; static java.util.Random r = new java.util.Random(4);"),
            ("Math.random()", "r.nextDouble()"),
        ],
        {
            "deal": "at DeckOfCards.deal(DeckOfCards.java:10)",
            "exchanges": "shuffle(0) moved",
            "seeding": "the seed is fixed",
        },
    ),
    "loses": ([("cards[j] = held;", "")], {"keeps cards": "loses a card"}),
    "packaged": ([("public class", "package hw; public class")], {"builds": "`package`"}),
}
TALKATIVE = changed(
    DECK_JAVA,
    ("/* shuffling */", 'System.out.println("= ok, mélangé"); Log.say();'),
    ("private int next;", "int next; public static void main(String[] a) { System.exit(3); }"),
)
RIGHT = {
    "right/src/DeckOfCards.java": TALKATIVE.encode("cp1252"),
    "right/src/Log.java": "class Log { static void say() { System.err.print('.'); } }",
    "right/src/Card.java": "a stale copy",
    "right/src/Unfinished.java": "class {",
}


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    require_kit("java-deck")
    files = {
        f"{name}/DeckOfCards.java": changed(DECK_JAVA, *edits)
        for name, (edits, _) in BROKEN.items()
    }
    return graded(tmp_path_factory.mktemp("java"), files | RIGHT, "--kit", "java-deck", *QUICKLY)


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_submission_fails_just_the_checks_that_it_breaks(rows, name):
    found, expected = problems(rows[name]), BROKEN[name][1]
    assert list(found) == list(expected)
    for check, words in expected.items():
        assert words in " ".join(filter(None, found[check].values()))


def test_a_right_submission_passes_with_its_own_helpers_and_prints(rows):
    assert problems(rows["right"]) == {}
    assert rows["right"]["result"] == "pass"
