"""The fast path gives what the plain reader does, whatever damage the input has."""

import json
import random

import pytest

from audit.reading.helpers import PACK
from deckcheck.audit.deals import ValidDecks
from deckcheck.audit.of_input import TextAudit
from deckcheck.audit.options import ReadOptions
from deckcheck.audit.reading.sample import take_sample
from deckcheck.audit.source import Block

LAYOUTS = {
    "canonical": ("", lambda n, deck: " ".join(deck) + "\n"),
    "hands": ("", lambda n, deck: " ".join(deck[:9]) + "\n"),
    "labelled": ("", lambda n, deck: f"Deck {n}: {', '.join(deck).replace('T', '10')}\n"),
    "headings": ("", lambda n, deck: f"Deck {n}\n" + "\n".join(deck) + "\n\n"),
    "a card a line": ("", lambda n, deck: "\n".join(deck) + "\n"),
    "json": ("[", lambda n, deck: json.dumps(deck) + ", "),
    "csv": ("deck,at,card\n", lambda n, d: "".join(f"{n},{at},{c}\n" for at, c in enumerate(d))),
}
DAMAGE = ["", "As", "x", " ", ",", "\n", "null", "]", "7"]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.weekly) for n in range(1, 10))]
)
def test_the_fast_path_agrees_with_the_plain_one(layout, seed, monkeypatch):
    rng, (head, write) = random.Random(seed), LAYOUTS[layout]
    count = 90 if layout == "hands" else 18
    texts = [write(number, rng.sample(PACK, 52)) for number in range(2 * count)]
    for number in rng.sample(range(count + 3, 2 * count), 2):
        at = rng.randrange(len(texts[number]) - 4)
        texts[number] = texts[number][:at] + rng.choice(DAMAGE) + texts[number][at + 2 :]
    first, second = (head + "".join(texts[:count])).encode(), "".join(texts[count:]).encode()
    column = 0 if first.endswith(b"\n") else len(first)
    blocks = [Block(first), Block(second, first.count(b"\n") + 1, column=column)]

    monkeypatch.setattr("deckcheck.audit.reading.sample.SAMPLE_BYTES", len(first) - 1)

    def read():
        audit = TextAudit(take_sample(iter(blocks), "in"), ReadOptions(), 1e-6)
        items = list(audit.deals())
        deals = [d for i in items for d in (i.cards.tolist() if isinstance(i, ValidDecks) else [i])]
        kinds = {item.cards.dtype.name for item in items if isinstance(item, ValidDecks)}
        return deals, "uint8" in kinds

    fast, was_fast = read()
    monkeypatch.setattr("deckcheck.audit.reading.streams._SMALLEST_BULK", len(first + second))
    assert (was_fast, read()) == (True, (fast, False))
