"""Work out, under each reading, the result of some moves in a position, or which moves are legal there."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Generic, TypeVar

from tablelaw_reference import Condition, InputError, Move, Reading, State
from tablelaw_reference.model import Slot

from tablelaw.compiled.game import Game
from tablelaw.generate.selfplay import Keyed
from tablelaw.rulebook import Option
from tablelaw.rules.player_count import is_player_count
from tablelaw.rules.refusal_reasons import reasons
from tablelaw.tools.ask.branching import Branch, Choices, branches, grouped, open_choices
from tablelaw.tools.ask.unspecified_parts import Position, variations
from tablelaw.tools.ask.validity import broken_rows, faults
from tablelaw.tools.play.typed_moves import read_typed

Found = TypeVar("Found")

_READINGS_VARIED = 3
"""To see whether a slot that the user left out affects the answer, try at most this many readings."""


@dataclass(frozen=True)
class MoveOutcome:
    moves: tuple[Move, ...]
    """The moves that were tried. If one was refused, it is the last."""
    state: State | None = None
    row: Condition | None = None
    reason: str = ""
    grounds: tuple[tuple[Condition, str], ...] = field(default=(), compare=False)
    """Every (row, reason) pair that could explain the refusal. All the rows are of the refusing clause."""
    conventions: tuple[str, ...] = field(default=(), compare=False)
    """The clauses of the effect rows that fired and that rest on a convention."""
    by_chance: bool = field(default=False, compare=False)

    @property
    def gist(self) -> Hashable:
        """Whether all the moves were accepted, and the game's result after them."""
        return self.state is not None, self.state and self.state[-1]


@dataclass(frozen=True)
class Answer(Generic[Found]):
    game: Game
    position: Position
    branches: list[Branch[Found]]
    choices: Choices
    """The values tried for each option: every open value, and each house value that changes the answer."""
    lesser: list[tuple[str, Any]]
    """The house values that change only the state after the move, not whether it is legal or who wins."""
    turned_on: list[Slot]
    """The slots that were filled in automatically, and whose contents could have changed the answer."""


def ask_moves(game: Game, position: Position, typed: Sequence[Sequence[str]]) -> Answer[MoveOutcome]:
    """Work out the result of typed moves, each a list of words. `game.fixed` has the user's options."""
    position = _with_needed_cards(game, position, typed)
    first = _understood(game, position.state, typed[0])
    return ask_move(game, position, first, typed[1:], words=typed[0])


def ask_move(
    game: Game, position: Position, move: Move, later: Sequence[Sequence[str]] = (), words: Sequence[str] = ()
) -> Answer[MoveOutcome]:
    """Work out the result of `move` followed by the typed moves in `later`.
    `words` is what the user typed for `move`."""

    def work(under: Game, state: State) -> MoveOutcome:
        # `state` may be a variation of the position. Parse the words again there, since a `redundant`
        # parameter, which the user need not type, may have another value.
        again = words and game.book.moves[move[0]].redundant and state is not position.state
        return _outcome(game, under, state, read_typed(under, state, words) if again else move, later)

    def explained(under: Game) -> MoveOutcome:
        return _outcome(game, under, position.state, move, later, explained=True)

    answer = _answer(game, position, work, lambda outcome: outcome.gist)
    if any(one.found.row for one in answer.branches):
        return _with_reasons(replace(answer, branches=list(branches(game, answer.choices, explained))))
    return answer


def ask_legal(game: Game, position: Position) -> Answer[tuple[Move, ...]]:
    return _answer(game, position, lambda under, state: tuple(under.legal(state)), frozenset)


def _with_reasons(answer: Answer[MoveOutcome]) -> Answer[MoveOutcome]:
    """Give each refusal the one of its `grounds` that the most branches share.
    Refusals that would differ only in wording then become equal, and are reported as one."""
    shared = Counter(ground for one in answer.branches for ground in one.found.grounds)

    def explained(outcome: MoveOutcome) -> MoveOutcome:
        if not outcome.grounds:
            return outcome
        row, said = max(outcome.grounds, key=shared.__getitem__)
        return replace(outcome, row=row, reason=said)

    return replace(answer, branches=[Branch(one.options, explained(one.found)) for one in answer.branches])


def _understood(game: Game, state: State, words: Sequence[str]) -> Move:
    """Parse a typed move once for all readings.
    Parameters left off its end are taken from the moves that are legal under at least one reading."""
    found = branches(game, open_choices(game.book, game.fixed), lambda under: under.legal(state))
    return read_typed(game, state, words, list(dict.fromkeys(move for one in found for move in one.found)))


