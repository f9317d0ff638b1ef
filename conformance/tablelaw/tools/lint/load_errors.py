"""Keep loading a rulebook after its first mistake, so that one run of `lint` reports all the mistakes."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from tablelaw_reference import InputError, RulebookError
from tablelaw_reference.errors import suggestion
from tablelaw_reference.model import Expression, Let

from tablelaw.compiled.compiler import Compiler
from tablelaw.compiled.effects import compile_effects
from tablelaw.compiled.folding import Code, Scope, local
from tablelaw.rulebook import Rulebook
from tablelaw.rules.build_rulebook import build_rulebook
from tablelaw.rules.loading import (
    MAX_TERMS,
    TABLES,
    check_expressions,
    folder_named,
    load_rulebook,
    loose_expressions,
    read_table,
    read_tables,
)
from tablelaw.rules.variants import citations
from tablelaw.tools.lint.remarks import Remark, from_error
from tablelaw.tools.lint.static_checks import wording_remarks


def load_or_remarks(game: str) -> Rulebook | list[Remark]:
    """Return the rulebook, or the mistakes that stop it loading. Raise InputError only if it is missing."""
    folder = folder_named(game)
    try:
        return load_rulebook(game)
    except InputError as error:
        try:
            there = (folder / "rules.yaml").exists()
        except (OSError, ValueError):
            there = False
        if not there:
            raise
        return [_remark(error, folder / "rules.yaml"), *_further(folder)]


def _remark(error: InputError, file: Path) -> Remark:
    unknown = re.search(r"unknown (?!key)| has no |has an attribute", str(error))
    return from_error("unknown-name" if unknown else "invalid", str(error), file)


def _further(folder: Path) -> Iterator[Remark]:
    for name in TABLES:
        try:
            read_table(folder, name)
        except InputError as error:
            yield _remark(error, folder / f"{name}.yaml")
    try:
        tables = read_tables(folder)
    except InputError:
        return
    clauses = tables["clauses"]["clauses"]
    for table, key in [*citations(tables["rules"]), *citations(tables["rulings"])]:
        if table[key] not in clauses:
            message = f"unknown clause {table[key]}.{suggestion(table[key], clauses)}"
            yield Remark("unknown-name", table.where(key), message)
            table[key] = next(iter(clauses))
    errors: list[InputError] = []
    # Leave the wordings out, since building would stop at the first one that names an unknown option.
    wordings = {name: clause.pop("wording", ()) for name, clause in clauses.items()}
    try:
        book = build_rulebook(tables, folder)
        for name, clause in clauses.items():
            clause["wording"] = wordings[name]
        yield from wording_remarks(book, tables)
        errors += _ErrorCollector(book).errors()
        check_expressions(book)
    except InputError as error:
        errors.append(error)
    yield from (_remark(error, folder / "rules.yaml") for error in errors)


class _ErrorCollector(Compiler):
    """A compiler that records each expression that fails to compile, and continues with the next."""

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book, {}, MAX_TERMS)
        self.found: list[InputError] = []
        self.translate = self._noting

    def errors(self) -> list[InputError]:
        book = self.book
        parts: list[Callable[[], object]] = [partial(self.broken, book.invariants + book.positions)]
        for move in (None, *book.moves.values()):
            rows = move.effects if move else book.setup
            for at, row in enumerate(rows):
                lets = [earlier for earlier in rows[:at] if isinstance(earlier.verb, Let)]
                parts.append(partial(compile_effects, self, [*lets, row], move, False))
        for move in book.moves.values():
            parts.append(partial(self.broken, move.require, move))
        for expression, name in loose_expressions(book):
            parts.append(partial(self.value, expression, book.moves.get(name or "")))
        for part in parts:
            noted = len(self.found)
            try:
                part()
            except RulebookError as error:
                # `_noting` puts a placeholder in place of an expression that fails. If it did so in this
                # part, the placeholder probably caused this second error, so drop the error.
                self.found += [error] if len(self.found) == noted else []
        return self.found

    def _noting(self, expression: Expression, scope: Scope, test: bool = False) -> Code:
        try:
            return self.translator.translate(expression, scope, test)
        except RulebookError as error:
            self.found.append(error)
            return local("unknown")

    def _can(self, name: str, player: Code, listing: bool) -> Code:
        # Do not expand `can(MOVE)`. That move's rows are compiled on their own, so that their errors get
        # the right location.
        return local("unknown")
