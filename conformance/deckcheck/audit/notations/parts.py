"""The words for ranks and for suits, fitted to an input."""

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from deckcheck.audit.deals import JOKER, NOT_A_CARD, UNREADABLE
from deckcheck.audit.notations import damage, vocabulary
from deckcheck.audit.notations.false_halves import Seen, fused_names, placeholders, with_partners
from deckcheck.audit.notations.vocabulary import Language
from deckcheck.support.text import quoted

_NUMBERS = {str(number): (number - 1) % 13 for number in range(1, 15)} | {"0": 9}
_NUMBERS |= {f"0{number}": number - 1 for number in range(1, 10)}
_ACE_AND_COURTS = 0, 10, 11, 12
_TEN = 9
_TOO_LOW = {"-1", "0", "1"}
"""These stand in only for the 10. Otherwise an index is off by one."""
_HIGHEST_RANK = 15
"""In games where the two outranks the ace."""
PARTNERS_NEEDED = 3
"""A word is a rank once it was seen with this many suits, and the other way round."""
_RANKS_FOR_A_FALSE_SUIT = 7
"""More than the numbers of seats, as in "Player 2 None"."""


class Parts:
    """The spellings of ranks and of suits: those of one language, and those that an input adds."""

    def __init__(self, language: Language) -> None:
        self.language = language
        letters = {letter: rank - 1 for letter, rank in language.rank_letters.items()}
        self.short_ranks = _NUMBERS | letters
        self.ranks = self.short_ranks | language.rank_words
        if language.ranks:  # Programs often keep the English names of the court cards.
            english = vocabulary.english().ranks
            self.ranks = {english[rank][0]: rank for rank in _ACE_AND_COURTS} | self.ranks
        self.suits = language.suit_words | vocabulary.suit_symbols()
        self.suits |= {letter: suit for suit, letter in enumerate(language.suit_letters)}
        self.false_ranks: set[str] = set()
        """Words that stand where ranks do, and can be none."""
        self.false_suits: set[str] = set()
        self._fused: set[str] = set()
        self.learnt: dict[str, int] = {}
        self._stand_ins: list[str] = []
        """What each word that completes a set is taken for, such as `"harts" for hearts`."""
        self.doubt: str | None = None
        """Why the names are not certain. An audit can do without them, and `normalize` cannot."""
        self.counts_from_zero = False

    @property
    def has_own_words(self) -> bool:
        return bool(self.learnt or self.false_ranks or self.false_suits)

    def learn(self, pairs: Sequence[tuple[str, str]]) -> None:
        """Fit the spellings to an input, given what stands where its ranks and suits do."""
        self._drop_unused_numbers([(rank, suit) for rank, suit in pairs if suit in self.suits])
        # In a few cards that lack a suit, the 0 of bets such as 20 and 60 would stand in for it.
        suits = [
            (suit, rank) for rank, suit in pairs if rank in self.ranks and not suit.isdecimal()
        ]
        self.false_suits = self._false_halves(self.suits, suits, _RANKS_FOR_A_FALSE_SUIT)
        self._complete(self.suits, 4, [pair for pair in suits if pair[0] not in self.false_suits])
        ranks = [(rank, suit) for rank, suit in pairs if suit in self.suits]
        self.false_ranks = self._false_halves(self.ranks, ranks, PARTNERS_NEEDED)
        # The D of diamonds is also the queen of several languages.
        no_ranks = self.suits.keys() - self.ranks.keys() - {*vocabulary.words("rank_letters")}
        no_ranks |= self.false_ranks
        ranks = [(rank, suit) for rank, suit in ranks if rank not in no_ranks]
        if not self.counts_from_zero:
            self.false_ranks |= self._complete(self.ranks, 13, ranks)

    def _false_halves(self, known: dict[str, int], seen: Seen, partners: int) -> set[str]:
        candidates = with_partners(seen, partners)
        fused = fused_names(candidates, known, seen)
        self._fused |= fused
        return fused | placeholders(candidates)

    def _drop_unused_numbers(self, pairs: Sequence[tuple[str, str]]) -> None:
        """Beside `Ah`, `1h` is not the ace."""
        counts = Counter(rank.lstrip("0") or "0" for rank, _ in pairs if rank in self.ranks)
        suits = Counter(rank for rank, _ in set(pairs))
        zero_lacks_suits = suits["0"] < max(suits["10"], suits["t"])
        named = Counter(self.ranks[rank] for rank in counts.elements() if rank not in _NUMBERS)
        courts = counts["11"] + counts["12"] + counts["13"]
        named_courts = named[10] + named[11] + named[12]
        self.counts_from_zero = bool(counts["0"] and courts > named_courts and not counts["13"])
        if self.counts_from_zero:
            self.doubt = "ranks run from 0 to 12, where 0 may be the ace or the two"
        tens = counts["10"] + named[9]
        # Some decks may be written with numbers and others with letters.
        is_mixed = all(counts[rank] for rank in ("1", "11", "12", "13"))
        unused = {
            "0": self.counts_from_zero
            or (tens > 0 and (counts["0"] <= 2 * tens or zero_lacks_suits)),
            "x": counts["x"] <= 2 * (tens + counts["0"] - counts["x"]),
            "1": (0 < named[0] >= counts["1"] / 2 and not is_mixed)
            or counts["14"] > 2 * counts["1"],
            "14": 2 * (named[0] + counts["1"]) >= counts["14"] > 0 or named_courts > courts,
            **dict.fromkeys(("11", "12", "13"), 0 < named_courts >= courts and not is_mixed),
        }
        self.ranks = {rank: code for rank, code in self.ranks.items() if not unused.get(rank)}

    def _complete(self, known: dict[str, int], size: int, seen: list[tuple[str, str]]) -> set[str]:
        """Give the missing ranks (or suits) to the words that stand in for them.

        Returns the words that can stand for none.
        """
        counts = Counter(word for word, _ in seen)
        unknown = [
            word
            for word in with_partners(seen, PARTNERS_NEEDED)
            if word
            and word not in known
            and not damage.is_null(word)
            and not vocabulary.mentions(word, "player_words", "hand_names")
            and counts[word] >= len(seen) / size / 8
        ]
        present = {known[word] for word in counts if word in known}
        missing = [code for code in range(size) if code not in present]
        if not missing:
            for word in unknown:
                if word.endswith("ss") and word[:-1] in known:  # A plural, made plural again.
                    known[word] = self.learnt[word] = known[word[:-1]]
            return {word for word in unknown if not get_close_matches(word, known, cutoff=0.75)}
        # A number stands in for nothing if its rank has a name, as 1 beside A, or is too high.
        too_high = {word for word in unknown if word.isdecimal() and int(word) > _HIGHEST_RANK}
        extra = _NUMBERS.keys() & unknown if len(unknown) > len(missing) else too_high
        if known is self.ranks and _TEN not in missing:
            extra = extra | (_TOO_LOW & set(unknown))
        unknown = [word for word in unknown if word not in extra]
        if len(unknown) > len(missing):
            unknown = [word for word in unknown if _closest(word, known, missing)]
        if len(unknown) == len(missing) <= len(present):
            for word in sorted(unknown, key=lambda word: not _closest(word, known, missing)):
                close = _closest(word, known, missing)
                if not close and len(missing) > 1:
                    self.doubt = f"nothing shows which rank or suit {word!r} is"
                known[word] = self.learnt[word] = (close or missing)[0]
                missing.remove(known[word])
                english = vocabulary.english()
                names = english.suits if size == len(english.suits) else english.ranks
                self._stand_ins.append(f"{quoted(word)} for {names[known[word]][0]}")
        return extra if len(missing) <= len(extra) else set()

    def notes(self) -> Iterator[str]:
        if self._stand_ins:
            yield f"It is taken to write {', '.join(self._stand_ins)}."
        for word in sorted(self._fused):
            yield f"{quoted(word)} is two names in one. Look for a missing comma in their list."

    def code(self, rank: str, suit: str) -> int:
        if rank in self.ranks and suit in self.suits:
            return self.suits[suit] * 13 + self.ranks[rank]
        if {rank, suit} & set(vocabulary.words("jokers")):
            return JOKER
        if rank in self.ranks and suit in self.false_suits:
            return NOT_A_CARD
        is_no_rank = rank in self.false_ranks or damage.is_null(rank)
        return NOT_A_CARD if is_no_rank and suit in self.suits else UNREADABLE


def _closest(word: str, known: dict[str, int], among: list[int]) -> list[int]:
    spellings = [spelling for spelling, code in known.items() if code in among]
    return [known[spelling] for spelling in get_close_matches(word, spellings, n=1)]
