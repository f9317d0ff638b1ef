"""`simulate` and its statistics, against exact values where there are any."""

import json
from math import comb

import pytest
from tablelaw.compiled.game import game_for
from tablelaw.files import lines
from tablelaw.rules.codec import Codec
from tablelaw.rules.loading import load_rulebook
from tablelaw.schemas import validate
from tablelaw.tools.simulate.statistics import holm, mean, share, sign_test
from tablelaw_reference import parse_options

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
    args = "simulate", MATCH, "--games", 25, "--compare", "draw"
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
