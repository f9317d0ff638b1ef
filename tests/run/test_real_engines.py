"""Engines that share nothing with the project's Python: JavaScript, and TextArena's."""

from importlib.util import find_spec
from pathlib import Path
from shutil import which

import pytest
import tablelaw

from tests.run.checks import heads, inferred

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
pytestmark = pytest.mark.slow


@pytest.mark.thorough
@pytest.mark.skipif(not which("node"), reason="needs Node.js")
@pytest.mark.parametrize("profile", ["as-written", "classic", "skip-bo"])
def test_the_javascript_engine_conforms(profile):
    result = tablelaw.check("spite-and-malice", ["node", EXAMPLES / "engine.js"], profile=profile, seed=1)
    assert (result.verdict, result.failures) == ("conforms", ())


@pytest.mark.skipif(not find_spec("textarena"), reason="needs the extra `engines`")
def test_one_run_tells_textarenas_house_rules_from_its_faults():
    engine = f"{EXAMPLES / 'textarena_adapter.py'}:Adapter"
    result = tablelaw.check("spite-and-malice", engine, detect=True, seed=1, timeout=60)
    assert inferred(result) == {
        "without_rank": "10",
        "first_hand": "at-deal",
        "starter": "any",
        "stock_opens": True,
        "discard_opens": True,
        "must_play": False,
        "stock_order": "fixed",
    }
    # It ends a deadlock at once and gives it to the smaller stock. No such game ends as the tables' do, so
    # that is one finding, and shows no value of blocked_winner.
    assert heads(result) == {
        "sm.deck/conservation/loses",
        "sm.hand/skipped",
        "sm.win/ends-early",
        "sm.over/always-1/accepted",
        "engine.crash/new",
        "engine.refusal/result",
        "engine.stuck/no-move",
    }
    assert [departure.clause for departure in result.departures] == ["sm.exhaustion"]
