"""A variant is its parent's tables with its own laid over them, and every command takes it."""

import json
import re
import sys
from functools import partial
from pathlib import Path

import pytest
from tablelaw import check
from tablelaw.cases.examples import examples
from tablelaw.rules.loading import MAX_PARENTS, load_rulebook
from tablelaw.rules.variants import schema_path
from tablelaw.yaml_json import dump_yaml
from tablelaw_reference import InputError, Seeded

from tests.docs.test_own_game import run
from tests.reference.books import LEDUC, opening, toy
from tests.sample_engines.dialects import SPITE, Dialect
from tests.sample_engines.spite import RANKS, Spite, rank

DESCENDING = LEDUC.parent / "descending"
OPTION = {"kind": "house", "clause": "c", "question": "?", "values": {1: "One.", 2: "Two."}}


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def parent(**sections):
    Path("toy").mkdir()
    return toy(Path("toy"), **sections)


def write(name="mine", extends="../toy", files=None, **rules):
    Path(name).mkdir()
    head = {"id": name, "title": name, "extends": str(extends)}
    for file, data in {"rules": head | rules, **(files or {})}.items():
        Path(name, f"{file}.yaml").write_text(dump_yaml({"format": 1, **data}), "utf-8")
    return Path(name)


def variant(*words, **keys):
    return load_rulebook(write(*words, **keys))


def value_after_go(book, expression):
    game, state = opening(book)
    state, _ = game.apply(state, ("go", 0), Seeded(0))
    return state[book.fields[expression].base]


def go(*effects, **keys):
    return {"go": {"clause": "c", "effects": list(effects), **keys}}


def test_mappings_merge_key_by_key_in_every_file():
    parent(rulings={"options": {"size": OPTION}}, policies={"p": {"prefer": {"go": 1}}})
    files = {
        "clauses": {"clauses": {"c": {"core": True}, "e": {"text": "e"}}},
        "rulings": {"options": {"size": {"default": 3, "values": {3: "Three."}}}},
        "hints": {"policies": {"p": {"about": "Goes."}}},
    }
    book = variant(files=files, variables={"n": {"start": 7}}, moves={"stay": {"clause": "e"}})
    assert (book.fields["n"].start, book.fields["n"].shape, book.fields["m"].start) == (7, "number", 2)
    assert list(book.moves) == ["go", "stay"]
    assert [(c.text, c.core) for c in book.clauses.values()] == [("c", True), ("d", False), ("e", False)]
    assert (book.defaults, set(book.options["size"].values)) == ({"size": 3}, {1, 2, 3})
    assert (book.policies["p"].about, list(book.policies["p"].prefer)) == ("Goes.", ["go"])


def test_rows_follow_the_parents_which_keep_their_ids_and_places():
    old = parent(moves=go({"set": {"n": 5}}, require=[{"clause": "c", "that": "n < 9"}]))
    book = variant(moves=go({"set": {"n": "n * 2"}}, require=[{"clause": "c", "that": "n < 8"}]))
    assert value_after_go(book, "n") == 10
    *inherited, own = book.moves["go"].require
    assert [(r.id, r.place) for r in inherited] == [(r.id, r.place) for r in old.moves["go"].require]
    assert (own.id, Path(own.place).parent.name) == ("mine.require-1", "mine")


def test_a_name_a_procedure_and_a_list_of_values_are_replaced_whole():
    parent(
        names={"worth": {"A": 1, "B": 2}, "more(x)": "x + 1"},
        procedures={"bump()": [{"set": {"n": 100}}]},
        moves=go({"do": "bump()"}),
    )
    book = variant(
        names={"worth": {"A": 30}, "more(y)": "y + 4"},
        procedures={"bump()": [{"add": {"n": "more(worth['A'])"}}]},
        variables={"mood": {"values": ["calm"]}},
    )
    assert value_after_go(book, "n") == 35
    assert (book.names["worth"][1].source, book.fields["mood"].values) == ({"A": 30}, ("calm",))


