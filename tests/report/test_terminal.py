"""The report that a person reads."""

import io
import shlex
import textwrap
import tomllib
from dataclasses import replace

import pytest
from tablelaw.cli.configuration import read_configuration
from tablelaw.engines import Launch
from tablelaw.engines.engine_argument import engine_words
from tablelaw.judge.result import Failure, Result, Setting
from tablelaw.option_values import parse_options
from tablelaw.report.progress import Progress
from tablelaw.report.result_html import result_html
from tablelaw.report.result_terminal import failure_text, print_result, result_text
from tablelaw.rules.position_text import difference
from tablelaw.rules.steps import Step

from tests.tools.shedding import position, shedding

from .samples import MARKUP, MATCH, SPITE, book, every_shape, result, stock_opens, undone


class Terminal(io.StringIO):
    def isatty(self):
        return True


def printed(found, stream=None):
    stream = stream or io.StringIO()
    print_result(found, stream)
    return stream.getvalue()


def test_a_failure_is_drawn_with_its_position_and_hints():
    expected = """\
        FAIL sm.stock-opens  A stock card cannot start a centre pile.

          The engine accepted an illegal move.

          centre     -    A♠ 2♣    -    -
          player 0   stock A♥ (1 left)   hand 9♦   discards -  -  -  -
          player 1   stock 4♠ (2 left)   hand -   discards 5♦  -  -  -
          draw       20 cards
          turn       player 0

          move       player 0 plays A♥ from the stock to centre pile 0
          expected   refused
          engine     accepted
          after it
            centre     A♥    A♠ 2♣    -    -
            player 0   stock -
            result     player 0 wins

          If this is on purpose, it is a house rule: add --set stock_opens=true
          Run it again: tablelaw replay tablelaw-cases/sm.stock-opens.yaml -- node engine.js"""
    assert failure_text(result(), stock_opens()) == textwrap.dedent(expected)


def test_the_headline_is_the_rule_that_was_broken_even_after_the_house_rule_was_adopted():
    adopted = result(options={"stock_opens": Setting(True, "inferred")})
    failure = replace(stock_opens(), reading={"stock_opens": True})
    assert "A stock card cannot start a centre pile." in failure_text(adopted, failure)


def test_a_wrong_state_shows_the_grid_and_what_differs():
    text = failure_text(result(MATCH), undone(MATCH, "mc.enter", "enter"))
    assert "row 7    ·  ·" in text
    assert "expected   board  bR on file 0, row 7\n  engine     board  nothing on file 0, row 7" in text
    assert "(extra R5)" in text and "(missing R5)" in text


def test_a_long_row_shows_only_the_piles_that_differ():
    long, slot = ("AS", "2S", "3S", "4S", "5S", "6S", "7S", "8S", "9S"), book(SPITE).fields["centre"].base
    ours, theirs = (long, ("AH", "2H"), long, ()), (long, long, ("AH",), ())
    assert difference(book(SPITE), slot, ours, theirs) == ("pile 1: A♥ 2♥", "pile 2: A♥")
    assert difference(book(SPITE), slot, ours, (long, long, ())) == ("pile 1: A♥ 2♥", "no such pile")


@pytest.mark.parametrize("game", [SPITE, MATCH])
def test_every_shape_of_failure_is_told_within_100_columns(game):
    found = every_shape(game, "words")
    text = printed(found)
    lines = text.splitlines()
    assert max(map(len, lines)) <= 100
    new = {failure.clause for failure in found.failures if not failure.known}
    assert sorted(line.split()[1] for line in lines if line.startswith("FAIL ")) == sorted(new)
    assert "  A wrong deal.\n  words\n" in text and "this is the deal" in text
    assert "no answer" in text and "  | words\n  | bye\n" in text
    assert "Recorded at words:3" in text
    assert "KNOWN     old words  The state is wrong." in lines
    assert lines[-3].startswith("FAILS  ") and "1 known failure" in lines[-3]


def test_a_changed_reading_shows_both_steps():
    failure = stock_opens()
    earlier = failure.step._replace(accepted=False, after=failure.step.before)
    first, second = failure_text(result(), replace(failure, earlier=earlier)).split("But then:")
    assert "engine     refused" in first and "stock A♥" in first
    assert "engine     accepted" in second and "stock A♥" in second


def test_what_an_engine_wrote_cannot_drive_the_terminal():
    text = printed(every_shape())
    assert MARKUP in text and "[bold]" in text
    assert all(line.isprintable() for line in text.split("\n"))


