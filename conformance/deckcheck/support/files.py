"""Reading users' small files however they were saved, and writing files safely."""

import codecs
import os
import re
import tomllib
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from deckcheck.support.errors import CannotCheck, expected_one_of

T = TypeVar("T")

MAX_TEXT_BYTES = 5_000_000
_LONGEST_QUOTED_LINE = 80
# msgspec's messages, put in the terms of a TOML file.
_PLAIN_WORDS = {
    "`object`": "a table",
    "`array`": "a list",
    "`str`": "a string",
    "`int`": "a whole number",
    "`float`": "a fraction",
    "`bool`": "true or false",
    "`str | object`": "a string or a table",
    "Object missing required field": "missing the key",
    "Object contains unknown field": "unknown key",
    "Expected": "expected",
    " | null": "",
}


def names_a_file(text: str) -> bool:
    """Whether an argument that may be any text is the name of a file, or of a pipe."""
    # Path's own tests raise an error for text that is too long for a name.
    return os.path.exists(text) and not os.path.isdir(text)  # noqa: PTH110, PTH112


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise CannotCheck(f"{path}: cannot be read: {error.strerror}") from None
    return decode_text(raw, path, limit)


def decode_text(raw: bytes, path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    """Decode UTF-8, UTF-16 with a byte-order mark, or Windows-1252, with any line ends."""
    if len(raw) > limit:
        raise CannotCheck(f"{path}: larger than the limit of {limit // 10**6} MB")
    is_utf16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if is_utf16 else ("utf-8-sig", "cp1252"):
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        # Older DOS tools end a file with Ctrl-Z.
        text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\0")
        if "\0" not in text:
            return text
    raise CannotCheck(f"{path}: not text in a known encoding; save it as UTF-8")


def check_format(found: object, newest: int, where: object) -> None:
    if type(found) is not int or found < 1:
        problem = "missing" if found is None else f"{found!r} is not a version"
        raise CannotCheck(f"{where}: format: {problem}; expected the number {newest}")
    if found > newest:
        raise CannotCheck(
            f"{where}: format {found} is newer than this deckcheck reads ({newest}); "
            "upgrade deckcheck"
        )


def read_toml(path: Path, shape: type[T]) -> T:
    """Read a TOML file of format 1. An error names the file, the key and what was expected."""
    text = read_text(path)
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise CannotCheck(f"{path}: not valid TOML: {error}{_line_at(error, text)}") from None
    except (RecursionError, ValueError):
        raise CannotCheck(f"{path}: a value is nested too deeply or is too long") from None
    check_format(table.get("format"), 1, path)
    problem = _problem(table, shape)
    if problem is None:
        return msgspec.convert(table, shape)
    message, _, key = problem.partition(" - at `$")
    for technical, plain in reversed(_PLAIN_WORDS.items()):
        message = message.replace(technical, plain)
    if unknown := re.fullmatch("unknown key `(.*)`", message, re.DOTALL):
        message += f": {expected_one_of(unknown[1], _keys_at(key, shape))}"
    key = _name_the_entries(key.strip("`."), table, shape, problem)
    raise CannotCheck(f"{path}: {key}: {message}" if key else f"{path}: {message}")


def _line_at(error: tomllib.TOMLDecodeError, text: str) -> str:
    """The faulty line, in ASCII so that a pasted no-break space or a curly quote stands out."""
    place = re.search(r"at line (\d+)", str(error))
    lines = text.split("\n")[int(place[1]) - 1 :] if place else []
    return f": {lines[0][:_LONGEST_QUOTED_LINE]!a}" if lines else ""


def _problem(table: dict[str, Any], shape: type[Any]) -> str | None:
    try:
        msgspec.convert(table, shape)
    except msgspec.ValidationError as error:
        return str(error)
    return None


def _keys_at(key: str, shape: type[Any]) -> list[str]:
    """The keys of the table that msgspec's path leads to."""
    from msgspec import inspect

    def table_in(kind: inspect.Type) -> inspect.Type:
        if isinstance(kind, inspect.UnionType):
            return next(t for t in kind.types if isinstance(t, inspect.StructType))
        inner = getattr(kind, "value_type", None) or getattr(kind, "item_type", None)
        return table_in(inner) if inner else kind

    def fields_of(kind: inspect.Type) -> dict[str, inspect.Type]:
        return {field.encode_name: field.type for field in getattr(table_in(kind), "fields", ())}

    fields = fields_of(inspect.type_info(shape))
    for name in re.findall(r"\.(\w+)", key):
        fields = fields_of(fields[name])
    return list(fields)


def _name_the_entries(key: str, table: dict[str, Any], shape: type[Any], problem: str) -> str:
    """msgspec writes `[...]` for an entry of a map: find it by trying each entry alone."""
    while "[...]" in key:
        parent, rest = key.split("[...]", 1)
        entries: Any = table
        for name in re.findall(r"[^.\[\]]+", parent):
            entries = entries[int(name)] if isinstance(entries, list) else entries.get(name, {})
        culprit = "*"
        for name, entry in list(entries.items()):
            entries.clear()
            entries[name] = entry
            if _problem(table, shape) == problem:
                culprit = name
                break
        key = f"{parent}.{culprit}{rest}"
    return key


def check_writable(path: Path) -> None:
    """Refuse, before any work is done, a path that `write_whole` could not write."""
    try:
        if path.is_dir():
            raise CannotCheck(f"{path}: cannot be written: it is a folder")
        if path.exists() and not os.access(path, os.W_OK):
            raise CannotCheck(f"{path}: cannot be written: it is read-only")
        if not _is_stream(path):
            temporary = _temporary_beside(path)
            temporary.touch()
            temporary.unlink()
    except FileNotFoundError:
        raise CannotCheck(f"{path}: cannot be written: there is no folder {path.parent}") from None
    except OSError as error:
        raise CannotCheck(f"{path}: cannot be written: {error.strerror}") from None


def write_whole(path: Path, content: str) -> None:
    """Replace the file in one step, so that a failure leaves the old one as it was."""
    data = content.encode("utf-8", "backslashreplace")
    try:
        if _is_stream(path):
            path.write_bytes(data)
            return
        temporary = _temporary_beside(path)
        try:
            temporary.write_bytes(data)
            temporary.replace(path.resolve())
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise CannotCheck(f"{path}: cannot be written: {error.strerror}") from None


def _is_stream(path: Path) -> bool:
    """A device or a pipe, which must be written to and never replaced."""
    return path.exists() and not path.is_file()


def _temporary_beside(path: Path) -> Path:
    return path.resolve().with_name(f".deckcheck-{os.urandom(6).hex()}.part")
