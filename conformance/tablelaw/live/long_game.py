"""Play one game of thousands of moves, if the rules allow it, to find faults that need a long history."""

from itertools import cycle, islice
from random import Random

from tablelaw_reference import Move, Seeded, State, is_over

from tablelaw.compiled.game import Game
from tablelaw.generate.exploration_rates import game_seed
from tablelaw.generate.rulebook_policies import choose, policy_names
from tablelaw.judge.fairness import Fairness, Sample
from tablelaw.live.session import Session

LENGTH = 2_200
"""Moves to play: more than 1,000, 1,024, 2,000 and 2,048, which are common limits on a history."""
REHEARSED = 400
"""A policy is used only if, in a trial with no engine, it keeps a game going for this many moves. Such a
policy can usually go on for ever."""
GAMES = 4
"""The most games to try, since some deals end whatever is played."""


def play_long_game(session: Session, seed: int, fairness: Fairness) -> None:
    """Try to play a game of LENGTH moves, and add its random draws to `fairness`. In a game this long, cards
    that were already used are drawn again, which may never happen in a short game."""
    game, random = session.guessed.game, Random(seed)
    lasting = (name for name in policy_names(session.book) * 2 if _lasts(game, name, random))
    for number, policy in enumerate(islice(cycle(lasting), GAMES)):
        if not session.new(game_seed(seed, "marathon", number)):
            return
        refused = set[Move]()
        session.sample = sample = Sample(session.seed, session.run, ())
        with session.playing():
            while (state := session.state) and len(session.steps) < LENGTH:
                moves = [move for move in game.legal(state) if move not in refused]
                if not (move := _not_ending(game, policy, state, moves, random)):
                    break
                step = session.play_legal(move)
                refused = set() if step.after != state else {*refused, move}
        fairness.add(sample)
        if len(session.steps) >= LENGTH:
            return


def _lasts(game: Game, policy: str, random: Random) -> bool:
    chance = Seeded(random.getrandbits(31))
    state, _ = game.deal(chance)
    for _ in range(REHEARSED):
        if not (move := _not_ending(game, policy, state, game.legal(state), random)):
            return False
        state, _ = game.apply(state, move, chance)
    return True


def _not_ending(game: Game, policy: str, state: State, moves: list[Move], random: Random) -> Move | None:
    while moves:
        move = choose(game, policy, state, moves, random)
        if not is_over(game.apply(state, move, Seeded(0))[0]):
            return move
        moves = [other for other in moves if other != move]
    return None
