"""Answers the protocol's requests from an engine that is a Python class."""

import io
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import msgspec
from tablelaw_reference.errors import InputError, suggestion

from tablelaw.engines.protocol import PROTOCOL, VERSION, EngineFault, Message, read_reply
from tablelaw.engines.stderr_log import Log

# The required field of each command, with its type and that type's name for error messages.
_FIELDS: dict[str, tuple[str, type, str] | None] = {
    "start": ("game", str, "a string"),
    "new": ("seed", int, "an integer"),
    "apply": ("move", dict, "an object"),
    "load": ("state", dict, "an object"),
    "legal": None,
    "view": ("player", int, "an integer"),
}
_OPTIONAL_METHODS = ("load", "legal", "view")


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int | float):
        return int(value) if isinstance(value, int) else float(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable):
        return list(value)
    raise TypeError(f"it holds an object of the class {type(value).__name__}")


_encode = msgspec.json.Encoder(enc_hook=_plain).encode
_decode = msgspec.json.Decoder().decode


class Responder:
    """Answers each request line with a reply line, by calling the engine instance that `make` returns."""

    def __init__(self, make: Callable[[Message], Any]) -> None:
        self._make = make
        self._engine: Any = None

    def answer(self, line: bytes) -> bytes:
        try:
            return _encode_reply(self._perform(_read_request(line)))
        except EngineFault as fault:
            reply = {"error": fault.message, "clause": fault.clause}
        except InputError as error:
            reply = {"error": str(error)}
        except (Exception, SystemExit) as error:
            _print_traceback(error)
            reply = {"error": f"{type(error).__name__}: {_text(error)}".removesuffix(": ")}
        return _encode(reply | {"error": reply["error"][:4000].encode(errors="replace").decode()})

    def _perform(self, request: Message) -> Message:
        cmd, engine = request["cmd"], self._engine
        if cmd == "start":
            return self._start(request)
        if engine is None:
            raise InputError("the first request must be start")
        if cmd == "apply":
            answer = engine.apply(request["move"])
            if answer is NotImplemented:
                return {"skipped": True}
            return {"accepted": answer if type(answer) is bool else _as_bool(answer), "state": engine.state()}
        if cmd == "new":
            engine.new(request["seed"])
            return {"state": engine.state()}
        if not _has(engine, cmd):
            raise InputError(f"this engine does not have the feature {cmd}")
        if cmd == "load":
            engine.load(request["state"])
            return {"state": engine.state()}
        if cmd == "legal":
            moves = engine.legal()
            # If `legal` is a generator, run it here with `list`, so that an exception in it is reported as
            # the engine's crash and not as a reply that cannot be encoded.
            listed = isinstance(moves, Iterable) and not isinstance(moves, str | Mapping)
            return {"moves": list(moves) if listed else moves}
        return {"view": engine.view(request["player"])}

    def _start(self, request: Message) -> Message:
        if request.get("protocol") != VERSION:
            raise InputError(f'"protocol" must be {VERSION}')
        if not isinstance(request.setdefault("options", {}), dict):
            raise InputError('"options" must be an object')
        engine = self._make(request)
        if missing := [name for name in ("new", "state", "apply") if not _has(engine, name)]:
            raise InputError(
                f"{type(engine).__name__} has no method {' or '.join(missing)}. "
                "An engine needs new(seed), state() and apply(move)."
            )
        self._engine = engine
        name = getattr(engine, "name", None)
        features = ["seed"] if getattr(engine, "seeded", False) else []
        return {
            "protocol": VERSION,
            "name": name if isinstance(name, str) else type(engine).__name__,
            "features": features + [method for method in _OPTIONAL_METHODS if _has(engine, method)],
            "options": getattr(engine, "options", None) or {},
        }


class Local:
    """Runs one instance of an engine class in this process, where no timeout can be enforced."""

    def __init__(self, factory: Callable[[], Any]) -> None:
        self._responder = Responder(lambda request: factory())
        self._log = Log()
        self._output = io.TextIOWrapper(
            self._log,  # type: ignore[type-var]
            encoding="utf-8",
            errors="replace",
            write_through=True,
        )

    def ask(self, request: Message, timeout: float, grace: float = 0.0) -> Message:
        # Going through JSON copies the request and the reply, so the engine shares no object with the suite.
        # It also holds a class to the same limits on a reply as a process.
        line = _encode(request)
        streams = sys.stdout, sys.stderr
        try:
            sys.stdout = sys.stderr = self._output
            line = self._responder.answer(line)
        finally:
            sys.stdout, sys.stderr = streams
        reply = read_reply(line)
        if reply is None:
            raise EngineFault(PROTOCOL, f"the reply to {request['cmd']} cannot be read as JSON")
        return reply

    def log(self) -> tuple[str, ...]:
        return self._log.last()

    def end(self, gently: bool) -> None:
        """Do nothing: the instance is garbage-collected when its last reference goes."""


def _read_request(line: bytes) -> Message:
    try:
        request = _decode(line)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"the request is not JSON: {error}") from None
    if type(request) is not dict or type(cmd := request.get("cmd")) is not str:
        raise InputError('a request must be a JSON object with a "cmd"')
    if cmd not in _FIELDS:
        raise InputError(f"unknown cmd {cmd[:40]!r}.{suggestion(cmd[:40], _FIELDS)}")
    if (field := _FIELDS[cmd]) and type(request.get(field[0])) is not field[1]:
        raise InputError(f'{cmd} needs "{field[0]}", {field[2]}')
    return request


def _encode_reply(reply: Message) -> bytes:
    try:
        return _encode(reply)
    except (TypeError, ValueError, OverflowError, msgspec.EncodeError) as error:
        cause = str(error)
    except RecursionError:
        cause = "it contains itself, or is nested too deep"
    raise EngineFault(PROTOCOL, f"the answer is not JSON data: {cause}. Use dicts, lists, strings, numbers.")


def _has(engine: Any, method: str) -> bool:
    return callable(getattr(engine, method, None))


def _as_bool(answer: Any) -> bool:
    if getattr(answer, "shape", None) == () and type(value := answer.tolist()) is bool:
        return value
    returned = "None" if answer is None else f"a value of the type {type(answer).__name__}"
    raise EngineFault(
        PROTOCOL, f"it returned {returned}. Return True to accept, False to refuse, NotImplemented to skip."
    )


def _text(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return ""


def _print_traceback(error: BaseException) -> None:
    """Print a traceback with only the engine's own frames, since the suite's would crowd the log."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__package__") in (__package__, "importlib"):
        frames = frames.tb_next
    if not sys.stderr.closed:
        traceback.print_exception(type(error), error, frames)
