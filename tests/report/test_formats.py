"""The results that programs and browsers read."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from tablelaw.judge.result import Setting
from tablelaw.report.junit import junit_xml
from tablelaw.report.output import json_text, write_output
from tablelaw.report.position_html import picture
from tablelaw.report.result_html import result_html
from tablelaw.report.result_json import result_json
from tablelaw.schema_errors import validate
from tablelaw_reference import InputError

from .samples import MARKUP, MATCH, SPITE, book, every_shape, result, stock_opens, undone


@pytest.mark.parametrize("game", [SPITE, MATCH])
def test_json_fits_its_schema_and_reads_back(game, tmp_path):
    data = result_json(every_shape(game))
    validate(data, "report", "result")
    write_output(json_text(data), tmp_path / "new" / "result.json")
    assert json.loads((tmp_path / "new" / "result.json").read_text("ascii")) == data


def test_the_schema_refuses_a_wrong_result():
    with pytest.raises(InputError, match="verdict"):
        validate(result_json(result()) | {"verdict": "fine"}, "report", "result")


def test_json_has_what_the_contract_promises(capsys):
    options = {"must_play": Setting(False, "inferred"), "hand_size": Setting(6, "set")}
    data = result_json(result(SPITE, stock_opens(), options=options, untested={"sm.hidden": "why"}))
    write_output(json_text(data), "-")
    data = json.loads(capsys.readouterr().out)
    head = {"format": 1, "game": SPITE, "verdict": "fails", "seed": 7, "games": 100, "moves": 41250}
    assert data.items() >= head.items()
    assert data["options"]["must_play"] == {"value": False, "source": "inferred"}
    assert data["house"] == {"hand_size": 6}
    assert (data["untested"], data["untested_reasons"]) == (["sm.hidden"], {"sm.hidden": "why"})
    (failure,) = data["failures"]
    assert (failure["clause"], failure["steps"]) == ("sm.stock-opens", 1)
    assert failure["case"] == "tablelaw-cases/sm.stock-opens.yaml"


def test_only_seconds_differs_between_equal_runs():
    first = result_json(result(SPITE, replace(stock_opens(), log=("12:00",)), seconds=1.0))
    second = result_json(result(SPITE, replace(stock_opens(), log=("12:01",)), seconds=2.0))
    assert {key for key in first if first[key] != second[key]} - {"date"} == {"seconds"}


def junit(found):
    suite = ElementTree.fromstring(junit_xml(found).encode()).find("testsuite")
    return suite, {test.get("name"): [part.tag for part in test] for test in suite.iter("testcase")}


def test_junit_has_one_test_for_each_clause_whatever_the_engine_prints():
    suite, tests = junit(every_shape())
    assert list(tests)[: len(book(SPITE).clauses)] == list(book(SPITE).clauses)
    assert tests["sm.hand"] == tests["engine.crash"] == ["failure"]
    assert tests["sm.over"] == tests["engine.refusal"] == ["skipped"]
    assert tests["sm.win"] == []
    counts = [suite.get(name) for name in ("tests", "failures", "skipped", "errors")]
    assert counts == [str(len(tests)), "6", "2", "0"]
    assert f"| {MARKUP} ]]> &" in suite.find("testcase[@name='engine.crash']/failure").text


def test_a_clause_that_no_step_reached_never_passes():
    found = result(coverage={"sm.deck": 3, "sm.deal": 0})
    assert [name for name, parts in junit(found)[1].items() if not parts] == ["sm.deck"]
    assert result_html(found).count(">passed<") == 1
    assert set(found.book.clauses) - set(result_json(found)["untested"]) == {"sm.deck"}


@pytest.mark.parametrize("verdict", ["inconclusive", "fails"])
def test_junit_is_not_green_unless_the_engine_conforms(verdict):
    suite, tests = junit(result(verdict=verdict, reasons=("Why.",)))
    assert tests["verdict"] == ["error"] and suite.find("testcase/error").text == "Why."
    assert "verdict" not in junit(result())[1]


@pytest.mark.parametrize("game", [SPITE, MATCH])
def test_the_page_keeps_an_engines_words_as_text(game):
    page = result_html(every_shape(game))
    assert "<script" not in page and "&lt;script&gt;alert(1)" in page
    assert "{{ 7 * 7 }}" in page and page.replace("\n", "").isprintable()


def marks(drawn):
    zones = [zone for _, zones in drawn for zone in zones]
    cards = {z.name: [c.text for pile in z.piles for c in pile.cards if c.marked] for z in zones if z.marked}
    return {name: texts for name, texts in cards.items() if texts}


def test_a_picture_marks_only_the_cards_that_differ():
    wrong = undone(SPITE, "sm.hand", "play_hand")
    ours, theirs = wrong.expected, wrong.step.after
    assert marks(picture(book(SPITE), ours, theirs, wrong.differing)) == {"centre": ["K♣"]}
    assert marks(picture(book(SPITE), theirs, ours, wrong.differing)) == {"hand": ["K♣"]}
    wrong = undone(MATCH, "mc.enter", "enter")
    drawn = picture(book(MATCH), wrong.expected, wrong.step.after, wrong.differing)
    assert marks(drawn) == {"board": ["bR"], "discard": ["R5"]}
