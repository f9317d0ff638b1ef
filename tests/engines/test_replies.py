"""The reply reader on any bytes, and its agreement with the protocol's schema."""

import json
import tracemalloc
from contextlib import suppress
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from tablelaw.engines import EngineFault
from tablelaw.engines.protocol import MAX_BYTES, ReplyReader, check_envelope, read_hello, read_reply
from tablelaw.engines.stderr_log import Log

SCHEMA = json.loads((files("tablelaw_spec") / "schemas" / "protocol.schema.json").read_text())
KEYS = ["protocol", "state", "accepted", "skipped", "moves", "view", "error", "name", "features", "options"]
REQUESTS = {
    "start": {"cmd": "start", "protocol": 1, "game": "g", "options": {}},
    "new": {"cmd": "new", "seed": 1},
    "apply": {"cmd": "apply", "move": {}},
    "load": {"cmd": "load", "state": {}},
    "legal": {"cmd": "legal"},
    "view": {"cmd": "view", "player": 0},
}

values = st.recursive(
    st.none() | st.booleans() | st.just(1) | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)
objects = st.dictionaries(st.sampled_from(KEYS), values, max_size=4).map(lambda o: json.dumps(o).encode())
scraps = st.sampled_from(
    [b"\r", b"\xef\xbb\xbf", b"\xff", b'{"state":', b"[" * 5000, b"9" * 5000, b"1e999", b'"\\ud800"', b"}"]
)
outputs = st.lists(objects.map(lambda line: line + b"\n") | st.just(b"\n") | scraps | st.binary()).map(
    b"".join
)


def read_all(chunks):
    log = Log()
    reader = ReplyReader(log)
    try:
        return [reply for chunk in chunks for reply in reader.feed(chunk)], log.last()
    except EngineFault as fault:
        return fault.message, log.last()


@given(outputs, st.integers(1, 50))
def test_any_output_reads_the_same_however_it_is_cut(output, size):
    replies, log = read_all([output])
    assert read_all(output[at : at + size] for at in range(0, len(output), size)) == (replies, log)
    assert all(line.isprintable() for line in log)


@given(objects, st.sampled_from(sorted(REQUESTS)))
def test_any_object_is_an_answer_or_a_printable_fault(line, cmd):
    try:
        if (reply := read_reply(line)) is not None:
            check_envelope(cmd, reply)
            assert cmd != "start" or read_hello(reply, "name").name.isprintable()
    except EngineFault as fault:
        assert fault.message.isprintable()


@pytest.mark.parametrize(
    ("line", "allowed"),
    [
        (b'{"view":"' + b"x" * (MAX_BYTES - 11) + b'"}', True),
        (b'{"view":"' + b"x" * (MAX_BYTES - 10) + b'"}', False),
        (b'{"view":' + b"[" * 99 + b"]" * 99 + b',"other":[]}', True),
        (b'{"view":' + b"[" * 100 + b"]" * 100 + b"}", False),
        (b'{"view":NaN}', False),
    ],
    ids=["1 MiB", "longer", "100 deep", "deeper", "NaN"],
)
def test_the_limits_are_exact(line, allowed):
    replies, _ = read_all([line, b"\r", b"\n"])
    assert isinstance(replies, list) == allowed


def test_a_flood_takes_constant_memory():
    log = Log()
    reader = ReplyReader(log)
    tracemalloc.start()
    try:
        for chunk in [b"x" * 65536] * 300 + [b"x" * 65535 + b"\n"] * 300:
            reader.feed(chunk)
            log.write(chunk)
        assert tracemalloc.get_traced_memory()[1] < 8 * MAX_BYTES
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("cmd", "reply", "valid"),
    [
        ("start", {"protocol": 1}, True),
        ("start", {"protocol": 1, "name": None, "features": ["fly"], "extra": 0}, True),
        ("start", {"protocol": True}, False),
        ("start", {"protocol": 1, "options": [1]}, False),
        ("new", {"state": {}, "error": None}, True),
        ("new", {"skipped": True}, False),
        ("apply", {"skipped": True}, True),
        ("apply", {"skipped": False}, False),
        ("apply", {"accepted": False, "state": {}, "skipped": False}, True),
        ("apply", {"accepted": False, "state": {}, "skipped": "no"}, False),
        ("apply", {"accepted": "true", "state": {}}, False),
        ("apply", {"accepted": False}, False),
        ("legal", {"moves": []}, True),
        ("legal", {"moves": None}, False),
        ("view", {"view": None}, True),
        ("view", {"state": {}}, False),
    ],
)
def test_the_schema_and_the_reader_agree(cmd, reply, valid):
    read = False
    with suppress(EngineFault):
        check_envelope(cmd, reply)
        read = cmd != "start" or bool(read_hello(reply, "name"))
    assert read == valid
    assert Draft202012Validator(SCHEMA).is_valid({"request": REQUESTS[cmd], "reply": reply}) == valid
