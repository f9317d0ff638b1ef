"""A result as JSON, for programs. spec/schemas/report.schema.json describes it."""

from collections.abc import Mapping
from typing import Any

from tablelaw.judge.result import Failure, Result
from tablelaw.report import result_messages


def result_json(result: Result) -> dict[str, Any]:
    # The engine's log is left out, so that only `date` and `seconds` vary between identical runs.
    untested = {o.clause: o.reason for o in result_messages.outcomes(result) if o.status == "untested"}
    return {
        "format": 1,
        "command": result.command,
        "game": result.book.id,
        "engine": result.engine,
        "engine_command": result.label,
        "features": list(result.features),
        "verdict": result.verdict,
        "partial": result.partial,
        "only": list(result.only),
        "seed": result.seed,
        "date": result.date,
        "versions": result_messages.versions(),
        "games": result.games,
        "moves": result.moves,
        "options": {
            name: {"value": json_value(value), "source": source}
            for name, (value, source) in result.options.items()
        },
        "house": json_options({name: got.value for name, got in result_messages.house_rules(result).items()}),
        "as_written": [
            name
            for name, (value, _) in result.options.items()
            if result.book.options[name].kind == "house" and value == result.book.options[name].default
        ],
        "failures": [_failure(failure) for failure in result.failures],
        "departures": [_failure(failure) for failure in result.departures],
        "unanswered": [_failure(failure) for failure in result.unanswered],
        "untested": list(untested),
        "untested_reasons": untested,
        "face_down": list(result.face_down),
        "coverage": {outcome.clause: outcome.steps for outcome in result_messages.outcomes(result)},
        "properties": {
            name: {"steps": one.steps, "holds": one.holds} for name, one in result.properties.items()
        },
        "skipped": result.skipped,
        "reasons": list(result.reasons),
        "notes": list(result.notes),
        "seconds": round(result.seconds, 3),
    }


def _failure(failure: Failure) -> dict[str, Any]:
    return {
        "id": failure.id,
        "clause": failure.clause,
        "message": failure.message,
        "reason": failure.reason,
        "case": failure.case,
        "steps": failure.steps,
        "known": failure.known,
        "house": json_options(failure.house),
        "place": failure.place,
        "when": failure.when,
        "follows": failure.follows,
        "count": failure.count,
        "flaky": failure.flaky,
    }


def json_value(value: Any) -> Any:
    """An option's value as it would be read back from JSON."""
    return list(value) if isinstance(value, tuple) else value


def json_options(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: json_value(value) for name, value in options.items()}
