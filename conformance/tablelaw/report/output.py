"""Write a report to a file, or to standard output if the path is `-`."""

import json
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any

import click

from tablelaw.files import AnyPath, write_text

Report = tuple[str | None, Callable[[], str]]
"""A report's destination, or None if it is not wanted, and a function that returns its text."""


def json_text(data: Any) -> str:
    return json.dumps(data, indent=2) + "\n"


def write_output(text: str, path_or_dash: AnyPath) -> None:
    """Write UTF-8, whatever the locale."""
    if path_or_dash == "-":
        click.echo(text.encode("utf-8", "backslashreplace"), nl=False)
    else:
        write_text(path_or_dash, text)


def deliver(reports: Sequence[Report], show: Callable[[], None] = lambda: None) -> None:
    """Write the report files, and then call `show` unless a report goes to standard output.

    If one report cannot be written, the others still are, and the error is raised at the end.
    """

    def write(path: str, text: Callable[[], str]) -> None:
        write_output(text(), path)

    # ExitStack runs every callback even if one raises, in reverse order of registration.
    with ExitStack() as stack:
        if all(path != "-" for path, _ in reports):
            stack.callback(show)
        for path, text in sorted(reports, key=lambda report: report[0] != "-"):
            if path:
                stack.callback(write, path, text)
