"""What the user can state about a reading, and how to ask when the input does not settle it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal, NamedTuple

from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import command_line

DealEnds = Literal["line", "blank-line", "heading", "run"]
Overlap = Literal["fault", "shown-again", "new-shuffle"]


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """Each that is left unset is found out from the input."""

    format: str | None = None
    notation: str | None = None
    pack: str | Sequence[str] | None = None
    """As `--pack` takes it, or the name of each card."""
    cards: int | None = None
    deal_ends: DealEnds | None = None
    hands: tuple[int, ...] | None = None
    sorted: bool | None = None
    overlap: Overlap | None = None
    """What it means when two lists of a deal hold the same card."""
    trust_reading: bool | None = None
    """Give the verdict even where it rests on a guess."""
    explain: bool | None = None

    @property
    def states_the_layout(self) -> bool:
        """That cards are shown again does not say where a deal ends."""
        return bool(self.cards or self.deal_ends) or self.overlap in ("fault", "new-shuffle")

    def stated(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in values.items() if value is not None}

    def adds_to(self, other: "ReadOptions") -> bool:
        """Whether it states something more, and nothing against what the other states."""
        ours, theirs = self.stated(), other.stated()
        agree = all(ours[name] == theirs[name] for name in ours.keys() & theirs.keys())
        return agree and not ours.keys() <= theirs.keys()

    def arguments(self) -> list[str]:
        """The stated options as words of a command."""
        words = []
        for name, value in self.stated().items():
            option = "--" + name.replace("_", "-")
            if value is True:
                words.append(option)
            elif name == "sorted":
                words.append("--unsorted")
            elif isinstance(value, tuple):
                words += [option, ",".join(map(str, value))]
            elif value is not False:
                words += [option, str(value)]
        return words


class Choice(NamedTuple):
    condition: str
    """Such as "If each list has a shuffle of its own"."""
    options: ReadOptions


NO_CARD_TWICE = Choice("If no card should be there twice", ReadOptions(overlap="fault"))


class Ambiguous(CannotCheck):
    """The input is faulty under one plausible reading, and may not be under another."""

    def __init__(self, subject: str, seen: str, *choices: Choice) -> None:
        self.subject, self.seen, self.choices = subject, seen, choices
        super().__init__(self._message(lambda options: "add " + command_line(options.arguments())))

    def _message(self, written: Callable[[ReadOptions], str]) -> str:
        request = " Say which is meant." if len(self.choices) > 1 else ""
        lines = [f"{self.subject}: {self.seen}.{request}"]
        for choice in self.choices:
            lines += [f"{choice.condition}:", f"  {written(choice.options)}"]
        return "\n".join(lines)

    def with_commands(self, command: str) -> CannotCheck:
        """The same question, with the `deckcheck …` command that led to it completed both ways."""
        program, verb, rest = [*command.split(" ", 2), "", ""][:3]
        switches = {"--explain", "--trust-reading"} & set(rest.partition(" -- ")[0].split())

        def completed(options: ReadOptions) -> str:
            added = [word for word in options.arguments() if word not in switches]
            return f"{program} {verb} {command_line(added)} {rest}"

        return CannotCheck(self._message(completed))

    def with_keywords(self) -> CannotCheck:
        """The same question, for a caller in Python."""

        def keywords(options: ReadOptions) -> str:
            return ", ".join(f"{name}={value!r}" for name, value in options.stated().items())

        return CannotCheck(self._message(lambda options: f"pass {keywords(options)}"))


class PacksUnknown(Ambiguous):
    """The first choice is a shoe, and the other one pack, under which the deals are broken."""


class Excusable(Ambiguous):
    """The first choice says exactly how the deals are sound. Under the other they are broken."""
