"""The commands on the page of open questions print the lines under them, and its lists are the tables'."""

import re
import shlex

import pytest
from tablelaw.rules.loading import builtin_games, load_rulebook

from .open_questions import MARK, PATH, lists
from .running import run

PAGE = PATH.read_text("utf-8")
BLOCKS = re.findall(r"```text\n\$ tablelaw (.*?)\n(.*?)\n```", PAGE, re.DOTALL)
DEAR = "simulate spite-and-malice --policy greedy --games 300"
"""Half a million moves."""


@pytest.mark.slow
@pytest.mark.parametrize(("command", "excerpt"), [block for block in BLOCKS if block[0] != DEAR])
def test_a_command_gives_its_figures(command, excerpt):
    printed = iter(run(*shlex.split(command)).stdout.splitlines())
    assert excerpt.strip()
    assert all(line in printed for line in excerpt.splitlines())


def test_every_block_of_figures_has_a_command():
    assert len(BLOCKS) == PAGE.count("```text") > 0


def test_the_page_lists_every_open_option_and_convention():
    listed = PAGE.split(MARK)[1]
    assert listed == lists(), "run: python -m tests.tools.open_questions"
    for book in map(load_rulebook, builtin_games()):
        wanted = {name for name, option in book.options.items() if option.kind != "house"}
        wanted |= {row.clause for row in book.rows if row.basis.convention}
        assert [name for name in wanted if f"\n| `{name}` |" not in listed] == []
