"""`tablelaw verify`. The sample traces were recorded by engines that were written apart from the project."""

import gc
import gzip
import json
import pickle
import tracemalloc
from itertools import count
from pathlib import Path

import pytest
from tablelaw.run.verify import verify

from tests.cli.commands import MATCH, SPITE, reported, run

SAMPLES = Path(__file__).parent / "traces"
FAULTY = {
    "spite-faulty-1": ({"sm.deck", "sm.complete"}, 28),
    "spite-faulty-2": ({"sm.win"}, 195),
    "match-faulty-1": ({"mc.cards", "mc.defend"}, 81),
}
CORRECT = ["spite-as-written", "spite-classic-numbers", "spite-skip-bo"]
CORRECT += ["match-as-written", "match-small-board", "match-other-readings"]

pytestmark = pytest.mark.usefixtures("project")


def sample(name, length=None):
    return gzip.decompress((SAMPLES / f"{name}.jsonl.gz").read_bytes()).decode().splitlines()[:length]


def trace(lines, name="t.jsonl", encoding="utf-8", end="\n"):
    Path(name).write_bytes(end.join(lines).encode(encoding))
    return name


def changed(line, **keys):
    return json.dumps(json.loads(line) | keys)


@pytest.mark.parametrize("name", CORRECT)
def test_a_correct_sample_conforms(name):
    status, result = reported("verify", SAMPLES / f"{name}.jsonl.gz")
    assert (status, result["failures"], result["games"] + result["moves"]) == (0, [], len(sample(name)))


@pytest.mark.parametrize("name", FAULTY)
def test_a_faulty_sample_fails_at_its_line(name):
    path, (clauses, line) = SAMPLES / f"{name}.jsonl.gz", FAULTY[name]
    status, result = reported("verify", path)
    assert status == 1
    assert {failure["clause"] for failure in result["failures"]} <= clauses
    assert result["failures"][0]["place"] == f"{path}:{line}"


@pytest.mark.parametrize(
    ("change", "encoding", "end", "line"),
    [(str, "utf-8-sig", "\r\n", 28), (str, "utf-16", "\n\n", 55), (str.lower, "utf-8", "\n", 28)],
)
def test_a_trace_however_it_was_saved(change, encoding, end, line):
    lines = [
        change(text).replace('"move"', '"Move"').replace('"turn"', '"TURN"')
        for text in sample("spite-faulty-1", 28)
    ]
    done = run("verify", trace(lines, encoding=encoding, end=end))
    assert (done.exit_code, f"t.jsonl:{line}\n" in done.stdout) == (1, True)


def test_a_cut_off_last_line_is_a_warning():
    *lines, last = sample("spite-as-written", 10)
    for length in (1, 12, 13, 300, len(last) - 3, len(last) - 1):
        status, result = reported("verify", trace([*lines, last[:length]]))
        assert (status, result["moves"]) == (0, 8)
        assert result["notes"] == [
            "warning: t.jsonl:10: the last line is cut off. What came before it was judged."
        ]


def test_a_cut_off_gzip_file_is_judged_up_to_there_and_is_inconclusive():
    Path("t.gz").write_bytes((SAMPLES / "spite-as-written.jsonl.gz").read_bytes()[:3000])
    status, result = reported("verify", "t.gz")
    assert (status, result["moves"] > 10, "cut off" in result["reasons"][0]) == (3, True, True)


@pytest.mark.parametrize(
    ("at", "change", "told"),
    [
        (2, lambda line: line[:50], "not valid JSON"),
        (2, lambda line: "[1]", "expected a JSON object"),
        (2, lambda line: "[" * 100_000, "the nesting is deeper"),
        (2, lambda line: changed(line, accepted="no"), "accepted: expected true or false"),
        (2, lambda line: changed(line, move={"type": "dicard"}), "Did you mean discard"),
        (2, lambda line: '{"move": {"type": "pass"}}', 'the key "state" is missing'),
        (0, lambda line: changed(line, game="spite"), "Did you mean spite-and-malice"),
        (0, lambda line: changed(line, format=2), "needs a newer tablelaw"),
        (0, lambda line: changed(line, options={"must_play": "maybe"}), "must_play is one of"),
        (0, lambda line: '{"move": {}}', "a trace begins with"),
    ],
)
def test_a_mistake_has_its_line(at, change, told):
    lines = sample("spite-as-written", 5)
    lines[at] = change(lines[at])
    done = run("verify", trace(lines))
    assert (done.exit_code, f"t.jsonl:{at + 1}: " in done.stderr, told in done.stderr) == (2, True, True)


def test_a_misshapen_state_is_the_adapters_fault_and_the_rest_is_judged():
    lines = sample("spite-faulty-1", 28)
    lines[3] = changed(lines[3], state={"turn": 0})
    places = {f["clause"]: f["place"] for f in reported("verify", trace(lines))[1]["failures"]}
    assert (places.pop("engine.protocol"), set(places.values())) == ("t.jsonl:4", {"t.jsonl:28"})


def test_a_trace_with_no_move_is_inconclusive():
    idle = trace(sample("spite-as-written", 1))
    assert run("verify", idle).exit_code == 3
    assert run("verify", idle, trace(sample("spite-as-written", 5), "u.jsonl")).exit_code == 3


def test_games_may_differ_in_their_options_and_rulebook():
    lines = [line for name in CORRECT[:5] for line in sample(name, 12)]
    status, result = reported("verify", trace(lines), "--junit", "j.xml")
    assert (status, result["games"], [one["game"] for one in result["results"]]) == (0, 5, [MATCH, SPITE])
    assert Path(f"j.{MATCH}.xml").exists()


def test_an_option_that_the_trace_leaves_out_can_be_set():
    first, *lines = sample("spite-skip-bo", 20)
    bare = trace([changed(first, options={}), *lines])
    assert run("verify", bare).exit_code == 1
    assert run("verify", bare, "--profile", "skip-bo").exit_code == 0
    assert run("verify", trace([first, *lines]), "--set", "stock_size=20").exit_code == 2


@pytest.mark.slow
def test_memory_does_not_grow_with_the_trace(monkeypatch):
    # Both traces must be longer than the batch of steps that stays in memory.
    monkeypatch.setattr("tablelaw.run.verify._BATCH", 20)
    load, batches = pickle.load, count()
    # A full collection empties Python's lists of free tuples, which fill slowly up to some MB.
    monkeypatch.setattr(pickle, "load", lambda file: (next(batches) % 10 or gc.collect(), load(file))[1])

    def peak(times):
        path, lines = trace(sample("spite-faulty-2") * times), count()
        gc.collect()
        gc.freeze()
        tracemalloc.start()
        try:
            verify([path], progress=lambda: next(lines) % 200 or gc.collect())
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
            gc.unfreeze()

    peak(1)
    assert peak(10) < 1.2 * peak(1)
