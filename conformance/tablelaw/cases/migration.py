"""Convert the failure ids that tablelaw 0.1 wrote, in known failures and cases, to current ids.

Most 0.1 ids name a type of move, and many name a row of the tables. A current id is returned unchanged,
except that `CLAUSE/state` also yields the ids for a game that ends wrongly, such as `CLAUSE/ends-early`.
"""

import re
from fnmatch import fnmatchcase

from tablelaw.judge.result import Known
from tablelaw.rulebook import Rulebook
from tablelaw.rules.moves import family, first_like

_ENDINGS = ("ends-early", "plays-on", "wrong-winner")


def migrated(book: Rulebook, entry: Known) -> list[Known]:
    """Convert an entry to current ids. One old id can map to several, so this returns a list."""
    clause, *parts = entry.id.split("/")
    move = next((part for part in parts if part in book.moves), None)
    parts = [part for part in parts if part != move]
    only = entry.when or (move and f"move == {move!r}")
    found = [(id, entry.when) for id in _ids(book, clause, parts, move)]
    if clause in ("engine.crash", "engine.timeout", "engine.protocol") and move and not parts:
        found = [(f"{clause}/legal-move", only)]
    # When several move types share `require` rows, the current id for a refused or skipped move begins with
    # the clause of the first of those types (see `family`). A 0.1 id began with the move's own clause.
    for name, one in book.moves.items():
        for answer in ("refused", "skipped"):
            id = f"{book.moves[family(book, name)].clause}/{answer}"
            if fnmatchcase(f"{one.clause}/{name}/{answer}", entry.id) and not fnmatchcase(id, entry.id):
                found = [*(found if "*" in entry.id else ()), (id, entry.when or f"move == {name!r}")]
    return [entry._replace(id=id, when=when, formerly=(entry.id,)) for id, when in dict.fromkeys(found)]


def migrated_rate(entry: Known, rate: float) -> Known:
    """Convert a known failure's `rate` from tablelaw 0.1. That rate was a share of all moves, and a run was
    allowed four times as much. A current rate is a share of only the moves that could show the failure."""
    # 0.1 did not store how many moves could show the failure. Assume 1 in 5, or 1 in 20 if the failure is an
    # accepted illegal move, which only the probes of one row can show.
    one_in = 20 if entry.id.endswith("/accepted") else 5
    return entry._replace(rate=min(1.0, rate * (4 * one_in)) or 1e-9)


def _ids(book: Rulebook, clause: str, parts: list[str], move: str | None) -> list[str]:
    match parts:
        case [row_id, "accepted"] if move:
            rows = (row for row in book.moves[move].require if (row.clause, row.id) == (clause, row_id))
            return [f"{clause}/{next((first_like(book, row).id for row in rows), row_id)}/accepted"]
        case ["conservation", how]:
            verbs = [
                verb
                for verb in ("loses", "gains", "changes")
                if re.search(rf"(^|-){verb[:3]}\w+($|-in-)", how)
            ]
            return [f"{clause}/conservation/{next(iter(verbs), how)}"]
        case [*_, "convention"]:
            return [f"{clause}/{'/'.join(parts)}/*"]
        case [zone] if clause == "engine.refusal":
            return [f"{clause}/{'state' if zone in book.fields and zone != 'result' else zone}"]
        case [_, "deal", "missed" | "undue" | "state"]:
            return [f"{clause}/deal"]
        case [_, "missed" | "undue" | "state"] if move:
            places = (
                f"{clause}/{param}/ignored"
                for param in book.moves[move].params
                if param not in book.moves[move].kinds
            )
            return [*_ids(book, clause, ["state"], None), *places]
        case ["state"]:
            return [f"{clause}/{name}" for name in ("state", *_ENDINGS)]
    return ["/".join([clause, *parts])]
