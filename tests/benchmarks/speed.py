"""Moves per second of random play, with the legal moves listed at each step.

Run it as `python -m tests.benchmarks.speed`. The contenders take short turns and are timed in CPU
seconds, so that other work on the machine slows them all alike.
"""

import argparse
import time
from collections import Counter
from functools import partial
from importlib.util import find_spec
from itertools import count, islice
from random import Random

from tablelaw import Rules
from tablelaw.compiled.game import game_for
from tablelaw.rules.loading import load_rulebook
from tablelaw_reference import Seeded

from tests.sample_engines.match import Match
from tests.sample_engines.spite import CLASSIC, Spite

LONGEST_GAME = 1_000
TURN = 0.05
"""CPU seconds for which one contender plays before the next."""


def reference(game_id, options, random):
    game, chance = game_for(load_rulebook(game_id), options), Seeded(random)
    while True:
        state, _ = game.deal(chance)
        for _ in range(LONGEST_GAME):
            if not (moves := game.legal(state)):
                break
            state, _ = game.apply(state, random.choice(moves), chance)
            yield


def public(game_id, options, random):
    """`Rules` reads and writes JSON at each call."""
    rules = Rules(game_id, options=options)
    while True:
        state = rules.deal(random)
        for _ in range(LONGEST_GAME):
            if not (moves := rules.legal(state)):
                break
            state = rules.apply(state, random.choice(moves), random)
            yield


def independent(engine_class, options, random):
    engine = engine_class(**options)
    for seed in count():
        engine.new(seed)
        for _ in range(LONGEST_GAME):
            if not (moves := engine.legal()):
                break
            engine.apply(random.choice(moves))
            yield


def textarena_raw(random):
    """It cannot list its moves, so they are worked out here with its own test of a play."""
    import textarena

    for seed in count():
        env = textarena.make("SpiteAndMalice-v0-raw")
        env.reset(num_players=2, seed=seed)
        env.step("[draw]")
        for _ in range(LONGEST_GAME):
            zones = env.players[env.state.current_player_id]
            tops = [pile[-1] for pile in [zones["payoff"], *zones["discard"]] if pile]
            moves = [
                ("play", card, to)
                for card in zones["hand"] + tops
                for to, pile in enumerate(env.center_piles)
                if env._can_play_on_center(card, pile)
            ]
            moves += [("discard", card, to) for card in zones["hand"] for to in range(4)]
            if env.state.done or not moves:
                break
            verb, card, to = random.choice(moves)
            env.step(f"[{verb} {card} {to}]")
            if not env.state.done and (verb == "discard" or not zones["hand"]):
                env.step("[draw]")
            yield


def rlcard_rummy(random):
    """Its game object, without the environment that encodes each state for a network."""
    from rlcard.games.gin_rummy.game import GinRummyGame

    game = GinRummyGame()
    game.np_random.seed(0)
    while True:
        game.init_game()
        while not game.is_over():
            game.step(random.choice(game.judge.get_legal_actions()))
            yield


def openspiel_rummy(random):
    """Dealing a card is a step of its own there, and is not counted as a move."""
    import pyspiel

    game = pyspiel.load_game("gin_rummy")
    while True:
        state = game.new_initial_state()
        while not state.is_terminal():
            dealing = state.is_chance_node()
            state.apply_action(random.choice(state.legal_actions()))
            if not dealing:
                yield


CONTENDERS = {
    "reference": (None, partial(reference, "spite-and-malice", CLASSIC)),
    "Rules": (None, partial(public, "spite-and-malice", CLASSIC)),
    "independent engine": (None, partial(independent, Spite, CLASSIC)),
    "reference, as written": (None, partial(reference, "spite-and-malice", {})),
    "independent engine, as written": (None, partial(independent, Spite, {})),
    "reference, Match": (None, partial(reference, "match-of-the-century", {})),
    "independent engine, Match": (None, partial(independent, Match, {})),
    "TextArena raw": ("textarena", textarena_raw),
    "RLCard gin rummy": ("rlcard", rlcard_rummy),
    "OpenSpiel gin rummy": ("pyspiel", openspiel_rummy),
}
"""The package that each needs, and a generator that makes one move a step."""

RATIOS = [
    ("reference", "TextArena raw"),
    ("reference", "OpenSpiel gin rummy"),
    ("reference", "RLCard gin rummy"),
    ("reference", "independent engine"),
    ("Rules", "independent engine"),
    ("reference, as written", "independent engine, as written"),
    ("reference, Match", "independent engine, Match"),
]


def measure(seconds):
    """Moves per CPU second for each contender that is installed, each playing for about `seconds`."""
    plays = {
        name: play(Random(0)) for name, (needs, play) in CONTENDERS.items() if not needs or find_spec(needs)
    }
    for play in plays.values():
        next(play)
    moves, spent = Counter(), Counter()
    for _ in range(max(1, round(seconds / TURN))):
        for name, play in plays.items():
            start = time.process_time()
            while (taken := time.process_time() - start) < TURN:
                moves[name] += len(list(islice(play, 50)))
            spent[name] += taken
    return {name: moves[name] / spent[name] for name in plays}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=2.0, help="CPU time for each contender")
    rates = measure(parser.parse_args().seconds)
    print("Moves per CPU second. Unless marked, Spite and Malice under the profile classic.\n")
    for name in CONTENDERS:
        print(f"{name:<58}{f'{rates[name]:,.0f}' if name in rates else 'not installed':>14}")
    print()
    for ours, theirs in RATIOS:
        if theirs in rates:
            print(f"{f'{ours} ÷ {theirs}':<58}{rates[ours] / rates[theirs]:>14.2f}")


if __name__ == "__main__":
    main()
