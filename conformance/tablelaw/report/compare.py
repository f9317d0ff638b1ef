"""Compare several results, as `--json` wrote them, in one table of clauses and readings."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tablelaw_reference import InputError

from tablelaw.rules.wording import short_value
from tablelaw.schema_errors import validate
from tablelaw.text import printable
from tablelaw.yaml_json import plain, read_json

Json = dict[str, Any]
NO_ANSWER = "-"
"""The cell for a clause that a result does not mention, or for an option that its run did not settle."""
WIDEST = 26


class ComparedRow(NamedTuple):
    name: str
    cells: list[str]


class SideBySide(NamedTuple):
    game: str
    engines: list[str]
    sections: dict[str, list[ComparedRow]]


def side_by_side(paths: Sequence[str]) -> SideBySide:
    results = [(path, result) for path in paths for result in _read(path)]
    for path, result in results:
        if result["game"] != (game := results[0][1]["game"]):
            raise InputError(f"{path}: this is a result for {result['game']}, and the first is for {game}.")
    names = [result.get("engine") or path for path, result in results]
    engines = [
        name if names.count(name) == 1 else path for name, (path, _) in zip(names, results, strict=True)
    ]
    clauses = _rows([_clauses(result) for _, result in results])
    readings = _rows([_readings(result) for _, result in results])
    # An option that one run did not settle does not count as a difference between the engines.
    differing = [row for row in clauses if len(set(row.cells)) > 1]
    differing += [row for row in readings if len(set(row.cells) - {NO_ANSWER}) > 1]
    sections = {
        "": _rows([_facts(result) for _, result in results]),
        "Where they differ": differing,
        "Clauses on which they agree": [row for row in clauses if row not in differing],
        "Other readings": [row for row in readings if row not in differing],
    }
    return SideBySide(game, engines, {title: rows for title, rows in sections.items() if rows})


def side_by_side_text(table: SideBySide) -> str:
    rows = [
        ComparedRow(table.game, table.engines),
        *(row for rows in table.sections.values() for row in rows),
    ]
    columns = zip(*([row.name, *row.cells] for row in rows), strict=True)
    widths = [min(max(map(len, column)), WIDEST) for column in columns]

    def line(row: ComparedRow) -> str:
        cells = zip(map(printable, [row.name, *row.cells]), widths, strict=True)
        return "  " + "  ".join(c.ljust(w) if len(c) <= w else f"{c[: w - 1]}…" for c, w in cells).rstrip()

    lines = [line(rows[0])]
    for title, some in table.sections.items():
        lines += [*(["", title] if title else []), *map(line, some)]
    return "\n".join(lines)


def _read(path: str) -> list[Json]:
    """Read the results in a report file. A replay, or a trace of several games, has one for each game."""
    data = read_json(path)
    validate(data, "report", path)
    for part in data.get("results", ()):
        validate(part, "report", path)
    return list(map(plain, data.get("results") or [data]))


def _rows(columns: list[dict[str, str]]) -> list[ComparedRow]:
    names = dict.fromkeys(name for column in columns for name in column)
    return [ComparedRow(name, [column.get(name, NO_ANSWER) for column in columns]) for name in names]


def _facts(result: Json) -> dict[str, str]:
    counts = {key: len(result.get(key, ())) for key in ("failures", "departures", "untested")}
    limited = " (--only)" if result.get("only") else ""
    facts = {"verdict": result["verdict"] + limited, **counts, "moves": f"{result['moves']:,.0f}"}
    return {key: str(value) for key, value in facts.items()} | {"date": result.get("date", NO_ANSWER)[:10]}


def _clauses(result: Json) -> dict[str, str]:
    """Map each clause to its status. "failed" outranks "known", then "departs", "untested" and "passed"."""
    failures = sorted(result["failures"], key=lambda failure: not failure.get("known"))
    return {
        **dict.fromkeys(result.get("coverage", ()), "passed"),
        **dict.fromkeys(result["untested"], "untested"),
        **{one["clause"]: "departs" for one in result.get("departures", ())},
        **{one["clause"]: "known" if one.get("known") else "failed" for one in failures},
    }


def _readings(result: Json) -> dict[str, str]:
    settled = {name: one["value"] for name, one in result["options"].items() if one["source"] != "default"}
    for finding in (*result["failures"], *result.get("departures", ())):
        settled |= finding.get("house", {})
    usual = {name: result["options"][name]["value"] for name in result.get("as_written", ())}
    return {name: short_value(value) or "empty" for name, value in (usual | settled).items()}
