"""The number of players as an option: set, declared, or seen in the first deal."""

import json
import pickle
import shutil
from functools import partial

import pytest
import tablelaw
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis._settings import local_settings
from hypothesis.stateful import run_state_machine_as_test
from tablelaw.api import strategies
from tablelaw.cases.case_format import read_case
from tablelaw.cli import main
from tablelaw.engines.engine_argument import launch_of
from tablelaw.report.result_html import result_html
from tablelaw.report.result_terminal import failure_text
from tablelaw.rules.loading import load_rulebook
from tablelaw.run.diff import compare
from tablelaw.run.replay import Replayer, summary
from tablelaw.schema_errors import problem
from tablelaw.tools.lint.schema_writing import write_missing_schemas
from tablelaw_reference import InputError, Interpreter, Seeded

from tests.run.checks import checked, heads, house, inferred, recorded, verdict_on
from tests.sample_engines.dialects import SPITE
from tests.sample_engines.spite import Spite

BOOK = load_rulebook(SPITE)
RULE = "sm.deal/players/house-rule"
SIX = {"players": 6, "stock_size": 13, "hand_size": 4}


class Undeclared(Spite):
    seeded = True

    def __init__(self, **options):
        super().__init__(**options)
        self.options = {}


class Declared(Undeclared):
    def __init__(self, **options):
        super().__init__(**options)
        self.options = options


Three = partial(Undeclared, players=3)


@pytest.fixture(autouse=True)
def short_games(monkeypatch):
    monkeypatch.setattr("tablelaw.run.one_game.MAX_MOVES", 40)
    monkeypatch.setattr("tablelaw.run.shrink.REQUESTS", 60)


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def replayed(engine, *paths, **options):
    replayer = Replayer(partial(launch_of, engine, BOOK), options)
    return [replayer.replay(read_case(path)) for path in paths]


def test_an_unnamed_number_is_one_house_rule_whose_case_replays(tmp_path):
    result = tablelaw.check(SPITE, Three, seed=1, games=2, save_cases=tmp_path)
    [failure] = result.failures
    assert (failure.id, failure.house, failure.flaky) == (RULE, {"players": 3}, False)
    assert "--set players=3" in failure_text(result, failure)
    assert result.coverage["sm.discard"] and any("written for 2 players" in note for note in result.notes)
    assert heads(replayed(Three, failure.case)[0].result) == {RULE}
    assert replayed(Undeclared, failure.case)[0].passed
    assert replayed(Three, failure.case, players=3)[0].passed


@pytest.mark.parametrize("engine, options", [(Three, {"players": 3}), (partial(Declared, players=4), {})])
def test_a_named_number_is_no_failure(engine, options):
    result = checked(SPITE, engine, None, options, games=2)
    assert not result.findings and result.coverage["sm.hidden"]


@pytest.mark.parametrize(
    "rules", [{"players": 3, "stock_opens": True}, {"players": 5, "stock_size": 10}, SIX], ids=str
)
def test_detect_names_it_beside_other_house_rules(rules):
    result = checked(SPITE, partial(Spite, **rules), games=2, detect=True)
    assert not result.failures and rules.items() <= inferred(result).items()


@pytest.mark.slow
def test_sizes_that_give_a_game_only_together_each_have_a_case(tmp_path):
    engine = partial(Undeclared, **SIX)
    result = tablelaw.check(SPITE, engine, seed=1, games=2, save_cases=tmp_path)
    assert house(result) == SIX and len(result.failures) == 3
    for failure in result.failures:
        assert failure.id in {one.id for one in replayed(engine, failure.case)[0].result.failures}


@pytest.mark.slow
def test_workers_find_the_same():
    one, two = (checked(SPITE, Three, None, games=2, jobs=jobs) for jobs in (1, 2))
    assert heads(one) == heads(two) == {RULE} and one.moves == two.moves


class Peeking(Undeclared):
    def view(self, player):
        view = super().view(player)
        view["players"][player - 1]["hand"] = self.state()["players"][player - 1]["hand"]
        return view


