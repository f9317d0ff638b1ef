"""Report where two engines differ, as text and as JSON."""

from typing import Any

from tablelaw.report import result_messages
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import unequal
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.position_text import change_lines, labelled, move_text, position_lines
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
    if found.difference:
        return joined([*_difference_blocks(found.book, found.difference), [f"DIFFER  {extent}"]])
    if not found.moves:
        cause = (
            f"{_APART}. Give one of them `load`"
            if found.cut_short
            else "there was none that both engines answered"
        )
        return "\n".join(wrapped(f"No move could be compared, since {cause}.", "INCONCLUSIVE  "))
    note = f"{counted(found.cut_short, 'game')} stopped early, since {_APART}."
    return "\n".join([f"SAME  No difference in {extent}", *(wrapped(note, "  ") if found.cut_short else ())])


def _difference_blocks(book: Rulebook, difference: Difference) -> list[list[str]]:
    old, new = difference.old.step, difference.new.step
    where = f"move {difference.number}" if old.move else "a position" if old.before else "the deal"
    blocks = [position_lines(book, old.before, marked=[book.turn]) if old.before else []]
    blocks.append(labelled("move", move_text(book, old.move)) if old.move else [])
    slots = unequal(book, old.after, new.after) if old.after and new.after else ()
    for label, side in (("old", difference.old), ("new", difference.new)):
        step = side.step
        answer = f": {result_messages.answer(step)}" if step.move or not step.after else ""
        lines = labelled(label, side.name + answer)
        if step.after and bool(old.accepted) == bool(new.accepted):
            lines += indented(change_lines(book, step.after, slots))
        for failure in side.failures:
            house = f" It would conform with {set_flags(failure.house)}." if failure.house else ""
            lines += wrapped(failure.message + house, f"  breaks {failure.clause}: ", 4)
        blocks.append(lines)
    return [
        wrapped(f"The engines differ at {where} of the game with seed {difference.seed}. {difference.what}"),
        *map(indented, blocks),
        [_SIDES[difference.rules_side_with]],
    ]


def comparison_json(found: Comparison) -> dict[str, Any]:
    codec, difference = Codec(found.book), found.difference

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
        "parting": difference
        and {
            "message": difference.what,
            "seed": difference.seed,
            "step": difference.number,
            "state": difference.old.step.before and codec.write_state(difference.old.step.before),
            "move": difference.old.step.move and codec.write_move(difference.old.step.move),
            "old": side(difference.old),
            "new": side(difference.new),
            "rules_side_with": difference.rules_side_with,
        },
    }
