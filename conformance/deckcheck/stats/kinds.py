"""The kinds of test in the battery. Each value is the test's title in JSON, so it must stay."""

from enum import Enum

from deckcheck.results.fairness import KNOWN_MISTAKES_TITLE


class Kind(Enum):
    # Of the decks as they are.
    ONE_CELL = "one card in one place"
    POSITION_TABLE = "position table"
    ONE_PLACE = "one place"
    ONE_CARD = "one card"
    ONE_SUCCESSOR = "one card after another"
    SUCCESSOR_TABLE = "successor table"
    ONE_PAIR = "one card above another"
    LIKE_NEIGHBOURS = "neighbours of one {}"
    PARITY = "parity"
    REPEATS = "repeated decks"
    ORDER_TABLE = "table of orders"
    LEAST_SHUFFLED = "least shuffled deck"
    # Of hands.
    TOGETHER = "two cards in one hand"
    ONE_SHAPE = "one shape of {}"
    SUIT_LENGTHS = "suit lengths of {}"
    LONGEST_SUIT = "longest suit of {}"
    RANK_PAIRS = "pairs in {}"
    MOST_OF_A_RANK = "most of one rank in {}"
    POKER_HANDS = "poker hands in {}"
    POINTS = "points of {}"
    POINT_SPREAD = "spread of points of {}"
    POINT_RANGE = "range of points of {}"
    HONOURS = "honours of {}"
    VOIDS = "voids"
    SINGLETONS = "singletons"
    ALIKE = "two positions of one {}"
    ONE_KIND = "one {} in one place"
    # Of traces of the start order.
    FIXED_POINTS = "cards left in place"
    SWAP_ANY = "swap-with-any pattern"
    SWAP_ANY_DOWN = "swap-with-any pattern, from the bottom"
    NEAR = "cards near their start"
    NEIGHBOURS = "neighbours kept"
    NEIGHBOURS_REVERSED = "neighbours reversed"
    DESCENTS = "descents"
    RISING = "rising sequences"
    INVERSIONS = "inversions"
    SHIFT = "one distance moved"
    CYCLES = "cycles"
    # Of recovered draws.
    ONE_VALUE = "one value of one draw"
    KNOWN_MISTAKES = KNOWN_MISTAKES_TITLE
    """Common mistakes in picking a random position, such as a range that is one short."""
    DRAW_TABLE = "table of draws"
    DRAW_SIZE = "size of draws"
    LOWEST_DRAWS = "lowest draws"
    HIGHEST_DRAWS = "highest draws"
    STEPS = "draws from deck to deck"
