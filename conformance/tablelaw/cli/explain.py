"""`tablelaw explain`."""

import shlex

import click

from tablelaw.cli import completion
from tablelaw.cli.protect_inputs import check_paths
from tablelaw.cli.shared_flags import chosen, game_argument, game_options, json_flag
from tablelaw.report.explain import explanation_json, explanation_lines
from tablelaw.report.explain_hits import matches_json, matches_lines
from tablelaw.report.output import deliver, json_text
from tablelaw.report.rules_text import notice
from tablelaw.tools.explain.explanation import explain
from tablelaw.tools.explain.question import looked_up


@click.command("explain")
@game_argument
@click.argument("words", metavar="WORDS...", nargs=-1, required=True, shell_complete=completion.subjects)
@game_options
@json_flag
def command(
    game: str, words: tuple[str, ...], profile: str | None, sets: tuple[str, ...], json: str | None
) -> None:
    """Find the rules that answer a question, or show a clause or an option in a small position.

    Given a clause's id, it shows a position that the clause decides. Given an option's name, it shows
    one in which the values differ. `tablelaw rules GAME` lists the clauses and the options.
    """
    book, options = chosen(game, profile, sets)
    check_paths({"json": json}, [book])
    question = looked_up(book, options, " ".join(words))
    flags = [*(["--profile", profile] if profile else []), *(word for one in sets for word in ("--set", one))]

    def showing(subject: str) -> str:
        return shlex.join(["tablelaw", "explain", game, subject, *flags])

    lines, data = matches_lines(question, showing), matches_json(book, question, showing)
    if question.subject:
        explanation = explain(book, options, question.subject)
        lines, data = explanation_lines(explanation) + lines, explanation_json(explanation) | data
    deliver([(json, lambda: json_text(data))], lambda: click.echo("\n".join([*lines, *notice(book)])))
