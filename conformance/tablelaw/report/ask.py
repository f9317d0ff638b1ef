"""The answer to a question about a position, as text and as JSON."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from tablelaw_reference import Move, State
from tablelaw_reference.model import Basis, Slot

from tablelaw.rules.compare_states import normal
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.moves import canonical
from tablelaw.rules.position_text import (
    change_lines,
    difference,
    labelled,
    move_text,
    position_lines,
    slot_name,
    slot_text,
)
from tablelaw.rules.wording import headline, meaning, short_value
from tablelaw.text import indented, joined, printable, wrapped
from tablelaw.tools.ask.answers import Answer, MoveOutcome
from tablelaw.tools.ask.branching import Branch, grouped
from tablelaw.tools.play.typed_moves import spelled

Found = TypeVar("Found")
Key = TypeVar("Key", bound=Hashable)
ReadingList = list[dict[str, Any]]

_BASES = {
    "stated": "stated by the source",
    "implied": "implied by the source",
    "convention": "a convention: the source is silent",
}


def outcomes_json(answer: Answer[MoveOutcome]) -> dict[str, Any]:
    book, codec = answer.game.book, Codec(answer.game.book)
    entries = []
    for options, outcome in grouped(answer.branches, answer.choices, lambda outcome: outcome):
        entry = {"options": options, "accepted": outcome.state is not None}
        if outcome.row:
            entry |= {"because": outcome.row.clause, "reason": outcome.reason}
        if outcome.state:
            entry["state"] = codec.write_state(outcome.state)
        basis = outcome.row.basis if outcome.row else book.clauses[_granting(answer, outcome)].basis
        entries.append(entry | {"basis": basis.name, "move": codec.write_move(outcome.moves[-1])})
    house_rules = [{name: value} for name, value in answer.lesser]
    return {"answers": entries, "house_rules": house_rules, **_position_json(answer)}


def legal_json(answer: Answer[tuple[Move, ...]]) -> dict[str, Any]:
    book, codec = answer.game.book, Codec(answer.game.book)
    moves = [
        {"move": codec.write_move(move), "typed": spelled(book, move, short=False), "when": readings}
        for move, readings in _allowed(answer).items()
    ]
    return {"moves": moves, **_position_json(answer)}


def _position_json(answer: Answer[Any]) -> dict[str, Any]:
    return {
        "position": Codec(answer.game.book).write_state(answer.position.state),
        "turned_on": [slot.path for slot in answer.turned_on],
    }


def outcomes_text(answer: Answer[MoveOutcome]) -> str:
    book = answer.game.book
    moves = max((one.found.moves for one in answer.branches), key=len)
    asked = [line for move in moves for line in labelled("move", move_text(book, move))]
    notes = _filled_lines(answer)
    if any(one.found.by_chance for one in answer.branches):
        notes.append("Cards that the move draws are one example of what chance may give.")
    if answer.lesser:
        listed = ", ".join(f"{name}={short_value(value)}" for name, value in answer.lesser)
        notes += wrapped(f"House rules that change only what follows the move: {listed}.")
    blocks = verdict_blocks(answer, drawn=True)
    return joined([_position(answer), indented(asked), *blocks, _legend(answer, blocks), notes])


def verdict_blocks(answer: Answer[MoveOutcome], drawn: bool) -> list[list[str]]:
    """Return a block of lines for each ALLOWED or REFUSED verdict.

    The verdicts without house rules come first. Then come the house rules that change the outcome.
    """
    written = _narrowed(answer, {})
    usual, blocks = _verdicts(written), []
    for refused, readings in usual.items():
        when = _when(written, readings) or _always(answer)
        blocks.append(_verdict_block(written, refused, readings, when, drawn))
    for name, value in _house_values(answer):
        house = _narrowed(answer, {name: value})
        new_ending = _endings(house) != _endings(written)
        for refused, readings in _verdicts(house).items():
            if usual.get(refused) != readings or (new_ending and not refused):
                when = f"with the house rule {name}={short_value(value)} {_when(house, readings)}"
                readings = [{name: value, **one} for one in readings]
                blocks.append(_verdict_block(house, refused, readings, when, drawn and new_ending))
    return blocks


def _house_values(answer: Answer[Any]) -> list[tuple[str, Any]]:
    options = answer.game.book.options
    tried = [(name, value) for name, values in answer.choices.items() for value in values]
    return [(name, value) for name, value in tried if value not in options[name].open_values]


def _narrowed(answer: Answer[Found], house: dict[str, Any]) -> Answer[Found]:
    """Keep only the readings whose house rules are exactly `house`. With `{}`, keep those with none."""
    options = answer.game.book.options
    choices = {name: [house[name]] if name in house else options[name].open_values for name in answer.choices}
    kept = [
        one
        for one in answer.branches
        if all(value in choices[name] for name, value in one.options.items() if name in choices)
    ]
    return replace(answer, branches=kept, choices=choices)


def _verdicts(answer: Answer[MoveOutcome]) -> dict[MoveOutcome | None, ReadingList]:
    """Map each refusal to the readings that give it, and None to the readings that allow the move."""
    return _by_key(answer, answer.branches, lambda outcome: outcome if outcome.row else None)


def _endings(answer: Answer[MoveOutcome]) -> set[Hashable]:
    return {one.found.gist for one in answer.branches if one.found.state}


def _verdict_block(
    answer: Answer[MoveOutcome], refused: MoveOutcome | None, readings: ReadingList, when: str, drawn: bool
) -> list[str]:
    book, reading = answer.game.book, {**answer.game.fixed, **readings[0]}
    lines = wrapped(when, "REFUSED " if refused else "ALLOWED ")
    if refused and refused.row:
        if any(len(one.found.moves) > 1 for one in answer.branches):
            lines += indented(labelled("move", move_text(book, refused.moves[-1])))
        # A row with no reason of its own would only quote its clause, which is printed next anyway.
        lines += indented(labelled("reason", refused.reason)) if refused.row.reason else []
        return lines + _rule_lines(answer, refused.row.clause, refused.row.basis, reading)
    made = [one for one in answer.branches if one.found.state]
    clause = _granting(answer, made[0].found)
    lines += _rule_lines(answer, clause, book.clauses[clause].basis, reading)
    return lines + (_changes(answer, made) if drawn else [])


def legal_text(answer: Answer[tuple[Move, ...]]) -> str:
    game, state = answer.game, answer.position.state
    # Mention a house rule only where it allows an extra move. Almost every move is forbidden by one house
    # rule or another, so those that forbid a move are not mentioned.
    allowed = _allowed(answer) | _allowed(_narrowed(answer, {}))
    distinct = [move for move in allowed if canonical(game, state, move) == move]
    width = max((len(spelled(game.book, move, short=False)) for move in distinct), default=0)
    blocks: dict[str, list[str]] = {}
    for move in sorted(distinct, key=lambda move: allowed[move] != [{}]):
        when = _when(answer, allowed[move]) or _always(answer)
        line = f"  {spelled(game.book, move, short=False):<{width}}  {move_text(game.book, move)}"
        blocks.setdefault(when, wrapped(when, "ALLOWED ")).append(printable(line))
    notes = ["One empty pile stands for them all."] if len(distinct) < len(allowed) else []
    listed = list(blocks.values()) or [["No move is allowed."]]
    return joined([_position(answer), *listed, _legend(answer, listed), notes + _filled_lines(answer)])


def _allowed(answer: Answer[tuple[Move, ...]]) -> dict[Move, ReadingList]:
    found = [Branch(one.options, frozenset(one.found)) for one in answer.branches]
    moves = dict.fromkeys(move for one in answer.branches for move in one.found)
    return {move: _by_key(answer, found, frozenset([move]).issubset)[True] for move in moves}


def _by_key(
    answer: Answer[Any], found: Sequence[Branch[Any]], key: Callable[[Any], Key]
) -> dict[Key, ReadingList]:
    groups: dict[Key, ReadingList] = {}
    for one in grouped(found, answer.choices, key):
        groups.setdefault(one.found, []).append(one.options)
    return groups


def _granting(answer: Answer[MoveOutcome], outcome: MoveOutcome) -> str:
    return answer.game.book.moves[outcome.moves[-1][0]].clause


def _rule_lines(answer: Answer[Any], clause: str, basis: Basis, reading: dict[str, Any]) -> list[str]:
    book = answer.game.book
    rule = labelled("rule", f"{clause}  {headline(book, clause, reading)}")
    return indented(rule + labelled("basis", _BASES[basis.name]))


def _changes(answer: Answer[MoveOutcome], made: list[Branch[MoveOutcome]]) -> list[str]:
    """Describe what the move changes. Changes that happen under the same readings are grouped together."""
    book, before = answer.game.book, answer.position.state
    seen = [Branch(one.options, _seen(answer, one.found.state or before)) for one in made]
    start = _seen(answer, before)
    parts: dict[str, dict[int, Any]] = {"": {}}
    for slot in sorted(book.slots, key=lambda slot: slot.field.shape != "result"):
        for value, readings in _by_key(answer, seen, _value_of(slot)).items():
            when = _when(answer, readings)
            mere_count = slot.field.shape == "bag" and value and not any(value)
            if value != _value_of(slot)(start) and not (when and mere_count):
                parts.setdefault(when, {})[slot.index] = value
    lines = []
    for when, values in parts.items():
        state = tuple(values.get(index, value) for index, value in enumerate(start))
        grids = [index for index in values if book.slots[index].field.shape == "grid"]
        drawn = []
        for index in grids:
            _, squares = difference(book, index, start[index], state[index])
            drawn += labelled(slot_name(book.slots[index]), squares)
        drawn += change_lines(book, state, values.keys() - grids)
        if drawn:
            lines += indented([*wrapped(f"then, {when}:" if when else "then:", hang=6), *indented(drawn)])
    for clause in dict.fromkeys(clause for one in made for clause in one.found.conventions):
        readings = _by_key(answer, made, _rests_on(clause))[True]
        said = f"what follows rests in part on a convention of {clause} {_when(answer, readings)}"
        lines += indented(labelled("note", said))
    return lines


def _rests_on(clause: str) -> Callable[[MoveOutcome], bool]:
    return lambda outcome: clause in outcome.conventions


def _value_of(slot: Slot) -> Callable[[State], Any]:
    def value(state: State) -> Any:
        held = state[slot.index]
        return normal(slot, held) if slot.field.shape == "bag" and all(held) else held

    return value


def _seen(answer: Answer[Any], state: State) -> State:
    """Hide the cards that the player to move cannot see.
    Still show the slots that the user specified, and those whose contents could change the answer."""
    book, position = answer.game.book, answer.position
    view = answer.game.view(state, position.state[book.turn])
    hidden = position.free - {slot.index for slot in answer.turned_on}
    return tuple(view[index] if index in hidden else value for index, value in enumerate(state))


def _position(answer: Answer[Any]) -> list[str]:
    return indented(position_lines(answer.game.book, _seen(answer, answer.position.state)))


def _always(answer: Answer[Any]) -> str:
    if _house_values(answer):
        return "however the open questions are read"
    return "under every reading" + (" with the options that were set" if answer.game.fixed else "")


def _when(answer: Answer[Any], readings: ReadingList) -> str:
    """Describe a set of readings as an "if ..." phrase, or return an empty string if it is every reading."""
    terms = [{name: [value] for name, value in one.items()} for one in readings]
    for name in reversed(list(dict.fromkeys(name for one in readings for name in one))):
        merged: dict[str, dict[str, list[Any]]] = {}
        for term in terms:
            others = str([name in term, *(item for item in term.items() if item[0] != name)])
            if merged.setdefault(others, term) is not term:
                merged[others][name] += term[name]
        terms = list(merged.values())
        for term in terms:
            if len(term.get(name, ())) == len(answer.choices[name]):
                del term[name]
    if not all(terms):
        return ""
    said = [
        " and ".join(f"{name}={'|'.join(short_value(v) or 'none' for v in term[name])}" for name in term)
        for term in terms
    ]
    return "if " + ", or if ".join(said)


def _legend(answer: Answer[Any], blocks: list[list[str]]) -> list[str]:
    """Explain each option that the blocks mention: its question, and the meanings of its values."""
    lines, named = [], dict.fromkeys(re.findall(r"(\w+)=", joined(blocks)))
    for name in (name for name in named if name in answer.choices):
        option = answer.game.book.options[name]
        kind = "left open" if option.kind == "open" else f"{short_value(option.default) or 'none'} as written"
        lines += wrapped(option.question, f"{name} ({kind}): ", 2)
        typed = {value: short_value(value) for value in answer.choices[name] if option.meanings}
        for value, word in typed.items():
            mark = " A house rule." if value in option.house else ""
            lines += wrapped(meaning(option, value) + mark, f"  {word:<{max(map(len, typed.values()))}}  ")
    return lines


def _filled_lines(answer: Answer[Any]) -> list[str]:
    book, state = answer.game.book, answer.position.state

    def filled(slot: Slot) -> str:
        text = slot_text(book, slot.index, state[slot.index])
        return f"{slot_name(slot)} ({'empty' if not text.strip('- ') else text})"

    if not answer.turned_on:
        return []
    return wrapped(f"The answer turns on what was filled in: {', '.join(map(filled, answer.turned_on))}.")
