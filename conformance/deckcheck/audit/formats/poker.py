"""What the poker formats share: which of a hand's cards are a fair sample, and which are not.

Cards at a showdown were chosen by their holders, and a flop is seen only if the players like their
cards. Hole cards are a fair sample only if they are logged whatever they turn out to be.
"""

import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat

from deckcheck.audit.deals import CARD_NAMES, JOKER, UNREADABLE, Deal, Group, LeftOut, Role
from deckcheck.audit.formats.base import DealFormat
from deckcheck.audit.formats.repeats import SeenRecords
from deckcheck.audit.source import Block
from deckcheck.results.reading import Excerpt
from deckcheck.support.text import clip

_CODES = {name.lower(): code for code, name in enumerate(CARD_NAMES[:JOKER])}
_CARD = re.compile(r"10\S|[^\s,]{1,2}")
_HIDDEN = re.compile(r"xx|\?.|.\?|\*\*")
_STREETS = ("flop", "turn", "river")
_LONGEST_EXCERPT = 80
# Enough to see whether cards are logged always, or only when they reach a showdown.
_HANDS_SURVEYED = 200


@dataclass(slots=True)
class PokerHand:
    """One hand of a log, from the shuffle to the showdown."""

    line: int
    run: int | None
    number: str = ""
    players: int = 0
    is_short_deck: bool = False
    has_draws: bool = False
    """Discards may be shuffled and dealt again, so a card may rightly be seen twice."""
    is_watched: bool = False
    """The log's owner was dealt no cards."""
    holes: dict[str, list[int]] = field(default_factory=dict)
    """The first cards of each player for whom the log gives them as they are dealt."""
    streets: list[list[int]] = field(default_factory=list)
    seen: list[tuple[str | None, list[int]]] = field(default_factory=list)
    """Other lists of cards, each with its holder. Those with no holder only repeat others."""
    showdown: dict[str, list[int]] = field(default_factory=dict)
    excerpts: list[Excerpt] = field(default_factory=list)

    def cards(self, text: str, line: int) -> list[int]:
        """The cards of "Ah Kd" or "AhKd", without those that are hidden."""
        names = [name for name in _CARD.findall(text.lower()) if not _HIDDEN.fullmatch(name)]
        cards = [_CODES.get(name.replace("10", "t"), UNREADABLE) for name in names]
        if UNREADABLE in cards:
            self.note_damage(text, line)
        return cards

    def note_damage(self, text: str, line: int) -> None:
        self.excerpts.append(Excerpt(line=line, run=self.run, text=clip(text, _LONGEST_EXCERPT)))

    @property
    def game(self) -> tuple[int, bool]:
        """Hands make one sample if they have as many hole cards, from the same pack."""
        return max(map(len, self.holes.values()), default=0), self.is_short_deck

    @property
    def shows_all_holes(self) -> bool:
        return len(self.holes) >= max(self.players, 2)


SamplingRule = Callable[[PokerHand], list[str]]
"""The players whose hole cards are a fair sample. None of them, if the hand breaks the rule."""


def _everyone(hand: PokerHand) -> list[str]:
    return list(hand.holes) if hand.shows_all_holes else []


def _only_known_player(hand: PokerHand) -> list[str]:
    return list(hand.holes) if len(hand.holes) == 1 else []


def _named(player: str) -> SamplingRule:
    return lambda hand: [player] if player in hand.holes else []


def _rule_kept_by(hands: Sequence[PokerHand]) -> SamplingRule | None:
    rules = [_everyone, _only_known_player, *map(_named, hands[0].holes)] if hands else []
    return next((rule for rule in rules if all(map(rule, hands))), None)


