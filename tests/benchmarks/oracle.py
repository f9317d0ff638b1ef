"""Tells how a mutant differs from its original by playing both. It uses none of the suite's checks."""

from itertools import combinations, product
from random import Random
from typing import NamedTuple

from tablelaw.compiled.game import game_for
from tablelaw.generate.rulebook_policies import choose, policy_names
from tablelaw.option_values import parse_options
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.moves import canonical

from tests.benchmarks.oracle_inputs import edited, examples, illegal_moves, sendable
from tests.benchmarks.oracle_states import Following, is_unordered, meaning

PLAY = "differs in play from a deal"
LOADED = "differs only from a loaded position"
FEATURE = "differs only in feature"
SAME = "no difference seen"
LEGAL = "legal reading"

SHORT, LONG = 1, 12
"""Rounds. A round is a game under each policy, some deals, and some positions taken from those games."""
GAME_MOVES, POSITION_MOVES, POSITIONS, DEALS = 200, 6, 40, 30


class Finding(NamedTuple):
    kind: str
    detail: str = ""
    witness: tuple = ()
    """The seed, then the position and the move unless it was the deal."""


class Parted(Exception):
    """The two engines differ."""


def examine(mutant, changed, reading, rounds=LONG, moves_only=False):
    """As `compare`, but a mutant that equals its original under other open values is a legal reading."""
    finding = compare(mutant.game, changed, mutant.original, reading, rounds)
    if moves_only and (len(finding.witness) < 3 or finding.detail.endswith("does not shuffle")):
        return Finding(SAME)
    for values in neighbours(load_rulebook(mutant.game), reading) if finding.witness else ():
        arguments = mutant.game, changed, mutant.original, reading
        if (
            Pair(*arguments, values).agree(*finding.witness)
            and compare(*arguments, rounds, values).kind == SAME
        ):
            return Finding(LEGAL, ", ".join(f"{name}={value}" for name, value in values.items()))
    return finding


def neighbours(book, reading):
    """Other values for one open option, then for two."""
    others = {
        name: [value for value in option.open_values if value != reading[name]]
        for name, option in book.options.items()
        if option.kind == "open" and reading[name] in option.open_values
    }
    for names in [*combinations(others, 1), *combinations(others, 2)]:
        for values in product(*(others[name] for name in names)):
            yield dict(zip(names, values, strict=True))


def compare(game, changed, original, reading, rounds, other_values=None):
    """The gravest difference that `rounds` of differential play show."""
    pair, loaded = Pair(game, changed, original, reading, other_values), None
    for number in range(rounds):
        try:
            reached = pair.play_games(number)
        except Parted as parted:
            return Finding(PLAY, str(parted), pair.witness)
        try:
            if not loaded:
                pair.play_positions(number, reached)
        except Parted as parted:
            loaded = Finding(LOADED, str(parted), pair.witness)
    if loaded or not pair.features:
        return loaded or Finding(SAME, "chance gives other outcomes, with odds not compared" * pair.by_chance)
    return Finding(f"{FEATURE} {', '.join(sorted(pair.features))}", next(iter(pair.features.values())))


def of_mutant(call, *arguments):
    try:
        return call(*arguments)
    except Exception as error:
        raise Parted(f"it raises {type(error).__name__}: {error}") from None


