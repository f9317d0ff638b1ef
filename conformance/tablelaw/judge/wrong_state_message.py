"""Say in one sentence how an engine's state differs from the one that the tables give."""

from collections import Counter
from collections.abc import Sequence

from tablelaw_reference import model

from tablelaw.judge.compare_step import Outcome
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import size_of
from tablelaw.rules.invariants import words_in
from tablelaw.rules.position_text import cards_text, difference, in_order
from tablelaw.rules.steps import Step
from tablelaw.text import counted


def what_differs(book: Rulebook, step: Step, outcome: Outcome) -> str:
    """Describe one wrong slot. A variable is preferred, since a wrong one may be why the zones differ."""
    expected, found = outcome.expected, outcome.found
    assert expected and found
    slots = [book.slots[index] for index in outcome.differing]
    surplus = {slot: size_of(slot, found) - size_of(slot, expected) for slot in slots if slot.field.kind}
    slot = min(
        slots, key=lambda s: (s in surplus, not surplus.get(s), s.index in step.face_down, s.owner is None)
    )
    name = f"`{slot.field.name}`" if slot.owner is None else f"player {slot.owner}'s {slot.field.name}"
    if not (more := surplus.get(slot)):
        if slot.index in step.face_down:
            return f"{name} has other cards than it should"
        ours, theirs = expected[slot.index], found[slot.index]
        if slot.field.shape == "bag":
            extra, missing = (
                cards_text(slot, in_order(slot, (Counter(one) - Counter(other)).elements()))
                for one, other in ((theirs, ours), (ours, theirs))
            )
            return f"{name} has {extra}, and should have {missing}"
        ours, theirs = difference(book, slot.index, ours, theirs)
        return (
            f"{name} has {theirs}, and should have {ours}"
            if slot in surplus
            else f"{name} is {theirs}, and should be {ours}"
        )
    if not step.before:
        held = counted(size_of(slot, found), "card")
        return f"{name} has {held}, and should have {size_of(slot, expected) or 'none'}"
    due = sum(len(draw.drawn) for draw in outcome.draws if draw.target == slot.index)
    if (
        slot.owner is not None
        and due + more >= 0
        and any(_draws(book, s, slot) and n * more < 0 for s, n in surplus.items())
    ):
        return f"player {slot.owner} draws {counted(due + more, 'card')}, and should draw {due or 'none'}"
    change = size_of(slot, found) - size_of(slot, step.before)
    did = (
        f"{'gains' if change > 0 else 'loses'} {counted(abs(change), 'card')}" if change else "keeps its size"
    )
    due = change - more
    return f"{name} {did}, and should " + (
        f"{'gain' if due > 0 else 'lose'} {abs(due)}" if due else "keep its size"
    )


def _draws(book: Rulebook, source: model.Slot, target: model.Slot) -> bool:
    verbs: Sequence[model.Draw] = [
        row.verb for row in book.effects.values() if isinstance(row.verb, model.Draw)
    ]
    return any(
        source.field.name in words_in(book, [verb.source])
        and target.field.name in words_in(book, [verb.target])
        for verb in verbs
    )
