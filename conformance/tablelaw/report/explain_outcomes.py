"""Describe the outcome of a scene's move or deal, and how it differs between the values of an option."""

from collections.abc import Collection
from typing import Any

from tablelaw_reference import State

from tablelaw.compiled.game import game_for
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import plain_census, size_of, unequal
from tablelaw.rules.moves import outside
from tablelaw.rules.position_text import (
    in_order,
    labelled,
    move_text,
    position_lines,
    slot_name,
    slot_text,
)
from tablelaw.rules.refusal_reasons import reason
from tablelaw.rules.wording import headline, meaning, short_value, value_text
from tablelaw.text import counted, indented, printable, wrapped
from tablelaw.tools.explain.explanation import Explanation
from tablelaw.tools.explain.find_position import Scene, SceneOutcome
from tablelaw.tools.other_readings import possible_values

_SEVERAL = 3


def compared_lines(explanation: Explanation, scene: Scene) -> list[str]:
    """Describe the changes that all the option's values share, and then what is specific to each value."""
    book, option = explanation.book, explanation.book.options[explanation.subject]
    ends = [outcome.last for outcome in scene.outcomes if outcome.last]
    apart = sorted({index for end in ends for index in unequal(book, ends[0], end)})
    lines: list[str] = []
    if scene.state and apart:
        alike = [index for index in unequal(book, scene.state, ends[0]) if index not in apart]
        lines += labelled("each time", *_slots(book, ends[0], alike)) if alike else []
    groups: dict[tuple[str, ...], list[Any]] = {}
    for outcome in scene.outcomes:
        said = outcome_lines(explanation, scene, outcome, apart)
        if scene.state and outcome.last and (grown := _growth(book, scene.state, outcome.last, apart)):
            said += labelled("cards", "; ".join(grown))
        groups.setdefault(tuple(said), []).append(outcome.value)
    for text, values in groups.items():
        means = meaning(option, values[0]) if len(values) == 1 else ""
        lines += ["", *wrapped(f"{option.name}={' or '.join(map(short_value, values))}  {means}", hang=4)]
        lines += indented(text)
    shown = [outcome.value for outcome in scene.outcomes]
    possible = possible_values(book, option, explanation.options | scene.options) if option.values else []
    if absent := [short_value(value) for value in possible if value not in shown]:
        lines += ["", printable(f"{option.name}={' or '.join(absent)}"), "  this position does not arise"]
    return lines


def outcome_lines(
    explanation: Explanation, scene: Scene, outcome: SceneOutcome, only: Collection[int] = ()
) -> list[str]:
    """Describe one outcome. For an accepted move, list the slots in `only`, or else all that change."""
    book, last = explanation.book, outcome.last
    if last is None:
        assert outcome.because
        clause = headline(book, outcome.because, _reading(explanation, scene, outcome))
        why = refusal_reason(explanation, scene, outcome)
        because = labelled("because", why) if why != clause else []
        return labelled("refused", f"{outcome.because}  {clause}") + because
    if scene.state is None:
        first = scene.outcomes[0].after
        assert first
        return _deal_lines(book, first, last)
    then = [line for move, _ in outcome.then for line in labelled("then", move_text(book, move))]
    changed = _slots(book, last, only or unequal(book, scene.state, last))
    return then + labelled("outcome" if then else "accepted", *(changed or ["nothing changes"]))


def refusal_reason(explanation: Explanation, scene: Scene, outcome: SceneOutcome) -> str:
    assert scene.state and scene.move
    game = game_for(explanation.book, _reading(explanation, scene, outcome))
    if outcome.broken:
        return reason(game, scene.state, scene.move, outcome.broken)
    return printable(f"the game has no such {outside(game, scene.state, scene.move)}")


def _reading(explanation: Explanation, scene: Scene, outcome: SceneOutcome) -> dict[str, Any]:
    own = {explanation.subject: outcome.value} if explanation.subject in explanation.book.options else {}
    return explanation.options | scene.options | own


def _growth(book: Rulebook, before: State, after: State, indexes: Collection[int]) -> list[str]:
    """Say which zones gain or lose several cards. A drawing of the new state would not show that."""
    said = []
    for slot in (book.slots[index] for index in indexes if book.slots[index].field.kind):
        had, has = (size_of(slot, state) for state in (before, after))
        if abs(has - had) >= _SEVERAL:
            said.append(f"{slot_name(slot)} {'gains' if has > had else 'loses'} {abs(has - had)}")
    return said


def _deal_lines(book: Rulebook, first: State, dealt: State) -> list[str]:
    """Say how the deal `dealt` differs from the deal `first`."""
    lines = []
    for kind in book.kinds.values():
        home = next((slot for slot in book.slots if slot.field.kind is kind), None)
        usual, held = plain_census(book, kind, first), plain_census(book, kind, dealt)
        if home and usual != held:
            odd = {"without": usual - held, "with": held - usual}
            said = [f"{word} {value_text(in_order(home, odd[word].elements()))}" for word in odd if odd[word]]
            lines += labelled(kind.name, f"{held.total()} in all: {'; '.join(said)}")
    changed = unequal(book, first, dealt)
    # If the decks differ, report only that. Any other difference would just come from the shuffle.
    if lines or not changed:
        return lines or ["as above"]
    return position_lines(book, dealt, marked=[book.turn], only=changed)


def _slots(book: Rulebook, state: State, indexes: Collection[int]) -> list[str]:
    def text(index: int) -> str:
        slot = book.slots[index]
        if slot.field.visible == "nobody" and slot.field.shape == "bag":
            return counted(len(state[index]), "card")
        return slot_text(book, index, state[index])

    return [f"{slot_name(book.slots[index])}: {text(index)}" for index in indexes]
