"""The sheet for players, and the warnings of a rulebook."""

import re
from math import comb

import pytest
from tablelaw.report.player_sheet import sheet, sheet_text
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.options import impossible
from tablelaw.rules.wording import clause_text, warnings
from tablelaw_reference import InputError

from .samples import MATCH, SPITE, book, marked_up_rulebook
from .test_rules import ROOT, rules

TESTERS_WORDS = (
    r"(?i)\b(engine|clause|option|convention|reading|invariant|state|uniformly)s?\b|\b(sm|mc)\.|[{_]"
)


def flat(*words):
    return " ".join(rules(*words).split())


def variant(folder, tables="", clauses=""):
    (folder / "rules.yaml").write_text(f"format: 1\nid: mine\ntitle: Mine\nextends: {SPITE}\n{tables}")
    if clauses:
        (folder / "clauses.yaml").write_text(f"format: 1\n{clauses}")
    return load_rulebook(folder)


@pytest.mark.parametrize("game", [SPITE, MATCH])
def test_no_reading_brings_a_testers_word_or_a_blank(game):
    rulebook = book(game)
    readings = [{name: value} for name, option in rulebook.options.items() for value in option.values]
    for reading in [*readings, *(one.options for one in rulebook.profiles.values())]:
        assert not re.search(TESTERS_WORDS, sheet_text(rulebook, reading))
    headings = list(sheet(rulebook, {}).sections)
    assert headings[:3] == ["The aim", "Setting up", "A turn"] and headings[-1] == "The end"
    assert sorted(clause for listed in rulebook.sheet.values() for clause in listed) == sorted(
        rulebook.clauses
    )


@pytest.mark.parametrize(
    ("reading", "size"),
    [
        ({}, 104),
        ({"jokers": 4}, 108),
        ({"without_rank": "7"}, 96),
        ({"copies": 12, "wilds": 18, "players": 4}, 162),
        ({"copies": 6, "wilds": 0, "jokers": 3, "without_rank": "J"}, 69),
    ],
)
def test_the_clause_and_the_sheet_give_the_size_of_the_deck_that_is_dealt(reading, size):
    assert not impossible(book(SPITE), reading)
    assert sheet(book(SPITE), reading).needs == f"Players: {reading.get('players', 2)}. Cards: {size}."
    assert f" {size} cards." in clause_text(book(SPITE), "sm.deck", reading)


@pytest.mark.parametrize("form", [[], ["--markdown", "-"], ["--html", "-"]])
def test_every_form_of_the_sheet_follows_the_reading(form):
    written, other = (flat(SPITE, "--sheet", "--profile", name, *form) for name in ("as-written", "skip-bo"))
    assert "two deals in three" in written and "stock card cannot start" in written and "104" in written
    assert "Beware" not in other and "stock card may start" in other and "162" in other and "104" not in other


def test_the_figure_is_given_only_where_it_holds():
    both_hold_an_ace = 1 - 2 * comb(96, 20) / comb(104, 20) + comb(96, 40) / comb(104, 40)
    assert both_hold_an_ace == pytest.approx(2 / 3, abs=0.02)
    assert "two deals in three cannot be won" in warnings(book(SPITE), {"must_play": False})[0]
    assert "only a blocked game" in warnings(book(SPITE), {"blocked_winner": "smaller-stock"})[0]
    for reading in ({"players": 3}, {"stock_size": 5}, {"copies": 12}, {"jokers": 40}, {"without_rank": "2"}):
        [warning] = warnings(book(SPITE), reading)
        assert "can never be played" in warning and "three" not in warning
    assert warnings(book(SPITE), {"stock_opens": True}) == warnings(book(MATCH), {}) == []


def test_a_variants_new_clause_goes_with_its_kind():
    page = sheet(load_rulebook(ROOT / "docs/examples/descending"), {})
    assert "at least as high" in page.sections["A turn"][-1] and page.warnings


def test_a_variant_does_not_inherit_words_for_rules_that_it_changes(tmp_path):
    mine = variant(tmp_path, "without: [sm.stock-opens]", "clauses: {sm.hand: {text: Play red cards.}}")
    text = sheet_text(mine, {})
    assert "Play red cards." in text and "any card of your hand" not in text
    assert "Beware" not in text and "stock card cannot" not in text and "variant" not in text


def test_a_variant_with_another_deck_is_counted_and_loses_the_warning(tmp_path):
    page = sheet(variant(tmp_path, "names: {deck: 'join(two_packs, two_packs)'}"), {})
    assert "Cards: 208." in page.needs and page.warnings == []


def test_a_heading_with_an_unknown_clause_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"clauses.yaml:2: .*sm\.wins"):
        variant(tmp_path, clauses="sheet: {The aim: [sm.wins]}")


def test_a_rulebook_with_no_headings_has_every_clause_once():
    leduc = load_rulebook(ROOT / "docs/examples/leduc")
    page = sheet(leduc, {})
    assert list(page.sections) == ["The aim", "Setting up", "A turn", "The end"] and "Cards: 6." in page.needs
    texts = [text for rules_of_it in page.sections.values() for text in rules_of_it]
    assert sorted(texts) == sorted(clause_text(leduc, clause) for clause in leduc.clauses)


def test_prose_stays_text_on_the_sheet(tmp_path):
    folder = marked_up_rulebook(tmp_path / "mine")
    assert "&lt;script&gt;" in rules(folder, "--sheet", "--html", "-")
    assert "<script>" not in rules(folder, "--sheet", "--markdown", "-")
