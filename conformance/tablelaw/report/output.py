"""Write a report to a file, or for `-` to standard output."""

import json
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any

import click

from tablelaw.files import AnyPath, write_text

Report = tuple[str | None, Callable[[], str]]
"""Where a report goes, if anywhere, and what makes its text."""


def json_text(data: Any) -> str:
    return json.dumps(data, indent=2) + "\n"


def write_output(text: str, path_or_dash: AnyPath) -> None:
    """Write UTF-8, whatever the locale."""
    if path_or_dash == "-":
        click.echo(text.encode("utf-8", "backslashreplace"), nl=False)
    else:
        write_text(path_or_dash, text)


def deliver(reports: Sequence[Report], show: Callable[[], None] = lambda: None) -> None:
    """Write the files first, and then `show` the result unless a report takes standard output.

    One that cannot be written costs no other. Its error is raised at the end.
    """

    def write(path: str, text: Callable[[], str]) -> None:
        write_output(text(), path)

    # The stack runs every callback, the last one first.
    with ExitStack() as stack:
        if all(path != "-" for path, _ in reports):
            stack.callback(show)
        for path, text in sorted(reports, key=lambda report: report[0] != "-"):
            if path:
                stack.callback(write, path, text)
