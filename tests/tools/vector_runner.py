"""Run vectors on an engine with the runner that users copy."""

import json
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "conformance" / "vectors"
RUNNER = ROOT / "docs" / "examples" / "test_vectors.py"


@cache
def committed(name):
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


def applies(vector, reading):
    return all(reading[name] in values for name, values in vector["needs"].items())


def failing(file, make, reading):
    """Each vector for the reading that an engine fails, with the reason. One that raises fails."""
    below = (
        RUNNER.read_text(encoding="utf-8").partition("# ---")[2].partition("\n")[2].partition("@pytest")[0]
    )
    exec(f"import json\nfrom collections import Counter\n{below}", runner := {"FILE": file})
    for vector in file["vectors"]:
        try:
            found = applies(vector, reading) and runner["problems"](make(), vector)
        except Exception as error:
            found = [repr(error)]
        if found:
            yield vector, found
