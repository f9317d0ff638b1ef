"""The compiled tables answer as the reference interpreter does, and this file notices when they do not."""

import inspect
import re
import shutil
from itertools import islice, product
from pathlib import Path
from random import Random

import pytest
import tablelaw_reference
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from tablelaw import check
from tablelaw.compiled import compiler, effects, expressions
from tablelaw.compiled import game as compiled_game
from tablelaw.compiled.game import Game
from tablelaw.generate.rulebook_policies import policy_names
from tablelaw.generate.selfplay import play_on
from tablelaw.judge.confirm import SuiteError
from tablelaw.rules.build_rulebook import build_rulebook
from tablelaw.rules.loading import load_rulebook
from tablelaw.yaml_json import dump_yaml, parse_yaml
from tablelaw_reference import Expression, Interpreter, RulebookError, Seeded

from tests.reference.books import LEDUC, TOY
from tests.reference.generated import FORMS, NAMES, RULINGS, SECTIONS, SETUP, filled
from tests.sample_engines import dialects
from tests.sample_engines.spite import Spite

NO_ANSWER = object()


def outcome(ask, game):
    try:
        return ask(game)
    except RulebookError:
        return NO_ANSWER


def agreed(ask, reference, games):
    """Folding may spare the compiled code a part that has no value, so it may answer more often."""
    expected = outcome(ask, reference)
    if expected is not NO_ANSWER:
        for game in games:
            assert repr(outcome(ask, game)) == repr(expected), "the compiled code differs"
    return expected


def trio(book, options):
    """The reference, the code with the options folded in, and the code that looks them up."""
    options = book.defaults | options
    return Interpreter(book, options), [Game(book, options), Game(book, {}).under(options)]


def every_move(reference, state):
    for kind, player in product(reference.book.moves.values(), range(reference.book.players)):
        domains = [reference.evaluate(domain, state, player) for domain in kind.params.values()]
        yield from ((kind.name, player, *values) for values in product(*domains))


def compare_at(state, reference, games, moves, seed):
    """Gives the states that the legal ones among the moves lead to."""
    agreed(lambda game: [row.index for row in game.violations(state)], reference, games)
    agreed(lambda game: [row.index for row in game.unsettled(state)], reference, games)
    objections = {
        move: agreed(lambda game, m=move: [row.index for row in game.objections(state, m)], reference, games)
        for move in moves
    }
    # The order in which rows are tested decides only which of them is the first to have no answer.
    if NO_ANSWER not in objections.values():
        agreed(lambda game: sorted(game.legal(state)), reference, games)
    legal = [move for move in moves if objections[move] == []]
    applied = [
        agreed(lambda game, m=move: game.apply(state, m, Seeded(seed)), reference, games) for move in legal
    ]
    return [result[0] for result in applied if result is not NO_ANSWER]


