"""The commands on the page of open questions print the lines that stand under them."""

import re
import shlex
from pathlib import Path

import pytest
from tablelaw.rules.loading import builtin_games, load_rulebook

from .running import run

PAGE = (Path(__file__).parents[2] / "docs" / "open-questions.md").read_text("utf-8")
BLOCKS = re.findall(r"```text\n\$ tablelaw (.*?)\n(.*?)\n```", PAGE, re.DOTALL)
DEAR = "simulate spite-and-malice --policy greedy --games 300"
"""Half a million moves."""


@pytest.mark.slow
@pytest.mark.parametrize(("command", "excerpt"), [block for block in BLOCKS if block[0] != DEAR])
def test_a_command_gives_its_figures(command, excerpt):
    printed = iter(run(*shlex.split(command)).stdout.splitlines())
    assert excerpt.strip()
    assert all(line in printed for line in excerpt.splitlines())


def test_the_page_has_figures_and_every_open_question():
    assert len(BLOCKS) == PAGE.count("```text") > 0
    for game in builtin_games():
        for name, option in load_rulebook(game).options.items():
            assert option.kind == "house" or f"`{name}`" in PAGE
