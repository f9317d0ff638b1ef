"""Check whether a position is valid, and explain what is wrong with an invalid one."""

from collections.abc import Sequence

from tablelaw_reference import Condition, InputError, RulebookError, State, is_over

from tablelaw.compiled.game import Game
from tablelaw.rules.invariants import holds, words
from tablelaw.rules.wording import clause_text, short_value
from tablelaw.tools.ask.branching import branches, open_choices


def broken_rows(game: Game, state: State) -> list[Condition]:
    """List the invariants and the `positions` rows that a state breaks.
    `positions` rows are skipped if they are marked `edited` or `doubtful`, or if the game is over."""
    binding = [row for row in game.book.positions if not (row.edited or row.doubtful or is_over(state))]
    return [row for row in (*game.book.invariants, *binding) if not keeps(game, row, state)]


def keeps(game: Game, row: Condition, state: State) -> bool:
    try:
        return holds(game, row, state)
    except RulebookError:
        # A typed position may be so unlike any real game that the row cannot be evaluated.
        return False


def faults(game: Game, state: State) -> list[Condition]:
    """Run `broken_rows` under every combination of the open options' values, and return the shortest list."""
    found = []
    for one in branches(game, open_choices(game.book, game.fixed), lambda under: broken_rows(under, state)):
        if not one.found:
            return []
        found.append(one.found)
    return min(found, key=len)


def refusal(game: Game, rows: Sequence[Condition], lead: str = "this position cannot be") -> InputError:
    book, lines = game.book, [f"{lead}."]
    reading = book.defaults | game.fixed
    for row in rows[:3]:
        said = " ".join(str(row.says or row.that.source).split())
        used = words(book, row) - book.fields.keys()
        limits = [
            f"{name}={short_value(reading[name])}" for name in book.options if name in used - {"players"}
        ]
        lines.append(f"It must hold that {said}" + (f" ({', '.join(limits)})." if limits else "."))
        lines.append(f"  {row.clause}  {clause_text(book, row.clause, game.fixed)}")
    return InputError("\n".join(lines))
