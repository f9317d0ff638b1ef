"""Name the symptom of one wrong step, and the clause to blame for it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from operator import ne

from tablelaw_reference import RulebookError, Seeded, State, is_over
from tablelaw_reference.model import Condition, Create, Effect, End, Kind, MoveCards, result_of

from tablelaw.compiled.game import Game, live_rows
from tablelaw.judge.compare_step import Outcome, examine, played_on
from tablelaw.judge.conventions import Convention, convention_of, of_clause, of_row
from tablelaw.judge.reported_draws import ReportedDraws
from tablelaw.judge.result import Failure
from tablelaw.judge.wrong_state_message import what_differs
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import (
    census,
    differences,
    is_plain,
    plain_census,
    size_of,
    unconserved,
    unequal,
)
from tablelaw.rules.invariants import result_invariants
from tablelaw.rules.moves import family, first_like, legal_moves, pile_params
from tablelaw.rules.position_text import card_text, move_text, slot_name
from tablelaw.rules.refusal_reasons import reason
from tablelaw.rules.steps import Step
from tablelaw.text import counted


def blame(game: Game, step: Step, outcome: Outcome) -> list[Failure]:
    """Return the symptoms of a wrong step, each with the convention, if any, that makes it a departure."""
    if (rest := _without_conventional(game.book, step, outcome)) and (other := examine(game, rest)).fault:
        return blame(game, rest, other)
    failures = _symptoms(game, step, outcome)
    convention = convention_of(game, step, outcome)
    # A card must go to the pile that the move names, even if a convention excuses other differences in
    # that zone.
    misplaced = outcome.fault == "state" or (outcome.fault == "accepted" and not convention)
    if misplaced and (ignored := _other_place(game, step, outcome)):
        clause, param = ignored
        message = f"{what_of(game.book, step)}: the engine takes another place than `{param}` names"
        id = f"{clause}/{param}/ignored"
        if not step.leaves_game_over:
            # If the move was illegal, keep its `.../accepted` id as well, since a known failure or a case
            # may use that id.
            also = frozenset([failures[0].id] if outcome.fault == "accepted" else [])
            return [
                replace(
                    failures[0],
                    id=id,
                    clause=clause,
                    message=message,
                    kind="state",
                    convention=None,
                    symptoms=also,
                )
            ]
        # The piles of a finished game are not compared, so this step alone cannot prove that the engine used
        # the wrong pile. Add the id to `symptoms`, in case other steps prove it.
        failures = [replace(one, symptoms=frozenset([id])) for one in failures]
    failures = [replace(one, convention=convention or one.convention) for one in failures]
    if convention and convention.instead:
        return [replace(one, message=f"{what_of(game.book, step)}: {convention.instead}") for one in failures]
    # A convention may let the engine play on past the end, but the rest of its state must still be right.
    later = played_on(game, step, outcome) if all(one.convention for one in failures) else None
    if later and later.differing and not convention_of(game, step, later):
        return [one for one in _symptoms(game, step, later) if not one.convention] or failures
    return failures


def _without_conventional(book: Rulebook, step: Step, outcome: Outcome) -> Step | None:
    """Mark the wrong variables whose clause is a convention as `omitted`, so that they cannot hide another
    mistake in the step. Return the new step, or None if there is nothing to mark."""
    fields = {at: book.slots[at].field for at in outcome.differing if outcome.fault == "state"}
    slots = {at for at, field in fields.items() if not field.kind and of_clause(book, field.clause)}
    return step._replace(omitted=step.omitted | slots) if slots - step.omitted else None


def _other_place(game: Game, step: Step, outcome: Outcome) -> tuple[str, str] | None:
    """If the engine played to another pile or square than the move names, return (clause, parameter)."""
    if not (step.before and (move := step.move) and step.after) or _fits(game.book, outcome):
        return None
    move_type = game.book.moves[move[0]]
    for other in sorted(legal_moves(game, step.before), key=lambda other: sum(map(ne, other, move))):
        differing = [at for at in range(len(move)) if other[:2] == move[:2] and other[at] != move[at]]
        if not differing or any(type(move[at]) is not int for at in differing):
            continue
        if _fits(game.book, examine(game, step._replace(move=other))):
            param = list(move_type.params)[differing[-1] - 2]
            piles = pile_params(move_type).get(differing[-1])
            named = piles and f"{piles.source}[{param}]"
            arriving = (
                row.arrives
                for row in move_type.effects
                if isinstance(row.verb, MoveCards) and row.verb.target.source == named
            )
            return next(arriving, None) or move_type.clause, param
    return None


def _fits(book: Rulebook, outcome: Outcome) -> bool:
    """Whether the engine's state matches the tables' state. If the move ends the game, only zones of shape
    `row` or `grid` are compared."""
    if not (outcome.expected and outcome.found and is_over(outcome.expected)):
        return not outcome.fault
    return all(
        book.slots[at].field.shape not in ("row", "grid")
        for at in unequal(book, outcome.expected, outcome.found)
    )


def _symptoms(game: Game, step: Step, outcome: Outcome) -> list[Failure]:
    """Return the step's symptoms. A move has one, but a deal can both use a wrong deck and be misdealt."""
    book, move = game.book, outcome.move
    if outcome.fault == "unworkable":
        message = "the rules cannot be worked out on the state that the engine reports"
        return [_failure(book, step, "engine.protocol", "state", message, "unworkable")]
    if move is None:
        broken = [row for row in outcome.broken if row.clause in book.deck_clauses or not outcome.differing]
        firsts = {row.clause: row for row in reversed(broken)}
        failures = [_invariant(game, step, row) for row in reversed(firsts.values())]
        return failures + ([_wrong_state(game, step, outcome)] if outcome.differing else [])
    if outcome.fault == "accepted":
        row = book.conditions[outcome.rows[0]]
        message = "the engine accepted this illegal move"
        failure = _failure(
            book, step, row.clause, f"{first_like(book, row).id}/accepted", message, "accepted"
        )
        return [replace(failure, should_accept=False, reason=reason(game, step.before or (), move, row))]
    if outcome.fault == "refused":
        # A refusal does not show which row the engine got wrong, so move types that share rows share an id.
        answer, shared = "skipped" if step.accepted is None else "refused", book.moves[family(book, move[0])]
        failure = _failure(
            book, step, shared.clause, answer, f"the engine {answer} this legal move", "refused"
        )
        return [replace(failure, clause=book.moves[move[0]].clause, should_accept=True)]
    if outcome.fault == "changed":
        return [_changed_by_refusal(book, step, outcome)]
    if outcome.fault == "conservation":
        failure = _unconserved(book, step, outcome)
    elif outcome.differing:
        failure = _wrong_state(game, step, outcome)
    else:
        failure = _invariant(game, step, outcome.broken[0])
    return [replace(failure, should_accept=True, expected=outcome.expected)]