def test_colour_is_only_for_a_terminal(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[31m\x1b[1mFAIL sm.stock-opens" in printed(result(SPITE, stock_opens()), Terminal())
    assert "\x1b" not in printed(result(SPITE, stock_opens()))
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in printed(result(SPITE, stock_opens()), Terminal())


@pytest.mark.parametrize(("case", "word"), [("a b/$(x)'.yaml",) * 2, ("-x.yaml", "./-x.yaml")])
def test_the_replay_hint_is_safe_to_paste(case, word):
    command = failure_text(result(), replace(stock_opens(), case=case)).split("Run it again: ")[1]
    assert shlex.split(command) == ["tablelaw", "replay", word, "--", "node", "engine.js"]


def test_the_sections_come_in_order_and_the_verdict_last():
    found = result(
        verdict="inconclusive",
        options={"must_play": Setting(False, "inferred"), "hand_size": Setting(6, "declared")},
        untested={"sm.hidden": "the engine has no view"},
        notes=("A note.",),
        reasons=("No move was refused.",),
    )
    text = " ".join(result_text(found, verbose=True).split())
    parts = [
        "must_play=false inferred A player may hold cards back.",
        "hand_size=6 declared",
        "sm.hidden: the engine has no view",
        "A note.",
        f"INCONCLUSIVE {len(found.book.clauses) - 1} clauses passed, 1 untested",
        "No move was refused.",
    ]
    assert sorted(parts, key=text.index) == parts
    assert "stock_size" not in text


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (SPITE, {"must_play": False, "stock_opens": True, "stock_size": 13, "without_rank": "10"}),
        (MATCH, {"power": "sum", "target": 20, "army": tuple("KQQRBNPP"), "press_on": False}),
    ],
)
def test_detect_prints_a_configuration_that_reads_back(game, options):
    settings = {
        name: Setting(value, "set" if name == "army" else "inferred") for name, value in options.items()
    }
    text = result_text(result(game, command="detect", options=settings))
    assert text.startswith("House rules that the engine plays by")
    command = text.split("configuration\n")[1].split("\n\n")[0]
    words = shlex.split(command.replace("\\\n", ""))
    assert words[:3] == ["tablelaw", "check", game] and words[-3:] == ["--", "node", "engine.js"]
    assert parse_options(book(game), dict(word.split("=") for word in words[4:-3:2])) == options
    table = tomllib.loads(text.split("pyproject.toml\n")[1].split("CONFORMS")[0])["tool"]["tablelaw"]
    assert table["game"] == game
    assert parse_options(book(game), table["set"]) == options


@pytest.mark.parametrize(("source", "printed"), [("inferred", False), ("set", True)])
def test_detect_adds_no_option_that_would_make_a_convention_binding(source, printed):
    text = result_text(result(MATCH, command="detect", options={"solid_bonus": Setting(3, source)}))
    assert ("--set solid_bonus=3" in text) == printed


def test_detect_keeps_faults_apart_from_house_rules():
    fault = undone(SPITE, "sm.hand", "play_hand")
    text = result_text(result(SPITE, fault, command="detect", options={"wilds": Setting(4, "inferred")}))
    house, faults = text.split("Or put this in pyproject.toml")
    assert "--set wilds=4" in house and "FAIL" not in house
    assert "FAIL sm.hand" in faults


@pytest.mark.parametrize("stream", [Terminal, io.StringIO])
def test_progress_is_shown_only_on_a_terminal(stream, monkeypatch):
    monkeypatch.setattr("sys.stderr", errors := stream())
    with Progress("Playing", 9) as progress:
        progress.tick(3)
    # Each line overwrites the one before, and the last is blank.
    shown = [line.strip().partition(" after")[0] for line in errors.getvalue().split("\r") if line]
    assert shown == (["Playing: 33%", ""] if stream is Terminal else [])


@pytest.mark.parametrize(
    "engine",
    ["games.mine:Engine", "my games/it's.py:Engine", ["node", "my engine.js", '--say="it\'s \\ é"', ""]],
)
def test_detect_names_the_engine_as_the_configuration_reads_it(tmp_path, monkeypatch, engine):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my games").mkdir()
    (tmp_path / "my games" / "it's.py").touch()
    launch = Launch.named(engine) if isinstance(engine, str) else Launch.command(engine)
    text = result_text(result(command="detect", label=launch.label))
    (tmp_path / "pyproject.toml").write_text(text.split("pyproject.toml\n")[1].split("CONFORMS")[0], "utf-8")
    assert engine_words(read_configuration("pyproject.toml").values["engine"]) == engine


def test_a_number_and_a_bare_answer_are_listed_with_their_questions(tmp_path):
    skipping = Result(shedding(tmp_path), "conforms", options={"skips": Setting(True, "set")})
    assert "Does a queen skip? Yes." in result_text(skipping, verbose=True)
    question = book(SPITE).options["hand_size"].question
    assert question in " ".join(result_text(result(options={"hand_size": Setting(6, "set")}), True).split())


@pytest.mark.parametrize(
    ("expected", "found", "full"),
    [
        (None, ["8H", "10H", "7S", "8S"], False),
        (None, ["8H", "10H"], False),
        (None, ["7S"], True),
        (["8H", "10H", "7S", "8S"], ["8H", "10H", "7S"], True),
    ],
)
def test_a_pile_is_drawn_in_full_if_it_differs_or_changes_below_its_top(tmp_path, expected, found, full):
    rules = shedding(tmp_path)
    before, after = (position(rules, ["QS"], pile) for pile in (["8H", "10H", "7S"], found))
    failure = Failure("id", "play", "Wrong.", Step(before, ("wait", 0), True, after))
    if expected:
        slots = (rules.fields["pile"].base,)
        failure = replace(failure, expected=position(rules, ["QS"], expected), differing=slots)
    run = Result(rules, "fails", failures=(failure,))
    drawn = "8♥ 10♥ 7♠ (3 cards, top last)" if full else "7♠ (3 left)"
    assert f"  pile       {drawn}\n" in failure_text(run, failure).split("move ")[0]
    assert ("8♥" in result_html(run)) == full
