"""Count the points at which a game played under one reading would have gone differently under another."""

from collections import Counter
from dataclasses import dataclass, field

from tablelaw_reference import Move, State
from tablelaw_reference.errors import RulebookError

from tablelaw.compiled.game import Game
from tablelaw.generate.selfplay import Keyed
from tablelaw.rules.compare_states import differences
from tablelaw.rules.moves import legal_moves


@dataclass
class OptionUse:
    """The differences between one game as it was played and the same positions under another reading."""

    deal: bool
    """Whether the deals differ. If so, no position is compared: it may be invalid under the other reading."""
    positions: int = 0
    legal: int = 0
    """The number of positions in which the legal moves differ."""
    effect: int = 0
    """The number of positions in which the move that was made has a different effect."""
    offered: Counter[str] = field(default_factory=Counter)
    """For each policy, the number of positions in which it had a move that the other reading refuses."""
    used: Counter[str] = field(default_factory=Counter)
    """For each policy, the number of positions in which it made a move that the other reading refuses."""

    def note(self, game: Game, other: Game, state: State, move: Move, policy: str) -> None:
        if self.deal:
            return
        self.positions += 1
        ours, theirs = set(game.legal(state)), set(legal_moves(other, state))
        if ours != theirs:
            self.legal += 1
            self.offered[policy] += bool(ours - theirs)
            self.used[policy] += move not in theirs
        if move in theirs:
            self.effect += _effects_differ(game, other, state, move, self.positions)


def deals_differ(game: Game, other: Game, deal: State, seed: str) -> bool:
    if game.book.players != other.book.players:
        return True
    return bool(differences(game.book, deal, other.deal(Keyed(seed))[0]))


def _effects_differ(game: Game, other: Game, state: State, move: Move, seed: int) -> bool:
    ours, _ = game.apply(state, move, Keyed(seed))
    try:
        theirs, _ = other.apply(state, move, Keyed(seed))
    except RulebookError:
        return True
    return bool(differences(game.book, ours, theirs))