def _changed_by_refusal(book: Rulebook, step: Step, outcome: Outcome) -> Failure:
    assert step.before and step.after
    ended = result_of(step.before) != result_of(step.after)
    message = f"the engine refused, and changed {'the result' if ended else _names(book, outcome.differing)}"
    failure = _failure(book, step, "engine.refusal", "result" if ended else "state", message, "changed")
    return replace(failure, expected=step.before, differing=outcome.differing)


def _failure(book: Rulebook, step: Step, clause: str, name: str, message: str, kind: str) -> Failure:
    return Failure(f"{clause}/{name}", clause, f"{what_of(book, step)}: {message}", step, kind=kind)


def what_of(book: Rulebook, step: Step) -> str:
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
    if kinds and step.after and not step.face_down:
        counts = (f"{census(book, kind, step.after).total()} {kind.name}" for kind in kinds)
        message = (
            f"the engine has {', '.join(counts)}{_against_the_deal(game, kinds, step.after)}, so {message}"
        )
    failure = _failure(
        book, step, row.clause, row.id if step.move else f"{row.id}/deal", message, "invariant"
    )
    return replace(failure, convention=of_row(row))


def _against_the_deal(game: Game, kinds: list[Kind], state: State) -> str:
    """List the cards that the state lacks or has in excess, compared with a deal by the tables."""
    told, (dealt, _) = "", game.deal(Seeded(0))
    for kind in kinds:
        ours, theirs = census(game.book, kind, dealt), census(game.book, kind, state)
        if is_plain(kind, ours) or is_plain(kind, theirs):
            ours, theirs = plain_census(game.book, kind, dealt), plain_census(game.book, kind, state)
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
    if step.face_down:
        change = has.total() - had.total()
        told = f"{'gains' if change > 0 else 'loses'} {counted(abs(change), 'card')}"
        told = told if change else "turns up a card that is not left in the deck"
    slots = tuple(i for i in unequal(book, expected, found) if book.slots[i].field.kind is kind)
    verb = "changes" if had - has and has - had else "loses" if had - has else "gains"
    failure = _failure(book, step, kind.clause, f"conservation/{verb}", f"the game {told}", "conservation")
    return replace(failure, differing=slots)


def _wrong_state(game: Game, step: Step, outcome: Outcome) -> Failure:
    book = game.book
    # Variables come first, because a wrong one, such as the turn, may be why the zones differ.
    slots = tuple(sorted(outcome.differing, key=lambda index: book.slots[index].field.kind is not None))
    assert outcome.expected and outcome.found
    broken = [row for row in outcome.broken if step.move and row in result_invariants(book)]
    clause, convention = (broken[0].clause, of_row(broken[0])) if broken else culprit(game, step, outcome)
    name, kind = "state" if step.move else "deal", "state"
    if (ours := result_of(outcome.expected)) != (theirs := result_of(outcome.found)):
        # `diagnose` may merge a failure of kind "ending" into another finding. A wrong ending that breaks an
        # invariant must stay separate, so it gets the kind "invariant".
        name = "wrong-winner" if ours and theirs else "plays-on" if ours else "ends-early"
        message, kind = f"the engine {_ENDINGS[name]}", "invariant" if broken else "ending"
    else:
        message = what_differs(book, step, outcome)
    failure = _failure(book, step, clause, name, message, kind)
    return replace(failure, expected=outcome.expected, differing=slots, convention=convention)


