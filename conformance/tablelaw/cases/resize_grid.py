"""Fit an example to an engine whose grid has another size, by removing or adding empty rows and columns."""

from dataclasses import replace

from tablelaw_reference import State

from tablelaw.cases.case_format import Case
from tablelaw.rules.invariants import words_in


def regridded(case: Case, opening: State) -> Case:
    """Resize a case's grids to match `opening`, the engine's deal. The case's expected answers may then no
    longer apply. Return the case unchanged if its cards do not fit."""
    assert case.state
    state, moves, options = list(case.state), [list(play.move) for play in case.moves], dict(case.options)
    for slot in (slot for slot in case.book.slots if slot.field.shape == "grid"):
        for axis, side in enumerate(slot.field.size):
            lines, size = state[slot.index], len(opening[slot.index][0] if axis else opening[slot.index])
            lines = list(zip(*lines, strict=True) if axis else lines)
            kept = list(range(len(lines)))
            if len(kept) != size:
                if side.source not in case.book.options:
                    return case
                options[side.source] = size
            while len(kept) != size:
                taken = [-1, len(lines), *(at for at in kept if any(lines[at]))]
                loneliest = max(kept, key=lambda at: min(abs(at - other) for other in taken))
                if any(lines[loneliest]):
                    return case
                place = kept.index(loneliest)
                kept[place : place + 1] = [loneliest] * (2 if len(kept) < size else 0)
            lines = [lines[at] for at in kept]
            state[slot.index] = tuple(zip(*lines, strict=True) if axis else lines)
            for move in moves:
                for at, domain in enumerate(case.book.moves[move[0]].params.values(), 2):
                    if side.source in words_in(case.book, [domain]):
                        move[at] = min(range(size), key=lambda new: abs(kept[new] - move[at]))
    plays = (play._replace(move=tuple(move)) for play, move in zip(case.moves, moves, strict=True))
    return replace(case, state=tuple(state), moves=tuple(plays), options=options)