class Backward(Undeclared):
    def apply(self, move):
        accepted = super().apply(move)
        if accepted and move["type"] == "discard":
            self.turn = (move["player"] - 1) % 3
        return accepted


def test_a_view_hides_every_other_hand():
    result = checked(SPITE, partial(Peeking, players=3, first_hand="at-deal"), None, games=2, detect=True)
    assert {failure.clause for failure in result.failures} == {"sm.hidden"}


@pytest.mark.slow
def test_a_fault_is_judged_under_the_number_and_its_case_waits_for_it(tmp_path):
    engine = partial(Backward, players=3)
    result = tablelaw.check(SPITE, engine, seed=1, games=2, save_cases=tmp_path)
    fault = next(failure for failure in result.failures if failure.id != RULE)
    assert fault.step.move[0] == "discard"
    [again] = replayed(engine, fault.case)
    assert again.result.failures and RULE not in heads(again.result)
    assert replayed(Three, fault.case)[0].passed
    [other] = replayed(Undeclared, fault.case)
    assert other.not_run == "it is written for 3 players"
    mixed = summary([*replayed(Undeclared, BOOK.folder / "examples/sm.open.yaml"), again])
    assert "player 2" in failure_text(mixed, mixed.failures[0]) and "player 2" in result_html(mixed)


class Changing(Undeclared):
    def __init__(self, counts):
        self.counts = []
        super().__init__()
        self.counts = list(counts)

    def new(self, seed):
        if self.counts:
            self.counts.append(count := self.counts.pop(0))
            self.rules["players"], self.seats = count, range(count)
        super().new(seed)


@pytest.mark.parametrize(
    "engine, options",
    [
        (partial(Spite, players=7, stock_size=5), {}),
        (partial(Changing, [2, 3]), {}),
        (partial(Changing, [3, 2]), {}),
        (partial(Changing, [3, 4]), {}),
        (Three, {"players": 2}),
    ],
)
def test_any_other_number_is_a_protocol_fault(engine, options):
    result = checked(SPITE, engine, options=options, games=2)
    assert "engine.protocol" in {failure.clause for failure in result.failures}


def test_too_few_cards_are_a_wrong_call():
    with pytest.raises(InputError, match="too few cards"):
        tablelaw.check(SPITE, "reference", options={"players": 5})


def test_traces(tmp_path):
    three, two = recorded(Three, 1), recorded(Spite, 2)
    result = verdict_on([three], tmp_path)
    assert heads(result) == {RULE} and house(result) == {"players": 3} and result.moves == len(three) - 1
    assert heads(verdict_on([two, three], tmp_path)) == heads(verdict_on([three, two], tmp_path)) == {RULE}
    three[0]["options"] = {"players": 3}
    assert verdict_on([two, three], tmp_path).verdict == "conforms"


def test_diff():
    launch = partial(launch_of, book=BOOK, options={})
    found = compare(BOOK, launch(Three), launch(partial(Declared, players=3)), {}, 1, games=2)
    assert found.status == 0
    found = compare(BOOK, launch(Three), launch(partial(Backward, players=3)), {}, 1, games=2)
    assert found.difference.rules_side_with == "old"
    with pytest.raises(InputError, match="players=3, the new players=2"):
        compare(BOOK, launch(Three), launch(Undeclared), {}, 1, games=1)


@pytest.mark.slow
def test_the_hypothesis_api():
    rules = tablelaw.Rules(SPITE, options={"players": 4})
    assert "'players': 4" in repr(rules)

    @settings(max_examples=5, database=None, derandomize=True)
    @given(strategies.positions(rules))
    def position(state):
        assert len(state["players"]) == 4 and not rules.violations(state)
        assert not any(card for side in rules.view(state, 3)["players"][:3] for card in side["hand"])

    position()
    with tablelaw.under_test(SPITE, Three, seed=1) as engine, local_settings(settings(max_examples=3)):
        assert engine.holds(lambda step: len(step.after["players"]) == 3)

    class Machine(tablelaw.EngineMachine):
        game, make_engine = SPITE, Three

    few = settings(max_examples=2, stateful_step_count=5, database=None, phases=["generate"], deadline=None)
    with pytest.raises(AssertionError, match="--set players=3"):
        run_state_machine_as_test(Machine, settings=few)
    Machine.options = {"players": 3}
    run_state_machine_as_test(Machine, settings=few)