def test_without_drops_the_parents_rows_wherever_they_stand_and_keeps_the_variants():
    def row(amount, **keys):
        return {"add": {"n": amount}, **keys}

    never = {"clause": "d", "that": "n < 0"}
    nested = {"when": "n > 0", "effects": [row(2, clause="d")], "else": [row(4, clause="d")]}
    parent(
        always=[never],
        shared={"both": [never]},
        invariants=[never],
        after=[row(8, clause="d")],
        procedures={"bump()": [row(16, clause="d")]},
        moves=go(row(1), nested, {"do": "bump()"}, row(32, clause="d"), require=[never, {"use": "both"}]),
    )
    book = variant(without=["d"], moves=go(row(64, clause="d")))
    assert [Path(row.place).parent.name for row in book.rows if row.clause == "d"] == ["mine"]
    assert value_after_go(book, "n") == 1 + 1 + 64


def test_a_variant_leaves_a_shipped_parent_as_it_was():
    book = variant(extends=SPITE, without=["sm.must-play"])
    assert "sm.must-play" not in {row.clause for row in book.rows}
    assert "sm.must-play" in {row.clause for row in variant("other", SPITE).rows}
    assert "sm.must-play" in {row.clause for row in load_rulebook(SPITE).rows}


def test_a_variant_can_make_a_convention_law():
    files = {"clauses": {"clauses": {"sm.exhaustion": {"basis": "stated"}}}}
    book = variant(extends=SPITE, files=files)
    assert load_rulebook(SPITE).clauses["sm.exhaustion"].basis.convention
    assert not any(row.basis.convention for row in book.rows if row.clause == "sm.exhaustion")
    row = {"clause": "sm.deal", "leaves_open": ["turn"]}
    with pytest.raises(InputError, match="only a row whose basis is a convention"):
        variant("heir", "../mine", after=[row])


def test_a_variant_has_its_parents_source_or_wholly_its_own():
    own = {"title": "Our table", "language": "English"}
    assert load_rulebook(DESCENDING).source == load_rulebook(SPITE).source
    source = variant(extends=SPITE, files={"clauses": {"source": own}}).source
    assert load_rulebook(SPITE).source.about
    assert (source.title, source.language, bool(source.about)) == ("Our table", "English", False)


def test_a_chain_applies_each_link_in_turn():
    parent(moves=go({"set": {"n": 2}}))
    write("son", moves=go({"add": {"n": 1}}))
    book = variant("grandson", "../son", moves=go({"set": {"n": "n * 10"}}))
    assert (book.lineage, value_after_go(book, "n")) == (("grandson", "son", "toy"), 30)
    assert [row.id for row in book.moves["go"].effects] == ["effect-1", "son.effect-1", "grandson.effect-1"]


def test_a_chain_has_a_limit():
    parent()
    for n in range(MAX_PARENTS + 1):
        write(f"v{n}", f"../v{n - 1}" if n else "../toy")
    with pytest.raises(InputError, match=f"at most {MAX_PARENTS} parents"):
        load_rulebook(f"v{MAX_PARENTS}")


@pytest.mark.parametrize("links", [{"a": "."}, {"a": "../b", "b": "../c", "c": "../b"}])
def test_a_circle_is_refused(links):
    for name, extends in links.items():
        write(name, extends)
    with pytest.raises(InputError, match=r"rules\.yaml:\d+: `extends` leads in a circle"):
        load_rulebook("a")


@pytest.mark.parametrize(
    "keys, cause",
    [
        ({"extends": "spite-and-malic"}, "Did you mean spite-and-malice?"),
        ({"extends": "../nowhere"}, "neither a game nor a rulebook's folder"),
        ({"id": "toy"}, "an id of its own"),
        ({"without": ["e"]}, "clause"),
        ({"without": "d"}, "expected a list"),
        ({"movse": {}}, "Did you mean moves?"),
        ({"moves": []}, "expected a mapping"),
        ({"moves": {"stay": {}}}, '"clause" is missing'),
        ({"moves": go({"set": {"n": "mm"}})}, "mm"),
        ({"moves": {"go": {"require": {"clause": "c", "that": "n"}}}}, "expected a list"),
        ({"files": {"clauses": {"source": {"title": "Ours"}}}}, '"language" is missing'),
        ({"files": {"clauses": {"clauses": {"e": {"core": True}}}}}, '"text" is missing'),
        ({"files": {"rulings": {"options": {"size": {"default": 2}}}}}, "is missing"),
    ],
)
def test_a_mistake_is_placed_in_the_variants_own_file(keys, cause):
    parent()
    with pytest.raises(InputError, match=rf"^mine.\w+\.yaml:\d+: .*{re.escape(cause)}"):
        variant(**keys)


