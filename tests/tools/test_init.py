"""`tablelaw init`: each adapter builds, starts, says what to fill in, and works once it is filled in."""

import json
import os
import re
import shlex
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator
from tablelaw.cli import main
from tablelaw.engines import EngineFault, Launch
from tablelaw.engines.reference import ReferenceEngine
from tablelaw.rules.loading import builtin_games, load_rulebook
from tablelaw.tools.init import adapter

from tests.engines.rigs import APPLY, NEW, PATIENCE
from tests.engines.test_replies import SCHEMA

GAME = "spite-and-malice"

# What replaces the lines that ask to be filled in: an engine whose state is the last move.
FILLINGS = {
    "python": ["self.last = None", "return self.last", "self.last = move; return True"],
    "javascript": ["this.last = {};", "return this.last;", "this.last = move; return true;"],
    "java": ["last = null;", "return last;", "last = move; return true;"],
    "rust": [
        "Ok(())",
        "Ok(self.last.clone().unwrap_or(Json::Null))",
        "self.last = Some(action.clone()); Ok(Some(true))",
    ],
}
# Prints that would pass for a reply, or spoil the next one.
PRINTS = {
    "javascript": """console.log('{"error": "noise"}'); process.stdout.write("unfinished");""",
    "java": r"""System.out.println("{\"error\": \"noise\"}"); System.out.print("unfinished");""",
    "rust": r"""println!("{{\"error\": \"noise\"}}"); print!("unfinished");""",
}
FIELDS = {"class Adapter {": " Object last;", "struct Adapter {": "last: Option<Json>"}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def init(*words):
    return CliRunner().invoke(main, ["init", *words])


def oldest_rustc():
    found = filter(None, (shutil.which("rustc", path=folder) for folder in os.get_exec_path()))

    def version(rustc):
        said = subprocess.run([rustc, "--version"], capture_output=True, text=True, check=True).stdout
        return [int(number) for number in re.findall(r"\d+", said)[:3]]

    return min(found, key=version)


def built(command):
    """Build an adapter with the command that `init` printed, and give the words that name it."""
    *build, check = command.split(" && ")
    for program, *arguments in map(shlex.split, build):
        subprocess.run([oldest_rustc() if program == "rustc" else program, *arguments], check=True)
    return shlex.split(check)[3:]


def started(command):
    words = built(command)
    launch = Launch.command(words[1:]) if words[0] == "--" else Launch.named(words[0])
    return launch.start(GAME, {}, PATIENCE)


@pytest.mark.slow
def test_the_rust_adapter_compiles_in_the_edition_of_a_fresh_project():
    rustc = shutil.which("rustc")
    if not rustc or "2024" not in subprocess.run([rustc, "--help"], capture_output=True, text=True).stdout:
        pytest.skip("no rustc with edition 2024 is installed")
    init(GAME, "--lang", "rust")
    subprocess.run(
        [rustc, "--edition", "2024", "--emit", "metadata", "-D", "warnings", "adapter.rs"], check=True
    )


def fill_in(path, line):
    path.write_text(re.sub(r'\S.*"fill in .*', line, path.read_text(), count=1))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lang", "tool", "file"),
    [
        ("python", None, "my adapter.py"),
        ("javascript", "node", "my adapter.mjs"),
        ("java", "javac", "Mine.java"),
        ("rust", "rustc", "my adapter.rs"),
    ],
)
def test_an_adapter_leads_from_empty_to_working(lang, tool, file):
    if tool and not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    path = Path("new folder", file)
    result = init(GAME, "--lang", lang, "--output", str(path), "--set", "must_play=yes")
    command, source = result.output.splitlines()[-1].strip(), path.read_text()
    assert command in source
    for opening, field in FIELDS.items():
        source = source.replace(opening, opening + field)
    path.write_text(source)

    steps = [(NEW, r"fill in (new|deal)\("), (NEW, r"fill in state\("), (APPLY, r"fill in apply\(")]
    for (request, words), line in zip(steps, FILLINGS[lang], strict=True):
        with started(command) as engine, pytest.raises(EngineFault, match=words):
            engine.ask(NEW)
            engine.ask(request)
        fill_in(path, line)

    move = {"text": 'A♠ 🂡 "\\\n\x01', "items": [[], {}, -3, 2**31 - 1, None, True, False]}
    with started(command) as engine:
        assert engine.hello.options == {"must_play": True}
        engine.ask(NEW)
        assert engine.ask({"cmd": "apply", "move": move}) == {"accepted": True, "state": move}


