"""The manual's commands and programs run, and its links lead somewhere."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import tablelaw

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, languages):
    return re.findall(rf"(?ms)^```({languages})\n(.*?)^```$", page.read_text(encoding="utf-8"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if blocks(page, "sh|python")],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_the_commands_of_a_page_run(page, tmp_path):
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    (tmp_path / "pytest.ini").write_text("[pytest]\nnorecursedirs = docs\n")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    program = "".join(text for _, text in blocks(page, "python"))
    (tmp_path / "page.py").write_text(program, encoding="utf-8")
    lines = "".join(text for _, text in blocks(page, "sh")).replace("\\\n", "").splitlines()
    for line in ["python page.py", *filter(None, lines)]:
        status = re.search(r"# exit (\d)$", line)
        done = subprocess.run(
            line, shell=True, cwd=tmp_path, env=environment, capture_output=True, timeout=600
        )
        assert done.returncode == (int(status[1]) if status else 0), (line, done.stdout, done.stderr)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_the_links_of_a_page_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            text = target.read_text(encoding="utf-8")
            headings = (
                re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in re.findall(r"(?m)^#+ (.*)", text)
            )
            assert anchor in headings or f'id="{anchor}"' in text, f"{file}#{anchor}"


def test_the_examples_of_states_and_moves_are_legal_play():
    shown = [json.loads(text) for _, text in blocks(ROOT / "docs" / "protocol.md", "json")]
    for game, state, move in zip(
        ("spite-and-malice", "match-of-the-century"), shown[::2], shown[1::2], strict=True
    ):
        assert tablelaw.Rules(game).objections(state, move) == []
