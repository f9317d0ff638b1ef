"""Reads files as people save them, within limits, and writes files atomically."""

import codecs
import gzip
import io
import os
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

from .documents import Items, Table, dump_yaml, parse_json, parse_yaml, plain
from .errors import InputError

__all__ = [
    "AnyPath",
    "CutOff",
    "Items",
    "Table",
    "dump_yaml",
    "lines",
    "plain",
    "read_json",
    "read_text",
    "read_yaml",
    "write_text",
    "writing",
]

MAX_FILE = 8 << 20
MAX_LINE = 2 << 20
MAX_STREAM = 4 << 30

_CHUNK = 1 << 16

AnyPath = str | os.PathLike[str]


class CutOff(InputError):
    """A compressed file ends early. Everything before the cut has been read."""


def read_text(path: AnyPath) -> str:
    """The text of a UTF-8 or UTF-16 file, without its byte order mark and with \\n for line ends."""
    with _reading(path) as stream:
        data = stream.read(MAX_FILE + 1)
    if len(data) > MAX_FILE:
        raise InputError(f"{path}: the file is larger than the limit of {MAX_FILE >> 20} MiB.")
    return "".join(_decoded(path, [data], whole=True))


def read_yaml(path: AnyPath) -> Any:
    return parse_yaml(read_text(path), str(path))


def read_json(path: AnyPath) -> Any:
    return parse_json(read_text(path), str(path))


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


@contextmanager
def _reading(path: AnyPath) -> Iterator[io.BufferedReader]:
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


def _decoded(path: AnyPath, chunks: Iterable[bytes], whole: bool) -> Iterator[str]:
    """Unless the file must be whole, a last character that was cut in two is dropped."""
    advice = "Save it as UTF-8, or as UTF-16 with a byte order mark."
    decoder, line = None, 1
    for chunk in chunks:
        if decoder is None:
            marks = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
            encoding = marks.get(chunk[:2], "utf-8")
            chunk = chunk.removeprefix("\ufeff".encode(encoding))
            decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
        try:
            text = decoder.decode(chunk, final=whole)
        except UnicodeDecodeError as error:
            line += error.object[: error.start].decode(encoding, "replace").count("\n")
            raise InputError(f"{path}:{line}: this is not {encoding.upper()} text. {advice}") from None
        if "\0" in text:
            line += text.count("\n", 0, text.index("\0"))
            raise InputError(f"{path}:{line}: this is binary data, not text. {advice}")
        line += text.count("\n")
        yield text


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
