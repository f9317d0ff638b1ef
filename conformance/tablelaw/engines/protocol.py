"""Separates an engine's replies from its log output, and checks that each reply answers its request."""

import json
import re
from codecs import BOM_UTF8
from dataclasses import dataclass
from typing import Any

import msgspec

from tablelaw.engines.stderr_log import Log, excerpt
from tablelaw.yaml_json import is_deeper

Message = dict[str, Any]

VERSION = 1
MAX_BYTES = 1 << 20  # MAX_BYTES and MAX_DEPTH are the limits on a reply that docs/protocol.md states.
MAX_DEPTH = 100
FEATURES = ("seed", "load", "legal", "view")
CRASH, TIMEOUT, PROTOCOL = "engine.crash", "engine.timeout", "engine.protocol"

_ANSWER_KEYS = frozenset({"protocol", "state", "accepted", "skipped", "moves", "view"})
_REPLY_KEYS = _ANSWER_KEYS | {"error"}
_REPLY_KEY = re.compile(rb"""["'](?:%b)["']\s*:""" % "|".join(sorted(_REPLY_KEYS)).encode())
_NEEDED = {
    "start": "protocol",
    "new": "state",
    "load": "state",
    "apply": "state",
    "legal": "moves",
    "view": "view",
}
_TOO_DEEP = f"the reply is nested more than {MAX_DEPTH} levels deep"
_TOO_LONG = "the reply is longer than 1 MiB"

_decode = msgspec.json.Decoder().decode


class EngineFault(Exception):
    """The engine crashed, hung or broke the protocol."""

    def __init__(self, clause: str, message: str, log: tuple[str, ...] = ()) -> None:
        super().__init__(clause, message, log)
        self.clause, self.message, self.log = clause, message, log

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Hello:
    """What an engine says of itself in its reply to `start`."""

    name: str
    features: frozenset[str]
    options: dict[str, Any]


class ReplyReader:
    """Splits an engine's standard output into lines, and sends the lines that are not replies to the log."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._unfinished = bytearray()
        self._overlong = False
        self.near_miss = False
        """Whether a logged line looked like an attempt at a reply."""

    def feed(self, data: bytes) -> list[Message]:
        """Take more output, and return the replies on the lines that it completes."""
        *lines, rest = data.split(b"\n")
        replies = []
        for line in lines:
            if self._unfinished:
                line = bytes(self._unfinished) + line
                self._unfinished.clear()
            if self._overlong:
                self._overlong = False
            elif (reply := self._read(line)) is not None:
                replies.append(reply)
        if rest and not self._overlong:
            self._unfinished += rest
            if len(self._unfinished) > MAX_BYTES + len(BOM_UTF8 + b"\r"):
                line, self._overlong = bytes(self._unfinished), True
                self._unfinished.clear()
                self._read(line)
        return replies

    def _read(self, line: bytes) -> Message | None:
        try:
            reply = read_reply(line)
        except EngineFault:
            self._log.add(line)
            raise
        if reply is None:
            self._log.add(line)
            self.near_miss = self.near_miss or bool(_REPLY_KEY.search(line))
        return reply


def read_reply(line: bytes) -> Message | None:
    """Parse the reply on a line. Return None if the line is log output."""
    line = line.removeprefix(BOM_UTF8).strip()
    if not line.startswith(b"{"):
        return None
    if len(line) > MAX_BYTES:
        if _REPLY_KEY.search(line):
            raise EngineFault(PROTOCOL, _TOO_LONG)
        return None
    try:
        reply: Message = _decode(line)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        _refuse_flawed_reply(line, error)
        return None
    if _REPLY_KEYS.isdisjoint(reply):
        return None
    if line.count(b"[") + line.count(b"{") > MAX_DEPTH and is_deeper(reply, MAX_DEPTH):
        raise EngineFault(PROTOCOL, _TOO_DEEP)
    return reply


def _refuse_flawed_reply(line: bytes, error: Exception) -> None:
    """Raise EngineFault if a line is a reply with a flaw, such as NaN or invalid UTF-8. Treating it as log
    output would end in a puzzling timeout."""
    if not _REPLY_KEY.search(line):
        return
    if isinstance(error, RecursionError):
        raise EngineFault(PROTOCOL, _TOO_DEEP)
    text = line.decode(errors="replace")
    try:
        if _REPLY_KEYS.isdisjoint(json.loads(text, strict=False, parse_int=float)):
            return
    except (ValueError, RecursionError):
        return
    if text.encode() != line:
        raise EngineFault(PROTOCOL, "the reply is not valid UTF-8; set the engine's output to UTF-8")
    raise EngineFault(PROTOCOL, f"the reply is not strict JSON: {excerpt(str(error))}")


def check_envelope(cmd: str, reply: Message) -> None:
    """Raise EngineFault unless the reply has the fields that answer this command.

    This uses no JSON schema, because it runs on every reply, and because version 1 of the protocol treats an
    empty value as absent.
    """
    # Some serialisers always write every field, so an empty `error` next to an answer is ignored.
    if "error" in reply and (reply["error"] or _ANSWER_KEYS.isdisjoint(reply)):
        cause = excerpt(reply["error"], 1000) if isinstance(reply["error"], str) else _shown(reply["error"])
        if reply.get("accepted") is False:
            cause += ' (to refuse a move, leave "error" out)'
        raise EngineFault(PROTOCOL if reply.get("clause") == PROTOCOL else CRASH, f"{cmd} failed: {cause}")
    if cmd == "apply":
        skipped = reply.get("skipped")
        if skipped is True:
            return
        if skipped:
            raise _wrong(cmd, '"skipped" must be true or false', reply)
        if type(reply.get("accepted")) is not bool:
            raise _wrong(cmd, '"accepted" must be true or false', reply)
    if (key := _NEEDED.get(cmd)) and key not in reply:
        raise _wrong(cmd, f'"{key}" is missing', reply)
    if cmd == "legal" and type(reply["moves"]) is not list:
        raise _wrong(cmd, '"moves" must be a list', reply)


def read_hello(reply: Message, default_name: str) -> Hello:
    name, features, options = reply.get("name") or "", reply.get("features") or [], reply.get("options") or {}
    if reply["protocol"] != VERSION or reply["protocol"] is True:
        raise _wrong("start", f'"protocol" must be {VERSION}', reply)
    if not isinstance(name, str):
        raise _wrong("start", '"name" must be a string', reply)
    if not isinstance(features, list):
        raise _wrong("start", '"features" must be a list', reply)
    if not isinstance(options, dict):
        raise _wrong("start", '"options" must be an object', reply)
    return Hello(excerpt(name, 100) or default_name, frozenset(f for f in FEATURES if f in features), options)


def _wrong(cmd: str, cause: str, reply: Message) -> EngineFault:
    return EngineFault(PROTOCOL, f"{cause} in the reply to {cmd}: {_shown(reply)}")


def _shown(value: object) -> str:
    return excerpt(json.dumps(value, ensure_ascii=False), 120)
