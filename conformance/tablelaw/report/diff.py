"""Report where two engines differ, as text and as JSON."""

from typing import Any

from tablelaw.report import result_words
from tablelaw.rulebook import Rulebook
from tablelaw.rules.codec import Codec
from tablelaw.rules.compare import unequal
from tablelaw.rules.drawing import change_lines, labelled, move_text, position_lines
from tablelaw.rules.wording import set_flags
from tablelaw.run.diff import Comparison, Difference, Side
from tablelaw.text import counted, indented, joined, wrapped

_SIDES = {
    "old": "The rules side with the old engine.",
    "new": "The rules side with the new engine.",
    "both": "The rules allow both.",
    "neither": "The rules side with neither engine.",
}
_APART = "their shuffles differ and neither could be put into the other's position"


def comparison_text(found: Comparison) -> str:
    extent = f"{counted(found.games, 'game')}, {counted(found.moves, 'move')}, seed {found.seed}"
    if found.parting:
        return joined([*_parting(found.book, found.parting), [f"DIFFER  {extent}"]])
    if not found.moves:
        cause = (
            f"{_APART}. Give one of them `load`"
            if found.cut_short
            else "there was none that both engines answered"
        )
        return "\n".join(wrapped(f"No move could be compared, since {cause}.", "INCONCLUSIVE  "))
    note = f"{counted(found.cut_short, 'game')} stopped early, since {_APART}."
    return "\n".join([f"SAME  No difference in {extent}", *(wrapped(note, "  ") if found.cut_short else ())])


def _parting(book: Rulebook, parting: Difference) -> list[list[str]]:
    old, new = parting.old.step, parting.new.step
    where = f"move {parting.number}" if old.move else "a position" if old.before else "the deal"
    blocks = [position_lines(book, old.before, marked=[book.turn]) if old.before else []]
    blocks.append(labelled("move", move_text(book, old.move)) if old.move else [])
    slots = unequal(book, old.after, new.after) if old.after and new.after else ()
    for label, side in (("old", parting.old), ("new", parting.new)):
        step = side.step
        answer = f": {result_words.answer(step)}" if step.move or not step.after else ""
        lines = labelled(label, side.name + answer)
        if step.after and bool(old.accepted) == bool(new.accepted):
            lines += indented(change_lines(book, step.after, slots))
        for failure in side.failures:
            house = f" It would conform with {set_flags(failure.house)}." if failure.house else ""
            lines += wrapped(failure.message + house, f"  breaks {failure.clause}: ", 4)
        blocks.append(lines)
    return [
        wrapped(f"The engines differ at {where} of the game with seed {parting.seed}. {parting.what}"),
        *map(indented, blocks),
        [_SIDES[parting.rules_side_with]],
    ]


def comparison_json(found: Comparison) -> dict[str, Any]:
    codec, parting = Codec(found.book), found.parting

    def side(one: Side) -> dict[str, Any]:
        return {
            "engine": one.name,
            "accepted": one.step.accepted,
            "state": one.step.after and codec.write_state(one.step.after),
            "failures": [{"id": f.id, "clause": f.clause, "message": f.message} for f in one.failures],
        }

    return {
        "format": 1,
        "command": "diff",
        "game": found.book.id,
        "verdict": {0: "same", 1: "differ", 3: "inconclusive"}[found.status],
        "seed": found.seed,
        "games": found.games,
        "moves": found.moves,
        "parting": parting
        and {
            "message": parting.what,
            "seed": parting.seed,
            "step": parting.number,
            "state": parting.old.step.before and codec.write_state(parting.old.step.before),
            "move": parting.old.step.move and codec.write_move(parting.old.step.move),
            "old": side(parting.old),
            "new": side(parting.new),
            "rules_side_with": parting.rules_side_with,
        },
    }