@pytest.mark.slow
def test_the_parents_examples_count_unless_they_are_overturned():
    def names(book):
        return {Path(case.path).stem for case in examples(book)}

    usual = {path.stem for path in (LEDUC / "examples").glob("*.yaml")}
    assert names(variant("same", LEDUC)) == usual
    kept = names(variant("dearer", LEDUC, names={"bet": 5}))
    assert "lp.raise" in usual - kept
    assert "lp.fold" in kept


def test_a_schema_is_inherited_while_its_shape_stays():
    def homes(book):
        return [schema_path(book, what).parent.name for what in ("state", "move")]

    assert homes(variant("same", LEDUC)) == ["leduc", "leduc"]
    assert homes(variant("moved", LEDUC, moves={"wait": {"clause": "lp.turn"}})) == ["leduc", "moved"]
    pot = {"pot": {"clause": "lp.deal", "type": "number", "start": 0}}
    assert homes(variant("potted", LEDUC, variables=pot)) == ["potted", "leduc"]
    Path("potted/state.schema.json").write_text("{}")
    assert homes(variant("heir", "../potted")) == ["potted", "leduc"]


class Descending(Spite):
    def allows_discard(self, player, move):
        return super().allows_discard(player, move) and self.lies_on(
            move["card"], self.discards[player][move["to"]]
        )

    def lies_on(self, card, pile):
        return not pile or RANKS.index(rank(card)) <= RANKS.index(rank(pile[-1]))

    def allows_pass(self, player, move):
        stuck = not any(
            self.lies_on(card, pile) for card in self.hands[player] for pile in self.discards[player]
        )
        playable = any(self.places(card, may_open=True) for card in self.hands[player])
        return stuck and not playable and not self.owes_play(player)


class NeverEqual(Descending):
    def lies_on(self, card, pile):
        return super().lies_on(card, pile) and not (pile and rank(card) == rank(pile[-1]))


def build(engine, players):
    return Dialect(engine(players=players))


def failed(game, engine, players):
    result = check(game, partial(build, engine, players), options={"players": players}, games=1, seed=1)
    return {failure.clause for failure in result.failures}, result


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3])
def test_an_engine_that_keeps_the_house_rule_conforms(players):
    clauses, result = failed(DESCENDING, Descending, players)
    assert clauses == set()
    assert "my.descending" not in result.untested


@pytest.mark.slow
@pytest.mark.parametrize("engine, clause", [(Spite, "my.descending"), (NeverEqual, "sm.discard")])
def test_an_engine_that_breaks_the_house_rule_fails(engine, clause):
    assert clause in failed(DESCENDING, engine, 3)[0]


@pytest.mark.slow
def test_an_engine_is_sent_the_id_of_the_first_rulebook_and_a_case_names_the_variant():
    write("heir", DESCENDING)
    words = ["--games", 1, "--seed", 1, "--set", "players=3", "--timeout", 60]
    engine = ["--", sys.executable, "-m", "tablelaw", "serve", SPITE]
    assert "my.descending" in run("check", "heir", *words, *engine, status=1)
    run("replay", "tablelaw-cases/my.descending.yaml", "--timeout", 60, *engine, status=1)


@pytest.mark.slow
def test_a_trace_of_the_parent_is_judged_by_the_variant_that_is_given():
    three = ["--games", 1, "--set", "players=3", "--max-moves", 80, "--policy", "random"]
    run("simulate", SPITE, *three, "--record", "usual.jsonl")
    run("simulate", DESCENDING, *three, "--record", "own.jsonl")
    assert json.loads(run("verify", "own.jsonl", "--json", "-"))["game"] == "descending"
    result = json.loads(run("verify", "usual.jsonl", "--game", DESCENDING, "--json", "-", status=1))
    assert {failure["clause"] for failure in result["failures"]} == {"my.descending"}


@pytest.mark.slow
def test_the_commands_that_need_no_engine():
    three = [DESCENDING, "--set", "players=3"]
    assert "my.descending" in run("rules", *three)
    assert "discards" in run("explain", *three, "my.descending")
    assert "player 2" in run("play", *three, "--seed", 1, typed="")
    assert "stock" in run("init", DESCENDING, "--lang", "python", "--output", "-")
