"""The pack of `--pack`: a size such as 32, 52+2 or 6x52, a list of cards, or a file of them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from deckcheck.audit.deals import CARD_NAMES, JOKER
from deckcheck.audit.notations.choice import choose_names
from deckcheck.audit.notations.labels import LabelCodes
from deckcheck.audit.notations.phrases import KnownLabels
from deckcheck.audit.notations.scanning import Scanner, clean
from deckcheck.audit.reading.packs.deck_lists import counts_in, entries_of, main_deck_of, with_count
from deckcheck.audit.reading.packs.pack import (
    USUAL_RANKS,
    Pack,
    cards_of_size,
    labelled_pack,
    named_pack,
    natural_order,
)
from deckcheck.stats.shape import MAX_CARDS
from deckcheck.support.errors import CannotCheck
from deckcheck.support.files import names_a_file, read_text
from deckcheck.support.text import counted, quoted

_SIZE = re.compile(r"(?:(\d{1,9}) ?[x×] ?)?(\d{1,9})(?: ?\+ ?(\d))?")
_EXPECTED = "expected a size such as 32, 52+2 or 6x52, a list of cards, or a file of them"


class StatedPack:
    """Making one refuses a size past the limit, before any input is read."""

    def __init__(self, option: str | Sequence[str]) -> None:
        self._option = option if isinstance(option, str) else " ".join(option)
        self._entries: list[str] = []
        self._main_deck: list[str] = []
        self._is_literal = not isinstance(option, str)
        if size := _SIZE.fullmatch(option.strip().lower()) if isinstance(option, str) else None:
            self._packs, self._size, self._jokers = (
                int(size[1] or 1),
                *map(int, size.groups("0")[1:]),
            )
            _check_size(self._packs * (self._size + self._jokers))
            return
        if isinstance(option, str):
            text = _text_of(option)
            self._entries, self._main_deck = entries_of(text), main_deck_of(text)
        else:
            self._entries = list(option)
        if not self._entries:
            raise CannotCheck(f"--pack: it lists no cards; {_EXPECTED}")

    @property
    def lists_its_cards(self) -> bool:
        return bool(self._entries)

    def labels(self, is_in_the_input: Callable[[str], bool]) -> list[str]:
        """Each card that is listed, as often as the pack holds it."""
        if self._is_literal or not self._entries:
            _check_size(len(self._entries) or 2)
            return self._entries
        counts = counts_in(self._entries, is_in_the_input)
        if self._main_deck:
            main = counts_in(self._main_deck, is_in_the_input)
            beside = {name for _, name in counts} - {name for _, name in main}
            counts = counts if any(map(is_in_the_input, beside)) else main
        _check_size(sum(count for count, _ in counts))
        return [name for count, name in counts for _ in range(count)]

    def of_labels(self, labels: LabelCodes, listed: Sequence[str], seen: Iterable[int]) -> Pack:
        if listed:
            return labelled_pack(labels, listed)
        size = self._size + self._jokers
        counts = Counter(card for card in seen if card >= 0)
        names = [labels.names[code] for code, _ in counts.most_common(size)]
        if all(name.isdecimal() and len(name) < 9 and int(name) <= size for name in names):
            low = int("0" not in names)
            names = [str(number) for number in range(low, low + size)]
        unseen = [
            labels.reserve(f"unseen card {number + 1}") for number in range(size - len(names))
        ]
        return labelled_pack(labels, sorted(names, key=natural_order) + unseen).shoe(self._packs)

    def of_known_labels(self, labels: KnownLabels, seen: Iterable[int]) -> Pack:
        """For a size: so many of the scanner's own pack, or of that part of it which was seen."""
        size, names = self._packs * self._size, {labels.names[card] for card in seen if card >= 0}
        listed = [name for name in labels.pack if name in names or size % len(labels.pack) == 0]
        pack = labelled_pack(labels, listed or labels.pack)
        if self._jokers or not size or size % pack.size:
            raise CannotCheck(
                f"--pack: its cards are from a pack of {pack.size}, so expected that or a multiple"
            )
        return pack.shoe(size // pack.size)

    def of_playing_cards(self, scanner: Scanner | None, seen: Iterable[int]) -> Pack:
        if not self._entries:
            return self._of_size({card for card in seen if card >= 0}).shoe(self._packs)
        if not (copies := self._playing_cards(scanner)):
            raise CannotCheck(f"--pack: cannot read {quoted(self._option)}; {_EXPECTED}")
        _check_size(copies.total())
        description = f"the {copies.total()} cards of --pack"
        return Pack(dict(sorted(copies.items())), CARD_NAMES, description)

    def lists_other_cards(self, scanner: Scanner) -> bool:
        return self.lists_its_cards and not self._playing_cards(scanner)

    def _playing_cards(self, scanner: Scanner | None) -> Counter[int]:
        """Nothing, unless each entry is one."""
        for reader in scanner, choose_names(self._entries, None, "--pack"):
            counts = [self._cards_in(entry, reader) for entry in self._entries]
            if all(counts) and min(copies := sum(counts, Counter())) >= 0:
                return copies
        return Counter()

    def _cards_in(self, entry: str, scanner: Scanner | None) -> Counter[int]:
        def cards_in(text: str) -> list[int]:
            if set(text.split()) <= set(CARD_NAMES):
                return list(map(CARD_NAMES.index, text.split()))
            return scanner.scan(clean(text)).cards if scanner else []

        count, rest = with_count(entry)
        if len(cards := cards_in(rest)) == 1 and cards[0] >= 0 and len(cards_in(entry)) <= 1:
            return Counter({cards[0]: count})
        return Counter(cards_in(entry))

    def _of_size(self, seen: set[int]) -> Pack:
        size, jokers = self._size, self._jokers
        if size in (53, 54) and not jokers:
            size, jokers = 52, size - 52
        if size in USUAL_RANKS and seen - {JOKER} <= set(cards_of_size(size)):
            return named_pack(size, jokers)
        if len(seen) == size + bool(jokers):
            copies = dict.fromkeys(sorted(seen), 1) | ({JOKER: jokers} if jokers else {})
            return Pack(copies, CARD_NAMES, f"the {size + jokers} cards that were seen")
        if size in USUAL_RANKS:
            return named_pack(size, jokers)
        raise CannotCheck(
            f"--pack: {size} is not the size of a usual pack ({', '.join(map(str, USUAL_RANKS))}), "
            f"and the input shows {counted(len(seen), 'different card')}; list the pack's cards"
        )


def _check_size(size: int) -> None:
    if not 2 <= size <= MAX_CARDS:
        raise CannotCheck(f"--pack: expected 2 to {MAX_CARDS:,} cards, got {size:,}")


def _text_of(option: str) -> str:
    is_file = names_a_file(option) and Path(option).is_file()  # It is read twice, so no pipe.
    if not is_file and re.fullmatch(r"\S*\.[a-z]{3,4}|-\d+", option):
        raise CannotCheck(f"--pack: there is no file {quoted(option)}; {_EXPECTED}")
    return read_text(Path(option)) if is_file else option
