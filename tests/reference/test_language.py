"""Each verb and each kind of expression does what docs/tables.md says, and mistakes are named."""

import re

import pytest
from tablelaw.option_values import parse_options
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.options import settings
from tablelaw_reference import Expression, InputError, RulebookError, Seeded

from tests.reference.books import TOY, opening, toy

RULINGS = {
    "options": {
        "loud": {"kind": "open", "clause": "c", "question": "?", "values": {True: "yes", False: "no"}},
        "pace": {"kind": "house", "clause": "c", "question": "?", "values": {"go-slow": "a", "10": "b"}},
        "size": {"kind": "house", "clause": "c", "question": "?", "default": 2, "range": [1, 9]},
        "pack": {"kind": "house", "clause": "c", "question": "?", "default": ["A"], "items": "cards"},
    },
    "require": [{"that": "size < 9", "says": "nine is too many"}],
}
NAMES = {"worth": {"A": 1, "B": 5}, "twice(x)": "2 * x", "rich(side)": "len(side.held)", "loop": 3}


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    return opening(toy(tmp_path_factory.mktemp("toy"), RULINGS, names=NAMES))


def changes(folder, rows, **sections):
    """What a move with these effects changes in the toy's opening state."""
    game, before = opening(toy(folder, moves={"go": {"clause": "c", "effects": rows}}, **sections))
    states = before, game.apply(before, ("go", 0), Seeded(0))[0]
    old, new = map(Codec(game.book).write_state, states)
    return {key: value for key, value in new.items() if value != old[key]}


def moving(what, source, target):
    return {"move": what, "from": source, "to": target}


def drawing(count):
    return {"draw": count, "from": "bag", "to": "line[0]"}


@pytest.mark.parametrize(
    "rows, expected",
    [
        ([moving("top", "heap", "line[0]")], {"heap": ["B"], "line": [["10"]]}),
        ([moving("all", "heap", "line[1]")], {"heap": [], "line": [[], ["B", "10"]]}),
        ([moving("'A'", "bag", "mat[0][1]")], {"bag": ["A", "B"], "mat": [[None, "A"]]}),
        ([moving("top", "heap", "other.held")], {"heap": ["B"], "players": [{"held": []}, {"held": ["10"]}]}),
        ([moving("top", "heap", "mat[0][0]"), moving("top", "mat[0][0]", "heap")], {}),
        (
            [moving("'B'", "bag", "heap"), drawing(9)],
            {"bag": [], "heap": ["B", "10", "B"], "line": [["A", "A"]]},
        ),
        ([drawing("n - 5")], {}),
        ([{"set": {"n": "m", "m": "n"}}], {"n": 2, "m": 1}),
        ([{"set": {"mood": "wild", "turn": "n == 1"}}], {"mood": "wild", "turn": 1}),
        ([{"set": {"note": {"card": "top(heap)", "from": None}}}], {"note": {"card": "10", "from": None}}),
        ([{"add": {"n": -3}}], {"n": -2}),
        ([{"choose": "n", "among": [7]}], {"n": 7}),
        ([{"winner": "1 - player"}, {"set": {"n": 9}}], {"result": {"winner": 1}}),
        ([{"winner": None}], {"result": {"winner": None}}),
        ([{"let": {"old": "n"}}, {"set": {"n": 5}}, {"set": {"m": "old"}}], {"n": 5, "m": 1}),
        ([{"each": {"k": "range(5)"}, "when": "k % 2", "add": {"n": "k"}}], {"n": 5}),
        ([{"when": "n > m", "set": {"n": 0}, "else": [{"set": {"m": 0}}]}], {"m": 0}),
    ],
)
def test_verbs(tmp_path, rows, expected):
    assert changes(tmp_path, rows) == expected


def test_a_procedure_takes_its_arguments_once_and_after_follows_every_move(tmp_path):
    procedures = {"grow(by)": [{"add": {"n": "by"}}, {"add": {"n": "by"}}]}
    after = [{"set": {"m": "n * 10"}}]
    assert changes(tmp_path, [{"do": "grow(n)"}], procedures=procedures, after=after) == {"n": 3, "m": 30}


