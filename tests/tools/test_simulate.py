"""`simulate` and its statistics, against exact values where there are any."""

import json
from math import comb

import pytest
from tablelaw.compiled.game import game_for
from tablelaw.files import lines
from tablelaw.option_values import parse_options
from tablelaw.report.simulate import summary_lines
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.loading import load_rulebook
from tablelaw.schema_errors import validate
from tablelaw.tools.simulate.games import GameSummary, Simulation
from tablelaw.tools.simulate.option_use import OptionUse
from tablelaw.tools.simulate.statistics import (
    binomial_test,
    holm,
    mean,
    share,
    share_change,
    sign_test,
    student,
)
from tablelaw.tools.simulate.summary import summary

from .running import MATCH, SPITE, result, run

ACE = "any(card.rank == 'A' for card in players[seat].stock)"


def test_the_statistics_give_textbook_values():
    assert share(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert share(0, 20)[1:] == pytest.approx((0, 0.1611), abs=1e-4)
    assert mean([1, 2, 3, 4, 5]).high == pytest.approx(3 + 2.776 * 0.5**0.5, abs=0.01)
    assert mean([1, 2]) is None
    assert sign_test(9, 1) == pytest.approx(22 / 1024)
    assert sign_test(0, 0) == 1
    assert sign_test(3000, 3000) == 1
    assert holm([0.01, 0.04, 0.03]) == pytest.approx([0.03, 0.06, 0.06])


def test_the_share_of_deals_with_a_stock_ace_is_hypergeometric():
    none_in_one, none_in_two = (comb(96, size) / comb(104, size) for size in (20, 40))
    exact = 1 - none_in_one, 1 - 2 * none_in_one + none_in_two
    assert exact == pytest.approx((0.8307, 0.6787), abs=1e-4)
    counts = ["--count", ACE.replace("seat", "0"), "--count", f"all({ACE} for seat in seats)"]
    [games] = result("simulate", SPITE, "--games", 5000, "--max-moves", 0, *counts)["runs"]
    for counted, wanted in zip(games["counts"], exact, strict=True):
        assert counted["deals"]["low"] < wanted < counted["deals"]["high"] < wanted + 0.03


@pytest.mark.slow
def test_the_number_of_jobs_changes_nothing():
    args = "simulate", MATCH, "--games", 25, "--compare", "draw=never,refill"
    assert result(*args, "--jobs", 1) == result(*args, "--jobs", 3) != result(*args, "--seed", 1)


def test_a_comparison_tells_a_real_difference_from_none():
    args = "simulate", SPITE, "--games", 20, "--max-moves", 300
    tests = {test["measure"]: test for test in result(*args, "--compare", "stock_opens")["differences"]}
    assert tests["games won"]["real"]
    assert tests["games won"]["p"] > sign_test(tests["games won"]["more"], tests["games won"]["less"])
    same = result("simulate", MATCH, "--games", 10, "--compare", "target=90")["differences"]
    assert {(test["more"], test["less"], test["real"]) for test in same} == {(0, 0, False)}


def test_endings_go_by_their_cause_and_cut_off_games_stand_apart():
    [games] = result("simulate", MATCH, "--games", 20, "--policy", "score", "--max-moves", 35)["runs"]
    finished = sum(ending["count"] for ending in games["endings"].values())
    assert "mc.pass" in games["endings"]
    assert "mc.points" not in games["endings"]
    assert 0 < finished == 20 - games["cut_off"]["count"] < 20
    assert sum(bar["games"] for bar in games["histogram"]) == finished


def test_each_seat_has_its_own_policy():
    args = "simulate", MATCH, "--games", 20, "--set", "draw=refill", "--policy"
    for policies, seat in (("score,fight", 0), ("fight,score", 1)):
        assert result(*args, policies)["runs"][0]["wins"][seat]["count"] > 12


def test_the_starter_has_no_advantage_named_where_the_policies_differ():
    args = "simulate", MATCH, "--games", 5, "--set", "draw=refill", "--policy"
    for policies, mixed in (("score,fight", True), ("fight", False)):
        [line] = [line for line in run(*args, policies).stdout.splitlines() if "starter" in line]
        assert line.endswith("mixes the seat with its policy") == mixed
        assert ("advantage" in line or "handicap" in line) != mixed


@pytest.mark.parametrize("name", ["games.jsonl", "games.jsonl.gz"])
def test_a_recorded_trace_holds_legal_games(tmp_path, name):
    run("simulate", MATCH, "--games", 2, "--profile", "playable", "--record", tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(b"\x1f\x8b") == name.endswith(".gz")
    book, state, ends = load_rulebook(MATCH), None, 0
    for _, text in lines(tmp_path / name):
        validate(line := json.loads(text), "trace", name)
        if "game" in line:
            game = game_for(book, parse_options(book, line["options"]))
        else:
            assert Codec(book).read_move(line["move"]) in game.legal(state)
        state = Codec(book).read_state(line["state"])
        ends += state[-1] is not None
    assert ends == 2
    verified = result("verify", tmp_path / name)
    assert (verified["verdict"], verified["games"], verified["failures"]) == ("conforms", 2, [])


def test_the_terminal_and_the_page_draw_the_lengths(tmp_path):
    page = tmp_path / "page.html"
    assert "█" in run("simulate", MATCH, "--games", 5, "--html", page, "--count", "'<b>' != ''").stdout
    assert 'class="bar"' in page.read_text("utf-8")
    assert "<b>" not in page.read_text("utf-8")


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["--policy", "gredy"], "Did you mean greedy"),
        (["--policy", "greedy,greedy,greedy"], "one for each"),
        (["--compare", "mustplay"], "Did you mean must_play"),
        (["--compare", "stock_size"], "stock_size=VALUE"),
        (["--compare", "stock_size=400"], "no game"),
        (["--count", "nonsense"], "unknown name nonsense"),
        (["--count", "centre[9]"], "--count"),
    ],
)
def test_a_wrong_call_is_named_and_keeps_the_old_trace(tmp_path, args, said):
    (trace := tmp_path / "old.jsonl").write_text("old")
    done = run("simulate", SPITE, *args, *([] if "--compare" in args else ["--record", trace]))
    assert (done.exit_code, trace.read_text()) == (2, "old")
    assert said in done.stderr


