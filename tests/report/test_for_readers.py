"""The short report, the page that someone signs, and results side by side."""

import json
import re
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import pytest
from tablelaw.report.result_html import result_html
from tablelaw.report.result_json import result_json
from tablelaw.report.result_terminal import result_text

from tests.cli.commands import MATCH, SPITE, run
from tests.report.samples import MARKUP
from tests.run.checks import checked
from tests.sample_engines import fair, match_faults, spite_faults
from tests.sample_engines.spite import CLASSIC, Spite

OPENS = {"stock_opens": True, "discard_opens": True}


class DrawsAfterEveryPlay(Spite):
    def apply(self, move):
        if (accepted := super().apply(move)) and self.result is None and move["type"] == "play_hand":
            self.fill_hand(move["player"])
        return accepted


@cache
def passed():
    return checked(SPITE, partial(Spite, **CLASSIC), options=OPENS, games=4)


@cache
def departed():
    return checked(MATCH, partial(fair.YieldsByItself, **match_faults.FIGHTS, power="sum"), games=12)


@cache
def failed():
    return checked(SPITE, spite_faults.TwoOpensPile, ("load",), fail_fast=True)


def test_a_pass_is_short_and_says_how_to_pin_its_readings():
    text = result_text(passed())
    assert len(text.splitlines()) <= 15 and text.splitlines()[-2].startswith("CONFORMS")
    assert "--set must_play=false" in text and "sm.hidden" in text and "ace_rank" not in text
    whole = result_text(passed(), verbose=True)
    assert "✓ sm.open" in whole and "ace_rank=low" in whole and "conservation" in whole


def test_a_pass_stays_short_however_much_there_is_to_say():
    result = departed()
    many = [replace(result.departures[0], id=f"id{at}") for at in range(9)]
    known = [replace(one, known=True, convention=None) for one in many]
    result = replace(result, departures=tuple(many), failures=tuple(known))
    assert len(result_text(result).splitlines()) <= 15
    assert "makes the forced move `yield` by itself" in result_text(result)


def test_a_long_summary_keeps_its_condition():
    [failure] = failed().failures
    when = " and ".join(f"len(me.discards[{at}]) == 0" for at in range(4))
    long = replace(failure, when=when)
    listed = replace(failed(), failures=(replace(long, known=True),))
    several = replace(failed(), failures=(long, replace(long, id="other")))
    for text in (result_text(listed), result_text(several).partition("FAIL")[0]):
        assert f", when {when}" in " ".join(text.split())


def test_a_failure_says_what_differs():
    result = checked(SPITE, DrawsAfterEveryPlay, fail_fast=True)
    assert re.search(r"player \d draws 1 card, and should draw none$", result.failures[0].message)


def test_a_short_case_is_drawn_whole():
    [failure] = failed().failures
    first = failure.step._replace(accepted=False)
    longer = replace(failure, script=replace(failure.script, steps=(first, first, failure.step)))
    assert result_text(replace(failed(), failures=(longer,))).count("  move       player") == 3


def test_the_page_opens_with_the_verdict_and_what_is_left_open():
    clean = replace(passed(), options={})
    assert '<span class="conforms">Conforms:' in result_html(clean)
    assert "No difference from the rules as written" in result_html(clean)
    assert '<span class="departs">Conforms with 2 house rules:' in result_html(passed())
    page = result_html(departed())
    assert "Conforms with 1 departure:" in page and "a departure from a convention of mc.defend" in page
    assert page.index("Not tested: mc.hidden") < page.index(departed().date[:10]) < page.index("<nav")
    assert "It breaks sm.open, “" in result_html(failed())


def test_a_name_stands_in_every_report(project):
    flags = "--name", MARKUP, "--json", "r.json", "--html", "r.html", "--junit", "r.xml"
    done = run("check", SPITE, "reference", "--games", 1, "--seed", 1, *flags)
    data = json.loads(Path("r.json").read_text())
    assert (data["engine"], data["engine_command"], data["seed"]) == (MARKUP, "reference", 1)
    assert MARKUP in " ".join(done.stdout.split()) and re.fullmatch(r"\d{4}-.*\+00:00", data["date"])
    assert all(
        "&lt;" in Path(name).read_text() and MARKUP not in Path(name).read_text()
        for name in ("r.html", "r.xml")
    )


def saved(folder, **results):
    for name, result in results.items():
        (folder / f"{name}.json").write_text(json.dumps(result_json(replace(result, engine=name))))
    return [folder / f"{name}.json" for name in results]


def test_results_side_by_side_begin_with_the_rows_that_differ(project):
    done = run("compare", *saved(project, one=passed(), two=failed()))
    differing, _, rest = done.stdout.partition("Where they differ")[2].partition(
        "Clauses on which they agree"
    )
    assert done.exit_code == 0 and re.search(r"verdict +conforms +fails", done.stdout)
    assert re.search(r"sm.open +passed +failed", differing) and re.search(
        r"stock_opens +true +false", differing
    )
    assert re.search(r"sm.hand +passed +passed", rest) and "hand_size" in rest


@pytest.mark.parametrize(
    "text, told",
    [("\n\n{}", "two.json: the key"), ("[", "not valid JSON"), (None, "this is a result for")],
)
def test_what_cannot_be_compared_is_refused(project, text, told):
    paths = saved(project, one=passed(), two=departed())
    if text:
        paths[1].write_text(text)
    done = run("compare", *paths)
    assert done.exit_code == 2 and "two.json" in done.stderr and told in done.stderr
