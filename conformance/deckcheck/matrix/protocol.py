"""The requests and answers of spec/protocol.md. Only this module parses or prints them."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import ClassVar, NamedTuple

from msgspec import Struct

from deckcheck.support.text import from_bytes

GREETING = "protocol 1"
MAX_COUNT = 999_999_999
MAX_DECK = 128
MAX_SCRIPT = 10_000
MAX_REQUEST_BYTES = 65_000
TALLY_SIZES = range(2, 8)

_CODES = range(52)
_COUNTS = range(MAX_COUNT + 1)
_NUMBERS = re.compile(r"(-?[0-9]{1,20}( -?[0-9]{1,20})*)?")


class AnswerStatus(StrEnum):
    """What follows `= ` in a status line."""

    OK = "ok"
    ABORT = "abort"
    """Never printed: it stands for a process that aborted."""
    UNSUPPORTED = "error unsupported"
    BAD_REQUEST = "error bad-request"
    NOT_SEEDED = "error not-seeded"
    OUT_OF_CARDS = "error out-of-cards"
    NOT_FULL_DECK = "error not-full-deck"
    DRAWS_MISSING = "error draws-missing"
    DRAWS_LEFT_OVER = "error draws-left-over"
    DRAW_OUT_OF_RANGE = "error draw-out-of-range"


class Answer(NamedTuple):
    text: str
    status: str
    """An `AnswerStatus`, unless the driver made one up."""
    raw: bytes = b""

    def __str__(self) -> str:
        return f"{self.text}\n= {self.status}" if self.text else f"= {self.status}"

    @property
    def ok(self) -> bool:
        return self.status == AnswerStatus.OK

    @property
    def numbers(self) -> list[int] | None:
        """None unless the text is whole numbers with single spaces between them."""
        return list(map(int, self.text.split())) if _NUMBERS.fullmatch(self.text) else None


BARE_OK = Answer("", AnswerStatus.OK, b"= ok\n")


def parse_answer(raw: bytes) -> Answer:
    """`raw` ends with its status line and that line's end."""
    text, _, status_line = from_bytes(raw)[:-1].rpartition("\n")
    return Answer(text.rstrip("\n"), status_line.removeprefix("= "), raw)


