"""Name the clause and the cause of a disagreement."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import ne
from typing import NamedTuple

from tablelaw_reference import Rulebook, RulebookError, Seeded, State, is_over
from tablelaw_reference.model import Condition, Create, Effect, End, Kind, MoveCards, result_of

from tablelaw.compiled.game import Game
from tablelaw.judge.conventions import Convention, departed_from, of_clause, of_row, with_another_value
from tablelaw.judge.mirror import Mirror
from tablelaw.judge.result import Failure
from tablelaw.judge.step import Outcome, examine
from tablelaw.rules.compare import cards_in, census, differences, unconserved, unequal
from tablelaw.rules.drawing import card_text, move_text, slot_name
from tablelaw.rules.invariants import result_invariants
from tablelaw.rules.moves import pile_params
from tablelaw.rules.reasons import reason
from tablelaw.rules.steps import Step


class Flip(NamedTuple):
    """A row that the engine left out, or ran although it was not due."""

    row: Effect
    kind: str
    left: tuple[int, ...]
    """The slots that still differ, since a finished game matches in its result alone."""


def blame(game: Game, step: Step, outcome: Outcome) -> list[Failure]:
    """The failures of one step, each under its id of the released form and with the id of its cause."""
    failures = _blamed(game, step, outcome)
    convention = departed_from(game.book, step, outcome) or with_another_value(game, step, outcome)
    failures = [_against(convention or one.convention, one) for one in failures]
    # A convention may leave a zone open, but not that a card goes to another pile than the move names.
    if convention and outcome.fault != "state":
        return failures
    if outcome.fault in ("accepted", "state") and (ignored := _other_place(game, step)):
        clause, param = ignored
        message = f"{_what(game.book, step)}: the engine takes another place than `{param}` names"
        return [
            replace(
                failures[0],
                clause=clause,
                message=message,
                kind="state",
                cause=f"{clause}/{param}/ignored",
                convention=None,
            )
        ]
    return failures


def _against(convention: Convention | None, failure: Failure) -> Failure:
    """All that an engine does otherwise under one convention is one cause."""
    return (
        replace(failure, convention=convention, clause=convention.clause, cause=convention.id)
        if convention
        else failure
    )


def _other_place(game: Game, step: Step) -> tuple[str, str] | None:
    """If the engine rightly made the same move with another pile or square: its clause, and the parameter."""
    # A finished game shows no places: any move that ends it alike would pass for the one made.
    if not (step.before and (move := step.move)) or (step.after and is_over(step.after)):
        return None
    move_type = game.book.moves[move[0]]
    for other in sorted(game.legal(step.before), key=lambda other: sum(map(ne, other, move))):
        differing = [at for at in range(len(move)) if other[:2] == move[:2] and other[at] != move[at]]
        if not differing or any(type(move[at]) is not int for at in differing):
            continue
        if not examine(game, step._replace(move=other)).fault:
            param, piles = (
                list(move_type.params)[differing[-1] - 2],
                pile_params(move_type).get(differing[-1]),
            )
            named = piles and f"{piles.source}[{param}]"
            arriving = (
                row.arrives
                for row in move_type.effects
                if isinstance(row.verb, MoveCards) and row.verb.target.source == named
            )
            return next(arriving, None) or move_type.clause, param
    return None


def _blamed(game: Game, step: Step, outcome: Outcome) -> list[Failure]:
    """One failure for a move. A deal can have a wrong deck and be wrongly dealt as well."""
    book, move = game.book, outcome.move
    if move is None:
        firsts = {row.clause: row for row in reversed(outcome.broken)}
        failures = [_invariant(game, step, row) for row in reversed(firsts.values())]
        return failures + ([_wrong_state(game, step, outcome)] if outcome.differing else [])
    if outcome.fault == "accepted":
        row = book.conditions[outcome.rows[0]]
        first = next(
            one
            for one in book.conditions.values()
            if (one.clause, one.that.source) == (row.clause, row.that.source)
        )
        message = f"{_what(book, step)}: the engine accepted this illegal move"
        return [
            replace(
                _failure(row.clause, row.id, step, "accepted", message, should_accept=False),
                kind="accepted",
                reason=reason(game, step.before, move, row) if step.before else None,
                cause=f"{row.clause}/{first.id}/accepted",
            )
        ]
    if outcome.fault == "refused":
        answer = "skipped" if step.accepted is None else "refused"
        message = f"{_what(book, step)}: the engine {answer} this legal move"
        return [
            replace(
                _failure(book.moves[move[0]].clause, "", step, answer, message, should_accept=True),
                kind="refused",
            )
        ]
    if outcome.fault == "conservation":
        failure = _unconserved(book, step, outcome)
    elif outcome.differing:
        failure = _wrong_state(game, step, outcome)
    else:
        failure = _invariant(game, step, outcome.broken[0])
    return [replace(failure, should_accept=True, expected=outcome.expected)]


def changed_by_refusal(book: Rulebook, step: Step) -> Failure | None:
    before, after = step.before, step.after
    assert before is not None and after is not None
    slots = differences(book, before, after)
    if not slots and is_over(before) and unconserved(book, before, after):
        slots = unequal(book, before, after)
    if not slots:
        return None
    ended = result_of(before) != result_of(after)
    change = "changed the result" if ended else f"changed {_names(book, slots)}"
    return Failure(
        id=f"engine.refusal/{book.slots[slots[0]].field.name}",
        clause="engine.refusal",
        message=f"{_what(book, step)}: the engine refused, and {change}",
        step=step,
        expected=before,
        differing=slots,
        kind="" if ended else "half-made",
    )


def _failure(clause: str, row: str, step: Step, kind: str, message: str, **fields: object) -> Failure:
    cause = "/".join(filter(None, [clause, row, step.move[0] if step.move else "deal", kind]))
    return Failure(cause, clause, message, step, cause=cause, **fields)  # type: ignore[arg-type]


def _what(book: Rulebook, step: Step) -> str:
    return move_text(book, step.move) if step.move else "the deal"


def _names(book: Rulebook, slots: Iterable[int]) -> str:
    return ", ".join(slot_name(book.slots[index]) for index in slots)


def _listed(kind: Kind, cards: Counter[str]) -> str:
    shown = [card_text(kind, card) for card in kind.cards for _ in range(cards[card])]
    return " ".join(shown[:14]) + (f" and {len(shown) - 14} more" if len(shown) > 14 else "")


def _invariant(game: Game, step: Step, row: Condition) -> Failure:
    book = game.book
    message = f"it does not hold that {row.says}"
    kinds = [kind for kind in book.kinds.values() if kind.clause == row.clause]
    if kinds and step.after:
        counts = (f"{census(book, kind, step.after).total()} {kind.name}" for kind in kinds)
        message = (
            f"the engine has {', '.join(counts)}{_against_the_deal(game, kinds, step.after)}, so {message}"
        )
    failure = replace(
        _failure(row.clause, row.id, step, "", f"{_what(book, step)}: {message}"), kind="invariant"
    )
    return replace(
        failure, cause=f"{row.clause}/{row.id}" if step.move else failure.cause, convention=of_row(row)
    )


def _against_the_deal(game: Game, kinds: list[Kind], state: State) -> str:
    """The cards that are missing and those that are extra, beside a deal by the tables."""
    told, (dealt, _) = "", game.deal(Seeded(0))
    for kind in kinds:
        ours, theirs = census(game.book, kind, dealt), census(game.book, kind, state)
        if any(all(kind.plain[card] == card for card in side) for side in (ours, theirs)):
            ours, theirs = (Counter(kind.plain[card] for card in side.elements()) for side in (ours, theirs))
        told += "".join(
            f"; {word} {_listed(kind, cards)}"
            for word, cards in (("missing", ours - theirs), ("extra", theirs - ours))
            if cards
        )
    return told


def _unconserved(book: Rulebook, step: Step, outcome: Outcome) -> Failure:
    before, expected, found = step.before, outcome.expected, outcome.found
    assert before and expected and found
    kind = unconserved(book, before, found)
    assert kind
    had, has = census(book, kind, before), census(book, kind, found)
    changes = [(had - has, "loses"), (has - had, "gains")]
    told = " and ".join(f"{verb} {_listed(kind, cards)}" for cards, verb in changes if cards)

    def error(index: int) -> int:
        ours, theirs = (Counter(cards_in(book.slots[index], state[index])) for state in (expected, found))
        return (ours - theirs).total() + (theirs - ours).total()

    slots = tuple(i for i in unequal(book, expected, found) if book.slots[i].field.kind is kind)
    verb = "changes" if had - has and has - had else "loses" if had - has else "gains"
    # A fault in a player's own zone is kept apart from one among the shared zones.
    zone = book.slots[max(slots, key=error)].field
    cause = f"{verb}-in-{zone.name}" if zone.owned else verb
    message = f"{_what(book, step)}: the game {told}"
    failure = _failure(kind.clause, "conservation", step, cause, message, differing=slots)
    return replace(failure, kind="conservation", cause=f"{kind.clause}/conservation/{cause}")


def _wrong_state(game: Game, step: Step, outcome: Outcome) -> Failure:
    book = game.book
    # A wrong variable, such as the turn, may be why the zones differ.
    slots = tuple(sorted(outcome.differing, key=lambda index: book.slots[index].field.kind is not None))
    assert outcome.expected and outcome.found
    table = book.moves[outcome.move[0]].effects if outcome.move else book.setup
    flips = _flips(game, step.before or game.blank(), outcome, table)
    flipped = min(flips, key=lambda one: (len(one.left), -one.row.index), default=None)
    row, clause, kind = _culprit(game, step, outcome, table, flipped)
    ours, theirs = result_of(outcome.expected), result_of(outcome.found)
    how = f"leaves a wrong state in: {_names(book, slots)}"
    if ours != theirs:
        how = "names the wrong winner" if ours and theirs else "plays on" if ours else "ends the game"
        how += "" if ours and theirs else f", where the rules {'end the game' if ours else 'play on'}"
    message = f"{_what(book, step)}: the engine {how}"
    failure = _failure(clause, row, step, kind, message, expected=outcome.expected, differing=slots)
    beside = flipped.left if flipped else unequal(book, outcome.expected, outcome.found)
    cause = f"{clause}/{'state' if step.move else 'deal'}"
    blamed = (one for top in table for one in top.walk() if (one.clause, one.id) == (clause, row))
    convention = next(map(of_row, blamed), of_clause(book, clause))
    failure = replace(failure, convention=convention)
    repairs = frozenset(one.row.origin for one in flips if not one.left)
    return replace(
        failure, kind="state", cause=cause, beside=beside if ours != theirs else (), repairs=repairs
    )


def _culprit(
    game: Game, step: Step, outcome: Outcome, table: Sequence[Effect], flipped: Flip | None
) -> tuple[str, str, str]:
    """The id of a row or zone, the clause, and the kind of disagreement."""
    book, move = game.book, outcome.move
    if move and (broken := [row for row in outcome.broken if row in result_invariants(book)]):
        return broken[0].id, broken[0].clause, "state"
    if flipped:
        row = _ending(table, flipped.row) if flipped.kind == "missed" else flipped.row
        return _id(table, row), row.clause, flipped.kind
    return _writer(game, step.before or game.blank(), outcome, table)


def _writer(game: Game, before: State, outcome: Outcome, table: Sequence[Effect]) -> tuple[str, str, str]:
    """The last row to write a wrong slot, or else the slot itself."""
    book, expected, found = game.book, outcome.expected, outcome.found
    assert expected and found
    _, _, wrote = game.doubt(before, outcome.move, _mirror(book, outcome))
    last = {slot: at for at, (_, slot, _) in enumerate(wrote) if slot in outcome.differing}
    unwritten = [slot for slot in outcome.differing if slot not in last]

    def short(index: int) -> bool:
        slot = book.slots[index]
        sizes = (len(list(cards_in(slot, state[index]))) for state in (found, expected))
        return slot.field.kind is not None and next(sizes) < next(sizes)

    # Cards that left a zone which no row touches were moved by a rule of the engine's own.
    if robbed := list(filter(short, unwritten)) or (not last and unwritten):
        field = book.slots[robbed[0]].field
        dealing = next((row.clause for row in book.setup if not isinstance(row.verb, Create)), field.clause)
        return field.name, field.clause if outcome.move else dealing, "state"
    # Cards that did not arrive point at their row. Else the slot settled first may have misled the others.
    lacking = [at for slot, at in last.items() if wrote[at][2] and short(slot)]
    only_zones = all(book.slots[slot].field.kind for slot in outcome.differing)
    index, slot, arriving = wrote[min(lacking if lacking and only_zones else last.values())]
    row = book.effects[index]
    if isinstance(row.verb, End) and not is_over(found):
        row = _ending(table, row)
        return _id(table, row), row.clause, "missed"
    left_rightly = all(there == slot or there not in last for by, there, _ in wrote if by == index)
    if arriving and row.arrives and left_rightly and not unwritten:
        return f"{row.clause}.{row.id}", row.arrives, "state"
    return _id(table, row), row.clause, "state"


def _id(table: Sequence[Effect], row: Effect) -> str:
    """A procedure's row is one cause, however often a move calls it."""
    copies = (other for top in table for other in top.walk())
    return next(other.id for other in copies if other.origin == row.origin and other.clause == row.clause)