@pytest.mark.parametrize(
    "row, cause",
    [
        (moving("'10'", "bag", "heap"), "'10' is not there to be moved"),
        (moving("all", "heap", "mat[0][0]"), "would hold 2 cards"),
        (moving("top", "heap", "mat[0][2]"), "there is no square 0, 2"),
        (moving("top", "heap", "line[-1]"), "there is no pile -1"),
        (moving("top", "bag", "heap"), "a bag gives up a card by name"),
        (moving("top", "line", "heap"), "`from` must name a pile, a bag or a square"),
        (drawing("heap"), "is no number"),
        ({"create": ["A"], "to": "bag"}, "only the set-up may create cards"),
        ({"set": {"heap": 1}}, "heap is no variable"),
        ({"set": {"n": "top(heap)"}}, "'10' is no number"),
        ({"set": {"turn": "m"}}, "2 is no player"),
        ({"set": {"mood": "'cross'"}}, "'cross' is no value of mood"),
        ({"set": {"note": {"card": "n"}}}, "the fields of note are: card, from"),
        ({"set": {"note": {"card": "n", "from": 1}}}, "1 is no card"),
        ({"add": {"turn": 1}}, "turn is no number"),
        ({"choose": "turn", "among": [5]}, "5 is no player"),
        ({"winner": "m"}, "2 is no player"),
        ({"do": "nothing()"}, "unknown procedure nothing"),
        ({"clause": "e"}, "unknown clause e"),
        ({"set": {"n": 0}, "add": {"n": 1}}, "one verb in a row"),
        ({"each": {"k": "range(99)"}, "add": {"n": "n"}}, "a number is over"),
    ],
)
def test_a_wrong_row_is_named_by_its_line(tmp_path, row, cause):
    with pytest.raises(InputError, match=rf"rules\.yaml:\d+: .*{re.escape(cause)}"):
        changes(tmp_path, [row])


@pytest.mark.parametrize(
    "text, value",
    [
        ("7 // 2 + 7 % 2 * -3", 0),
        ("1 < m <= 2 and not over and winner is None", True),
        ("[top(heap), top(me.held), heap[0], heap[-1:]]", ("10", None, "B", ("10",))),
        ("[mat[0][1], mat[5][-1], mat[0][0].rank]", (None, None, None)),
        ("[worth[card.rank] for card in bag if card.rank in worth]", (1, 1, 5)),
        ("twice(loop) + rich(other)", 6),
        ("[sorted(cards), len(everywhere(cards)), make(cards, '10')]", (("10", "A", "B"), 5, "10")),
        ("[started(line), piles(line), len(slots(line))]", (0, (), 1)),
        ("join(repeat([1], 2), range(2, 4), flat([[None, 7]]))", (1, 1, 2, 3, 7)),
        ("[a + b for a, b in pairs([1, 2, 3], [10, 20])]", (11, 22)),
        (
            "[count(bag, 'A'), index(bag, 'B'), distinct(bag), same(heap, ['10', 'B'])]",
            (2, 2, ("A", "B"), True),
        ),
        (
            "[min(3, n), max(seats), abs(-m), sum(c == 'A' for c in bag), any(bag), all([0])]",
            (1, 1, 2, 2, 1, 0),
        ),
        ("[can(go) for player in seats]", (True, False)),
        ("[size, options.pace, pack]", (2, "go-slow", ("A",))),
        ("[from + 1 for from in [1]]", (2,)),
        ("'pass.from'", "pass.from"),
    ],
)
def test_expressions(table, text, value):
    game, state = table
    assert game.evaluate(Expression(text, "here"), state) == value


@pytest.mark.parametrize(
    "text, cause",
    [
        ("haep", "unknown name haep. Did you mean heap?"),
        ("loud == true", "In an expression it is True"),
        ("held", "each player has a held; say whose"),
        ("me", "a player's side is no value"),
        ("me.heap", "a player has no heap"),
        ("note.to", "note has no field to"),
        ("top(heap).suit", "no card has an attribute suit"),
        ("top(heap).rank == 10", "it can never be 10; the values are 'A', 'B', '10'"),
        ("top(heap).rank in ['A', 'b']", "it can never be 'b'"),
        ("'clam' != mood", "it can never be 'clam'"),
        ("pace == 'slow'", "it can never be 'slow'"),
        ("twice", "twice is used as twice(x)"),
        ("len(1, 2)", "len() cannot take 2 arguments"),
        ("can(stop)", "can() takes the name of a move"),
        ("n / 2", "`n / 2` is not part of the table language"),
        ("n) + (m", "it is no expression"),
        (" # nothing", "it is empty"),
        ("heap[5]", "this row cannot be worked out"),
        ("heap + heap", "this row cannot be worked out"),
    ],
)
def test_a_wrong_expression_says_why(table, text, cause):
    game, state = table
    with pytest.raises(RulebookError, match=rf"^here: .*{re.escape(cause)}"):
        game.evaluate(Expression(text, "here"), state)


def requiring(params, *conditions):
    return {
        "go": {"clause": "c", "params": params, "require": [{"clause": "c", "that": c} for c in conditions]}
    }