class Pair:
    """A mutant and its original in step. The tables choose the moves, and say what chance may give."""

    def __init__(self, game, changed, original, reading, other_values=None):
        self.book = load_rulebook(game)
        theirs = reading | (other_values or {})
        self.game = game_for(self.book, parse_options(self.book, theirs))
        self.codec = Codec(self.book)
        self.original, self.make = original(theirs), lambda: changed(reading)
        self.mutant = self.spare = self.state = None
        self.features, self.witness, self.by_chance = {}, (), False

    def agree(self, seed, state=None, move=None):
        try:
            self.deal(seed)
            if move:
                self.put(state, seed)
                self.send(move)
        except Parted:
            return False
        return True

    def play_games(self, number):
        reached, policies = [], policy_names(self.book)
        for index in range(DEALS):
            self.deal(number * DEALS + index)
            if index < len(policies):
                reached += self.play(policies[index], GAME_MOVES, Random(self.seed))
        return reached

    def play_positions(self, number, reached):
        random = Random(f"positions {number}")
        for state, moves in examples(self.game) if number == 0 else ():
            self.put(state, number)
            for move in moves:
                if sendable(self.game, self.state, move):
                    self.send(move)
            self.branch(state, random)
        for _ in range(POSITIONS):
            if state := edited(self.game, random.choice(reached), random):
                self.branch(state, random)

    def branch(self, state, random):
        legal = [move for move in self.game.legal(state) if sendable(self.game, state, move)]
        for move in random.sample(legal, min(len(legal), 3)):
            self.put(state, self.seed)
            self.send(move)
        self.put(state, random.randrange(2**31))
        self.play(random.choice(policy_names(self.book)), POSITION_MOVES, random)

    def play(self, policy, length, random):
        reached = []
        for step in range(length):
            if step % 8 == 0 or self.state[-1]:
                self.ask_features()
            for move in illegal_moves(self.game, self.state, random, 12 if self.state[-1] else 3):
                self.send(move)
            legal = self.game.legal(self.state)
            if not legal:
                break
            reached.append(self.state)
            move = choose(self.game, policy, self.state, legal, random)
            self.send(
                move if sendable(self.game, self.state, move) else canonical(self.game, self.state, move)
            )
        return reached

    def deal(self, seed):
        self.seed, self.witness = seed, (seed,)
        if self.mutant is None:
            self.mutant, self.spare = of_mutant(self.make), of_mutant(self.make)
        self.original.new(seed)
        of_mutant(self.mutant.new, seed)
        dealt = of_mutant(self.mutant.state)
        self.settle(None, None)
        if seed % 8 == 1:
            self.ask("seed", lambda: self.spare.new(seed) or self.spare.state() == dealt)

    def put(self, state, seed):
        """The original's `load` serves both engines, since the mutant's may be the changed code."""
        self.seed, self.state = seed, state
        self.original.new(seed)
        of_mutant(self.mutant.new, seed)
        for engine in (self.original, self.mutant):
            type(self.original).load(engine, self.codec.write_state(state))

    def send(self, move):
        self.witness = self.seed, self.state, move
        accepted = self.original.apply(self.codec.write_move(move))
        answer = of_mutant(self.mutant.apply, self.codec.write_move(move))
        if answer is not accepted:
            raise Parted(f"it answers {answer} to {move}")
        if accepted:
            self.settle(self.state, move)
        elif (found := of_mutant(self.mutant.state)) != self.original.state() and not self.is_now(found):
            raise Parted(f"refusing {move} changes the state")

    def is_now(self, data):
        return meaning(self.game, of_mutant(self.codec.read_state, data)) == meaning(self.game, self.state)

    def settle(self, before, move):
        """Compare the states after a deal or a move, and bring the engines in step if only chance differs."""
        expected, found = self.original.state(), of_mutant(self.mutant.state)
        self.state = state = self.codec.read_state(expected)
        if found == expected:
            return
        after = of_mutant(self.codec.read_state, found)
        if not self.is_now(found):
            chance = Following(self.book, after)
            possible, _ = self.game.apply(before, move, chance) if move else self.game.deal(chance)
            wanted, got = meaning(self.game, possible, before), meaning(self.game, after, before)
            if paths := [path for path in wanted if wanted[path] != got.get(path)]:
                raise Parted(f"{move or 'the deal'} gives another {', '.join(paths)}")
            self.by_chance = True
        seed = self.seed
        if state[-1] is None and self.lacks_chance(before, move):
            raise Parted(f"{move or 'the deal'} does not shuffle")
        self.put(state, seed)

    def lacks_chance(self, before, move, tries=6):
        """Whether every seed gives the original another order of cards, and the mutant the same.

        An unordered pile is left out: an engine may have shuffled it once and for all, at the deal.
        """
        outcomes = set(), set()
        zones = [slot for slot in self.book.slots if slot.field.kind and not is_unordered(self.game, slot)]
        for seed in range(tries):
            if move:
                self.put(before, seed)
            for engine, seen in zip((self.original, self.mutant), outcomes, strict=True):
                of_mutant(*((engine.apply, self.codec.write_move(move)) if move else (engine.new, seed)))
                state = of_mutant(self.codec.read_state, of_mutant(engine.state))
                seen.add(tuple(state[slot.index] for slot in zones))
        return len(outcomes[0]) == tries and len(outcomes[1]) == 1

    def ask_features(self):
        def listed(engine):
            return {canonical(self.game, self.state, self.codec.read_move(move)) for move in engine.legal()}

        def loads():
            self.spare.new(self.seed + 1)
            self.spare.load(self.codec.write_state(self.state))
            return self.is_now(self.spare.state())

        seats = range(self.book.players)
        self.ask("legal", lambda: listed(self.mutant) == listed(self.original))
        self.ask("view", lambda: all(self.mutant.view(seat) == self.original.view(seat) for seat in seats))
        if self.state[-1] is None:
            self.ask("load", loads)

    def ask(self, feature, agrees):
        try:
            if feature not in self.features and not of_mutant(agrees):
                raise Parted(f"{feature} gives another answer")
        except Parted as parted:
            self.features[feature] = str(parted)
