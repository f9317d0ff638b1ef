"""A survivor counts as missed unless something settles it, and a run can be resumed."""

import pytest

from tests.benchmarks import figures, oracle
from tests.benchmarks.figures import FEATURE, FOUND, MISSED
from tests.benchmarks.runs import append_records, read_records
from tests.benchmarks.subjects import by_id
from tests.benchmarks.table_mutants import table_mutants
from tests.sample_engines.dialects import MATCH, SPITE


def survived(kind):
    return {"verdict": "conforms", "oracle": kind}


def failed(clause, steps=1):
    return {"verdict": "fails", "clauses": [clause], "steps": steps, "message": "wrong"}


@pytest.mark.parametrize(
    ("runs", "excuse", "expected"),
    [
        ({"all": failed("sm.win")}, None, FOUND),
        ({"all": survived(oracle.LOADED)}, None, MISSED),
        ({"all": survived(oracle.PLAY) | {"verdict": "inconclusive"}}, None, MISSED),
        ({"all": {"verdict": "error"}}, {"is": "equivalent"}, MISSED),
        ({"all": survived(oracle.SAME)}, None, oracle.SAME),
        ({"all": survived(oracle.PLAY)}, {"is": "equivalent"}, "equivalent"),
        ({"all": survived(oracle.LOADED)}, {"is": "equivalent", "features": "bare"}, MISSED),
        ({"all": survived(f"{oracle.FEATURE} view")}, None, MISSED),
        ({"bare": survived(f"{oracle.FEATURE} view")}, None, FEATURE),
        ({"bare": survived(oracle.SAME), "all": failed("sm.win")}, None, MISSED),
    ],
)
def test_what_becomes_of_a_mutant(runs, excuse, expected):
    assert figures.outcome(runs, next(iter(runs)), excuse) == expected


def test_the_table_and_its_lists():
    mutants = right, wrong, missed, same = table_mutants(SPITE)[:4]
    records = {
        right.id: {"all": failed(right.clauses[0]), "baseline": {"found": None}},
        wrong.id: {"all": failed("engine.crash", steps=3), "baseline": {"found": "it raises"}},
        missed.id: {"all": survived(oracle.PLAY), "baseline": {"found": None}},
        same.id: {"all": survived(oracle.SAME)},
    }
    column, lists = figures.measures(mutants, records, "all", {})
    assert (column["mutants"], column["real faults"], column["most moves in a case"]) == (4, 3, 3)
    assert column["  found"].startswith("2/3")
    assert column["  found by the baseline"].startswith("1/3")
    assert column["table mutants blamed on the row's clause"].startswith("1/2")
    assert (lists["Missed"], lists["Blamed on another clause"]) == ([missed], [wrong])
    assert missed.id in figures.report(mutants, records, ["all", "bare"], {})


@pytest.mark.parametrize("game", [SPITE, MATCH])
def test_every_recorded_survivor_is_a_mutant(game):
    assert figures.read_survivors(game).keys() <= by_id(game).keys()


def test_records_go_on_after_an_unfinished_line(tmp_path):
    path = tmp_path / "records.jsonl"
    path.write_text('{"id": 1}\n{"id":')
    append_records(path, [{"id": 2}])
    assert read_records(path) == [{"id": 1}, {"id": 2}]
