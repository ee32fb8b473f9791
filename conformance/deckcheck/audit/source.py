"""From bytes in any usual encoding to blocks of whole lines."""

import codecs
import os
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from deckcheck.audit.notations import vocabulary
from deckcheck.support.errors import CannotCheck

MAX_LINE_BYTES = 4_000_000
MAX_UNPACKED_BYTES = 20 * 10**9
# Shuffled decks in the wordiest notation pack about 60 to 1, and identical ones 300 to 1.
MAX_UNPACKED_RATIO = 500
_UNPACKED_FREELY = 20_000_000
CHUNK_BYTES = 1 << 19

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CODE_PAGES = ("gb18030", "cp950", "cp932", "cp949", "cp1251")
_BYTES_FOR_ENCODING = 20_000
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or a spreadsheet; unpack it, or save it as CSV",
    b"\xfd7zXZ": "packed with xz; unpack it, or use gzip",
    b"BZh91AY": "packed with bzip2; unpack it, or use gzip",
    b"\x7fELF": "a program; to run it, put -- before its name",
    b"\xcf\xfa\xed\xfe": "a program; to run it, put -- before its name",
    b"MZ\x90\x00": "a program; to run it, put -- before its name",
}
_TAR_MARKS, _TAR_MARK_AT = (b"ustar\0", b"ustar  \0"), 257
_LIST_ENDS = (b"]],", b"}],", b"]},", b"],")
_MOST_PADDING = 0.2
"""The share of zero bytes in a program's text. An empty `char` prints as one, unseen."""


@dataclass(frozen=True, slots=True)
class Block:
    """Whole lines, each ended by a line feed, or a stretch of one very long line of JSON."""

    data: bytes
    line: int = 1
    run: int | None = None
    column: int = 0
    """How many characters of the first line came in earlier blocks."""
    stopped: bool = False
    """We cut the input off here, so a deck under way is not the subject's fault."""

    def text(self) -> str:
        try:
            return self.data.decode()
        except UnicodeDecodeError:
            return "\n".join(map(decode, self.data.split(b"\n")))

    def lines(self) -> list[str]:
        return self.text().removesuffix("\n").split("\n") if self.data else []


