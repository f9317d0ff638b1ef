"""Read a long file line by line, and write files atomically."""

import gzip
import io
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

from tablelaw_reference import InputError
from tablelaw_reference.files import AnyPath, _decoded, _reading

MAX_LINE = 2 << 20
MAX_STREAM = 4 << 30

_CHUNK = 1 << 16


class CutOff(InputError):
    """A compressed file ends early. Everything before the cut has been read."""


def lines(path: AnyPath) -> Iterator[tuple[int, str]]:
    """The numbered non-blank lines of a plain or gzipped file, in constant memory."""
    number, rest = 1, ""
    try:
        for text in _decoded(path, _chunks(path), whole=False):
            first, newline, others = text.partition("\n")
            rest += first
            if len(rest) > MAX_LINE:
                raise InputError(
                    f"{path}:{number}: the line is longer than the limit of {MAX_LINE >> 20} MiB."
                )
            if newline:
                finished, _, unfinished = f"{rest}\n{others}".rpartition("\n")
                if finished.strip():
                    yield from (
                        (at, line) for at, line in enumerate(finished.split("\n"), number) if line.strip()
                    )
                number, rest = number + text.count("\n"), unfinished
    except CutOff:
        if rest.strip():
            yield number, rest
        raise
    if rest.strip():
        yield number, rest


def _chunks(path: AnyPath) -> Iterator[bytes]:
    with _reading(path) as file:
        stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
        size = 0
        try:
            while chunk := stream.read1(_CHUNK):
                size += len(chunk)
                if size > MAX_STREAM:
                    raise InputError(f"{path}: the text is larger than the limit of {MAX_STREAM >> 30} GiB.")
                yield chunk
        except EOFError:
            raise CutOff(f"{path}: the compressed file is cut off.") from None
        except (gzip.BadGzipFile, zlib.error) as error:
            raise InputError(f"{path}: the compressed file is damaged: {error}.") from None


def write_text(path: AnyPath, text: str) -> None:
    """Replace a file in one step, making its folders."""
    with writing(path) as stream:
        stream.write(text)


@contextmanager
def writing(path: AnyPath) -> Iterator[TextIO]:
    """A stream that becomes the file only if the block succeeds. A name in .gz is compressed."""
    if os.path.isdir(path) or str(path).endswith(("/", os.sep)):
        raise InputError(f"{path}: cannot write it: this is a folder, not a file.")
    if "\0" in str(path):
        raise InputError(f"{str(path)!r}: this is not a file name.")
    try:
        with ExitStack() as stack:
            name = path if _is_device(path) else stack.enter_context(_replacing(path))
            stream: Any = stack.enter_context(open(name, "ab"))
            if str(path).lower().endswith(".gz"):
                # No name and no time in the header, so that equal text gives equal files.
                stream = stack.enter_context(gzip.GzipFile("", "wb", 6, stream, mtime=0))
            yield stack.enter_context(io.TextIOWrapper(stream, "utf-8", "backslashreplace", newline="\n"))
    except FileExistsError as error:
        raise InputError(f"{path}: cannot write it: {error.filename} is not a folder.") from None
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror or error}.") from None


def _is_device(path: AnyPath) -> bool:
    # A redirected /dev/stdout looks like a regular file, but replacing it would orphan the stream.
    descriptor = os.path.abspath(path).startswith(("/dev/std", "/dev/fd/", "/proc/self/fd/"))
    return descriptor or (os.path.exists(path) and not os.path.isfile(path))


@contextmanager
def _replacing(path: AnyPath) -> Iterator[Path]:
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = target.with_name(f".tablelaw-{os.urandom(8).hex()}.tmp")
    try:
        yield temporary
        with suppress(FileNotFoundError):
            shutil.copymode(target, temporary)
        temporary.replace(target)
    finally:
        with suppress(OSError):
            temporary.unlink()
