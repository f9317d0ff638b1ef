"""Runs a Python class as an engine on standard input and output."""

import importlib
import importlib.util
import os
import sys
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, BinaryIO

from tablelaw_reference.errors import InputError, suggestion

from tablelaw.engines.class_adapter import Responder
from tablelaw.engines.protocol import MAX_BYTES, Message


def serve(make: Callable[[Message], Any]) -> None:
    """Answer requests until the input closes, from the instance that `make(start_request)` returns."""
    responder = Responder(make)
    with _private_streams() as (requests, replies), redirect_stdout(sys.stderr):
        while line := requests.readline(MAX_BYTES + 1):
            if len(line) > MAX_BYTES and not line.endswith(b"\n"):
                while line and not line.endswith(b"\n"):
                    line = requests.readline(MAX_BYTES)
                reply = b'{"error":"the request is longer than 1 MiB"}'
            elif line := line.removeprefix(BOM_UTF8).strip():
                reply = responder.answer(line)
            else:
                continue
            replies.write(reply + b"\n")
            replies.flush()


@contextmanager
def _private_streams() -> Iterator[tuple[BinaryIO, BinaryIO]]:
    """Yield private copies of standard input and output for the protocol. Meanwhile descriptor 0 reads
    nothing and 1 goes to standard error, so that not even an engine's C code can disturb the protocol."""
    try:
        source, sink, errors = sys.stdin.fileno(), sys.stdout.fileno(), sys.stderr.fileno()
    except (OSError, ValueError):
        # Streams in memory, as in a test runner, have no descriptor to protect.
        source = sink = errors = -1
    if source < 0:
        yield sys.stdin.buffer, sys.stdout.buffer
        return
    sys.stdout.flush()
    with open(os.dup(source), "rb") as requests, open(os.dup(sink), "wb") as replies:
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), source)
        os.dup2(errors, sink)
        try:
            yield requests, replies
        finally:
            sys.stdout.flush()
            os.dup2(requests.fileno(), source)
            os.dup2(replies.fileno(), sink)


@cache
def _class(name: str) -> Any:
    place, _, path = name.rpartition(":")
    sys.path.insert(0, os.getcwd())
    found: Any = _import_file(Path(place)) if place.endswith(".py") else _import_module(place)
    for part in path.split("."):
        if not hasattr(found, part):
            classes = [key for key, value in vars(found).items() if isinstance(value, type)]
            raise InputError(f"{place} has no class {path}.{suggestion(part, classes)}")
        found = getattr(found, part)
    if not callable(found):
        raise InputError(f"{path} in {place} is not a class")
    return found


def _import_module(name: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise
    raise InputError(
        f"there is no module {name} in this folder or among the installed packages. "
        "For a file, write path/to/file.py:Class."
    )


def _import_file(path: Path) -> ModuleType:
    if not path.is_file():
        others = [str(other) for other in path.parent.glob("*.py")]
        raise InputError(f"there is no file {path}.{suggestion(path, others)}")
    path = path.absolute()
    sys.path.insert(0, str(path.parent))
    # A file inside a package is imported as a part of it, so that its relative imports work.
    root = path.parent
    while (root / "__init__.py").is_file() and root.name.isidentifier():
        root = root.parent
    parts = path.relative_to(root).with_suffix("").parts
    if len(parts) > 1 and parts[0] not in sys.modules and path.stem.isidentifier():
        sys.path.insert(0, str(root))
        return importlib.import_module(".".join(parts))
    name = f"{path.stem}_engine" if path.stem in sys.modules else path.stem
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


if __name__ == "__main__":
    # Remove the class name, so that an engine that parses `sys.argv` does not see it.
    class_name = sys.argv.pop()
    serve(lambda request: _class(class_name)())