@pytest.mark.slow
@pytest.mark.parametrize(("lang", "tool"), [("javascript", "node"), ("java", "javac"), ("rust", "rustc")])
def test_an_adapter_reads_escapes_and_keeps_prints_off_the_protocol(lang, tool):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    command = init(GAME, "--lang", lang).output.splitlines()[-1]
    [path] = Path().iterdir()
    for opening, field in FIELDS.items():
        path.write_text(path.read_text().replace(opening, opening + field))
    for line in FILLINGS[lang]:
        fill_in(path, f"{PRINTS[lang]} {line}")

    move = {"card": "A♠", "🂡": "é🂡🂢\uffff\\u2660"}
    requests = [json.dumps({"cmd": "apply", "move": move}, ensure_ascii=escaped) for escaped in (True, False)]
    done = subprocess.run(
        built(command)[1:],
        input="\n".join(requests) + "\n",
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    replies = [json.loads(line) for line in done.stdout.splitlines() if line]
    assert replies == [{"accepted": True, "state": move}] * 2
    assert done.stderr == '{"error": "noise"}\nunfinished' * 4


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_a_line_left_unfinished_by_an_import_does_not_spoil_the_first_reply():
    command = init(GAME, "--lang", "javascript").output.splitlines()[-1]
    Path("engine.mjs").write_text('process.stdout.write("loading");')
    Path("adapter.mjs").write_text('import "./engine.mjs";\n' + Path("adapter.mjs").read_text())
    with started(command) as engine:
        assert engine.hello.name == "my engine"


@pytest.mark.parametrize("game", sorted(builtin_games()))
def test_the_comments_show_every_field_and_move(game):
    book, source = load_rulebook(game), init(game, "--lang", "python", "--output", "-").output
    assert all(f'"{field}":' in source for field in book.fields)
    assert all(f'"type": "{move}"' in source for move in book.moves)
    assert not list(Path().iterdir())


def test_a_file_is_replaced_only_by_force():
    Path("adapter.py").write_text("mine")
    refused = init(GAME, "--lang", "python")
    assert (refused.exit_code, "--force" in refused.stderr) == (2, True)
    assert Path("adapter.py").read_text() == "mine"
    assert init(GAME, "--lang", "python", "--force").exit_code == 0
    assert "class Adapter" in Path("adapter.py").read_text()


def test_a_name_that_could_not_be_run_is_refused():
    result = init(GAME, "--lang", "python", "--output", "adapter.txt")
    assert (result.exit_code, "must end in .py" in result.stderr) == (2, True)


def test_a_rulebooks_text_stays_in_the_comments():
    book = replace(load_rulebook(GAME), folder=Path())
    Path("move.schema.json").write_text('{"$ref": "#/$defs/a", "$defs": {"a": {"$ref": "#/$defs/a"}}}')
    Path("state.schema.json").write_text(
        r'{"properties": {"turn": {"description": "a\nbreak() \\u000a \u2660 \u202e"}}}'
    )
    source = adapter(book, {}, "java", Path("Adapter.java"))
    assert [line for line in source.splitlines() if "break()" in line] == [
        r"//   turn: a break() \ u000a \u2660"
    ]


@pytest.mark.parametrize("game", sorted(builtin_games()))
def test_real_exchanges_fit_the_protocols_schema(game):
    validator, book = Draft202012Validator(SCHEMA), load_rulebook(game)
    with Launch.local(lambda: ReferenceEngine(book)).start(game, {}) as engine:

        def ask(cmd, **fields):
            request = {"cmd": cmd, **fields}
            reply = engine.ask(request)
            validator.validate({"request": request, "reply": reply})
            return reply

        assert ask("start", protocol=1, game=game, options={})["name"] == "reference"
        ask("load", state=ask("new", seed=7)["state"])
        ask("view", player=0)
        move = ask("legal")["moves"][0]
        assert not ask("apply", move=move | {"player": 1 - move["player"]})["accepted"]
        assert ask("apply", move=move)["accepted"]
