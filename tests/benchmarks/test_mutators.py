"""The mutators change one thing, name it for good, and leave the originals alone."""

import ast

import pytest
from tablelaw.rules.loading import load_rulebook, read_table
from tablelaw.yaml_json import plain

from tests.benchmarks import source_mutants as source
from tests.benchmarks import table_mutants as tables
from tests.benchmarks.mutants import replaced, replacements
from tests.benchmarks.subjects import by_id, launch, readings, sample
from tests.sample_engines.dialects import MATCH, SPITE


def find(game, place, *words):
    return next(m for m in by_id(game).values() if f"/{place}/" in m.id and all(w in m.about for w in words))


def test_the_changes_to_an_expression():
    tree = ast.parse("a < 1 and not b", mode="eval").body
    made = {ast.unparse(replaced(tree, old, new)) for old in ast.walk(tree) for _, new in replacements(old)}
    assert made == {
        "a < 1 or not b",
        "a < 1",
        "not b",
        "a < 1 and b",
        *(f"a {rest} and (not b)" for rest in ("<= 1", ">= 1", "< 2", "< 0")),
    }
    assert ast.unparse(tree) == "a < 1 and (not b)"


@pytest.mark.parametrize("game", [SPITE, MATCH])
def test_there_are_enough_mutants_and_each_has_its_own_id(game):
    of_tables, of_source = tables.table_mutants(game), source.source_mutants(game)
    assert min(len(of_tables), len(of_source)) > 150
    assert len(by_id(game)) == len(of_tables) + len(of_source)
    assert all(mutant.clauses for mutant in of_tables)
    assert {mutant.feature for mutant in of_source} == {None, "seed", "load", "legal", "view"}


def test_a_sample_is_half_and_half_and_grows_by_adding():
    small, large = sample(SPITE, 2, seed=1), sample(SPITE, 4, seed=1)
    assert [mutant.origin for mutant in large] == ["table", "table", "source", "source"]
    assert small == large[::2]
    assert small != sample(SPITE, 2, seed=2)


def test_an_id_outlasts_a_change_elsewhere_in_the_source(monkeypatch):
    parse = ast.parse
    monkeypatch.setattr(ast, "parse", lambda text: parse("def added():\n    return 1 < 2\n" + text))
    moved = source.source_mutants.__wrapped__(SPITE)
    monkeypatch.undo()
    assert [m.id for m in moved if "/added/" not in m.id] == [m.id for m in source.source_mutants(SPITE)]


def test_a_row_of_a_procedure_has_the_clauses_of_its_callers():
    mutant = find(SPITE, "fill_hand", "drops the row {draw: wanted")
    assert mutant.clauses == ("sm.draw", "sm.empty-hand")


def test_a_row_that_only_counts_coverage_is_left_alone():
    rows = [{"clause": "a", "when": "b"}, {"clause": "a", "when": "b", "effects": [{"winner": 0}]}]
    assert [path for _, path, _ in tables.rows_in("place", (), rows)] == [(1,), (1, "effects", 0)]


def test_a_table_mutant_plays_its_change_and_the_rulebook_keeps_its_rows():
    rules = plain(read_table(load_rulebook(SPITE).folder, "rules"))
    mutant, reading = find(SPITE, "setup", "(stock_size) - 1"), readings(SPITE)[0][1]
    engines = mutant.build()(reading), mutant.original(reading)
    assert [len(engine.state()["players"][0]["stock"]) for engine in engines] == [19, 20]
    assert read_table(load_rulebook(SPITE).folder, "rules") == rules


def test_tables_that_do_not_load_give_no_mutant():
    assert tables.build(load_rulebook(SPITE), ("always", 0), {"clause": "sm.over", "that": "unknown"}) is None


def test_an_endless_loop_ends_as_a_crash():
    engine = find(SPITE, "fill_hand", "hand.append", "-> pass").build()({})
    with pytest.raises(RuntimeError, match="a loop ran"):
        engine.new(0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("place", "words"), [("fill_hand", "{move: all, from: aside"), ("bring_back_aside", "reshuffle")]
)
def test_code_for_a_house_rule_is_not_live_by_default(place, words):
    mutant, default = find(SPITE, place, words), readings(SPITE)[0][1]
    assert not mutant.live(default)
    assert mutant.live(default | {"recycle": "when-empty"})


@pytest.mark.parametrize(
    ("features", "offered"), [("all", {"seed", "load", "legal", "view"}), ("bare", set())]
)
def test_a_mutant_offers_its_features_and_declares_nothing(features, offered):
    mutant = tables.table_mutants(SPITE)[0]
    with launch(mutant.original, {}, features).start(SPITE, {}) as engine:
        assert (engine.hello.features, engine.hello.options) == (offered, {})
        first = engine.ask({"cmd": "new", "seed": 5})
        engine.restart()
        assert (engine.ask({"cmd": "new", "seed": 5}) == first) == (features == "all")