@pytest.mark.thorough(every=3)
@pytest.mark.parametrize("examples", [6, pytest.param(60, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", [dialects.SPITE, dialects.MATCH, LEDUC], ids=["spite", "match", "leduc"])
def test_the_shipped_rulebooks(name, examples):
    book = load_rulebook(name)
    choices = {name: st.sampled_from(option.values) for name, option in book.options.items() if option.values}

    @settings(max_examples=examples)
    @given(st.fixed_dictionaries(choices), st.sampled_from(policy_names(book)), st.integers(0, 9999))
    def run(options, policy, seed):
        reference, games = trio(book, options)
        state, _ = agreed(lambda game: game.deal(Seeded(seed)), reference, games)
        courses = {}
        for ply in islice(play_on(games[0], state, [policy] * book.players, seed), 600):
            courses[ply.move[0], tuple(ply.fired)], state = (state, ply.move), ply.after
        for before, move in courses.values():
            agreed(lambda game, s=before, m=move: game.apply(s, m, Seeded(seed)), reference, games)
        for at in [state, *(before for before, _ in list(courses.values())[-2:])]:
            moves = list(every_move(reference, at))
            compare_at(
                at,
                reference,
                games,
                games[0].legal(at)[:8] + Random(seed).sample(moves, min(len(moves), 25)),
                seed,
            )

    run()


def toy_book(**sections):
    files = {"rules": TOY | sections, "clauses": {"clauses": {"c": {"text": "c"}}}, "rulings": RULINGS}
    return build_rulebook({name: parse_yaml(dump_yaml(data), name) for name, data in files.items()}, Path())


OPTIONS = st.fixed_dictionaries({"loud": st.booleans(), "size": st.integers(1, 3)})


def generated_tables(examples, **how):
    applied = []

    @settings(max_examples=examples, **how)
    @given(SECTIONS, OPTIONS, st.integers(0, 99))
    def run(sections, options, seed):
        reference, games = trio(toy_book(**sections), options)
        games[1].compile_all()
        state, _ = agreed(lambda game: game.deal(Seeded(seed)), reference, games)
        for _ in range(3):
            following = compare_at(state, reference, games, list(every_move(reference, state)), seed)
            applied.extend(following)
            state = Random(seed).choice(following or [state])

    run()
    assert len(applied) > 5 * examples


def generated_expressions(examples, **how):
    book = toy_book(names=NAMES, setup=SETUP)
    setups = [trio(book, {"loud": size == 2, "size": size}) for size in (1, 2, 3)]
    answered = []

    @settings(max_examples=examples, **how)
    @given(
        st.sampled_from([form for forms in FORMS.values() for form in forms]).flatmap(filled),
        st.integers(0, 99),
    )
    def run(text, seed):
        expression = Expression(f"[{text} for k in range(3) for card in cards]", "here")
        reference, games = setups[seed % 3]
        state, _ = reference.deal(Seeded(seed))
        answered.append(
            agreed(lambda game: game.evaluate(expression, state, seed % 2), reference, games) is not NO_ANSWER
        )

    run()
    assert sum(answered) > 0.9 * len(answered)


@pytest.mark.thorough
@pytest.mark.parametrize("examples", [40, pytest.param(300, marks=pytest.mark.slow)])
def test_generated_tables(examples):
    generated_tables(examples)


@pytest.mark.parametrize(
    "examples", [500, pytest.param(3000, marks=[pytest.mark.slow, pytest.mark.thorough])]
)
def test_generated_expressions(examples):
    generated_expressions(examples)


FAULTS = {
    "< is <=": (expressions, 'ast.Lt: "<"', 'ast.Lt: "<="'),
    "% takes the sign of the left": (expressions, '"(+{} % {})"', '"(abs({}) % {})"'),
    "other is me": (expressions, '"(1 - {})" if', '"(0 + {})" if'),
    "a constant part of `and` is dropped": (
        expressions,
        "and bool(part.value) == either for",
        "and part.value and either for",
    ),
    "a loop's filter is ignored": (expressions, '" if {}" * len', '" if {} or 1" * len'),
    "the next seat is the same": (expressions, "((whole({{}}) + 1) %", "((whole({{}}) + 0) %"),
    "the condition of can is ignored": (expressions, 'f"any({{}} for _, _,', 'f"any({{}} or 1 for _, _,'),
    "cards arrive underneath": (effects, 'f"{target.text} + cards"', 'f"cards + {target.text}"'),
    "let is worked out late": (effects, "self.keep(checked, row)", "checked"),
    "set stores one by one": (effects, "self.keep(value, row)))", "value))"),
    "rows run on after the end": (effects, '        self.emit("return tuple(s), fired")\n', ""),
    "else is lost when folded": (
        effects,
        "elif due.constant:\n            self.rows(row.otherwise, scope)",
        "elif due.constant:\n            pass",
    ),
    "a card held twice is listed twice": (compiler, 'f"unique({source.text})"', "source.text"),
    "a row is not tested in legal": (
        compiler,
        'self._open(f"if {holds.text}:"',
        'self._open(f"if {holds.text} or 1:"',
    ),
}


def plant(monkeypatch, module, old, new):
    """Run the module's source with one change, and put what it defines in place of the real thing."""
    source = inspect.getsource(module)
    assert old in source
    changed = {"__name__": module.__name__}
    exec(source.replace(old, new), changed)
    for user, name in (
        (compiler, "Translator"),
        (compiled_game, "Compiler"),
        (compiled_game, "compile_effects"),
    ):
        if getattr(user, name).__module__ == module.__name__:
            monkeypatch.setattr(user, name, changed[name])
    monkeypatch.setattr(compiler.Compiler.__init__, "__defaults__", (float("inf"), compiler.Translator))


@pytest.mark.thorough(every=4)
@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_in_the_compiler_is_caught(monkeypatch, fault):
    plant(monkeypatch, *FAULTS[fault])
    with pytest.raises(AssertionError, match="compiled"):
        generated_expressions(500, phases=[Phase.generate])
        generated_tables(500, phases=[Phase.generate])


@pytest.mark.slow
def test_a_finding_that_the_reference_does_not_confirm_is_the_suites_own_error(monkeypatch, tmp_path):
    shutil.copytree(load_rulebook(dialects.SPITE).folder, tmp_path / "book")
    plant(monkeypatch, *FAULTS["cards arrive underneath"])
    with pytest.raises(SuiteError, match="a bug in tablelaw"):
        check(tmp_path / "book", Spite, seed=1, games=1)


def test_the_reference_runs_no_generated_code():
    for path in Path(tablelaw_reference.__file__).parent.glob("*.py"):
        assert not re.search(r"\b(exec|eval|compile)\b", path.read_text("utf-8")), path
