"""One game of a check, with the extra deals, the replay and the positions that go with it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random

from hypothesis import Phase
from tablelaw_reference import State

from tablelaw import property_tests, stopping
from tablelaw.generate.hypothesis_runner import Search, Wrong
from tablelaw.generate.plans import Plan, game_seed, ordinary_plan
from tablelaw.generate.policies import policy_names, short_of_goal
from tablelaw.generate.positions import LEAD
from tablelaw.generate.situations import Quotas
from tablelaw.judge.fairness import Sample
from tablelaw.live.loaded import try_fixed_positions, try_variations
from tablelaw.live.player import Player
from tablelaw.live.rerun import repeat
from tablelaw.live.round_data import GameReport, RoundStart
from tablelaw.live.session import Session
from tablelaw.rulebook import Rulebook
from tablelaw.rules.steps import Step

MAX_MOVES = 1_000
"""Of a game that still meets something new. Longer ones are `marathon.py`'s."""
EARLY = 2
"""An engine's first games follow each other with nothing between, since state may leak into the next."""
TURNS, FLOOR = 3, 0.005
"""Games that each policy gets in turn. Later ones go by its yield, but none is given up for good."""
POSITIONS = 15
"""Drawn after each game. Hypothesis keeps the first few of a run small, so fewer would all be plain."""
VARIED = 20
"""Leads whose positions are varied after each game. They take about as long as the game."""
BEFORE_POSITIONS = 250
"""Steps of a game if the engine has `load`. A position gets to the end of a long one for less."""
REPEATED = 8
"""One game in so many is played twice from its seed, beside the early ones."""


def play_game(session: Session, start: RoundStart, number: int) -> GameReport:
    """The session's own guessed learns nothing here, so that games can be played in any order."""
    plan = _plan(session.book, start, number)
    random, report = Random(plan.seed), GameReport(plan.policy % len(policy_names(session.book)))
    requests, engine_errors, late = session.requests, session.engine_errors.copy(), session.engine.late
    guessed = session.guessed.fork(start.guess)
    probing = start.probes == "all" or (start.probes == "some" and random.random() < 1 / 3)
    with session.apart(guessed=guessed) as record, stopping.until(start.deadline):
        _go(Player(session, start, report, random, probing), plan, number)
    report.entries, report.checks = list(record.entries), record.checks
    report.seen, report.guess = guessed.seen or (), guessed.guess
    report.requests, report.engine_errors = session.requests - requests, session.engine_errors - engine_errors
    report.late = session.engine.late - late
    return report


def _plan(book: Rulebook, start: RoundStart, number: int) -> Plan:
    """A goal takes a whole game of all seats, so nothing takes them off its policy."""
    plan, names = ordinary_plan(start.seed, number, MAX_MOVES), policy_names(book)
    if start.overtime:
        return plan._replace(patience=3 * plan.patience)
    short = short_of_goal(book, Quotas(start.met, Counter()))
    if short and (start.stalled or number // len(names) % 3 == 2):
        return Plan(MAX_MOVES, plan.seed, names.index(short[number % len(short)]))
    if number < TURNS * len(names):
        return plan
    weights = [FLOOR + start.yields.get(policy, 0) for policy in range(len(names))]
    return plan._replace(policy=Random(plan.seed).choices(range(len(names)), weights)[0])


def _go(player: Player, plan: Plan, number: int) -> None:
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
        if not (player.sample and player.sample.whole):
            break
    player.sample = None
    if player.leaks.wanted and not early and number < 4 * book.players and not player.stopped:
        player.leaks.deals(number % book.players)
    repeats = "seed" in session.features and (early or number % REPEATED == 0)
    if repeats and not start.overtime and not player.stopped:
        repeat(session, seed, steps, opening)
    # The early games also show the house rules, under which a position must be valid.
    if "load" in session.features and steps and not early:
        session.seed = seed
        reached = [step.before for step in steps if step.before]
        for lead in start.rare_moves[start.numbers.index(number) :: len(start.numbers)][:VARIED]:
            try_variations(player, lead.steps, plan)
        _test_positions(player, reached, seed)
        try_fixed_positions(player, reached, plan._replace(length=property_tests.FROM_A_POSITION[1]))


def _test_positions(player: Player, reached: Sequence[State], seed: int) -> None:
    """They start from the game's states, and from those before moves that met a situation which is short.

    A failure ends the test, so that the reading is guessed again. It is shrunk once the run has a verdict,
    since until then it may be a house rule.
    """

    @contextmanager
    def asserting(_: int) -> Iterator[Player]:
        yield player
        if player.stopped:
            raise Wrong

    leads = [
        [step.before for step in lead.steps if step.before]
        for lead in player.start.rare_moves + player.report.rare_moves
    ]
    count = max(len(leads) // 2, POSITIONS)
    bases = [*(reached[: 1 + at * len(reached) // count][-LEAD:] for at in range(count)), *leads]
    player.random.shuffle(bases)
    if not player.stopped:
        search = Search.own(seed, POSITIONS, Phase.generate)
        property_tests.test_positions(property_tests.Trial(player.session, asserting, search), bases)


def _deal(player: Player, seed: int) -> bool:
    session, guessed = player.session, player.guessed
    life, wrong = session.run, guessed.wrong
    dealt = session.new(seed)
    # A deal that crashed may have done so for its cards, and only a seed gives the same ones again.
    draws = guessed.draws if dealt and (session.run == life or "seed" in session.features) else ()
    player.sample = None
    if "fair" in player.book.properties and not session.face_down and (draws or guessed.wrong > wrong):
        player.sample = Sample(seed, session.run, tuple(draws))
        player.sample.dealt(player.book)
        player.report.samples.append(player.sample)
    return dealt