def _ending(table: Sequence[Effect], row: Effect) -> Effect:
    """A game that fails to end is the fault of the condition for it, not of the row that names a winner."""
    guards = [outer for top in table for outer in top.walk() if outer.when and row in outer.walk()]
    return guards[-1] if guards and isinstance(row.verb, End) else row


def _mirror(book: Rulebook, outcome: Outcome) -> Mirror:
    assert outcome.found
    return Mirror(book, outcome.found, {row.clause for row in outcome.broken})


def _flips(game: Game, before: State, outcome: Outcome, table: Sequence[Effect]) -> list[Flip]:
    """Each row that gives the engine's state if it is left out, or if it fires although it is not due."""
    book, found, fired = game.book, outcome.found, set(outcome.rows)
    assert found
    matches = []
    # The order of buried cards is no row's doing.
    for row in (
        _reached(table, fired) if outcome.expected and differences(book, outcome.expected, found) else ()
    ):
        if row.index in fired or row.when:
            doubt = row.index if row.index in fired else ~row.index
            try:
                state, _, _ = game.doubt(before, outcome.move, _mirror(book, outcome), doubt)
            except RulebookError:
                continue
            if not differences(book, state, found):
                kind = "missed" if row.index in fired else "undue"
                matches.append(Flip(row, kind, unequal(book, state, found)))
    # A row may give the engine's winner by chance, while it spoils what was right.
    assert outcome.expected
    return [match for match in matches if len(match.left) < len(unequal(book, outcome.expected, found))]


def _reached(table: Sequence[Effect], fired: set[int]) -> Iterator[Effect]:
    for row in table:
        yield row
        yield from _reached(row.then if row.index in fired else row.otherwise, fired)
