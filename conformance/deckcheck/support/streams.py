"""The standard streams, made to behave alike on every system and however they were left."""

import errno
import io
import os
import sys
from typing import TYPE_CHECKING, TextIO

from deckcheck.support.errors import CannotCheck

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class _Redirected(io.FileIO):
    """A file or a pipe that fails once at most, so that Python does not complain again at exit."""

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            _point_at_null(self.fileno())
            if self.fileno() != 1:
                return super().write(data)  # There is nowhere left to report it.
            if _reader_has_gone(error):
                raise BrokenPipeError(errno.EPIPE, "the reader has gone") from None
            raise CannotCheck(f"standard output cannot be written: {error.strerror}") from None


def prepare_streams() -> None:
    """Call once, before any file is opened.

    Afterwards a closed stream is the null device, a closed pipe raises `BrokenPipeError` on
    standard output and nothing on standard error, and no character is an error to print.
    """
    for descriptor in (0, 1, 2):
        try:
            os.fstat(descriptor)
        except OSError:
            # Otherwise the next file to be opened would get this number, and our output with it.
            _point_at_null(descriptor)
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BufferedReader(io.FileIO(0, closefd=False)))
    sys.stdout = _prepared(sys.stdout, 1)
    sys.stderr = _prepared(sys.stderr, 2)


def _prepared(stream: TextIO | None, descriptor: int) -> TextIO:
    if stream is not None and stream not in (sys.__stdout__, sys.__stderr__):
        return stream  # Whoever replaced it, such as a test, wants what is written.
    if isinstance(stream, io.TextIOWrapper) and stream.isatty():
        stream.reconfigure(errors="backslashreplace")
        return stream
    # Windows would write to files and pipes in a code page that has no suit symbols.
    use_utf8 = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    return io.TextIOWrapper(
        io.BufferedWriter(_Redirected(descriptor, "w", closefd=False)),
        encoding="utf-8" if use_utf8 or stream is None else stream.encoding,
        errors="backslashreplace",
        line_buffering=True,
    )


def _reader_has_gone(error: OSError) -> bool:
    # Windows reports a closed pipe as an invalid argument.
    return error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL)


def _point_at_null(descriptor: int) -> None:
    null = os.open(os.devnull, os.O_RDWR)
    if null == descriptor:
        os.set_inheritable(null, True)
    else:
        os.dup2(null, descriptor)
        os.close(null)
