"""`tablelaw rules`, and the manual pages that it writes."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from tablelaw.cases.examples import example_paths
from tablelaw.cli import main
from tablelaw.rules.loading import builtin_games, read_tables

from .samples import MATCH, SPITE, book, marked_up_rulebook

ROOT = Path(__file__).parents[2]


def rules(*words, status=0):
    run = CliRunner().invoke(main, ["rules", *map(str, words)], catch_exceptions=False)
    assert run.exit_code == status, run.output
    return run.stderr if status else run.stdout


@pytest.mark.parametrize("game", builtin_games())
def test_the_manual_page_is_current(game):
    page = f"docs/rulebooks/{game}.md"
    current = (ROOT / page).read_text("utf-8") == rules(game, "--markdown", "-")
    assert current, f"{page} is stale. Run: tablelaw rules {game} --markdown {page}"


def test_the_match_is_not_taken_for_the_published_game():
    for words in ([], ["--markdown", "-"], ["--html", "-"]):
        assert "not the rules of the published board game" in " ".join(rules(MATCH, *words).split())


@pytest.mark.parametrize("game", builtin_games())
def test_the_text_has_every_clause_and_option_within_100_columns(game):
    text = rules(game)
    assert max(map(len, text.splitlines())) <= 100
    starts = {line.split()[0] for line in text.splitlines() if line}
    assert starts >= {*book(game).clauses, *book(game).options, *book(game).profiles}
    assert "{" not in text


@pytest.mark.parametrize("words", [[], ["--markdown", "-"], ["--html", "-"]])
def test_every_form_gives_the_basis_and_the_source(words):
    text = " ".join(rules(MATCH, *words).split())
    assert book(MATCH).source.title in text and "Source: The second ending of step 8" in text
    assert re.search(r"At equal totals nobody wins\. (\(|<span[^>]*>)convention", text)
    assert "It binds an engine for which target is set" in text


@pytest.mark.parametrize("game", builtin_games())
def test_every_clause_and_ruling_names_its_basis_and_every_clause_its_source(game):
    for clause in read_tables(book(game).folder)["clauses"]["clauses"].values():
        assert all("basis" in one for one in (clause, *clause.get("settled", ())))
        assert re.search(r"(?i)section|step|set-up|components|reference rules", clause["source"])


def test_the_text_follows_the_options():
    plain = " ".join(rules(SPITE).split())
    varied = " ".join(rules(SPITE, "--profile", "classic", "--set", "stock_size=13").split())
    assert "a stock of 20 cards" in plain and "a stock of 13 cards" in varied
    assert "may end the turn while" not in plain and "may end the turn while" in varied
    assert "* false A player may hold cards back." in varied


@pytest.mark.parametrize("form", [[], ["--markdown", "-"]])
def test_rows_and_rulings_are_those_of_the_reading(form):
    def text(*words):
        return " ".join(rules(*words, *form).split())

    written, classic = text(SPITE, "--rows"), text(SPITE, "--rows", "--profile", "classic")
    for row in ("a stock card cannot start it", "on your stock fits centre pile"):
        assert row in written and row not in classic and row not in text(SPITE)
    assert "Refuses any move: the game is over." in classic
    assert "Spare power" in text(MATCH) and "Spare power" not in text(MATCH, "--set", "press_on=false")


def test_json_alone_goes_to_standard_output(tmp_path):
    data = json.loads(rules(MATCH, "--set", "target=30", "--json", "-", "--markdown", tmp_path / "a.md"))
    assert data["clauses"]["mc.target"]["text"] == "The game ends on points when a score reaches 30."
    assert data["options"]["target"].items() >= {"value": 30, "source": "set", "kind": "house"}.items()
    assert "a score reaches 30." in (tmp_path / "a.md").read_text("utf-8")


@pytest.mark.parametrize("game", builtin_games())
def test_the_page_has_every_clause_and_example_and_no_dead_link(game):
    page = rules(game, "--html", "-")
    ids = re.findall(r' id="([^"]*)"', page)
    assert len(ids) == len(set(ids)) and set(ids) >= set(book(game).clauses)
    assert page.count("<details") == len(example_paths(book(game)))
    assert set(re.findall(r'(?:href|src)="([^"]*)"', page)) <= {"data:,", *(f"#{name}" for name in ids)}


def test_a_rulebooks_prose_stays_text(tmp_path):
    folder = marked_up_rulebook(tmp_path / "mine")
    page, markdown = rules(folder, "--html", "-"), rules(folder, "--markdown", "-")
    assert page.count("<script") == page.count("</script") == 2
    assert "<script>" not in markdown and r"\<script\>alert(1)\</script\> \*a\* \| \[b\](c) |" in markdown


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--set", "must_pay=no"], "must_play"),
        (["--html", "-", "--json", "-"], "a FILE of their own"),
        (["--sheet", "--json", "-"], "--sheet is for players"),
        (["--rows", "--html", "-"], "--rows goes with"),
        (["--markdown", "."], "folder"),
    ],
)
def test_a_wrong_call_is_explained(words, message):
    assert message in rules(SPITE, *words, status=2)
