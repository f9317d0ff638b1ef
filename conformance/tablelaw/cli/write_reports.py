"""Print and write the results of `check`, `detect`, `replay` and `verify`, and exit with their status."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

import click

from tablelaw.cli.protect_inputs import file_of_game
from tablelaw.judge.result import Result
from tablelaw.report.output import Report, deliver, json_text
from tablelaw.report.result_json import result_json
from tablelaw.report.result_terminal import print_result


def finish(results: Sequence[Result], reports: Mapping[str, Any]) -> NoReturn:
    """Print and write the results, one for each game, and exit with the status of the worst.

    `reports` holds the report flags. Its optional `names` maps each game's id to the name of its run.
    """
    if name := reports.get("name"):
        results = [replace(result, engine=name, label=result.label or result.engine) for result in results]
    worst = min(results, key=lambda result: ("fails", "inconclusive", "conforms").index(result.verdict))
    wanted: list[Report] = [(reports.get("json"), lambda: json_text(_json(results, worst)))]
    for result in results:
        if "junit" in reports:
            from tablelaw.report.junit import junit_xml

            run = reports.get("names", {}).get(result.book.id, "")
            wanted.append((_own_file(reports["junit"], result, results), partial(junit_xml, result, run)))
        if "html" in reports:
            from tablelaw.report.result_html import result_html

            wanted.append((_own_file(reports["html"], result, results), partial(result_html, result)))

    def show() -> None:
        for number, result in enumerate(results):
            click.echo("\n" if number else "", nl=False)
            print_result(result, verbose=bool(reports.get("verbose")))

    deliver(wanted, show)
    sys.exit(worst.status)


def _json(results: Sequence[Result], worst: Result) -> dict[str, Any]:
    if len(results) == 1:
        return result_json(worst)
    each = [result_json(result) for result in results]
    totals = {key: sum(one[key] for one in each) for key in ("games", "moves")}
    lists = {
        key: [item for one in each for item in one[key]]
        for key in ("failures", "departures", "untested", "notes")
    }
    return result_json(worst) | totals | lists | {"results": each}


def _own_file(path: str, result: Result, results: Sequence[Result]) -> str:
    return path if len(results) == 1 or path == "-" else file_of_game(path, result.book.id)
