"""A holding under its suit as a key, as in `"s": ["A", "Q", 7]`, on one line or several."""

import re

from deckcheck.audit.notations import vocabulary

_SUIT = vocabulary.any_of({*"shdc♠♥♦♣", *vocabulary.english().suit_words})
_RANKS = r"""(?:[\s,"']|10|[AKQJT2-9]){0,400}"""
_KEY = rf"""(["'])((?i:{_SUIT}))\1 ?: ?"""
_WHOLE = re.compile(rf"""{_KEY}(?:\[({_RANKS})\]|["']([AKQJT\d]{{0,20}})["'])""")
_OPEN = re.compile(rf"{_KEY}\[{_RANKS}$")


class KeyedHoldings:
    """Takes the lines in turn, and writes each such holding as `"S": "AQ7"`."""

    def __init__(self) -> None:
        self.open_list = ""

    def rewritten(self, line: str) -> str:
        """A list that is still open is held back until a later line closes it."""
        text = self.open_list + line.strip() if self.open_list else line
        self.open_list = ""
        if ":" not in text:
            return text
        if still_open := _OPEN.search(text):
            text, self.open_list = text[: still_open.start()], still_open[0]
        return _WHOLE.sub(_as_one_word, text)


def _as_one_word(found: re.Match[str]) -> str:
    suit, ranks = found[2], re.sub(r"\W", "", found[3] or found[4] or "")
    return f'"{suit.upper() if len(suit) == 1 else suit}": "{ranks}"'
