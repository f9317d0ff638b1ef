"""What engine authors do today: random legal play that counts the cards and notices crashes."""

import time
from itertools import count
from random import Random

from tablelaw.rules.json_codec import Codec
from tablelaw.rules.loading import load_rulebook

from tests.benchmarks.oracle_states import all_cards

GAME_MOVES = 1000


def baseline(game, changed, original, reading, seconds=None, moves=None):
    """What goes wrong within so many seconds of processor time, or so many moves; None if nothing does."""
    book = load_rulebook(game)
    codec, random, start = Codec(book), Random(0), time.process_time()

    correct = original(reading)
    correct.new(0)
    expected, seeds, left = len(all_cards(book, codec.read_state(correct.state()))), count(), 0
    try:
        engine = changed(reading)
        for _ in count() if moves is None else range(moves):
            if seconds is not None and time.process_time() - start >= seconds:
                break
            if not left:
                engine.new(next(seeds))
                left = GAME_MOVES
            elif not engine.apply(random.choice(engine.legal())):
                return "it refuses a move that it lists"
            state = codec.read_state(engine.state())
            left = 0 if state[-1] else left - 1
            if (found := len(all_cards(book, state))) != expected:
                return f"it holds {found} cards, not {expected}"
    except Exception as error:
        return f"it raises {type(error).__name__}"
    return None
