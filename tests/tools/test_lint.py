"""`lint` is clean on both games, and finds each kind of planted mistake at its line."""

import json
from itertools import islice
from pathlib import Path

import pytest
from tablelaw.compiled.game import game_for
from tablelaw.generate.selfplay import Keyed
from tablelaw.generate.table_walk import walk_tables
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.loading import load_rulebook
from tablelaw.schema_errors import problem
from tablelaw.tools.lint.schema_checks import Schemas
from tablelaw.tools.lint.schema_writing import write_missing_schemas

from tests.reference.books import opening, toy

from .running import MATCH, SPITE, copy, line_of, plant, result, run
from .shedding import shedding


def mistakes(folder, *args):
    done = run("lint", folder, *args, "--json", "-")
    assert done.exit_code == 1
    return {(one["kind"], Path(one["file"]).name, one["line"]) for one in json.loads(done.stdout)["mistakes"]}


def at(kind, path, text):
    return kind, path.name, line_of(path, text)


@pytest.mark.thorough(every=2)
@pytest.mark.parametrize("games", [0, pytest.param(4, marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", [SPITE, MATCH])
def test_both_games_are_clean(game, games):
    done = run("lint", game, "--games", games)
    assert (done.exit_code, "No mistake found" in done.stdout) == (0, True), done.stdout


def test_every_unknown_name_is_found_in_one_run(tmp_path):
    rules, clauses = (copy(tmp_path, examples=False) / "rules.yaml"), tmp_path / "book" / "clauses.yaml"
    plant(rules, "that: card in me.hand\n", "that: card in me.hnd\n")
    plant(rules, "from: me.stock,", "from: me.stok,")
    plant(rules, "when: passes >=", "when: pases >=")
    plant(rules, "clause: sm.wild,", "clause: sm.wlid,")
    plant(rules, "says: discards {card}", "says: discards {crad}")
    plant(clauses, "ace_rank: high}", "ace_rnk: high}")
    plant(clauses, "{centre_piles}", "{center_piles}")
    wanted = {at("unknown-name", rules, text) for text in ("me.hnd", "me.stok", "pases", "sm.wlid", "{crad}")}
    wanted |= {at("unknown-name", clauses, text) for text in ("ace_rnk", "center_piles")}
    assert mistakes(rules.parent) == wanted


def test_the_mistakes_that_reading_shows(tmp_path):
    folder = copy(tmp_path)
    clauses, rulings = folder / "clauses.yaml", folder / "rulings.yaml"
    moves, states, example = (
        folder / "move.schema.json",
        folder / "state.schema.json",
        folder / "examples/x.yaml",
    )
    plant(clauses, "  sm.over:", "  sm.polite: {text: Be polite., source: Nowhere.}\n  sm.over:")
    option = "  idle: {kind: house, clause: sm.win, question: Q, source: S, values: {a: A, b: B}}\n"
    plant(rulings, "  must_play:\n", option + "  must_play:\n")
    plant(moves, '"const": "pass"', '"const": "skip"')
    plant(states, '"hand": {', '"palm": {')
    example.write_text(f"format: 1\ngame: {SPITE}\nclause: sm.deal\nseed: 1\nexpect:\n  - len(draw) == 0\n")
    (folder / "examples/y.yaml").write_text("format: 1\ngame: [\n")
    assert mistakes(folder, "--games", 0) == {
        at("no-row", clauses, "sm.polite"),
        at("no-example", clauses, "sm.polite"),
        at("idle-option", rulings, "idle:"),
        ("move-schema", moves.name, 1),
        ("state-schema", states.name, 1),
        at("contradicted-example", example, "len(draw)"),
        ("bad-example", "y.yaml", 2),
    }


@pytest.mark.slow
def test_the_mistakes_that_play_shows(tmp_path):
    folder = copy(tmp_path, examples=False)
    rules, moves, states = (folder / name for name in ("rules.yaml", "move.schema.json", "state.schema.json"))
    plant(
        rules,
        "sm.discard\n        that: card in me.hand",
        "sm.discard\n        that: card in me.hand and len(draw) > 45",
    )
    plant(rules, "that: can(discard) or not can(play_hand)", "that: not me.hand")
    plant(
        rules, "\nalways:", "  - {clause: sm.deal, move: top, from: 'players[0].stock', to: draw}\n\nalways:"
    )
    plant(rules, "that: started(centre) <= centre_piles", "that: started(centre) < 1")
    plant(
        rules,
        "    - {clause: sm.wild,",
        "    - {clause: sm.win, when: len(draw) > 900}\n    - {clause: sm.wild,",
    )
    plant(moves, '"minimum": 0', '"minimum": 1')
    plant(states, '"turn": {"enum": [0, 1,', '"turn": {"enum": [1,')
    found = result("lint", folder, "--games", 2)
    places = {(one["kind"], Path(one["file"]).name, one["line"]) for one in found["mistakes"]}
    assert places >= {
        at("dead-end", rules, "moves:"),
        at("drawn-card-moves", rules, "from: 'players[0].stock'"),
        at("broken-invariant", rules, "started(centre) < 1"),
        ("move-schema", moves.name, 1),
        ("state-schema", states.name, 1),
    }
    [note] = [one for one in found["notes"] if one["line"] == line_of(rules, "> 900")]
    assert "not seen" in note["message"]
    assert not any(one["message"].endswith(" part") for one in found["notes"])


def test_a_row_that_fails_in_play_is_named(tmp_path):
    rules = copy(tmp_path, examples=False) / "rules.yaml"
    plant(rules, "when: refill == 'turn-end', do", "when: 'me.hand[7]', do")
    assert at("row-error", rules, "me.hand[7]") in mistakes(rules.parent, "--games", 1)


def test_a_file_that_cannot_be_read_is_a_mistake_and_no_folder_a_wrong_call(tmp_path):
    folder = copy(tmp_path, examples=False)
    (folder / "clauses.yaml").write_text("format: 1\n\tclauses: {}\n")
    (folder / "rulings.yaml").write_bytes(b"\0")
    assert mistakes(folder) == {("invalid", "clauses.yaml", 2), ("invalid", "rulings.yaml", 1)}
    assert run("lint", tmp_path / "nowhere").exit_code == 2


def test_missing_schemas_are_written_and_no_file_is_overwritten(tmp_path):
    shedding(tmp_path)
    assert "--write-schemas writes it" in run("lint", tmp_path, "--games", 0).stdout
    assert {kind for kind, *_ in mistakes(tmp_path, "--games", 1, "--write-schemas")} == {"no-example"}
    moves = json.loads((tmp_path / "move.schema.json").read_text("utf-8"))
    move = {"type": "eight", "player": 2, "card": "8s", "named": "H"}
    assert problem(move, moves) is None
    assert all(problem(move | wrong, moves) for wrong in ({"named": "X"}, {"player": 3}, {"card": None}))
    (tmp_path / "move.schema.json").write_text("mine")
    (tmp_path / "state.schema.json").unlink()
    done = run("lint", tmp_path, "--games", 0, "--write-schemas")
    assert done.stderr == f"Wrote {tmp_path / 'state.schema.json'}\n"
    assert (tmp_path / "move.schema.json").read_text() == "mine"


@pytest.mark.slow
@pytest.mark.parametrize("game", [SPITE, MATCH])
def test_written_schemas_fit_both_games(tmp_path, game):
    folder = copy(tmp_path, game, examples=False)
    for path in folder.glob("*.schema.json"):
        path.unlink()
    book = load_rulebook(folder)
    assert len(write_missing_schemas(book)) == 2
    schemas = Schemas(book)
    found = list(schemas.mismatches())
    for visit in islice(walk_tables(game_for(book), 0), 500):
        found += [
            *schemas.try_state(book, visit.state),
            *(schemas.try_move(visit.move) if visit.move else ()),
        ]
    assert (found, schemas.states > 3) == ([], True)


def test_a_written_schema_takes_what_an_engine_may_send(tmp_path):
    game, state = opening(toy(tmp_path))
    run("lint", tmp_path, "--games", 0, "--write-schemas")
    schema = json.loads((tmp_path / "state.schema.json").read_text("utf-8"))
    data = Codec(game.book).write_state(state) | {
        "heap": ["b", 10],
        "note": {"card": None, "from": 1},
        "x": 1,
    }
    assert problem(data, schema) is None
    assert problem(data | {"result": {"winner": None}, "turn": None, "mood": "gone"}, schema) is None
    for wrong in ({"mood": "gone"}, {"turn": 2}, {"line": ["A"]}, {"players": []}, {"note": {}}):
        assert problem(data | wrong, schema)


@pytest.mark.parametrize(
    ("when", "under"), [("top(pile) == 'CARD'", ""), ("skips", " (with --set skips=true)")]
)
def test_a_drawn_card_that_moves_is_told_with_only_the_options_that_it_needs(tmp_path, when, under):
    book = shedding(tmp_path)
    # The card that is turned up in the one game under the defaults, and in that under skips=true.
    first, second = (game_for(book).deal(Keyed(f"0/{at}/0"))[0][book.fields["pile"].base][0] for at in (0, 1))
    assert first != second
    row = f'  - {{clause: deal, when: "{when.replace("CARD", second)}", move: top, from: pile, to: deck}}\n'
    plant(tmp_path / "rules.yaml", "always:\n", row + "always:\n")
    found = result("lint", tmp_path, "--games", 1)["mistakes"]
    [message] = [one["message"] for one in found if one["kind"] == "drawn-card-moves"]
    assert f"from its state{under}\nLeave the card where it lands" in message