def _outcome(
    game: Game, under: Game, state: State, move: Move, later: Sequence[Sequence[str]], explained: bool = False
) -> MoveOutcome:
    moves, fired, chance = [move], list[int](), Keyed(0)
    while True:
        if rows := under.objections(state, moves[-1]):
            alike = [row for row in rows if explained and row.clause == rows[0].clause]
            grounds = [(row, said) for row in alike for said in reasons(under, state, moves[-1], row)]
            return MoveOutcome(tuple(moves), row=rows[0], grounds=tuple(dict.fromkeys(grounds)))
        state, ran = under.apply(state, moves[-1], chance)
        fired += ran
        if len(moves) > len(later):
            break
        moves.append(read_typed(game, state, later[len(moves) - 1]))
    effects = [game.book.effects[index] for index in fired]
    conventions = tuple(
        dict.fromkeys(row.clause for row in effects if row.basis.convention and (row.verb or row.leaves_open))
    )
    return MoveOutcome(tuple(moves), state, conventions=conventions, by_chance=chance.used)


def _with_needed_cards(game: Game, position: Position, typed: Sequence[Sequence[str]]) -> Position:
    """Swap the cards that the moves need into place, changing only what the user did not specify."""
    book = game.book

    def progress(state: State) -> tuple[int, int]:
        """Count the moves that are accepted, and the rows that the next move passes before it fails."""
        found = _outcome(game, game, state, read_typed(game, state, typed[0]), typed[1:])
        if not found.row:
            return len(typed), 0
        return len(found.moves) - 1, book.moves[found.moves[-1][0]].require.index(found.row)

    def better(reached: tuple[int, int]) -> State | None:
        for slot in (slot for slot in book.slots if slot.field.kind and slot.field.shape != "grid"):
            for state in variations(game, position, slot):
                # Swapping one card for another changes the position least.
                if any(map(_differs_in_size, state, position.state)):
                    break
                with suppress(InputError):
                    if progress(state) > reached and not faults(game, state):
                        return state
        return None

    with suppress(InputError):
        while (reached := progress(position.state))[0] < len(typed) and (state := better(reached)):
            position = replace(position, state=state)
    return position


def _differs_in_size(new: Any, old: Any) -> bool:
    return isinstance(new, tuple) and (len(new), sum(map(bool, new))) != (len(old), sum(map(bool, old)))


def _answer(
    game: Game, position: Position, work: Callable[[Game, State], Found], gist: Callable[[Found], Hashable]
) -> Answer[Found]:
    book, state = game.book, position.state
    choices = open_choices(book, game.fixed)

    def run(under: Game) -> Found:
        return work(under, state)

    found, lesser = list(branches(game, choices, run)), []
    wider = dict(choices)
    for name in dict.fromkeys(name for one in found for name in one.options):
        option = book.options[name]
        for value in () if is_player_count(book, name) else _house_values(option):
            pairs = _under_house_value(game, state, found, choices, run, {name: value})
            if any(gist(old) != gist(new) for old, new in pairs):
                wider[name] = [*wider.get(name, [option.default]), value]
            elif option.values and any(_after(old) != _after(new) for old, new in pairs):
                lesser.append((name, value))
    if wider != choices:
        found = list(branches(game, wider, run))
    turned_on = _turned_on(game, position, grouped(found, wider, gist), work, gist)
    return Answer(game, position, found, wider, lesser, turned_on)


def _after(found: Any) -> State | None:
    return found.state if isinstance(found, MoveOutcome) else None


def _house_values(option: Option) -> list[Any]:
    """List the values of an option to try as house rules.
    For a number, these are its default ± 1. For a list, they are its default with one item added."""
    if option.kind != "house":
        return list(option.house)
    if option.values:
        return [value for value in option.values if value != option.default]
    if option.items:
        longer = ([*option.default, item] for item in option.items)
        return [tuple(sorted(items, key=option.items.index)) for items in longer]
    return [n for n in (option.default - 1, option.default + 1) if option.range[0] <= n <= option.range[1]]


def _under_house_value(
    game: Game,
    state: State,
    found: list[Branch[Found]],
    choices: Choices,
    run: Callable[[Game], Found],
    change: Reading,
) -> list[tuple[Found, Found]]:
    """Pair each result in `found` that reads the option in `change` with the result when `change` is set.
    Return no pairs if `change` makes the position invalid."""
    usual = game.book.defaults
    before, after = (broken_rows(game.under(usual | dict(more)), state) for more in ({}, change))
    if set(after) - set(before):
        return []
    return [
        (old.found, new.found)
        for old in found
        if change.keys() <= old.options.keys()
        for new in branches(game, choices, run, {**old.options, **change})
    ]


def _turned_on(
    game: Game,
    position: Position,
    groups: list[Branch[Hashable]],
    work: Callable[[Game, State], Found],
    gist: Callable[[Found], Hashable],
) -> list[Slot]:
    tried = [(game.under(game.book.defaults | one.options), one.found) for one in groups[:_READINGS_VARIED]]

    def differs(state: State) -> bool:
        try:
            changed = any(gist(work(under, state)) != usual for under, usual in tried)
        except InputError:
            return False
        return changed and not faults(game, state)

    def matters(slot: Slot) -> bool:
        if slot.field.kind and slot.field.name == slot.field.kind.rest:
            return False
        return any(map(differs, islice(variations(game, position, slot), 200)))

    return list(filter(matters, game.book.slots))
