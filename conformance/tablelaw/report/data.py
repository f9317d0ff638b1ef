"""A result as JSON, for programs. spec/schemas/report.schema.json describes it."""

import json
import os
import sys
from collections.abc import Mapping
from typing import Any

from tablelaw_reference.files import write_text

from tablelaw.result import Failure, Result

from . import findings


def result_json(result: Result) -> dict[str, Any]:
    """Only `seconds` varies between equal runs. The engine's output may hold a clock, so it is left out."""
    untested = {o.clause: o.reason for o in findings.outcomes(result) if o.status == "untested"}
    return {
        "format": 1,
        "command": result.command,
        "game": result.book.id,
        "engine": result.engine,
        "features": list(result.features),
        "verdict": result.verdict,
        "seed": result.seed,
        "games": result.games,
        "moves": result.moves,
        "options": {
            name: {"value": json_value(value), "source": source}
            for name, (value, source) in result.options.items()
        },
        "house": json_options({name: got.value for name, got in findings.house_rules(result).items()}),
        "failures": [_failure(failure) for failure in result.failures],
        "untested": list(untested),
        "untested_reasons": untested,
        "coverage": {outcome.clause: outcome.steps for outcome in findings.outcomes(result)},
        "reasons": list(result.reasons),
        "notes": list(result.notes),
        "seconds": round(result.seconds, 3),
    }


def _failure(failure: Failure) -> dict[str, Any]:
    return {
        "id": failure.id,
        "clause": failure.clause,
        "message": failure.message,
        "case": failure.case,
        "steps": failure.steps,
        "known": failure.known,
        "house": json_options(failure.house),
        "place": failure.place,
    }


def json_value(value: Any) -> Any:
    """An option's value as it would be read back from JSON."""
    return list(value) if isinstance(value, tuple) else value


def json_options(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: json_value(value) for name, value in options.items()}


def write_json(data: Any, path_or_dash: str | os.PathLike[str]) -> None:
    """Write to a file, or for `-` to standard output. The text is ASCII, so any encoding keeps it."""
    write_output(json.dumps(data, indent=2) + "\n", path_or_dash)


def write_output(text: str, path_or_dash: str | os.PathLike[str]) -> None:
    """Write to a file, or for `-` to standard output."""
    if path_or_dash == "-":
        sys.stdout.write(text)
    else:
        write_text(path_or_dash, text)
