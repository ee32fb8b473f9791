"""The mutants that are known to survive, each with the reason why that is no gap in the suite."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from deckcheck.support.files import read_toml
from mutation.mutants import Identity

SURVIVORS_FILE = Path(__file__).with_name("survivors.toml")

Category = Literal["equivalent", "memory only", "outside the protocol"]


class Survivor(Identity, frozen=True, kw_only=True):
    category: Category
    reason: Annotated[str, Meta(min_length=1)]


class _SurvivorsFile(Struct, forbid_unknown_fields=True):
    format: int
    survivors: tuple[Survivor, ...] = ()


def read_survivors(path: Path = SURVIVORS_FILE) -> dict[str, Survivor]:
    """By fingerprint."""
    return {entry.fingerprint: entry for entry in read_toml(path, _SurvivorsFile).survivors}


def blank_entry(identity: Identity) -> str:
    """The text to add to the list, which is refused until its blanks are filled in."""
    fields = msgspec.to_builtins(identity) | {"category": "", "reason": ""}
    lines = (f"{key} = {msgspec.json.encode(value).decode()}" for key, value in fields.items())
    return "\n".join(["[[survivors]]", *lines])
