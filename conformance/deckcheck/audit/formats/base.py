"""What a format with a grammar of its own, such as PBN, gives the reader."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal

from deckcheck.audit.deals import Deal, LeftOut
from deckcheck.audit.source import Block


class DealFormat(ABC):
    """A format that itself says where each deal ends. An instance reads one file, or one run."""

    name: ClassVar[str]
    """As `--format` takes it."""
    description: ClassVar[str]
    game: ClassVar[Literal["bridge", "poker"] | None] = None
    """For bridge, each deal has four groups, labelled North, East, South and West in that order."""

    def __init__(self, subject: str, *, keep_repeats: bool = False) -> None:
        self.subject = subject
        """The input's name, for messages. A format refuses its input by raising CannotCheck."""
        self.keep_repeats = keep_repeats
        """Give a deal again each time the input does, as `normalize` needs."""

    @classmethod
    @abstractmethod
    def recognises(cls, lines: Sequence[str]) -> bool:
        """Whether an input that begins with these lines is in this format."""

    @abstractmethod
    def read(self, block: Block) -> Iterator[Deal | LeftOut]:
        """The deals that end within this block. A deal may go on in the next."""

    def finish(self) -> Iterator[Deal | LeftOut]:
        """What is left at the end. Not called if the audit itself cut the input off."""
        return iter(())
