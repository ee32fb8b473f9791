"""A port's mutants, each with an identity that outlasts edits elsewhere, and their seeded order."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from msgspec import Struct

from deckcheck.matrix.ports.port import Port
from deckcheck.support.files import read_text
from mutation.mutators import edits
from mutation.tokens import code_tokens


class Identity(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Names a mutant by the code of its line, with no line number, indentation or comment."""

    port: str
    file: str
    was: str
    now: str
    occurrence: int = 1
    """Which of the file's lines that read the same."""

    @property
    def fingerprint(self) -> str:
        parts = (self.port, self.file, self.was, self.now, str(self.occurrence))
        return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:10]


@dataclass(frozen=True)
class Mutant:
    identity: Identity
    language: str
    kind: str
    line: int
    source: str
    """The whole file, changed."""

    def __str__(self) -> str:
        identity = self.identity
        place = f"{identity.fingerprint} {identity.port}/{identity.file}:{self.line}"
        return f"{place}  {identity.was}  ->  {identity.now or '(dropped)'}"


def mutants_of_source(port: str, file: str, language: str, source: str) -> Iterator[Mutant]:
    tokens = code_tokens(source, language)
    characters = [character if character == "\n" else " " for character in source]
    for token in tokens:
        characters[token.start : token.end] = token.text
    code = "".join(characters) + "\n"
    occurrences: Counter[tuple[str, str]] = Counter()
    for edit in edits(source, tokens, language):
        before = code[code.rfind("\n", 0, edit.start) + 1 : edit.start]
        after = code[edit.end : code.index("\n", edit.end)]
        was, now = (
            " ".join(f"{before}{middle}{after}".split())
            for middle in (code[edit.start : edit.end], edit.replacement)
        )
        if was == now:
            continue
        occurrences[was, now] += 1
        yield Mutant(
            Identity(port=port, file=file, was=was, now=now, occurrence=occurrences[was, now]),
            language,
            edit.kind,
            line=source.count("\n", 0, edit.start) + 1,
            source=edit.apply(source),
        )


def mutants_of(port: Port) -> list[Mutant]:
    return [
        mutant
        for file in port.manifest.library
        for mutant in mutants_of_source(
            port.name, file, port.manifest.language, read_text(port.folder / file)
        )
    ]


def in_seeded_order(mutants: Iterable[Mutant], seed: int) -> list[Mutant]:
    """Sorted by a hash of each identity, so that no mutant's rank depends on the others."""
    return sorted(
        mutants,
        key=lambda mutant: hashlib.sha256(
            f"{seed} {mutant.identity.fingerprint}".encode()
        ).digest(),
    )