def test_the_tools():
    data = json.loads(run("simulate", SPITE, "--compare", "players=2,4", "--games", 2, "--json", "-").stdout)
    assert [len(one["wins"]) for one in data["runs"]] == [2, 4]
    assert "by player 3" in run("simulate", SPITE, "--compare", "players=4", "--games", 1).stdout
    data = json.loads(run("explain", SPITE, "players", "--json", "-").stdout)
    assert [len(one["outcomes"][0]["state"]["players"]) for one in data["positions"]] == [2, 3]
    assert "player 3" in run("explain", SPITE, "players", "--set", "players=4").stdout
    assert "You are player 2" in run("play", SPITE, "--set", "players=3", "--seat", 2, "--seed", 1).stdout


def test_lint_knows_that_the_option_does_something():
    assert "option players" not in run("lint", SPITE, "--games", 0, "--set", "players=3").stdout


def test_each_number_has_one_rulebook_and_the_reference_takes_it():
    three = BOOK.under({"players": 3})
    assert pickle.loads(pickle.dumps(three)) is three and three.seated(2) is BOOK
    assert (three.defaults["players"], three.options["players"].default) == (3, 2)
    state, _ = Interpreter(BOOK, BOOK.defaults | {"players": 3}).deal(Seeded(0))
    assert len(state) == len(BOOK.slots) + 3


def edited(folder, file, old, new):
    shutil.copytree(BOOK.folder, folder / "game", ignore=shutil.ignore_patterns("examples", "*.json"))
    path = folder / "game" / file
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")
    return folder / "game"


def test_schemas_allow_the_range_and_the_spellings(tmp_path):
    own = load_rulebook(edited(tmp_path, "rules.yaml", "id: spite-and-malice", "id: mine"))
    write_missing_schemas(own)
    state = tablelaw.Rules(SPITE, options=SIX).deal() | {"turn": 5, "draw": ["JOKER", "sb", "Wild", "*"]}
    for folder in (BOOK.folder, own.folder):
        schema, move = (json.loads((folder / f"{x}.schema.json").read_bytes()) for x in ("state", "move"))
        assert not problem(state, schema) and not problem(state | {"result": {"winner": 5}}, schema)
        assert problem(state | {"players": state["players"] + state["players"][:1]}, schema)
        assert not problem({"type": "discard", "player": 5, "card": "JOKER", "to": 0}, move)
        assert problem({"type": "pass", "player": 6}, move)


def test_a_name_next_of_ones_own_decides(tmp_path):
    folder = edited(tmp_path, "rules.yaml", "\nnames:\n", "\nnames:\n  next(seat): (seat + 2) % len(seats)\n")
    rules = tablelaw.Rules(folder, options={"players": 3, "must_play": False})
    state = rules.deal()
    move = next(move for move in rules.legal(state) if move["type"] == "discard")
    assert rules.apply(state, move)["turn"] == (state["turn"] + 2) % 3


def test_an_option_players_that_counts_no_seats_is_an_ordinary_one(tmp_path):
    folder = edited(tmp_path, "rulings.yaml", "range: [2, 6]", "range: [0, 99]")
    assert len(tablelaw.Rules(folder, options={"players": 3}).deal()["players"]) == 2


def test_the_key_and_the_default_agree(tmp_path):
    with pytest.raises(InputError, match=r"rules.yaml:\d+: this is 3, but the default"):
        load_rulebook(edited(tmp_path, "rules.yaml", "\nplayers: 2", "\nplayers: 3"))
