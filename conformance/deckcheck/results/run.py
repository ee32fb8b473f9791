"""The results of a run, a tally and a proof."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from deckcheck.results.fairness import Distribution, Fairness, Tally
from deckcheck.support.errors import ExitStatus

FORMAT = 1

Shuffle = Literal["standard", "classic"]
Status = Literal["pass", "fail", "known failure", "not claimed", "not run"]
FailureKind = Literal[
    "build", "crash", "hang", "flood", "unsupported", "invariant", "mismatch", "bias", "stale"
]


class Failure(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Text from a port is kept as it came; each report makes it safe in its own way."""

    kind: FailureKind
    message: str
    scenario: str | None = None
    """The title of the scenario in which it showed."""
    seed: str | None = None
    request: str | None = None
    expected: str | None = None
    """The answer that the spec wants, in the port's notation, with its status line."""
    output: str | None = None
    """What the port printed."""
    expected_cards: tuple[str, ...] = ()
    """In canonical notation; `??` where a card is unknown or could be any."""
    actual_cards: tuple[str, ...] = ()
    first_difference: int | None = None
    """A position in the two rows of cards, counted from 0."""
    stderr: str = ""
    diagnosis: str | None = None
    """A known mistake that fits all the evidence."""
    smallest: str | None = None
    """The smallest failing case found, as the text of a scenario file."""
    repeat: str | None = None
    """A command that shows the failure again."""


class BoundsArgument(Struct, frozen=True, kw_only=True):
    """What the bounds that a shuffle asks for say about a deck too large to enumerate."""

    cards: int
    draws: int
    scripts_tried: int
    independent: bool
    """Every script tried was asked the same bounds."""
    rules_out_fairness: bool
    summary: str


class Proof(Struct, frozen=True, kw_only=True):
    distributions: tuple[Distribution, ...]
    """One for each size enumerated, smallest first."""
    full_deck: BoundsArgument | None

    @property
    def unfair(self) -> bool:
        ruled_out = self.full_deck is not None and self.full_deck.rules_out_fairness
        return ruled_out or not all(distribution.fair for distribution in self.distributions)


class Cell(Struct, frozen=True, kw_only=True, omit_defaults=True):
    requirement: str
    shuffle: Shuffle | None
    status: Status
    comparisons: int
    reason: str | None = None
    """Why it is not run, not claimed, or a known failure."""
    failure: Failure | None = None
    follows_from: str | None = None
    """The `name` of an earlier failing cell that the evidence shows to explain this one."""
    check_after: str | None = None
    """The `name` of an earlier failing cell that may explain this one, or may not."""
    fairness: Fairness | None = None
    proof: Proof | None = None

    def __post_init__(self) -> None:
        if self.status == "pass" and (self.comparisons < 1 or self.failure):
            raise ValueError(f"{self.name} cannot be a pass: it compared nothing, or failed")

    @property
    def name(self) -> str:
        return cell_name(self.requirement, self.shuffle)


def cell_name(requirement: str, shuffle: str | None) -> str:
    return f"{requirement} ({shuffle})" if shuffle else requirement


class SampleDeal(Struct, frozen=True, kw_only=True):
    """The first cards of one deal, as the port spells them and as they were read."""

    shuffle: Shuffle
    seed: str
    native: str
    cards: tuple[str, ...]


class Column(Struct, frozen=True, kw_only=True):
    """One port, built by one toolchain."""

    port: str
    variant: str | None
    language: str
    reference: bool
    sources: str
    """A digest of the port's files."""
    toolchain: dict[str, str]
    """The version of each tool."""
    not_run: str | None
    """Why nothing was run, with the line that installs what is missing."""
    required: bool
    """It was asked for by name or by `--strict`, so not running it is an error."""
    cells: tuple[Cell, ...]
    sample: SampleDeal | None = None
    deals: dict[Shuffle, dict[str, tuple[str, ...]]] = {}
    """For each shuffle and some seeds, the deck after the first shuffle and after the second."""

    @property
    def name(self) -> str:
        return f"{self.port}@{self.variant}" if self.variant else self.port

    @property
    def compared(self) -> bool:
        return any(cell.comparisons or cell.failure for cell in self.cells)

    def with_status(self, status: Status) -> list[Cell]:
        return [cell for cell in self.cells if cell.status == status]


class Settings(Struct, frozen=True, kw_only=True):
    """All that decides which requests a run sends."""

    seeds: int = 1000
    search: int = 40
    search_seed: str = "0"
    decks: int = 2000
    only: tuple[str, ...] = ()
    shuffle: Shuffle | None = None


class RequirementNote(Struct, frozen=True, kw_only=True):
    """A requirement as it stood at the run, so that results can be read without the spec."""

    text: str
    layer: str
    requests: tuple[str, ...] = ()


class RunResults(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    kind: Literal["run"] = "run"
    deckcheck: str
    spec: int
    suite: str
    """A digest of the spec and the bundled ports. Results with different ones do not merge."""
    command: str
    complete: bool
    settings: Settings
    requirements: dict[str, RequirementNote]
    columns: tuple[Column, ...]
    problems: tuple[str, ...] = ()
    """Why joined results fail as a whole: a missing job, or parts that do not belong together."""

    def cells(self) -> Iterator[tuple[Column, Cell]]:
        return ((column, cell) for column in self.columns for cell in column.cells)

    @property
    def exit_status(self) -> ExitStatus:
        if self.problems or any(cell.status == "fail" for _, cell in self.cells()):
            return ExitStatus.AT_FAULT
        compared = [column for column in self.columns if column.compared]
        left_out = [column for column in self.columns if column.not_run]
        only_reference = left_out and all(column.reference for column in compared)
        if not self.complete or not compared or only_reference:
            return ExitStatus.NOT_CHECKED
        if any(column.required for column in left_out):
            return ExitStatus.NOT_CHECKED
        return ExitStatus.NOTHING_WRONG


class ShuffleResults(Struct, frozen=True, kw_only=True):
    """What a tally and a proof both say about their subject."""

    format: int = FORMAT
    deckcheck: str
    command: str
    port: str
    shuffle: Shuffle
    swaps: int | None
    toolchain: dict[str, str]


class TallyResults(ShuffleResults, frozen=True, kw_only=True):
    """An order's numbers are card codes: 0 is `As`, 1 is `2s`."""

    kind: Literal["tally"] = "tally"
    complete: bool
    seed: str
    checked_against: str
    """How the port's counting was itself checked."""
    tally: Tally

    @property
    def exit_status(self) -> ExitStatus:
        if not self.complete:
            return ExitStatus.INTERRUPTED
        statuses = {"failed": ExitStatus.AT_FAULT, "not judged": ExitStatus.NOT_CHECKED}
        return statuses.get(self.tally.grade, ExitStatus.NOTHING_WRONG)


class ProofResults(ShuffleResults, frozen=True, kw_only=True):
    kind: Literal["prove"] = "prove"
    proof: Proof
    notes: tuple[str, ...]
    """What the proof assumes, and the sizes that it covers."""
