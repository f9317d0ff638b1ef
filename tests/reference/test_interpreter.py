"""The interpreter's answers agree with each other, and with engines that were written apart from it."""

from functools import cache
from itertools import product
from random import Random

import pytest
from tablelaw.compiled.game import Game, game_for
from tablelaw.option_values import parse_options
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.moves import canonical
from tablelaw_reference import Seeded

from tests.reference.books import LEDUC
from tests.sample_engines import dialects, match, spite

GAMES = [dialects.SPITE, dialects.MATCH, LEDUC]
SEEDS = [*range(3), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 15))]
each_game = pytest.mark.parametrize("game_id", GAMES, ids=["spite", "match", "leduc"])
each_seed = pytest.mark.parametrize("seed", SEEDS)

book_of = cache(load_rulebook)


def choose(game, state, moves, policy, random):
    scores = game.preferences(policy, state, moves)
    return max(zip(moves, scores, strict=True), key=lambda pair: pair[1] + 10 * random.random())[0]


@cache
def played(game_id, seed):
    """A game under a random reading, and the states of a few deals under its policies."""
    book, random = book_of(game_id), Random(seed)
    if game_id == LEDUC:
        reading = {"free_fold": seed % 2, "opener": seed // 2 % 2, "raise_limit": 1 + seed % 3}
    else:
        reading = dialects.random_engine(game_id, random)[2]
    game, chance, states = game_for(book, parse_options(book, reading)), Seeded(random), []
    while len(states) < 400:
        policy = random.choice(list(book.policies))
        states.append(game.deal(chance)[0])
        for _ in range(150):
            if moves := game.legal(states[-1]):
                move = choose(game, states[-1], moves, policy, random)
                states.append(game.apply(states[-1], move, chance)[0])
    return game, states


def sample(states, count):
    return states[:: len(states) // count] + [state for state in states if state[-1]][:1]


def every_move(game, state):
    """No parameter of these games has a domain that depends on another."""
    for move, player in product(game.book.moves.values(), range(game.book.players)):
        domains = [game.evaluate(source, state, player) for source in move.params.values()]
        yield from ((move.name, player, *values) for values in product(*domains))


@pytest.mark.thorough(every=3)
@each_game
@each_seed
def test_play_keeps_every_invariant_and_never_sticks(game_id, seed):
    game, states = played(game_id, seed)
    for state in states:
        assert game.violations(state) == []
        assert bool(game.legal(state)) == (state[-1] is None)


@pytest.mark.thorough(every=3)
@each_game
@each_seed
def test_legal_and_near_are_the_moves_with_no_objection_and_with_one(game_id, seed):
    game, states = played(game_id, seed)
    for state in sample(states, 3):
        by_objections = {}
        for move in every_move(game, state):
            by_objections.setdefault((move[0], *game.objections(state, move)), []).append(move)
        legal = game.legal(state)
        for name, move_type in game.book.moves.items():
            assert sorted(move for move in legal if move[0] == name) == sorted(by_objections.get((name,), []))
            for row in move_type.require:
                assert sorted(game.near(state, name, row)) == sorted(by_objections.get((name, row), []))


@cache
def unfolded(book):
    return Game(book, {})


@pytest.mark.thorough(every=3)
@each_game
@each_seed
def test_options_that_are_looked_up_give_what_folded_ones_do(game_id, seed):
    game, states = played(game_id, seed)
    other = unfolded(game.book).under(game.fixed)
    assert other.deal(Seeded(seed)) == game.deal(Seeded(seed))
    for state in sample(states, 60):
        assert other.legal(state) == game.legal(state)
        assert other.unsettled(state) == game.unsettled(state)
        for move in game.legal(state)[::4]:
            expected = game.apply(state, move, Seeded(seed))
            assert other.apply(state, move, Seeded(seed)) == expected
            assert other.apply_traced(state, move, Seeded(seed))[:2] == expected


class Following:
    """Chance that draws whatever the engine's next state has more of."""

    def __init__(self, after):
        self.after = after

    def draw(self, cards, count, source, target, state):
        lacking, left, drawn = list(self.after[target]), list(cards), []
        for card in state[target]:
            if card in lacking:
                lacking.remove(card)
        for _ in range(min(count, len(left))):
            drawn.append(next((card for card in lacking if card in left), left[0]))
            left.remove(drawn[-1])
            if drawn[-1] in lacking:
                lacking.remove(drawn[-1])
        return tuple(drawn), tuple(left)


def meaning(game, state):
    def of(field, value):
        if field.shape == "bag" or (field.unordered and game.evaluate(field.unordered)):
            return sorted(value)
        return sorted(filter(None, value)) if field.shape == "row" else value

    return state[-1] or [of(slot.field, state[slot.index]) for slot in game.book.slots]


@pytest.mark.thorough(every=3)
@pytest.mark.parametrize(
    "game_id, engine_class", [(dialects.SPITE, spite.Spite), (dialects.MATCH, match.Match)]
)
@each_seed
def test_each_step_is_that_of_the_independent_engine(game_id, engine_class, seed):
    book, random = book_of(game_id), Random(seed)
    reading = dialects.random_engine(game_id, random)[2]
    game = game_for(book, parse_options(book, reading))
    codec, engine = Codec(game.book), engine_class(**reading)
    for policy in book.policies:
        engine.new(random.randrange(1000))
        state = codec.read_state(engine.state())
        for _ in range(120):
            moves = game.legal(state)
            theirs = {canonical(game, state, codec.read_move(move)) for move in engine.legal()}
            assert {canonical(game, state, move) for move in moves} == theirs
            if not moves:
                break
            move = choose(game, state, moves, policy, random)
            assert engine.apply(codec.write_move(move))
            after = codec.read_state(engine.state())
            assert meaning(game, game.apply(state, move, Following(after))[0]) == meaning(game, after)
            state = after
