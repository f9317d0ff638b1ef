"""The entry point of `lint`, and the checks that only read a rulebook's files."""

import re
from collections.abc import Iterable, Iterator

from tablelaw_reference import InputError, Reading
from tablelaw_reference.errors import suggestion
from tablelaw_reference.tables import Table

from tablelaw.cases.case_format import read_case
from tablelaw.cases.examples import contradictions, example_paths
from tablelaw.compiled.game import Game
from tablelaw.option_values import parse_options
from tablelaw.rulebook import Rulebook
from tablelaw.rules.loading import read_tables
from tablelaw.rules.player_count import is_player_count
from tablelaw.tools.lint.play_checks import by_play
from tablelaw.tools.lint.remarks import Remark, from_error
from tablelaw.tools.lint.schema_checks import Schemas
from tablelaw.tools.other_readings import only_orders


def lint(book: Rulebook, options: Reading, games: int, seed: int) -> list[Remark]:
    """Lint a rulebook whose expressions compile. If `games` is 0, check the files and play nothing."""
    schemas, unread = Schemas(book), list(_unread_options(book))
    tables = read_tables(book.folder)
    found = [*wording_remarks(book, tables), *_unbacked(book), *_examples(book), *schemas.mismatches()]
    for name in _own(book, unread, "options"):
        message = f"the option {name} changes nothing: no row reads it"
        found.append(Remark("idle-option", book.options[name].place, message))
    if games:
        found += by_play(book, options, games, seed, schemas, unread)
    return found


def _own(book: Rulebook, names: Iterable[str], section: str) -> list[str]:
    """Keep only the clauses or options that `book` defines itself.
    A rulebook that extends another may leave the ones that it inherits unused."""
    return [name for name in names if name not in getattr(book.parent, section, ())]


def wording_remarks(book: Rulebook, tables: dict[str, Table]) -> Iterator[Remark]:
    """Report unknown option and parameter names in the texts of clauses and moves."""
    for clause in tables["clauses"]["clauses"].values():
        others = [one for key in ("wording", "plain", "warning") for one in clause.get(key, ())]
        for entry in (clause, *others):
            for key in ("text", "add"):
                yield from _blanks(entry.get(key, ""), entry.where(key), "option", list(book.options))
        for entry in clause.get("wording", ()):
            try:
                for key in ("when", "unless"):
                    parse_options(book, entry.get(key, {}))
            except InputError as error:
                yield from_error("unknown-name", str(error), book.folder / "clauses.yaml")
    for name, move in tables["rules"]["moves"].items():
        yield from _blanks(
            move.get("says", ""), move.where("says"), "parameter", list(book.moves[name].params)
        )


def _blanks(text: object, place: str, what: str, known: list[str]) -> Iterator[Remark]:
    for name in re.findall(r"\{(\w+)\}", str(text)):
        if name not in known:
            yield Remark("unknown-name", place, f"unknown {what} {name}.{suggestion(name, known)}")


def _unbacked(book: Rulebook) -> Iterator[Remark]:
    backed = {
        *(part.clause for parts in (book.kinds, book.fields, book.moves) for part in parts.values()),
        *(row.clause for row in book.rows),
        *(row.arrives for row in book.effects.values()),
        *book.properties.values(),
    }
    for clause in _own(book, book.clauses, "clauses"):
        if clause not in backed:
            message = f"no row, zone or property names {clause}, so nothing enforces it"
            yield Remark("no-row", book.clauses[clause].place, message)


def _examples(book: Rulebook) -> Iterator[Remark]:
    shown, readable = set(), True
    for path in example_paths(book):
        try:
            case = read_case(path, book)
            if case.book.seatings is not book.seatings:
                raise InputError(f"{path}:1: this is an example of {case.book.id}, not of {book.id}")
        except InputError as error:
            readable = False
            yield from_error("bad-example", str(error), path)
            continue
        shown.add(case.clause)
        yield from (from_error("contradicted-example", text, path) for text in contradictions(case))
    for clause in _own(book, book.clauses, "clauses"):
        if clause not in shown:
            where = "in examples/" if readable else "among those that can be read"
            yield Remark("no-example", book.clauses[clause].place, f"{clause} has no example {where}")


def _unread_options(book: Rulebook) -> Iterator[str]:
    game = Game(book, {})
    game.blank()
    read = game.compile_all()[1]
    unread = (name for name in book.options if name not in read)
    return (name for name in unread if not is_player_count(book, name) and not only_orders(book, name))
