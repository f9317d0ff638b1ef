"""Play one game of a check. Then test extra deals, a repeat of the game's seed, and loaded positions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import inf
from random import Random

from hypothesis import Phase
from tablelaw_reference import State

from tablelaw import property_tests, stopping
from tablelaw.generate.edit_positions import HISTORY
from tablelaw.generate.exploration_rates import Plan, game_seed, ordinary_plan
from tablelaw.generate.hypothesis_runner import ExampleFailed, Search
from tablelaw.generate.rulebook_policies import policy_names, short_of_goal
from tablelaw.generate.situations import Quotas
from tablelaw.judge.fairness import Sample
from tablelaw.live.choose_moves import Player
from tablelaw.live.loaded_positions import try_fixed_positions, try_variations
from tablelaw.live.rerun import repeat
from tablelaw.live.round_data import GameReport, RoundStart
from tablelaw.live.session import Session
from tablelaw.rulebook import Rulebook
from tablelaw.rules.steps import Step

MAX_MOVES = 1_000
"""The most steps in a game, even if it is still making progress. `live/long_game.py` plays longer ones."""
EARLY = 2
"""The first EARLY games are not followed by extra deals or loaded positions, since an engine may carry state
over from one game into the next."""
TURNS, FLOOR = 3, 0.005
"""At first the policies take turns, until each has had TURNS games. After that, each game picks a policy at
random, weighted by `RoundStart.yields`. FLOOR is added to each weight, so that no policy is dropped."""
POSITIONS = 30
"""How many positions Hypothesis draws after each game. With 15, a fault that needs two rare values at once
was often missed."""
VARIED = 20
"""The most `RareMove`s to pass to `try_variations` after a game. That many take about as long as the game."""
BEFORE_POSITIONS = 250
"""The most steps in a game if the engine has `load`, since a position reaches the endgame more cheaply."""
REPEATED = 8
"""One game in this many is played again from its seed to test `seed`. So are the first EARLY games."""
PROBED = 1 / 3
"""The share of games that still get probes once probes are found to crash the engine or change a game's
result. The other games can then reach an ending."""
LEAK_SEARCHES = 4
"""After each of the first `LEAK_SEARCHES * players` games, `Leaks.deals` searches one seat's view for hidden
cards, taking the seats in turn. The first EARLY games are skipped."""


def play_game(session: Session, start: RoundStart, number: int) -> GameReport:
    """Play a game on a fork of the session's guessed reading, so that games can be played in any order."""
    plan = _plan(session.book, start, number)
    # Under a time limit, play the first game to its end without probes. A slow engine might finish no other.
    if hurried := number == 0 and start.deadline < inf:
        plan = Plan(MAX_MOVES, plan.seed, patience=MAX_MOVES)
    random, report = Random(plan.seed), GameReport(plan.policy % len(policy_names(session.book)))
    requests, engine_errors, late = session.requests, session.engine_errors.copy(), session.engine.late
    guessed = session.guessed.fork(start.guess)
    probing = start.probes == "all" or (start.probes == "some" and random.random() < PROBED)
    with session.apart(guessed=guessed) as record, stopping.until(start.deadline):
        _play_and_test(Player(session, start, report, random, probing and not hurried), plan, number)
    report.entries, report.checks = list(record.entries), record.checks
    report.seen, report.guess = guessed.seen or (), guessed.guess
    report.requests, report.engine_errors = session.requests - requests, session.engine_errors - engine_errors
    report.late = session.engine.late - late
    return report