def numbers_text(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


class Request(Struct, frozen=True):
    """`str` gives the line that is sent."""

    verb: ClassVar[str] = ""
    capability: ClassVar[str | None] = None
    """None for the core."""
    prints_cards: ClassVar[bool] = False
    only_looks: ClassVar[bool] = False
    """It changes neither the deck nor a generator."""

    def __str__(self) -> str:
        return " ".join([self.verb, *(str(word) for word in self._words() if word is not None)])

    def _words(self) -> Iterable[object]:
        return (getattr(self, name) for name in self.__struct_fields__)


def _swaps_word(swaps: int | None) -> str | None:
    return None if swaps is None else f"swaps={swaps}"


class Hello(Request, frozen=True):
    verb = "hello"
    only_looks = True


class NewDeck(Request, frozen=True):
    verb = "new"
    order: str
    size: int | None = None


class LoadDeck(Request, frozen=True):
    verb = "load"
    cards: tuple[int, ...]

    def _words(self) -> Iterable[object]:
        return self.cards


class SetSeed(Request, frozen=True):
    verb = "seed"
    shuffle: str
    seed: int


class ShuffleDeck(Request, frozen=True):
    verb = "shuffle"
    shuffle: str
    swaps: int | None = None

    def _words(self) -> Iterable[object]:
        return self.shuffle, _swaps_word(self.swaps)


class DealCards(Request, frozen=True):
    verb = "deal"
    prints_cards = True
    count: int


class DealHands(Request, frozen=True):
    verb = "hands"
    prints_cards = True
    players: int
    each: int


class CountCards(Request, frozen=True):
    verb = "count"
    only_looks = True


class ShowDeck(Request, frozen=True):
    verb = "show"
    prints_cards = True
    only_looks = True


class NameCard(Request, frozen=True):
    verb = "name"
    prints_cards = True
    only_looks = True
    card: int


class ContainsCard(Request, frozen=True):
    verb = "contains"
    only_looks = True
    card: int


class CheckDeck(Request, frozen=True):
    verb = "check"
    only_looks = True


class ShowState(Request, frozen=True):
    verb = "state"
    capability = "layers"
    only_looks = True


class ShowOutputs(Request, frozen=True):
    verb = "outputs"
    capability = "layers"
    count: int


class ShowDraws(Request, frozen=True):
    verb = "draws"
    capability = "layers"
    bound: int
    count: int


class ScriptShuffle(Request, frozen=True):
    verb = "script"
    capability = "script"
    shuffle: str
    draws: tuple[int, ...]
    swaps: int | None = None

    def _words(self) -> Iterable[object]:
        return self.shuffle, _swaps_word(self.swaps), *self.draws


class TallyOrders(Request, frozen=True):
    verb = "tally"
    capability = "tally"
    shuffle: str
    size: int
    count: int
    swaps: int | None = None

    def _words(self) -> Iterable[object]:
        return self.shuffle, self.size, self.count, _swaps_word(self.swaps)


class AddUnknown(Request, frozen=True):
    verb = "add-unknown"
    capability = "unknown-cards"


class FillUnknown(Request, frozen=True):
    verb = "fill"
    capability = "unknown-cards"
    card: int


class AssertFull(Request, frozen=True):
    verb = "assert-full"
    capability = "assert-full"


class Malformed(Request, frozen=True):
    """A line that every port must refuse. Which error it gets depends on what the port serves."""

    line: str
    meant: type[Request] | None
    """The request that its first word names."""
    shuffle: str | None = None

    def __str__(self) -> str:
        return self.line


REQUESTS = {kind.verb: kind for kind in Request.__subclasses__() if kind.verb}
CORE_VERBS = tuple(verb for verb, kind in REQUESTS.items() if kind.capability is None)
SHUFFLE_ALONE = (Hello.verb, LoadDeck.verb, SetSeed.verb, ShuffleDeck.verb, ShowDeck.verb)
VERBS_THAT_TAKE_CARDS = (LoadDeck.verb, ContainsCard.verb, NameCard.verb, FillUnknown.verb)

NamesAShuffle = SetSeed | ShuffleDeck | ScriptShuffle | TallyOrders
ShowsALayer = ShowState | ShowOutputs | ShowDraws


def kind_of(request: Request) -> type[Request] | None:
    return request.meant if isinstance(request, Malformed) else type(request)


def encode(requests: Iterable[Request]) -> bytes:
    return "\n".join([*map(str, requests), ""]).encode()


def template_for_seeds(requests: Sequence[Request]) -> bytes:
    """Like `encode`, with `%d` for each seed, so that a block of deals is printed in one step."""
    lines = (f"seed {r.shuffle} %d" if isinstance(r, SetSeed) else str(r) for r in requests)
    return "\n".join([*lines, ""]).encode()


def parse_request(line: str) -> Request:
    """Whether a port has the shuffle, or takes the seed or the swaps, is left to the oracle."""
    words = line.split(" ")
    try:
        return _parse_words(words)
    except ValueError:
        meant = REQUESTS.get(words[0])
        names_a_shuffle = meant and issubclass(meant, NamesAShuffle) and len(words) > 1
        return Malformed(line, meant, words[1] if names_a_shuffle else None)


def _parse_words(words: list[str]) -> Request:
    match words:
        case ["hello" | "count" | "show" | "check" | "state" | "add-unknown" | "assert-full"]:
            return REQUESTS[words[0]]()
        case ["new", "standard" | "fresh" as order]:
            return NewDeck(order)
        case ["new", "standard" | "fresh" as order, size]:
            return NewDeck(order, _number(size, range(53)))
        case ["load", *codes]:
            return LoadDeck(tuple(_number(code, _CODES) for code in codes))
        case ["seed", shuffle, seed] if re.fullmatch("[0-9]{1,40}|-[1-9][0-9]{0,39}", seed):
            return SetSeed(shuffle, int(seed))
        case ["shuffle", shuffle, *swaps]:
            return ShuffleDeck(shuffle, _swaps(swaps))
        case ["deal", count]:
            return DealCards(_number(count))
        case ["hands", players, each]:
            return DealHands(_number(players, range(1, 53)), _number(each))
        case ["name", code]:
            return NameCard(_number(code, _CODES))
        case ["contains", code]:
            return ContainsCard(_number(code, _CODES))
        case ["fill", code]:
            return FillUnknown(_number(code, _CODES))
        case ["outputs", count]:
            return ShowOutputs(_number(count))
        case ["draws", bound, count]:
            return ShowDraws(_number(bound, _COUNTS[2:]), _number(count))
        case ["script", shuffle, first, *draws] if first.startswith("swaps="):
            return ScriptShuffle(shuffle, tuple(map(_number, draws)), _swaps([first]))
        case ["script", shuffle, *draws]:
            return ScriptShuffle(shuffle, tuple(map(_number, draws)))
        case ["tally", shuffle, size, count, *swaps]:
            return TallyOrders(shuffle, _number(size, TALLY_SIZES), _number(count), _swaps(swaps))
    raise ValueError(words)


def _number(word: str, allowed: range = _COUNTS) -> int:
    if not re.fullmatch("[0-9]{1,40}", word) or int(word) not in allowed:
        raise ValueError(word)
    return int(word)


def _swaps(words: list[str]) -> int | None:
    match words:
        case []:
            return None
        case [word] if word.startswith("swaps="):
            return _number(word.removeprefix("swaps="))
    raise ValueError(words)
