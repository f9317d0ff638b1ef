"""A wheel and a git URL each give a working product, in a clean environment outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run(*words, folder):
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "PYTEST"))
    }
    done = subprocess.run(list(map(str, words)), cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, (words, done.stdout[-3000:], done.stderr[-3000:])
    return done.stdout


def repository(folder):
    """A copy of the project, so that building leaves nothing in the checkout."""
    folder.mkdir()
    for name in ("spec", "reference", "conformance", "docs"):
        shutil.copytree(
            ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info")
        )
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    run("git", "init", "-q", folder=folder)
    run("git", "add", ".", folder=folder)
    run(
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "commit",
        "-qm",
        "Copy",
        folder=folder,
    )
    return folder


@pytest.mark.thorough(every=2)
@pytest.mark.slow
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_it_works_once_installed(origin, tmp_path):
    source, tools, work = repository(tmp_path / "source"), tmp_path / "venv" / "bin", tmp_path / "work"
    work.mkdir()
    wanted = f"git+{source.as_uri()}"
    if origin == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", source, folder=work)
        [wanted] = (tmp_path / "dist").glob("*.whl")
    run(sys.executable, "-m", "venv", "--without-pip", tools.parent, folder=work)
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        tools / "python",
        "install",
        "-q",
        "--no-compile",
        wanted,
        folder=work,
    )
    shutil.rmtree(source)

    engine = "--", tools / "tablelaw", "serve", "match-of-the-century"
    arguments = "match-of-the-century", "--games", 12, "--seed", 1, "--html", "check.html"
    assert "CONFORMS" in run(tools / "tablelaw", "check", *arguments, *engine, folder=work)
    run(tools / "tablelaw", "rules", "spite-and-malice", "--html", "rules.html", folder=work)
    assert "sm.must-play" in (work / "rules.html").read_text(encoding="utf-8")
    run(tools / "tablelaw", "init", "spite-and-malice", "--lang", "rust", folder=work)
    (work / "test_rules.py").write_text(
        "import tablelaw\n"
        "test_rules = tablelaw.clause_tests('match-of-the-century', 'reference', seed=1, games=12)\n"
    )
    assert " passed" in run(tools / "pytest", "-q", folder=work)


@pytest.mark.slow
def test_the_first_command_of_the_readme_works_in_a_clone(tmp_path):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    command = next(line for line in readme.splitlines() if line.startswith("python3 -m venv"))
    assert "CONFORMS" in run(
        "sh", "-c", command.replace(" -- ", " --seed 1 -- "), folder=repository(tmp_path / "clone")
    )
