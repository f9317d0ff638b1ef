"""Read text files in common encodings, within size limits, and write files atomically."""

import errno
import gzip
import io
import json
import os
import re
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from tablelaw_reference import InputError

MAX_FILE = 8 << 20
MAX_LINE = 2 << 20
MAX_STREAM = 4 << 30

AnyPath = str | os.PathLike[str]


class CutOff(InputError):
    """A file is truncated. Every complete line before the cut has been read."""


@contextmanager
def _opened(path: AnyPath) -> Iterator[io.BufferedReader]:
    if os.path.isdir(path):
        raise InputError(f"{path}: this is a folder, not a file.")
    if "\0" in str(path):
        raise InputError(f"{str(path)!r}: this is not a file name.")
    try:
        with open(path, "rb") as stream:
            yield stream
    except FileNotFoundError:
        raise InputError(f"{path}: no such file.") from None
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror or error}.") from None


def read_text(path: AnyPath) -> str:
    """The text of a UTF-8 or UTF-16 file, without its byte order mark and with \\n for line ends."""
    with _opened(path) as stream:
        data = stream.read(MAX_FILE + 1)
    if len(data) > MAX_FILE:
        raise InputError(f"{path}: the file is larger than the limit of {MAX_FILE >> 20} MiB.")
    try:
        return re.sub(r"\r\n?", "\n", data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError as error:
        raise _not_text(path, 0, error) from None


def _not_text(path: AnyPath, lines_before: int, error: UnicodeDecodeError) -> InputError:
    line = lines_before + error.object.count(b"\n", 0, error.start) + 1
    return InputError(f"{path}:{line}: this is not {error.encoding.upper()} text. Save it as UTF-8.")


def lines(path: AnyPath) -> Iterator[tuple[int, str]]:
    """The numbered non-blank lines of a plain or gzipped file, in constant memory."""
    with _opened(path) as file:
        stream: Any = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
        number = size = 0
        try:
            text = io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)[:4]))
            for number, line in enumerate(iter(partial(text.readline, MAX_LINE + 1), ""), 1):
                size += len(line)
                if len(line := line.removesuffix("\n")) > MAX_LINE:
                    raise InputError(
                        f"{path}:{number}: the line is longer than the limit of {MAX_LINE >> 20} MiB."
                    )
                if size > MAX_STREAM:
                    raise InputError(f"{path}: the text is larger than the limit of {MAX_STREAM >> 30} GiB.")
                if line.strip():
                    yield number, line
        except UnicodeDecodeError as error:
            if error.reason in ("unexpected end of data", "truncated data"):
                raise CutOff(f"{path}: the file is cut off inside a character.") from None
            raise _not_text(path, number, error) from None
        except EOFError:
            raise CutOff(f"{path}: the compressed file is cut off.") from None
        except (gzip.BadGzipFile, zlib.error) as error:
            raise InputError(f"{path}: the compressed file is damaged: {error}.") from None


def write_text(path: AnyPath, text: str) -> None:
    """Replace a file atomically, and create its folders if they are missing."""
    with writing(path) as stream:
        stream.write(text)


@contextmanager
def writing(path: AnyPath) -> Iterator[TextIO]:
    """Yield a stream that replaces the file only if the block succeeds. A `.gz` file is compressed."""
    _check_name(path)
    try:
        with ExitStack() as stack:
            name = path if is_device(path) else stack.enter_context(_replacing(path))
            stream: Any = stack.enter_context(open(name, "ab"))
            if str(path).lower().endswith(".gz"):
                # No name and no time in the header, so that equal text gives equal files.
                stream = stack.enter_context(gzip.GzipFile("", "wb", 6, stream, mtime=0))
            yield stack.enter_context(io.TextIOWrapper(stream, "utf-8", "backslashreplace", newline="\n"))
    except FileExistsError as error:
        raise InputError(f"{path}: cannot write it: {error.filename} is not a folder.") from None
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror or error}.") from None


def check_writable(path: AnyPath, folder: bool = False) -> None:
    """Raise InputError now if a later write to `path` would fail. This leaves nothing on the disk."""
    _check_name(path, folder)
    if is_device(path) and os.path.exists(path) and not folder:
        return
    target = Path(os.path.realpath(path))
    home = next(one for one in (target if folder else target.parent, *target.parents) if os.path.lexists(one))
    if not os.path.isdir(home):
        raise InputError(f"{path}: cannot write it: {home} is not a folder.")
    try:
        with suppress(FileNotFoundError):
            os.stat(path)
            if not os.access(path, os.W_OK):
                raise PermissionError(errno.EACCES, "it is read-only")
        tempfile.TemporaryFile(dir=home).close()
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror or error}.") from None


def _check_name(path: AnyPath, folder: bool = False) -> None:
    if not folder and (os.path.isdir(path) or str(path).endswith(("/", os.sep))):
        raise InputError(f"{path}: cannot write it: this is a folder, not a file.")
    if "\0" in str(path):
        raise InputError(f"{str(path)!r}: this is not a file name.")


def is_device(path: AnyPath) -> bool:
    # /dev/stdout looks like a regular file when it is redirected to one. Replacing that file would cut it
    # off from the open stream, so these paths count as devices.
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