@pytest.mark.parametrize(
    "moves, legal",
    [
        (requiring({"card": "cards"}, "card in me.held", "me.held[0] != 'A'"), []),
        (requiring({"at": "range(3)"}, "at < len(me.held)", "me.held[0] != 'A'"), []),
        (requiring({"at": "range(3)"}, "at > 1", "n == 1"), [(2,)]),
        (requiring({"card": "cards", "at": "range(2)"}, "at < len(me.held)", "card == me.held[0]"), []),
        (requiring({"card": "cards"}, "card in join(mat[0], ['B', 'Z'])"), [("B",)]),
        (requiring({"from": "range(3)", "to": "range(from)"}, "from != 1"), [(2, 0), (2, 1)]),
    ],
)
def test_a_row_may_lean_on_those_before_it(tmp_path, moves, legal):
    game, state = opening(toy(tmp_path, moves=moves))
    assert [move[2:] for move in game.legal(state)] == legal


def test_a_row_with_nothing_to_lean_on_is_a_mistake(tmp_path):
    game, state = opening(toy(tmp_path, moves=requiring({"at": "range(3)"}, "at > 1", "me.held[0]")))
    with pytest.raises(RulebookError, match="cannot be worked out"):
        game.legal(state)


def test_other_is_the_next_player_of_three(tmp_path):
    game, state = opening(toy(tmp_path, players=3))
    state = list(state)
    state[game.book.fields["held"].base] = ("A",)
    assert [game.evaluate(Expression("other.held", "here"), tuple(state), seat) for seat in range(3)] == [
        (),
        (),
        ("A",),
    ]


def test_a_view_hides_cards_and_keeps_their_number(table):
    game, state = table
    state = tuple(("A",) if slot.field.name == "held" else state[slot.index] for slot in game.book.slots)
    seen = Codec(game.book).write_state(game.view(state, 1))
    assert (seen["bag"], seen["heap"]) == ([None] * 3, [None, "10"])
    assert seen["players"] == [{"held": [None]}, {"held": ["A"]}]


@pytest.mark.parametrize(
    "name, given, value",
    [
        *(("loud", word, False) for word in ("False", "no", "0", 0, "OFF", False)),
        *[("LOUD", " yes", True), ("pace", 10, "10"), ("pace", "Go_Slow", "go-slow"), ("size", "+3", 3)],
        *[
            ("size", 3.0, 3),
            ("pack", "b, a", ("A", "B")),
            ("pack", "BAA", ("A", "A", "B")),
            ("pack", [10], ("10",)),
        ],
    ],
)
def test_options_are_read_as_people_type_them(table, name, given, value):
    assert parse_options(table[0].book, {name: given}) == {name.lower(): value}


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"lout": 1}, "Did you mean loud"),
        ({"loud": 2}, "one of true, false"),
        ({"size": 0}, "from 1 to 9"),
        ({"size": True}, "from 1 to 9"),
        ({"pack": "A,Z"}, "cannot hold 'Z'"),
        ({"size": 9}, "nine is too many"),
    ],
)
def test_wrong_options_say_why(table, options, cause):
    with pytest.raises(InputError, match=cause):
        settings(table[0].book, None, options)


@pytest.mark.parametrize(
    "sections, cause",
    [
        (
            {"names": {"a": "b", "b": "a"}, "invariants": [{"clause": "c", "that": "a"}]},
            "a is defined by itself",
        ),
        ({"names": {"heap": 1}}, "the name heap is taken"),
        ({"names": {"f(a, a)": 1}}, "two parameters of f have one name"),
        ({"procedures": {"p()": [{"do": "p()"}]}, "after": [{"do": "p()"}]}, "p calls itself"),
        ({"moves": requiring({}, "can(go)")}, "depends on itself"),
        ({"variables": {"turn": TOY["variables"]["n"]}}, "turn must have `type: seat`"),
        ({"setup": [{"create": ["A"], "to": "bag"}]}, "this row needs a clause"),
    ],
)
def test_a_wrong_rulebook_is_refused_when_it_is_loaded(tmp_path, sections, cause):
    with pytest.raises(RulebookError, match=rf"rules\.yaml:\d+: .*{re.escape(cause)}"):
        toy(tmp_path, **sections)


@pytest.mark.parametrize(
    "move, hider",
    [
        ({"params": {"n": [1, 2]}, "effects": [{"set": {"n": "n"}}]}, "the parameter n"),
        ({"effects": [{"let": {"n": 3}}, {"add": {"n": 1}}]}, "the `let`, `each` or procedure's parameter n"),
    ],
)
def test_what_hides_a_variable_is_named(tmp_path, move, hider):
    with pytest.raises(RulebookError, match=rf"rules\.yaml:\d+: {hider} hides the variable n"):
        toy(tmp_path, moves={"go": {"clause": "c", **move}})
