"""The rulebooks' examples agree with the interpreter, and one that does not is told with its line."""

import pytest
from tablelaw.cases.case_format import read_case, write_case
from tablelaw.cases.examples import contradictions, examples, walk
from tablelaw.rules.compare_states import unequal
from tablelaw.rules.loading import builtin_games, load_rulebook
from tablelaw.rules.valid_positions import is_position


@pytest.fixture(scope="module", params=list(builtin_games()))
def cases(request):
    return examples(load_rulebook(request.param))


def test_every_example_agrees_with_the_tables(cases):
    assert [text for case in cases for text in contradictions(case)] == []


def test_every_clause_has_an_example(cases):
    assert {case.clause for case in cases} == set(cases[0].book.clauses)


def test_every_open_value_and_every_house_rule_has_an_example(cases):
    shown = {pair for case in cases for pair in case.options.items()}
    options = cases[0].book.options
    assert {(o.name, value) for o in options.values() if o.kind == "open" for value in o.values} <= shown
    assert {name for name, value in shown if value != options[name].default} == set(options)


def test_every_example_can_be_loaded_into_an_engine(cases):
    assert [c.path for c in cases if c.state and not is_position(c.game, c.state, played=True)] == []


def test_examples_survive_a_round_trip(cases, tmp_path):
    for case in cases:
        write_case(case, tmp_path / "case.yaml")
        again = read_case(tmp_path / "case.yaml")
        assert (again.options, again.seed, again.views) == (case.options, case.seed, case.views)
        assert [play[:3] for play in again.moves] == [play[:3] for play in case.moves]
        assert case.state is None or not unequal(case.book, case.state, again.state)


CASE = """\
format: 1
game: spite-and-malice
clause: sm.open
state:
  players: [{stock: [9C], hand: [AS, 5D]}, {stock: [4S]}]
rest: {cards: draw}
views: {0: {players.0.hand: [AS, 5D]}}
moves:
  - move: {type: play_hand, player: 0, card: 5D, to: 0}
    accepted: false
    because: sm.open
  - move: {type: play_hand, player: 0, card: AS, to: 0}
    expect: ["turn == 0"]
"""


def test_a_walk_begins_with_the_position(tmp_path):
    (tmp_path / "a.yaml").write_text(CASE)
    case = read_case(tmp_path / "a.yaml")
    first, refused, played = walk(case)
    assert (first.move, first.after, refused.after) == (None, case.state, case.state)
    assert (refused.accepted, played.accepted, played.after[0][0]) == (False, True, ("AS",))


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("turn == 0", "turn == 1", "13: by the tables `turn == 1` is false"),
        ("because: sm.open", "because: sm.turn", "9: the tables refuse this move under sm.open, not sm.turn"),
        ("card: AS", "card: 5D", "12: the tables refuse this move under sm.open"),
        ("card: 5D", "card: AS", "9: the tables accept this move"),
        ("0.hand: [AS, 5D]", "1.stock: []", '7: by the tables player 0 sees ["4S"] at players.1.stock'),
    ],
)
def test_a_contradiction_has_its_line(tmp_path, old, new, told):
    path = tmp_path / "a.yaml"
    path.write_text(CASE.replace(old, new))
    assert contradictions(read_case(path)) == [f"{path}:{told}"]
