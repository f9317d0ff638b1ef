"""Render a rulebook as one HTML page, with pictures of its examples and controls to choose a reading."""

from pathlib import Path
from typing import Any, NamedTuple

from tablelaw_reference import Interpreter, Reading

from tablelaw.cases.case_format import Case
from tablelaw.cases.examples import examples, walk
from tablelaw.compiled.functions import RecordedReading
from tablelaw.report import rules_text
from tablelaw.report.position_html import Picture, picture
from tablelaw.report.result_html import render
from tablelaw.report.result_messages import path_word
from tablelaw.rulebook import Option, Rulebook, Wording
from tablelaw.rules import wording
from tablelaw.rules.compare_states import unequal
from tablelaw.rules.moves import objection
from tablelaw.rules.player_count import with_default_players
from tablelaw.rules.position_text import move_text
from tablelaw.text import printable
from tablelaw.tools.explain.text_search import FILLER


class _Turn(NamedTuple):
    """One move of an example, with the clause that refuses it or else the changes that it makes."""

    move: str
    refused_by: str | None
    changes: Picture


class _Example(NamedTuple):
    anchor: str
    case: Case
    starts: list[tuple[str, Picture]]
    turns: list[_Turn]
    needs: dict[str, Any]
    """The option values that the example sets or reads. The example is valid under any reading with these."""


def rules_html(book: Rulebook, chosen: Reading) -> str:
    reading = book.defaults | dict(chosen)
    anchors: set[str] = set()
    drawn = [_example(case, _anchor(case, anchors)) for case in examples(book)]
    choices = {name: _choices(book, option, reading[name], drawn) for name, option in book.options.items()}

    def showing(option: Option, value: Any) -> list[_Example]:
        """List the examples that set this value, preferring those of the option's own clause."""
        found = [one for one in drawn if (option.name, value) in one.case.options.items()]
        return [one for one in found if one.case.clause == option.clause] or found

    def unmet_by(example: _Example) -> str:
        differing = {name: value for name, value in example.needs.items() if value != reading[name]}
        return ", ".join(f"{name}={wording.value_text(value)}" for name, value in differing.items())

    usual = with_default_players(book).defaults
    return render(
        "rules.html.jinja",
        book=book,
        reading=reading,
        command=f"tablelaw rules {path_word(book.reference)}",
        flags=wording.set_flags(
            {n: value for n, value in reading.items() if value != book.options[n].default}
        ),
        examples=drawn,
        showing=showing,
        unmet_by=unmet_by,
        profiles=[name for name, one in book.profiles.items() if usual | one.options == reading],
        choices=choices,
        script_data=_script_data(book, choices, drawn),
        rules_text=rules_text,
        wording=wording,
    )


def _anchor(case: Case, taken: set[str]) -> str:
    anchor = "example-" + "".join(c if c.isalnum() or c == "." else "-" for c in Path(case.path).stem)
    while anchor in taken:
        anchor += "-"
    taken.add(anchor)
    return anchor


def _example(case: Case, anchor: str) -> _Example:
    book, game = case.book, case.game
    first, *steps = walk(case, Interpreter(book, read := RecordedReading(game.options)))
    assert first.after
    starts = [("The position" if case.state else "A deal", picture(book, first.after))]
    players = [int(player) for player in case.views if int(player) < book.players]
    starts += [(f"What player {seat} sees", picture(book, game.view(first.after, seat))) for seat in players]
    turns = []
    for before, move, _, after, *_ in steps:
        assert before and move and after
        changed = unequal(book, before, after)
        changes = picture(book, after, before, changed, only=changed)
        turns.append(_Turn(move_text(book, move), objection(game, before, move), changes))
    # The number of players affects every position, even if no row reads it.
    needs = {name: value for name, value in game.options.items() if name in {*read, *case.options, "players"}}
    return _Example(anchor, case, starts, turns, needs)


def _choices(book: Rulebook, option: Option, chosen: Any, drawn: list[_Example]) -> list[Any]:
    """List the values that the page's control offers for an option. A number option has none."""
    if not option.items:
        return list(option.values)
    # A list option has too many possible values, so offer those that a profile or an example uses.
    readings = [*(one.options for one in book.profiles.values()), *(one.case.options for one in drawn)]
    named = (options[option.name] for options in readings if option.name in options)
    return list(dict.fromkeys([option.default, chosen, *named]))


def _script_data(book: Rulebook, choices: dict[str, list[Any]], drawn: list[_Example]) -> dict[str, Any]:
    """Build the data from which rules.js rewrites each clause's text when the reader changes an option.
    An option's value is passed as the string that `value_text` gives."""

    def texts(options: Reading) -> dict[str, str]:
        return {name: wording.value_text(value) for name, value in options.items()}

    def entry(one: Wording) -> dict[str, Any]:
        words = {"text": one.text, "add": one.add}
        data: dict[str, Any] = {key: printable(text) for key, text in words.items() if text is not None}
        return data | {"when": texts(one.when)} | ({"unless": texts(one.unless)} if one.unless else {})

    return {
        "names": list(book.options),
        "filler": FILLER.split(),
        "defaults": texts(with_default_players(book).defaults),
        "flags": {
            name: [[wording.value_text(value), wording.set_flags({name: value})] for value in values]
            for name, values in choices.items()
        },
        "examples": {one.anchor: texts(one.needs) for one in drawn},
        "profiles": {name: texts(one.options) for name, one in book.profiles.items()},
        "clauses": {
            clause: {
                "text": printable(data.text),
                "wordings": list(map(entry, data.wordings)),
                "warning": list(map(entry, data.warning)),
                "rulings": list(map(entry, data.settled_when.values())),
            }
            for clause, data in book.clauses.items()
        },
    }
