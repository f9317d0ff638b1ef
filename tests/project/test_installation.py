"""The package declares what it needs, and a wheel, an sdist and a git URL each give a working product."""

import ast
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
FOLDERS = {name: ROOT / path for name, path in PYPROJECT["tool"]["setuptools"]["package-dir"].items()}


def run(*words, folder):
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "PYTEST"))
    }
    done = subprocess.run(
        list(map(str, words)),
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0, (words, done.stdout[-6000:])
    return done.stdout


def repository(folder):
    """A copy of the project, so that building leaves nothing in the checkout."""
    folder.mkdir()
    for name in ("spec", "reference", "conformance", "docs", "tests", ".ci"):
        shutil.copytree(
            ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info")
        )
    for name in ("pyproject.toml", "MANIFEST.in", "README.md"):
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


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_the_package_declares_exactly_what_it_imports():
    modules = {
        name for folder in FOLDERS.values() for path in folder.rglob("*.py") for name in imported(path)
    }
    providers = packages_distributions()
    needed = {providers[name][0].lower() for name in modules - sys.stdlib_module_names - set(FOLDERS)}
    assert needed == {re.match(r"[\w-]+", line)[0] for line in PYPROJECT["project"]["dependencies"]}


def test_every_package_is_listed():
    found = {
        ".".join((name, *path.parent.relative_to(folder).parts))
        for name, folder in FOLDERS.items()
        for path in folder.rglob("*.py")
    }
    assert found == set(PYPROJECT["tool"]["setuptools"]["packages"])


def test_the_classifiers_name_the_oldest_python():
    project = PYPROJECT["project"]
    oldest = project["requires-python"].removeprefix(">=")
    assert f"Programming Language :: Python :: {oldest}" in project["classifiers"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The sdist and the wheel made from it, with the files that went in and what the build printed."""
    source = repository(tmp_path_factory.mktemp("built") / "source")
    files = run("git", "ls-files", "-z", folder=source).strip("\0").split("\0")
    (source / "tests" / "__pycache__").mkdir()
    (source / "tests" / "__pycache__" / "conftest.pyc").touch()
    dist = source.with_name("dist")
    log = run(sys.executable, "-m", "build", "--outdir", dist, folder=source)
    shutil.rmtree(source)
    [sdist], [wheel] = dist.glob("*.tar.gz"), dist.glob("*.whl")
    return SimpleNamespace(files=files, log=log, sdist=sdist, wheel=wheel)


@pytest.mark.slow
def test_the_build_gives_no_warning(built):
    # pip, which fetches the build's tools, writes its own in capitals.
    assert re.findall(r".*[Ww]arning:.*", built.log) == []


@pytest.mark.slow
def test_the_sdist_has_every_file_and_its_tests_collect(built, tmp_path):
    with tarfile.open(built.sdist) as archive:
        archive.extractall(tmp_path, filter="data")
    [unpacked] = tmp_path.iterdir()
    assert [file for file in built.files if not (unpacked / file).is_file()] == []
    assert not list(unpacked.rglob("*.pyc"))
    assert "tests collected" in run(sys.executable, "-m", "pytest", "--collect-only", "-q", folder=unpacked)


@pytest.mark.slow
def test_the_wheel_has_the_files_of_the_packages_and_no_others(built):
    wanted = {
        f"{name}/{(ROOT / file).relative_to(folder).as_posix()}"
        for name, folder in FOLDERS.items()
        for file in built.files
        if (ROOT / file).is_relative_to(folder)
    }
    with zipfile.ZipFile(built.wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == wanted


@pytest.mark.thorough(every=2)
@pytest.mark.slow
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_it_works_once_installed(origin, tmp_path, request):
    source, tools, work = repository(tmp_path / "source"), tmp_path / "venv" / "bin", tmp_path / "work"
    work.mkdir()
    wanted = f"git+{source.as_uri()}"
    if origin == "wheel":
        wanted = request.getfixturevalue("built").wheel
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