def by_measure(data):
    return {test["measure"]: test for test in data["differences"]}


def test_a_change_in_a_share_and_an_uneven_coin_give_exact_values():
    # Adjusted to 10 and 2 of 100, the change is 0.08 with a variance of (0.12 - 0.08²) / 100.
    assert share_change(9, 1, 98)[1:] == pytest.approx((0.08 - 0.06606, 0.08 + 0.06606), abs=1e-4)
    assert share_change(0, 0, 20).high > 0.1
    assert student([-1, -2, -3, -4, -5]).low == pytest.approx(-mean([1, 2, 3, 4, 5]).high)
    assert binomial_test(4, 5, 1 / 3) == pytest.approx(2 * 11 / 243)
    assert binomial_test(0, 5, 1 / 3) == pytest.approx(2 * 32 / 243)


@pytest.mark.parametrize(
    ("lengths", "wanted", "said"),
    [
        ([39] * 80 + [40] * 20, "negligible", "negligible (p < 0.001)"),
        ([45, 47] * 50, "matters", "matters (p < 0.001)"),
        ([40, 42] * 50, "unsettled", "real, and may matter (p < 0.001)"),
        ([9, 69] * 50, "unsettled", "could be chance (p = 1.000)"),
    ],
)
def test_a_difference_is_worded_by_its_size(lengths, wanted, said):
    book = load_rulebook(MATCH)
    plans = [Simulation(book, book.defaults | {"target": n}, ("fight",) * 2, 100, 0, 500) for n in (100, 90)]
    game = GameSummary(0, 39, "mc.pass", None, (), (0,) * len(book.moves), (OptionUse(deal=True),))
    data = summary(plans, [[game] * 100, [game._replace(moves=moves) for moves in lengths]], "target")
    length = by_measure(data)["length"]
    assert (length["from"], length["size"]) == (39, wanted)
    assert length["low"] < length["change"] == pytest.approx(sum(lengths) / 100 - 39)
    [line] = [line for line in summary_lines(data, "", {}) if line.startswith("  length")]
    assert line.endswith(said)


