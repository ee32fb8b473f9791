"""Cards with names of two parts that no vocabulary has, wherever they stand in a sentence.

They are known by their pattern: a few suits, each seen with the same ranks.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, pairwise

from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.scanning import single_spaced

_TOKEN = re.compile(r"[^\W_]+|[^\x00-\x7f\w]")
_PART = re.compile(r"\d+|[^\W\d_]+|[^\x00-\x7f]")
_SUITS = range(3, 7)
_RANKS = range(6, 21)
_LONGEST_JOINT = 16
_HIGHEST_NUMBER = 15
_MOST_LINES = 3000
_LONGEST_LINE = 5000
_NEARLY = 0.9
_ALWAYS = 0.97
_TIMES_SEEN = 2
"""On average, for each card of the pack."""

_Pair = tuple[str, str]


def two_part_names(lines: Sequence[str]) -> list[str]:
    """The name of every card of such a pack, or nothing."""
    by_joint: dict[str, list[_Pair]] = defaultdict(list)
    for line in lines[:_MOST_LINES]:
        tokens = list(_TOKEN.finditer(line[:_LONGEST_LINE]))
        for at, first in enumerate(tokens):
            for second in tokens[at + 1 : at + 3]:
                joint = single_spaced(line[first.end() : second.start()])
                if len(joint) <= _LONGEST_JOINT and not any(map(str.isdigit, joint)):
                    by_joint[joint].append((first[0], second[0]))
    packs: list[tuple[int, list[str]]] = []
    for joint, pairs in by_joint.items():
        for grid in _grids(pairs):
            if not set(chain(*grid)).isdisjoint(_TOKEN.findall(joint)):
                continue  # These are three cards in a row.
            seen = Counter(pairs)
            if (count := sum(seen[card] for card in grid)) >= _TIMES_SEEN * len(grid):
                packs.append((count, [joint.join(card) for card in grid]))
    # The end of one card and the start of the next make a grid too, a little less often seen.
    most = max((count for count, _ in packs), default=0)
    close = ((len(names), -count, names) for count, names in packs if count >= _NEARLY * most)
    return min(close, default=(0, 0, []))[2]


def is_a_grid(names: Sequence[str]) -> bool:
    """Whether they are each rank in each suit, with one letter for the suit, as `Ro` and `7b`."""
    for cut in 1, -1:
        firsts, lasts = {name[:cut] for name in names}, {name[cut:] for name in names}
        suits, ranks = (firsts, lasts)[::cut]
        if len(suits) in _SUITS and len(ranks) in _RANKS and len(suits) * len(ranks) == len(names):
            return not any(map(str.isdigit, suits))
    return False


def suits_in_a_grid(names: Sequence[str]) -> list[int]:
    """A suit number for each, if they are each rank in each suit, as `3 11` is. Else nothing."""
    suits = [suit for suit, _ in halves_in_a_grid(names)]
    numbers = {suit: number for number, suit in enumerate(dict.fromkeys(suits))}
    return [numbers[suit] for suit in suits]


def halves_in_a_grid(names: Sequence[str]) -> list[_Pair]:
    """The suit and the rank of each, if they are each rank in each suit. Else nothing."""
    parts = [_PART.findall(name) for name in names]
    varying = [part for part in zip(*parts, strict=False) if len(set(part)) > 1]
    if len(varying) != 2 or len(set(map(len, parts))) > 1:
        return []
    suits, ranks = sorted(varying, key=lambda part: len(set(part)))
    is_whole = len(set(suits)) * len(set(ranks)) == len(names) and len(set(ranks)) in _RANKS
    return [*zip(suits, ranks, strict=True)] if is_whole and len(set(suits)) in _SUITS else []


def unseen_in_a_grid(names: Collection[str]) -> list[str]:
    """The few names that are lacking, if these are each rank in each suit, a word for the suit."""
    for divide, suit_at in (str.rpartition, 1), (str.partition, 0):
        halves = [divide(name, " ")[::2] for name in names]
        firsts, lasts = ({pair[at] for pair in halves} for at in (0, 1))
        suits, ranks = (lasts, firsts) if suit_at else (firsts, lasts)
        if len(suits) in _SUITS and len(ranks) in _RANKS and all(map(all, halves)):
            unseen = {f"{first} {last}" for first in firsts for last in lasts} - set(names)
            return sorted(unseen) if len(unseen) <= len(names) / 5 else []
    return []


def _grids(pairs: list[_Pair]) -> Iterator[list[_Pair]]:
    """With the suit as either part."""
    for suit_at in 0, 1:
        partners = defaultdict(set)
        for pair in pairs:
            partners[pair[suit_at]].add(pair[1 - suit_at])
        widest = max(partners.values(), key=len)
        suits = [word for word, each in partners.items() if 2 * len(each & widest) > len(widest)]
        seen_with = Counter(rank for suit in suits for rank in partners[suit])
        ranks = sorted(rank for rank, count in seen_with.items() if 2 * count >= len(suits))
        ranks = [rank for rank in ranks if not _only_leads_to_cards(rank, pairs, suit_at, suits)]
        numbers = [int(word[:9]) for word in (*suits, *ranks) if word.isdecimal()]
        are_scores = max(numbers, default=0) > _HIGHEST_NUMBER
        are_two_cards = not all(map(str.isdecimal, suits)) and set(suits) <= set(ranks)
        are_labels = any(vocabulary.mentions(word, "hand_words", "player_words") for word in suits)
        is_a_grid = len(suits) in _SUITS and len(ranks) in _RANKS
        is_a_grid &= not (are_scores or are_two_cards or are_labels)
        if is_a_grid and not _take_turns(
            [pair[suit_at] for pair in pairs if pair[suit_at] in suits]
        ):
            yield [(rank, suit) if suit_at else (suit, rank) for suit in suits for rank in ranks]


def _only_leads_to_cards(word: str, pairs: list[_Pair], suit_at: int, suits: list[str]) -> bool:
    """As "drew" does in "drew 4 2", where a rank follows it that happens to be a suit too."""
    if word.isdecimal() or not all(map(str.isdecimal, suits)):
        return False
    partners = [pair[suit_at] for pair in pairs if pair[1 - suit_at] == word]
    return 2 * sum(map(suits.__contains__, partners)) < len(partners)


def _take_turns(words: list[str]) -> bool:
    """As the names of seats do, or a count that may start again. Any suit may follow any other."""
    steps = Counter(step for step in pairwise(words) if step[1] != words[0])
    usual = steps.most_common(len(set(words)) - 1)
    return sum(count for _, count in usual) >= _ALWAYS * steps.total()
