"""Known failures do not fail the build, and their list only shrinks."""

from pathlib import Path

import pytest
from tablelaw.cases.known_failures_file import read_known
from tablelaw.rules.loading import load_rulebook
from tablelaw.run.check import check
from tablelaw_reference import InputError

from tests.cli.commands import SPITE
from tests.sample_engines.named import OpensWithTwo, Right, classic

pytestmark = pytest.mark.usefixtures("project")

LIST = f"format: 1\ngame: {SPITE}\nfailures:\n  - id: sm.win/a\n    case: cases/a.yaml\n  - sm.win/b\n"


def checked(engine, **arguments):
    return check(SPITE, engine, seed=1, games=1, **arguments)


@pytest.fixture
def listed(project):
    result = checked(OpensWithTwo, save_cases="cases", write_known_failures="ci/known.yaml")
    assert (result.verdict, {failure.clause for failure in result.failures}) == ("conforms", {"sm.open"})
    return {"known_failures": "ci/known.yaml", "save_cases": "cases"}


def test_a_listed_failure_runs_and_does_not_fail_the_build(listed):
    before = {path: path.read_text() for path in Path("cases").iterdir()}
    result = checked(OpensWithTwo, fail_fast=True, **listed)
    assert (result.verdict, len(result.failures)) == ("conforms", len(before))
    assert {path: path.read_text() for path in Path("cases").iterdir()} == before


def test_a_fixed_failure_must_be_taken_off_the_list(listed):
    result = checked(Right, **listed)
    assert (result.verdict, result.failures) == ("fails", ())
    line = 1 + Path("ci/known.yaml").read_text().partition("- id")[0].count("\n")
    assert f"ci/known.yaml:{line}: the known failure sm.open" in " ".join(result.reasons)
    checked(Right, write_known_failures="ci/known.yaml")
    assert read_known("ci/known.yaml", result.book).entries == []


def test_one_that_was_merely_not_met_only_warns(listed):
    result = checked(classic(features=()), **listed)
    assert (result.verdict != "fails", "was not met" in result.notes[-1]) == (True, True)


def test_another_fault_under_the_same_clause_is_not_hidden():
    Path("known.yaml").write_text("format: 1\nfailures: [sm.open, sm.open/require-1/play_hand/refused]")
    result = checked(OpensWithTwo, known_failures="known.yaml")
    assert (result.verdict, {(f.clause, f.known) for f in result.failures}) == ("fails", {("sm.open", False)})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_list_however_it_was_saved(encoding):
    Path("k.yaml").write_bytes(LIST.replace("id:", "ID:").replace("\n", "\r\n\r\n").encode(encoding))
    entries = read_known("k.yaml", load_rulebook(SPITE)).entries
    assert [(entry.id, entry.case) for entry in entries] == [
        ("sm.win/a", str(Path("cases/a.yaml"))),
        ("sm.win/b", None),
    ]


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("case:", "cases:", '5: .*unknown key "cases". Did you mean case'),
        ("id: sm.win/a", "id: 10", "4: .*id: expected text"),
        ("id:", "note:", '4: .*the key "id" is missing'),
        (SPITE, "other", "2: these are failures in other"),
        ("format: 1", "format: 3", "1: format 3 needs a newer"),
    ],
)
def test_a_mistake_has_its_line(old, new, told):
    Path("k.yaml").write_text(LIST.replace(old, new))
    with pytest.raises(InputError, match=f"^k.yaml:{told}"):
        read_known("k.yaml", load_rulebook(SPITE))
