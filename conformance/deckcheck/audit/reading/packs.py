"""Which cards a whole deck holds: a usual pack, one that the input shows, or one that is named."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from statistics import median, mode

from deckcheck.audit.reading.labels import LabelScanner
from deckcheck.audit.reading.scanning import CARD_NAMES, JOKER, Scanner, clean
from deckcheck.stats.shape import MAX_CARDS
from deckcheck.support.errors import CannotCheck
from deckcheck.support.files import read_text
from deckcheck.support.text import counted, quoted

_USUAL_RANKS = {
    52: "A23456789TJQK",
    40: "A234567JQK",
    36: "A6789TJQK",
    32: "A789TJQK",
    24: "A9TJQK",
}
_SIZE = re.compile(r"(?:(\d{1,3}) ?[x×] ?)?(\d{1,4})(?: ?\+ ?(\d))?")


class Pack:
    def __init__(self, copies: Mapping[int, int], names: Sequence[str], description: str) -> None:
        self.copies = dict(copies)
        """By the scanner's code, in the pack's own order."""
        self.labels = [names[code] for code in copies]
        self.description = description
        self._names = names
        self.size = sum(copies.values())
        self.index = {code: index for index, code in enumerate(copies)}
        self._sorted = sorted(Counter(copies).elements())

    def is_whole(self, cards: Sequence[int]) -> bool:
        return len(cards) == self.size and sorted(cards) == self._sorted

    def surplus(self, cards: Sequence[int]) -> int:
        """How many of the cards could not come from one deck."""
        if len(distinct := set(cards)) == len(cards) and distinct <= self._codes:
            return 0
        return (Counter(cards) - Counter(self.copies)).total()

    @cached_property
    def _codes(self) -> set[int]:
        return set(self.copies)

    def shoe(self, decks: int) -> "Pack":
        if decks == 1:
            return self
        return Pack(
            {code: count * decks for code, count in self.copies.items()},
            self._names,
            f"{decks} packs of {self.description}",
        )


def likely_packs(scanner: Scanner, cards: Sequence[int]) -> Iterator[Pack]:
    """Single packs that these cards could be from, the likeliest first."""
    counts = Counter(card for card in cards if card >= 0)
    usual = median(counts.values()) if counts else 0
    # A card that strays into one deck does not change the pack.
    common = {card for card, count in counts.items() if count > usual / 4}
    if isinstance(scanner, LabelScanner):
        yield from _label_packs(scanner, common, counts)
        return
    size = min(size for size in _USUAL_RANKS if common - {JOKER} <= set(_cards_of(size)))
    if len(common - {JOKER}) < size - 1:
        size = 52
    share = counts[JOKER] * len(common - {JOKER}) / max(counts.total() - counts[JOKER], 1)
    jokers = min(max(round(share), 1), 8) if JOKER in common else 0
    yield named_pack(size, jokers)


def _cards_of(size: int) -> list[int]:
    return [code for code in range(JOKER) if CARD_NAMES[code][0] in _USUAL_RANKS[size]]


def named_pack(size: int, jokers: int) -> Pack:
    copies = dict.fromkeys(_cards_of(size), 1) | ({JOKER: jokers} if jokers else {})
    description = f"{size} cards" + (f" and {counted(jokers, 'joker')}" if jokers else "")
    return Pack(copies, CARD_NAMES, description)


def _label_packs(scanner: LabelScanner, common: set[int], counts: Counter[int]) -> Iterator[Pack]:
    labels = sorted((scanner.names[code] for code in common), key=natural_order)
    if not 2 <= len(labels) <= MAX_CARDS:
        return
    numbers = [int(label) for label in labels if label.isdecimal()]
    if len(numbers) == len(labels) and numbers[-1] <= 52:
        low, high = min(numbers[0], 1), numbers[-1]
        has_gaps = len(numbers) < high - numbers[0] + 1
        if 49 <= len(numbers) != 50 or (has_gaps and high >= 40):
            if low == 0 and high == 52:
                # An index that is off by one, unless all 53 are there.
                low = int(counts[scanner.code_of("52")] > counts[scanner.code_of("0")])
                if len(numbers) == 53:
                    yield _labelled_pack(scanner, labels)
            low = low if high == 52 or numbers[0] == 0 or len(numbers) == 51 else 0
            yield _labelled_pack(scanner, [str(number) for number in range(low, low + 52)])
            return
    if len(labels) == 51:
        labels.append("a 52nd card")
    jokers = {label for label in labels if label.lower().startswith("joker")}
    usual = mode(counts[code] for code in common)
    extra = {label: max(round(counts[scanner.code_of(label)] / usual), 1) for label in jokers}
    yield _labelled_pack(
        scanner, list((Counter(dict.fromkeys(labels, 1)) | Counter(extra)).elements())
    )


def _labelled_pack(scanner: LabelScanner, labels: Sequence[str]) -> Pack:
    copies = Counter(map(scanner.code_of, labels))
    description = f"{len(labels)} labels"
    if is_a_range(labels):
        description = f"the numbers {labels[0]} to {labels[-1]}"
    return Pack(copies, scanner.names, description)


def is_a_range(labels: Sequence[str]) -> bool:
    return any(list(labels) == [str(low + at) for at in range(len(labels))] for low in (0, 1))


def natural_order(label: str) -> list[tuple[int, str]]:
    parts = re.findall(r"\d{1,18}|\D+", label)
    return [(int(part), "") if part.isdecimal() else (-1, part) for part in parts]


def stated_pack(option: str, scanner: Scanner, cards: Sequence[int]) -> Pack:
    """The pack of `--pack`: a size such as 32, 52+2 or 6x52, a list of cards, or a file of them."""
    if size := _SIZE.fullmatch(option.strip().lower()):
        pack = _pack_of_size(int(size[2]), int(size[3] or 0), scanner, cards)
        pack = pack.shoe(max(int(size[1] or 1), 1))
    else:
        pack = _listed_pack(option, scanner)
    if not 2 <= pack.size <= MAX_CARDS:
        raise CannotCheck(f"--pack: expected 2 to {MAX_CARDS:,} cards, got {pack.size:,}")
    return pack


def _pack_of_size(size: int, jokers: int, scanner: Scanner, cards: Sequence[int]) -> Pack:
    counts = Counter(card for card in cards if card >= 0)
    if isinstance(scanner, LabelScanner):
        size += jokers
        seen = [scanner.names[code] for code, _ in counts.most_common(size)]
        if all(label.isdecimal() and int(label) <= size for label in seen):
            low = int("0" not in seen)
            return _labelled_pack(scanner, [str(number) for number in range(low, low + size)])
        unseen = [f"unseen card {number + 1}" for number in range(size - len(seen))]
        return _labelled_pack(scanner, sorted(seen, key=natural_order) + unseen)
    if size in (53, 54) and not jokers:
        size, jokers = 52, size - 52
    if size in _USUAL_RANKS and counts.keys() - {JOKER} <= set(_cards_of(size)):
        return named_pack(size, jokers)
    if len(counts) == size + bool(jokers):
        copies = dict.fromkeys(sorted(counts), 1) | ({JOKER: jokers} if jokers else {})
        return Pack(copies, CARD_NAMES, f"the {size + jokers} cards that were seen")
    if size in _USUAL_RANKS:
        return named_pack(size, jokers)
    raise CannotCheck(
        f"--pack: {size} is not the size of a usual pack ({', '.join(map(str, _USUAL_RANKS))}), "
        f"and the input shows {counted(len(counts), 'different card')}; list the pack's cards"
    )


def _listed_pack(option: str, scanner: Scanner) -> Pack:
    is_file = len(option) < 250 and "\0" not in option and Path(option).is_file()
    text = read_text(Path(option)) if is_file else option
    if isinstance(scanner, LabelScanner):
        separator = r"\s*[,;\n]\s*" if re.search(r"[,;\n]", text.strip()) else r"\s+"
        return _labelled_pack(scanner, re.split(separator, text.strip()))
    canonical = [CARD_NAMES.index(word) for word in text.split() if word in CARD_NAMES]
    cards = [card for line in text.split("\n") for card in scanner.scan(clean(line)).cards]
    cards = canonical if len(canonical) == len(text.split()) else cards
    if not cards or min(cards) < 0:
        raise CannotCheck(
            f"--pack: cannot read {quoted(option)}; expected a size such as 32, 52+2 or 6x52, "
            "a list of cards, or a file of them"
        )
    return Pack(Counter(sorted(cards)), CARD_NAMES, f"the {len(cards)} cards of --pack")