def _plan(book: Rulebook, start: RoundStart, number: int) -> Plan:
    """The plan for game `number`. In a game that aims at a goal, all seats follow one policy strictly."""
    plan, names = ordinary_plan(start.seed, number, MAX_MOVES), policy_names(book)
    if start.overtime:
        # Overtime is extra play for a core clause that is still untested. That clause is usually an ending,
        # which needs a longer game.
        return plan._replace(patience=3 * plan.patience)
    short = short_of_goal(book, Quotas(start.met, Counter()))
    # `short` lists the policies whose `goal` is still needed. A game that aims at a goal meets few other
    # situations, so until play stalls, only every third pass through the policies plays such games.
    if short and (start.stalled or number // len(names) % 3 == 2):
        return Plan(MAX_MOVES, plan.seed, names.index(short[number % len(short)]))
    if number < TURNS * len(names):
        return plan
    weights = [FLOOR + start.yields.get(policy, 0) for policy in range(len(names))]
    return plan._replace(policy=Random(plan.seed).choices(range(len(names)), weights)[0])


def _play_and_test(player: Player, plan: Plan, number: int) -> None:
    session, start, book, seed = player.session, player.start, player.book, plan.seed
    if not _deal(player, seed):
        return
    opening = Step(None, None, True, session.opening)
    short = "load" in session.features and not start.overtime and number >= len(policy_names(book))
    player.play(plan._replace(length=min(plan.length, BEFORE_POSITIONS)) if short else plan)
    steps = list(session.steps)
    if start.saving_deals:
        return
    early = number < EARLY
    for extra in range(0 if early or session.face_down else start.deals):
        if player.stopped or not _deal(player, game_seed(start.seed, "deal", number, extra)):
            return
        if not (session.sample and session.sample.whole):
            break
    if player.leaks.wanted and not early and number < LEAK_SEARCHES * book.players and not player.stopped:
        player.leaks.deals(number % book.players)
    repeats = "seed" in session.features and (early or number % REPEATED == 0)
    if repeats and not start.overtime and not player.stopped:
        repeat(session, seed, steps, opening)
    # Load no positions in the first EARLY games. A position must be valid under the engine's house rules, and
    # those have not been inferred yet.
    if "load" in session.features and steps and not early:
        session.seed = seed
        reached = [step.before for step in steps if step.before]
        for rare in start.rare_moves[start.numbers.index(number) :: len(start.numbers)][:VARIED]:
            try_variations(player, rare.steps, plan)
        _test_positions(player, reached, seed)
        try_fixed_positions(player, reached, plan._replace(length=property_tests.FROM_A_POSITION[1]))


def _test_positions(player: Player, reached: Sequence[State], seed: int) -> None:
    """Test positions that are built from the game's states, and from the states before rare moves.

    A failure ends the test, so that the reading can be guessed again. The failure is not shrunk here, since
    it may turn out to be a house rule.
    """

    @contextmanager
    def asserting(_: int) -> Iterator[Player]:
        yield player
        if player.stopped:
            raise ExampleFailed

    before_rare = [
        [step.before for step in rare.steps if step.before]
        for rare in player.start.rare_moves + player.report.rare_moves
    ]
    count = max(len(before_rare) // 2, POSITIONS)
    bases = [*(reached[: 1 + at * len(reached) // count][-HISTORY:] for at in range(count)), *before_rare]
    player.random.shuffle(bases)
    if not player.stopped:
        search = Search.own(seed, POSITIONS, Phase.generate)
        property_tests.test_positions(property_tests.Trial(player.session, asserting, search), bases)


def _deal(player: Player, seed: int) -> bool:
    session, guessed = player.session, player.guessed
    life, wrong = session.run, guessed.wrong
    dealt = session.new(seed)
    # If the engine crashed and dealt again, the new deal may be biased toward cards that do not crash it. Use
    # it for the fairness tests only if the engine has `seed`, which makes both deals the same.
    draws = guessed.draws if dealt and (session.run == life or "seed" in session.features) else ()
    if "fair" in player.book.properties and not session.face_down and (draws or guessed.wrong > wrong):
        session.sample = Sample(seed, session.run, tuple(draws))
        session.sample.dealt(player.book)
        player.report.samples.append(session.sample)
    return dealt