def test_the_starters_advantage_is_corrected_with_the_other_tests():
    book = load_rulebook(MATCH)
    plans = [Simulation(book, book.defaults | {"target": n}, ("fight",) * 2, 100, 0, 500) for n in (100, 90)]
    game = GameSummary(0, 39, "mc.pass", 0, (), (0,) * len(book.moves), (OptionUse(deal=True),))
    games = [game] * 62 + [game._replace(winner=1)] * 38
    alone, compared = summary(plans[:1], [games], None), summary(plans, [games, games], "target")
    assert alone["runs"][0]["starter_advantage"]["p"] == pytest.approx(sign_test(62, 38))
    assert compared["tests"] == len(compared["differences"]) + 2
    assert compared["runs"][0]["starter_advantage"]["p"] == pytest.approx(7 * sign_test(62, 38))
    assert ": an advantage" in "".join(summary_lines(alone, "", {}))
    assert ": an advantage" not in "".join(summary_lines(compared, "", {}))


def test_a_comparison_sees_how_games_end():
    data = result("simulate", MATCH, "--games", 25, "--policy", "fight", "--compare", "draw=never,refill")
    passing = by_measure(data)["ended by mc.pass"]
    assert passing["from"] == data["runs"][0]["endings"]["mc.pass"]["share"]
    assert (passing["to"], passing["size"]) == (0, "matters")
    for side in data["comparisons"][0]["met"]:
        assert side["legal"] == side["deals"] == 0 < side["effect"] < side["positions"]


@pytest.mark.parametrize(("policy", "warned"), [("greedy", 1), ("random", 0), ("random,greedy", 1)])
def test_a_policy_that_never_uses_the_freedom_is_warned_of(tmp_path, policy, warned):
    page, file = tmp_path / "page.html", tmp_path / "result.json"
    args = "--games", 3, "--max-moves", 60, "--policy", policy, "--html", page, "--json", file
    printed = run("simulate", SPITE, "--compare", "must_play", *args).stdout
    for text in (printed, page.read_text("utf-8")):
        assert text.count("Warning") == warned
        assert text.count("greedy never used the freedom of must_play=false") == warned
    bound, free = json.loads(file.read_text("utf-8"))["comparisons"][0]["met"]
    assert bound["freedom"] == []
    assert bound["effect"] == free["effect"] == 0 < bound["legal"] < bound["positions"] == 180
    assert sum(one["offered"] for one in free["freedom"]) == free["legal"]
    assert all((one["used"] > 0) == (one["policy"] == "random") for one in free["freedom"])


def test_an_option_that_play_never_meets_is_warned_of():
    args = "simulate", SPITE, "--games", 2, "--max-moves", 40, "--compare", "must_open"
    assert "Warning: Play never met the option" in run(*args, "--set", "must_play=false").stdout
    assert "never met" not in run(*args).stdout


def test_an_option_of_the_set_up_is_met_in_the_deals_that_differ():
    args = "--games", 60, "--max-moves", 0, "--count", "turn == 0"
    data = result("simulate", SPITE, "--compare", "king_rank", *args)
    [starts] = data["differences"]
    for side in data["comparisons"][0]["met"]:
        assert side["games"] == side["deals"] == starts["more"] + starts["less"] > 0
