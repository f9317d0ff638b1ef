"""Send malformed moves, which are legal moves with one flaw. They must leave the game unchanged."""

import json
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from tablelaw_reference import Move, State, is_over

from tablelaw.compiled.game import Game
from tablelaw.engines import EngineFault
from tablelaw.engines.protocol import TIMEOUT
from tablelaw.generate.exploration_rates import game_seed
from tablelaw.generate.probes import grouped_misses
from tablelaw.generate.rulebook_policies import choose, policy_names
from tablelaw.judge.result import Script
from tablelaw.live.session import Session
from tablelaw.rules.compare_states import changes_nothing, differences
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.steps import Step
from tablelaw.rules.wording import MALFORMED

EACH = 6
"""How often to try each flaw, per key and move type. A wrong index may do harm only in some positions."""
GAMES, MOVES = 24, 80
"""The number of games, and the moves in each: enough for every policy to reach the move types it aims at."""
AT_ONCE = 3
"""The most malformed moves from one state, so that the tries spread over a game."""
MAX_TIMEOUTS = 2
"""Stop after this many time-outs. One may be due to a busy machine, and each costs the full wait."""


class Malformed(NamedTuple):
    key: str
    how: str
    """What is wrong with the key's value, such as `too-low`. It becomes part of the failure's id."""
    data: dict[str, Any]


def malformed(game: Game, codec: Codec, state: State, move: Move) -> Iterator[Malformed]:
    """Yield copies of a move, each with one key corrupted or left out.

    Keys marked `redundant` are left alone. A key that has a default is never left out.
    """
    move_type, data = game.book.moves[move[0]], codec.write_move(move)
    for key, value in data.items():
        if key in move_type.redundant:
            continue
        wrong: dict[str, Any] = {"wrong-type": [value]}
        if key == "type" or key in move_type.kinds or type(value) is not int:
            wrong["unknown"] = "?"
        else:
            source = move_type.params.get(key)
            domain = game.evaluate(source, state, move) if source else range(game.book.players)
            numbers = [one for one in domain if type(one) is int]
            wrong |= {"too-low": min(numbers) - 1, "too-high": max(numbers) + 1, "fraction": value + 0.5}
        yield from (Malformed(key, how, data | {key: corrupt}) for how, corrupt in wrong.items())
        if key not in move_type.defaults:
            yield Malformed(key, "missing", {other: kept for other, kept in data.items() if other != key})


def try_malformed(session: Session, seed: int) -> None:
    trial, names, timeouts = _Trial(session, seed), policy_names(session.book), session.engine_errors[TIMEOUT]
    for number in range(GAMES):
        if session.engine_errors[TIMEOUT] < timeouts + MAX_TIMEOUTS and session.new(game_seed(seed, number)):
            with session.playing():
                trial.play(names[number % len(names)])


class _Trial:
    def __init__(self, session: Session, seed: int) -> None:
        self.session, self.seed, self.random = session, seed, Random(seed)
        self.tried: Counter[tuple[str, str, str]] = Counter()
        self.failed: set[str] = set()

    def play(self, policy: str) -> None:
        session, game = self.session, self.session.guessed.game
        for _ in range(MOVES):
            state = session.state
            if state is None or is_over(state) or not (moves := game.legal(state)):
                return
            if (due := self._due(state, moves)) and (refused := self._refused_move(state)):
                for name, one in due:
                    self.tried[name, one.key, one.how] += 1
                    if not self._leaves_the_game(state, one, refused):
                        return
            if state := session.state:
                session.play(choose(game, policy, state, game.legal(state) or moves, self.random))

    def _due(self, state: State, moves: list[Move]) -> list[tuple[str, Malformed]]:
        session = self.session
        one_of_each = {move[0]: move for move in self.random.sample(moves, len(moves))}
        due = [
            (name, one)
            for name, move in one_of_each.items()
            for one in malformed(session.guessed.game, session.codec, state, move)
            if self.tried[name, one.key, one.how] < EACH and one.how not in self.failed
        ]
        return sorted(due, key=lambda pair: self.tried[pair[0], pair[1].key, pair[1].how])[:AT_ONCE]

    def _refused_move(self, state: State) -> Move | None:
        """Find an illegal move that the engine refuses twice without changing the game.

        An `error` or `skipped` reply to a malformed move has no state. The move found here is then sent, so
        that its refusal shows whether the malformed move changed the game.
        """
        session, groups = self.session, grouped_misses(self.session.guessed.game, state)
        for moves in self.random.sample(groups, len(groups)):
            move = self.random.choice(moves)
            for _ in range(2):
                step = session.play(move)
                if step.accepted or step.after is None or not changes_nothing(session.book, step):
                    return None
            if step.accepted is False:
                return move
        return None

    def _leaves_the_game(self, state: State, one: Malformed, refused: Move) -> bool:
        session, after, log = self.session, None, tuple[str, ...]()
        try:
            accepted, after = session.send(one.data, error_allowed=True)
            answer = "accepts it" if accepted else "does not accept it, but changes the game"
            if after is None:
                _, after = session.send(session.codec.write_move(refused))
            if not accepted and not (after and differences(session.book, state, after)):
                session.record.checks[MALFORMED] += after is not None
                return True
        except EngineFault as fault:
            if fault.clause == TIMEOUT:
                session.faulted(fault, "malformed", Step(state, None, None, None), "malformed")
                return False
            answer, log = f"does not outlast it: {fault.message}", fault.log
        self.failed.add(one.how)
        sent = json.dumps(one.data, ensure_ascii=False)
        session.fault(
            MALFORMED,
            one.how,
            f"`{one.key}` is malformed in {sent}, and the engine {answer}",
            Step(state, None, None, after),
            log=log,
            script=Script(self.seed, check="malformed"),
        )
        return False