class PokerLog(DealFormat):
    """A subclass finds the hands. This decides what to do with their cards."""

    game = "poker"

    def __init__(self, subject: str, *, keep_repeats: bool = False) -> None:
        super().__init__(subject, keep_repeats=keep_repeats)
        self._seen = SeenRecords()
        self._surveyed: list[PokerHand] | None = []
        self._rule: SamplingRule | None = None
        self._main_game = (0, False)

    @abstractmethod
    def hands_in(self, block: Block) -> Iterator[PokerHand | LeftOut]:
        """The hands that end within this block."""

    def last_hand(self) -> Iterator[PokerHand | LeftOut]:
        return iter(())

    def read(self, block: Block) -> Iterator[Deal | LeftOut]:
        yield from self._take(self.hands_in(block))
        if block.stopped:
            yield from self._end_survey()

    def finish(self) -> Iterator[Deal | LeftOut]:
        yield from self._take(self.last_hand())
        yield from self._end_survey()

    def _take(self, hands: Iterable[PokerHand | LeftOut]) -> Iterator[Deal | LeftOut]:
        for hand in hands:
            if isinstance(hand, LeftOut):
                yield hand
            elif self._surveyed is None:
                yield self._deal(hand)
            else:
                self._surveyed.append(hand)
                if len(self._surveyed) == _HANDS_SURVEYED:
                    yield from self._end_survey()

    def _end_survey(self) -> Iterator[Deal | LeftOut]:
        hands, self._surveyed = self._surveyed, None
        if hands:
            played = [hand for hand in hands if not hand.is_watched]
            self._rule = _rule_kept_by(played)
            self._main_game = Counter(hand.game for hand in played or hands).most_common(1)[0][0]
            yield from map(self._deal, hands)

    def _deal(self, hand: PokerHand) -> Deal | LeftOut:
        if hand.excerpts:
            return Deal([Group([UNREADABLE])], hand.line, hand.run, hand.excerpts[:1])
        if hand.is_short_deck != self._main_game[1]:
            return LeftOut("dealt from another pack", hand.line, hand.run, "hand")
        groups = _groups(hand, self._sampled_players(hand))
        if not groups:
            return LeftOut("with no cards shown", hand.line, hand.run, "hand", is_repeat=True)
        record = (hand.number, *map(tuple, hand.holes.values() or hand.streets))
        if hand.number and not self.keep_repeats and self._seen.is_repeat(record):
            reason = "with the same number and cards as an earlier one"
            return LeftOut(reason, hand.line, hand.run, "hand", is_repeat=True)
        return Deal(groups, hand.line, hand.run)

    def _sampled_players(self, hand: PokerHand) -> list[str]:
        if self._rule is None or hand.is_watched:
            return []
        players = self._rule(hand)
        if not players:
            # From here on, whether cards are logged may depend on what they are.
            self._rule = None
        return players if hand.game == self._main_game else []


def _groups(hand: PokerHand, sampled: Sequence[str]) -> list[Group]:
    # Some logs sort the hole cards and the flop, so their order is never relied on.
    groups = [
        Group(
            cards,
            f"player {seat}" if len(sampled) > 1 else "hole cards",
            in_order=False,
            role=Role.COUNTED if player in sampled else Role.CHECKED,
        )
        for seat, (player, cards) in enumerate(hand.holes.items(), 1)
    ]
    for cards, street in zip(hand.streets, chain(_STREETS, repeat("board")), strict=False):
        is_sampled = len(sampled) > 1 and street in _STREETS
        role = Role.COUNTED if is_sampled else Role.CHECKED
        groups.append(Group(cards, street, in_order=False, role=role, is_optional=True))
    held = {player: set(cards) for player, cards in hand.holes.items()}
    for player, cards in hand.seen:
        if player is None or hand.has_draws or len(set(cards)) < len(cards):
            groups.append(Group(cards, "shown again", False, Role.REPEATED))
        elif new := [card for card in cards if card not in held.setdefault(player, set())]:
            held[player].update(new)
            groups.append(Group(new, "shown", False, Role.CHECKED))
    if hand.has_draws and not hand.streets and len(hand.showdown) > 1:
        # However the discards were dealt again, no two players end with one card.
        groups.append(Group([*chain(*hand.showdown.values())], "showdown", False, Role.REPEATED))
    return [group for group in groups if group.cards]
