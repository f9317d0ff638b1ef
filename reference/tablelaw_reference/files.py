"""Read a file as people save it, within a limit."""

import codecs
import io
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from .documents import parse_json, parse_yaml
from .errors import InputError

MAX_FILE = 8 << 20

AnyPath = str | os.PathLike[str]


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
