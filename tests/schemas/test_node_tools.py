"""Every schema passes ajv in strict mode, and gives types that take right data and refuse wrong data."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from tablelaw.schema_errors import problem

from .samples import ROOT, all_samples, read

SHIPPED = [path for top in ("spec", "docs") for path in sorted((ROOT / top).rglob("*.schema.json"))]
USE = """
import type {SpiteAndMaliceState} from "./spite-and-malice-state";
import type {SpiteAndMaliceMove} from "./spite-and-malice-move";
export const mover = (state: SpiteAndMaliceState): number => (state.result === null ? state.turn : -1);
export const pile = (move: SpiteAndMaliceMove): number => (move.type === "play_discard" ? move.pile : -1);
"""


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def declarations(name, samples):
    """tsc fails on a `@ts-expect-error` whose next line has no error."""
    title = "".join(word[0].upper() + word[1:] for word in re.findall(r"\w+", samples.schema["title"]))
    yield f'import type {{{title} as Sample}} from "./{name}";'
    for number, data in enumerate(samples.right + samples.wrong):
        if number >= len(samples.right):
            yield "// @ts-expect-error"
        yield f"export const sample{number}: Sample = {json.dumps(data)};"


def test_each_schema_has_an_id_of_its_own_that_names_no_host():
    ids = [read(path)["$id"] for path in SHIPPED]
    assert len(set(ids)) == len(ids) > 0
    assert [id for id in ids if not id.startswith("urn:tablelaw:")] == []


@pytest.mark.slow
def test_ajv_and_the_generated_types_agree_with_the_suite(tmp_path):
    """It is not skipped without npm, so that CI cannot lose it unseen."""
    found = all_samples(tmp_path)
    assert {read(path)["$id"] for path in SHIPPED} <= {one.schema["$id"] for one in found.values()}
    folder = shutil.copytree(Path(__file__).with_name("node"), tmp_path / "node")
    run(folder, shutil.which("npm") or "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")

    given = {name: {"schema": one.schema, "samples": one.right + one.wrong} for name, one in found.items()}
    (folder / "samples.json").write_text(json.dumps(given))
    verdicts = json.loads(run(folder, "node", "generate.cjs"))
    for name, one in found.items():
        expected = [True] * len(one.right) + [False] * len(one.wrong)
        assert verdicts[name] == expected, name
        assert [problem(data, one.schema) is None for data in one.right + one.wrong] == expected, name
        (folder / f"{name}.samples.ts").write_text("\n".join(declarations(name, one)))

    (folder / "use.ts").write_text(USE)
    options = {"strict": True, "noEmit": True, "lib": ["es5"], "types": []}
    (folder / "tsconfig.json").write_text(json.dumps({"compilerOptions": options}))
    run(folder, "node", "node_modules/typescript/bin/tsc")