_ENDINGS = {
    "wrong-winner": "names the wrong winner",
    "plays-on": "plays on, where the rules end the game",
    "ends-early": "ends the game, where the rules play on",
}


def culprit(game: Game, step: Step, outcome: Outcome) -> tuple[str, Convention | None]:
    """Find the row to blame for a wrong state, and return its clause and its convention."""
    before = step.before or game.blank()
    table = game.book.moves[outcome.move[0]].effects if outcome.move else game.book.setup
    blamed = _skipped_or_forced(game, before, outcome, table) or _writer(game, before, outcome, table)
    if isinstance(blamed, str):
        return blamed, of_clause(game.book, blamed)
    # A row with `leaves_open` is a convention only in the steps in which it fires. In other steps the source
    # does say what must happen, so a difference is a failure.
    return blamed.clause, None if blamed.leaves_open and blamed.index not in outcome.rows else of_row(blamed)


def _writer(game: Game, before: State, outcome: Outcome, table: Sequence[Effect]) -> Effect | str:
    """Blame the last row that wrote a wrong zone or variable. If no row wrote it, return a clause's id."""
    book, expected, found = game.book, outcome.expected, outcome.found
    assert expected and found
    traced, _, wrote = game.apply_traced(before, outcome.move, _reported_draws(book, outcome))
    # `outcome` may come from `played_on`, which skips the row that ends the game. `apply_traced` stopped at
    # that row, so `wrote` lacks the later writes.
    wrong = [slot for slot in outcome.differing if traced[slot] != found[slot]] or outcome.differing
    last = {slot: at for at, (_, slot, _) in enumerate(wrote) if slot in wrong}
    unwritten = [slot for slot in wrong if slot not in last]

    def short(index: int) -> bool:
        slot = book.slots[index]
        return slot.field.kind is not None and size_of(slot, found) < size_of(slot, expected)

    # If a zone that no row wrote is short of cards, the engine took them by a rule of its own.
    if robbed := list(filter(short, unwritten)) or (not last and unwritten):
        field = book.slots[robbed[0]].field
        dealing = next((row.clause for row in book.setup if not isinstance(row.verb, Create)), field.clause)
        return field.clause if outcome.move else dealing
    # If only zones are wrong, prefer a row whose cards never arrived. Otherwise take the wrong slot
    # that got its final value first, since that mistake may have caused the others.
    lacking = [at for slot, at in last.items() if wrote[at][2] and short(slot)]
    only_zones = all(book.slots[slot].field.kind for slot in outcome.differing)
    index, slot, arriving = wrote[min(lacking if lacking and only_zones else last.values())]
    row = book.effects[index]
    if isinstance(row.verb, End) and not is_over(found):
        return _ending(table, row)
    left_rightly = all(there == slot or there not in last for by, there, _ in wrote if by == index)
    return row.arrives if arriving and row.arrives and left_rightly and not unwritten else row


def _ending(table: Sequence[Effect], row: Effect) -> Effect:
    """If `row` ends the game, blame the innermost row with a `when` that leads to it. Else blame `row`."""
    guards = [outer for top in table for outer in top.walk() if outer.when and row in outer.walk()]
    return guards[-1] if guards and isinstance(row.verb, End) else row


def _reported_draws(book: Rulebook, outcome: Outcome) -> ReportedDraws:
    assert outcome.found
    return ReportedDraws(book, outcome.found, {row.clause for row in outcome.broken})


def _skipped_or_forced(game: Game, before: State, outcome: Outcome, table: Sequence[Effect]) -> Effect | None:
    """To find the row to blame, make the move again with each row skipped or forced."""
    book, expected, found, fired = game.book, outcome.expected, outcome.found, set(outcome.rows)
    assert expected and found
    matches, most = [], len(unequal(book, expected, found))
    # If `differences` finds nothing, only the order of a pile's buried cards differs, and no row is to blame.
    for row in _reached(table, fired) if differences(book, expected, found) else ():
        if (row.index in fired or row.when) and not row.optional:
            override = row.index if row.index in fired else ~row.index
            with suppress(RulebookError):
                state, _, _ = game.apply_traced(
                    before, outcome.move, _reported_draws(book, outcome), override
                )
                # In a finished game `differences` compares little but the result, which may match by chance.
                # So also require that fewer slots differ than before.
                if not differences(book, state, found) and (wrong := len(unequal(book, state, found))) < most:
                    matches.append((wrong, row))
    if not matches:
        return None
    # Prefer a row that can fire under these options. `live_rows` compiles the tables again, so call it only
    # if there is a choice and one of the rows did not fire.
    is_needed = len(matches) > 1 and any(row.index not in fired for _, row in matches)
    live = live_rows(book, game.options) if is_needed else ()
    _, row = min(matches, key=lambda match: (match[1] not in live, match[0], -match[1].index))
    return _ending(table, row) if row.index in fired else row


def _reached(table: Sequence[Effect], fired: set[int]) -> Iterator[Effect]:
    for row in table:
        yield row
        yield from _reached(row.then if row.index in fired else row.otherwise, fired)
