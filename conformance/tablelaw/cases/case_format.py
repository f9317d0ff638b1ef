"""Read and write case files."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from tablelaw_reference import Expression, InputError, Move, State
from tablelaw_reference.errors import suggestion
from tablelaw_reference.tables import Table

from tablelaw.cases.migration import migrated
from tablelaw.cases.short_form import complete, shorten, with_nulls
from tablelaw.compiled.game import Game, compiled
from tablelaw.files import AnyPath, write_text
from tablelaw.judge.result import Check, Failure, Known
from tablelaw.option_values import parse_options
from tablelaw.rulebook import Rulebook
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.lettercase import fold_keys, names_of, spelled
from tablelaw.rules.loading import builtin_games, load_rulebook
from tablelaw.rules.options import settings
from tablelaw.rules.player_count import with_default_players
from tablelaw.rules.wording import ENGINE_CLAUSES
from tablelaw.schema_errors import keys_of, validate
from tablelaw.yaml_json import dump_yaml, plain, read_yaml

FORMAT = 1


class Play(NamedTuple):
    """A move with its expected answer."""

    move: Move
    accepted: bool = True
    because: str | None = None
    expect: tuple[Expression, ...] = ()
    place: str = ""
    asked: tuple[str, ...] = ()


@dataclass(frozen=True)
class Case:
    """A position or a deal, and moves with their expected answers. The case schema describes each field."""

    book: Rulebook
    clause: str
    about: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    seed: int | None = None
    state: State | None = None
    moves: tuple[Play, ...] = ()
    expect: tuple[Expression, ...] = ()
    views: Table = field(default_factory=Table)
    id: str = ""
    ids: tuple[str, ...] = ()
    """The ids under which this version reports the case's failure. They can differ from `id`, since
    `migration.py` converts the ids that older versions wrote."""
    message: str = ""
    every: int = 0
    inferred: tuple[str, ...] = ()
    deal: str = ""
    before: tuple[Case, ...] = ()
    earlier: Case | None = None
    check: Check | None = None
    answer: dict[str, Any] = field(default_factory=dict)
    rest: dict[str, str] = field(default_factory=dict)
    """Maps a kind of card to the zone that holds the cards which the file does not list."""
    face_down: frozenset[int] = frozenset()
    """The indexes in `state` of the zones where the engine hid some cards. The hidden cards in `state` are
    only guesses, so they are written as null."""
    in_full: bool = False
    """Whether to write every card instead of using `rest`, because their order matters to the engine."""
    path: str = ""
    place: str = ""
    """The file and line of the position or the seed."""

    def is_shown_by(self, failure: Failure) -> bool:
        """Whether a finding shows the failure that this case was saved for."""
        return any(
            Known(id).names([failure.id] if failure.convention else failure.symptoms) for id in self.ids
        )

    @property
    def game(self) -> Game:
        """The compiled tables, with the case's options and with defaults for the other options. Cases of one
        rulebook and number of players share the compiled code."""
        book = self.book.under(self.options)
        return compiled(book, {}).under(book.defaults | self.options)


def case_paths(folder: AnyPath) -> list[Path]:
    """List the YAML files under a folder, sorted. Hidden files belong to editors or tools, so are skipped."""
    found = (path for path in Path(folder).rglob("*") if path.suffix.lower() in (".yaml", ".yml"))
    return sorted(p for p in found if not any(part[0] == "." for part in p.relative_to(folder).parts))


def rulebook_named(game: str, path: AnyPath, book: Rulebook | None = None) -> Rulebook:
    """Load the rulebook that a stored file names by game id or folder. `book` is reused if its id matches."""
    if book and game.lower() == book.id.lower():
        return book
    folder = Path(path).parent
    if folder.resolve().name == "examples" and os.path.isfile(folder / "../rules.yaml"):
        home = folder.resolve().parent
        own = load_rulebook(home.name if home == builtin_games().get(home.name) else home)
        if own.id.lower() == game.lower():
            return own
    beside = game.lower() not in builtin_games() and os.path.isfile(folder / game / "rules.yaml")
    named = load_rulebook(Path(os.path.relpath((folder / game).resolve())) if beside else game)
    return book if book and book.id == named.id else named


def game_name(book: Rulebook, path: AnyPath) -> str:
    """Return the name by which a file at `path` refers to a rulebook: its id, or a relative folder."""
    if book.builtin:
        return book.id
    name = Path(os.path.relpath(book.folder.resolve(), Path(path).resolve().parent)).as_posix()
    return name if name.startswith(".") else f"./{name}"


def check_format(data: Any, place: str, newest: int = FORMAT) -> None:
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > newest:
        where = data.where("format") if isinstance(data, Table) else place
        raise InputError(f"{where}: format {version} needs a newer tablelaw; this one reads format {newest}.")


@contextmanager
def located(place: str) -> Iterator[None]:
    """Prefix `place`, a file and line, to any InputError raised in the block."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def read_case(
    path: AnyPath, book: Rulebook | None = None, inherited: bool = False, clause_needed: bool = True
) -> Case:
    """Read a case file against `book` if the file names that game, or else against the rulebook it names.

    With `inherited`, always use `book`. This is how a rulebook reads the cases of one that it extends.
    """
    data, start = read_yaml(path), f"{path}:1"
    if data is None:
        raise InputError(f"{start}: the file is empty.")
    fold_keys(data, keys_of("case"), start, deep=False)
    check_format(data, start)
    if isinstance(data, Table) and data.get("about", "") is None:
        del data["about"]
    if isinstance(data, Table) and isinstance(data.get("game"), str):
        with located(data.where("game")):
            book = book if book and inherited else rulebook_named(data["game"], path, book)
        for key in data.keys() - {"options", "answer"}:
            fold_keys(data[key], [*keys_of("case"), *names_of(book)], start)
        if not clause_needed:
            data.setdefault("clause", book.properties["result"])
    validate(data, "case", start)
    assert book
    options = parse_options(book, data.get("options", {}))
    with located(data.where("options")):
        settings(book, None, options)
    with located(data.where("inferred")):
        inferred = tuple(_known(name, book.options, "option") for name in data.get("inferred", ()))
    book = with_default_players(book).under(options)
    head = Case(book, _clause(book, data, "clause"), options=options, path=str(path))
    return replace(
        _read_body(head, data),
        about=data.get("about", ""),
        id=data.get("id", ""),
        ids=tuple(entry.id for entry in migrated(book, Known(data["id"]))) if data.get("id") else (),
        message=data.get("message", ""),
        every=int(data.get("every", 0)),
        inferred=inferred,
        views=data.get("views", Table()),
        before=tuple(_read_body(head, game) for game in data.get("before", ())),
        earlier=_read_body(head, data["earlier"]) if "earlier" in data else None,
        check=data.get("check"),
    )


