"""Bridge hands that do not come in fours, each written suit by suit within a line."""

import re
from collections.abc import Sequence

from deckcheck.audit.deals import CARD_NAMES, UNREADABLE
from deckcheck.audit.formats import bridge
from deckcheck.audit.notations.scanning import Split

_LINES_TRIED, _CHARACTERS_TRIED = 200, 2000
_VOID = "[-\u2013\u2014]{1,3}"
_RANK = "(?:10|[AKQJT2-9x])"
_BARE = f"({_RANK}{{1,15}}|{_VOID})"
_AFTER_A_MARK = f":? {{0,3}}({_RANK}(?:,? ?{_RANK}){{0,14}}|{_VOID}|)"
_MARKED = "[ ,]{0,4}".join(f"[{marks}]{_AFTER_A_MARK}" for marks in ("S♠", "H♥", "D♦", "C♣"))
_STYLES = (
    re.compile(r"(?<![\w.-])(?=[-\w.]{13})" + r"\.".join([r"([-\w]{0,20})"] * 4) + r"(?!\.?\w)"),
    re.compile(rf"(?<![^\W_]){_MARKED}(?!\w|\.\d)"),
    re.compile(rf"(?<![\w.-])(?<![\w-] ){' '.join([_BARE] * 4)}(?! ?[\w.-])"),
)


class LoneHandScanner:
    """All other text is passed over, since a bid such as 1S would be taken for a card."""

    named = True
    names = CARD_NAMES
    description = "bridge hands, written suit by suit"

    def __init__(self, style: re.Pattern[str]) -> None:
        self.style = style

    def ends_within_a_card(self, line: str) -> bool:
        return False

    def scan(self, line: str) -> Split:
        split, end = Split([], [], []), 0
        for hand in self.style.finditer(line):
            cards = _cards_of(hand)
            rest = [""] * (len(cards) - 1)
            split.gaps.extend([line[end : hand.start()], *rest])
            split.texts.extend([hand[0], *rest])
            split.cards.extend(cards)
            end = hand.end()
        split.gaps.append(line[end:])
        return split


def lone_hand_scanner(lines: Sequence[str]) -> LoneHandScanner | None:
    """If most of what is written in some style is hands of 13, with honours among them."""
    tried = [line[:_CHARACTERS_TRIED] for line in lines[:_LINES_TRIED]]
    for style in _STYLES:
        hands = [_cards_of(hand) for line in tried for hand in style.finditer(line)]
        whole = [cards for cards in hands if len(cards) == bridge.HAND_SIZE]
        has_honours = any(CARD_NAMES[card][0] in "KQJ" for cards in whole for card in cards)
        if has_honours and 2 * len(whole) > len(hands):
            return LoneHandScanner(style)
    return None


def _cards_of(hand: re.Match[str]) -> list[int]:
    """A hand of another size may have been misread, so it is no proof of a fault."""
    held = (bridge.holding(suit, ranks) for suit, ranks in enumerate(hand.groups()))
    cards = [card for holding in held for card in holding]
    return cards if len(cards) == bridge.HAND_SIZE and UNREADABLE not in cards else [UNREADABLE]