def decode(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def name_of(file: str) -> str:
    return "standard input" if file == "-" else file


def read_file(
    file: str, on_progress: Callable[[float], None] = lambda _done: None
) -> Iterator[Block]:
    """The blocks of a file, or of standard input for `-`. A pipe's progress cannot be told."""
    return blocks_of(_chunks_of(file, on_progress), name_of(file))


def _chunks_of(file: str, on_progress: Callable[[float], None]) -> Iterator[bytes]:
    try:
        if file == "-" and sys.stdin is None:
            raise CannotCheck("standard input is closed")
        stream = sys.stdin.buffer if file == "-" else Path(file).open("rb")  # noqa: SIM115
        with stream:
            size, done = os.fstat(stream.fileno()).st_size, 0
            while chunk := _read_chunk(stream.fileno()):
                yield chunk
                done += len(chunk)
                if done <= size:
                    on_progress(done / size)
    except OSError as error:
        raise CannotCheck(f"{name_of(file)}: cannot be read: {error.strerror}") from None


def _read_chunk(descriptor: int) -> bytes:
    """A buffered `read` loops in C, where Ctrl-C can go unseen while a pipe is silent."""
    pieces, wanted = [], CHUNK_BYTES
    while wanted and (piece := os.read(descriptor, wanted)):
        pieces.append(piece)
        wanted -= len(piece)
    return b"".join(pieces)


def blocks_of(chunks: Iterable[bytes], name: str, run: int | None = None) -> Iterator[Block]:
    head, chunks = _peek(chunks)
    if head.startswith(b"\x1f\x8b"):
        head, chunks = _peek(_unpacked(chunks, name))
    for start, what in _NOT_TEXT.items():
        if head.startswith(start):
            raise CannotCheck(f"{name}: not text: it is {what}")
    if head[_TAR_MARK_AT:].startswith(_TAR_MARKS):
        raise CannotCheck(
            f"{name}: not text: it is a tar archive. To audit its files as one, give the output "
            "of tar -xOf on standard input"
        )
    if encoding := _wide_encoding(head) or _eastern_encoding(head):
        chunks = (text.encode() for text in codecs.iterdecode(chunks, encoding, "replace"))
    return _whole_lines(_with_line_feeds(chunks), name, run)


def _peek(chunks: Iterable[bytes]) -> tuple[bytes, Iterator[bytes]]:
    rest, head = iter(chunks), b""
    while len(head) < 8 and (chunk := next(rest, None)) is not None:
        head += chunk
    return head, chain([head], rest)


def _unpacked(chunks: Iterable[bytes], name: str) -> Iterator[bytes]:
    """Unlike the gzip module, this knows how much it has consumed, and so can spot a bomb."""
    packed = unpacked = 0
    member = zlib.decompressobj(wbits=31)
    try:
        for chunk in chunks:
            while chunk:
                if member.eof:
                    if not (chunk := chunk.lstrip(b"\0")):
                        break
                    member = zlib.decompressobj(wbits=31)
                data = member.decompress(chunk, CHUNK_BYTES)
                rest = member.unused_data if member.eof else member.unconsumed_tail
                packed, unpacked = packed + len(chunk) - len(rest), unpacked + len(data)
                _check_unpacked_size(packed, unpacked, name)
                chunk = rest
                yield data
        yield member.flush()
    except zlib.error as error:
        raise CannotCheck(f"{name}: the gzip data is damaged ({error})") from None
    if not member.eof:
        raise CannotCheck(f"{name}: the gzip data is cut short")


def _check_unpacked_size(packed: int, unpacked: int, name: str) -> None:
    if unpacked > MAX_UNPACKED_BYTES:
        limit = f"{MAX_UNPACKED_BYTES // 10**9} GB"
    elif unpacked > max(_UNPACKED_FREELY, packed * MAX_UNPACKED_RATIO):
        limit = f"{MAX_UNPACKED_RATIO} times its size"
    else:
        return
    raise CannotCheck(f"{name}: unpacks to more than the limit of {limit}; unpack it first")


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[:400:2].count(0), head[1:400:2].count(0)
    if max(even, odd) > len(head[:400]) / 6 and min(even, odd) < max(even, odd) / 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _eastern_encoding(head: bytes) -> str | None:
    """The code page in which text that is not UTF-8 names the most suits, if any does."""
    if "\ufffd" not in head[:_BYTES_FOR_ENCODING].decode(errors="replace")[:-1]:
        return None
    suits = [*vocabulary.suit_symbols()]
    suits += [word for language in vocabulary.languages() for word in language.suit_words]
    eastern = [suit for suit in suits if ord(suit[0]) > 0x400]

    def named(encoding: str) -> int:
        text = head[:_BYTES_FOR_ENCODING].decode(encoding, "replace").lower()
        return sum(text.count(suit) * len(suit) for suit in eastern)

    best = max(_CODE_PAGES, key=named)
    return best if named(best) else None


def _with_line_feeds(chunks: Iterable[bytes]) -> Iterator[bytes]:
    held = b""
    for chunk in chunks:
        if held or b"\r" in chunk:
            whole = held + chunk
            # A carriage return at the end may be half of a line end.
            held = whole[-2:] if whole.endswith(b"\r\r") else b"\r" * whole.endswith(b"\r")
            chunk = whole[: len(whole) - len(held)].replace(b"\r\r\n", b"\n")
            chunk = chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        yield chunk
    if held:
        yield b"\n"


def _whole_lines(chunks: Iterable[bytes], name: str, run: int | None) -> Iterator[Block]:
    held, line, column = b"", 1, 0
    for chunk in chunks:
        held += chunk
        if line == 1 and not column:
            held = held.removeprefix(codecs.BOM_UTF8)
        end = held.rfind(b"\n") + 1
        if (held.find(b"\n") if end else len(held)) > MAX_LINE_BYTES:
            raise CannotCheck(
                f"{name}, line {line}: longer than the limit of {MAX_LINE_BYTES // 10**6} MB; "
                "print a deck a line"
            )
        if end:
            data, held = held[:end], held[end:]
            yield Block(_text_only(data, name, line, run), line, run, column)
            line, column = line + count_lines(data), 0
        elif len(held) >= CHUNK_BYTES and (end := _end_of_a_list(held)):
            data, held = held[:end], held[end:]
            yield Block(_text_only(data, name, line, run), line, run, column)
            column += len(decode(data))
    # Older DOS tools end a file with Ctrl-Z, and some pad it with zeros.
    if held := held.rstrip(b"\x1a\0"):
        yield Block(_text_only(held, name, line, run) + b"\n", line, run, column)


def count_lines(data: bytes, start: int = 0, end: int | None = None) -> int:
    """Several times as fast as `bytes.count`."""
    return int(np.count_nonzero(np.frombuffer(data, np.uint8)[start:end] == ord("\n")))


def _end_of_a_list(data: bytes) -> int:
    """Where a line of JSON can be divided without dividing a deck; 0 if nowhere."""
    return next((at + len(end) for end in _LIST_ENDS if (at := data.rfind(end)) > 0), 0)


def _text_only(data: bytes, name: str, line: int, run: int | None) -> bytes:
    if (at := data.find(0)) < 0:
        return data
    if run and data.count(0) <= _MOST_PADDING * len(data):
        return data.replace(b"\0", b" ")
    line += data.count(b"\n", 0, at)
    column = at - data.rfind(b"\n", 0, at)
    raise CannotCheck(f"{name}, line {line}, column {column}: not text: it holds a zero byte")