def _known(word: str, known: Any, what: str) -> str:
    name: str = spelled(word, known)
    if name not in known:
        raise InputError(f"unknown {what} {word!r}.{suggestion(word, known)}")
    return name


def _clause(book: Rulebook, data: Table, key: str) -> str:
    with located(data.where(key)):
        return _known(data[key], [*book.clauses, *ENGINE_CLAUSES], "clause")


def _read_body(head: Case, data: Table) -> Case:
    state, place = None, data.where("state" if "state" in data else "seed")
    if "state" in data:
        with located(place):
            state = _read_state(head.game, data)
    return replace(
        head,
        seed=int(data["seed"]) if "seed" in data else None,
        deal=data.get("deal", ""),
        state=state,
        rest=plain(data.get("rest", {})),
        expect=_expectations(head, data),
        moves=tuple(_read_play(head, entry) for entry in data.get("moves", ())),
        answer=plain(data.get("answer", {})),
        place=place,
    )


def _read_state(game: Game, data: Table) -> State:
    if "rest" in data:
        return complete(game, plain(data["state"]), data["rest"])
    try:
        return Codec(game.book).read_state(plain(data["state"]))
    except InputError as error:
        raise InputError(f"{error}. A state is complete unless the case has `rest`.") from None


def _read_play(head: Case, data: Table) -> Play:
    book, given = head.book, plain(data["move"])
    given["type"] = spelled(given["type"], book.moves)
    with located(data.where("move")):
        move = Codec(book).read_move(given)
        for key in given:
            _known(key, ["type", "player", *book.moves[move[0]].params], "parameter")
    because = _clause(book, data, "because") if "because" in data else None
    if because and data.get("accepted", True):
        raise InputError(f"{data.where('because')}: `because` explains a refusal. Add `accepted: false`.")
    asked = tuple(data.get("asked", ()))
    return Play(move, data.get("accepted", True), because, _expectations(head, data), data.place, asked)


def _expectations(head: Case, data: Table) -> tuple[Expression, ...]:
    found = tuple(
        Expression(text, data["expect"].where(at)) for at, text in enumerate(data.get("expect", ()))
    )
    for one in found:
        head.game.check_expression(one)
    return found


def write_case(case: Case, path: AnyPath) -> None:
    data = {
        "format": FORMAT,
        "game": game_name(case.book, path),
        "clause": case.clause,
        **_given(about=case.about, id=case.id, message=case.message, every=case.every),
        "options": case.options,
        **_given(
            inferred=case.inferred,
            earlier=case.earlier and _body(case.earlier),
            before=[_body(game) for game in case.before],
        ),
        **_body(case),
        **_given(views=plain(case.views), check=case.check),
    }
    write_text(path, dump_yaml(data))


def _given(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}


def _position(case: Case) -> dict[str, Any]:
    if case.state is None:
        return {}
    if case.face_down:
        return with_nulls(case.game, case.state, case.face_down)
    if case.in_full:
        return {"state": Codec(case.book).write_state(case.state)}
    return shorten(case.game, case.state)


def _body(case: Case) -> dict[str, Any]:
    codec = Codec(case.book)
    moves = [
        {
            "move": codec.write_move(play.move),
            "accepted": play.accepted,
            **_given(
                asked=list(play.asked), because=play.because, expect=[one.source for one in play.expect]
            ),
        }
        for play in case.moves
    ]
    return {
        **({} if case.seed is None else {"seed": case.seed}),
        **_given(deal=case.deal),
        **_position(case),
        **_given(expect=[one.source for one in case.expect]),
        "moves": moves,
        **_given(answer=case.answer),
    }
