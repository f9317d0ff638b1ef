"""Games of the independent engines as traces, with illegal moves among the legal ones."""

from random import Random

from tests.sample_engines import combined as more
from tests.sample_engines import spite_faults as faults
from tests.sample_engines.combined import combined
from tests.sample_engines.dialects import SPITE
from tests.sample_engines.spite import Spite

FAULTS = [
    faults.CompletedPileVanishes,
    faults.WinsOneCardEarly,
    faults.TwoOpensPile,
    faults.DiscardedKingBecomesNumber,
    faults.TurnEndsWithoutDiscard,
    faults.BuriedTwinRemoved,
    faults.BothTwinsLeaveHand,
    faults.DrawsOneCardATurn,
    faults.FirstFittingPileUsed,
    faults.MovesOutOfTurn,
    faults.LowerCardStarts,
    more.ShortOfOne,
    more.NoKingOnKing,
    more.NoDiscardOnEqualRank,
    more.CompleteAtJack,
]
HOUSE = {
    "first_hand": "at-deal",
    "hand_size": 4,
    "stock_opens": True,
    "discard_opens": True,
    "refill": "turn-end",
    "recycle": "when-empty",
    "wild_not": ("A",),
}


def game(make, seed, length=60, probing=0.25):
    """The legal moves are those of a correct twin, so an engine's refusals show too."""
    engine, random = make(), Random(seed)
    engine.new(seed)
    lines, twin = [{"game": SPITE, "state": engine.state()}], Spite(**engine.rules)
    while len(lines) <= length and not engine.result:
        twin.load(engine.state())
        moves = twin.legal()
        if random.random() < probing or not moves:
            moves = list(twin.candidates(twin.turn if random.random() < 0.9 else 1 - twin.turn))
        plays = [move for move in moves if move["type"] != "discard"]
        move = random.choice(plays if plays and random.random() < 0.7 else moves)
        lines.append({"move": move, "accepted": engine.apply(move), "state": engine.state()})
    return lines


def random_games(number, games=4):
    """Those of an engine with two faults and some house rules."""
    random = Random(number)
    house = dict(random.sample(sorted(HOUSE.items()), random.randrange(1, 4)))
    make = combined(*random.sample(FAULTS, 2), must_play=False, stock_size=6, **house)
    return [game(make, 100 * number + at) for at in range(games)]
