"""One game of a check, with the extra deals, the replay and the positions that go with it."""

from random import Random

from tablelaw_reference import Rulebook

from tablelaw import stopping
from tablelaw.generate.plans import Plan, game_seed
from tablelaw.generate.policies import policy_names, short_of_goal
from tablelaw.judge.fairness import Sample
from tablelaw.rules.steps import Step
from tablelaw.run.loaded import try_positions
from tablelaw.run.player import Player
from tablelaw.run.replay import repeat
from tablelaw.run.round_data import GameReport, RoundStart
from tablelaw.run.session import Session

EARLY = 2
STEPS_PER_POSITION = 10
POSITIONS = 40
"""The most that follow one game."""
REPEATED = 0.1
"""The share of games that are played twice from their seed, beside the first few."""
PURSUIT = range(24, 384, 3)
"""The games that go to a policy's goal while it is unreached. A reading may put it out of reach."""


def play_game(session: Session, start: RoundStart, number: int) -> GameReport:
    """The session's own steering learns nothing here, so that games can be played in any order."""
    plan = start.plans[number % len(start.plans)]
    # Hypothesis repeats itself, and the tests of fairness need a new deal each time.
    plan = plan._replace(
        seed=game_seed(start.seed, plan.seed, number), patience=plan.patience * (3 if start.overtime else 1)
    )
    random = Random(plan.seed)
    policy, plan = _policy(session.book, start, plan, number, random)
    report = GameReport(policy)
    requests, mishaps, late = session.requests, session.mishaps.copy(), session.engine.late
    steering = session.steering.fork(start.guess)
    probing = start.probes == "all" or (start.probes == "some" and random.random() < 1 / 3)
    with session.apart(steering=steering) as record, stopping.until(start.deadline):
        _go(Player(session, start, report, random, probing), plan, number)
    report.entries, report.checks = list(record.entries), record.checks
    report.seen, report.guess, report.wrong = steering.seen or (), steering.guess, steering.wrong
    report.requests, report.mishaps = session.requests - requests, session.mishaps - mishaps
    report.late = session.engine.late - late
    return report


def _policy(book: Rulebook, start: RoundStart, plan: Plan, number: int, random: Random) -> tuple[str, Plan]:
    """A goal takes a whole game of all seats, so nothing takes them off its policy."""
    names = policy_names(book)
    if number < 2 * len(names) or start.overtime or not start.policies:
        return names[number % len(names)], plan
    if number in PURSUIT and (short := short_of_goal(book, start.facts)):
        return short[PURSUIT.index(number) % len(short)], plan._replace(
            rival=0, straying=0.0, probing=0.0, steered=False
        )
    # The plans are too few, and too much alike, to give a small share its games.
    return random.choices(names, [start.policies.get(name, 0.0) for name in names])[0], plan


def _go(player: Player, plan: Plan, number: int) -> None:
    session, start, book, seed = player.session, player.start, player.book, plan.seed
    if not _deal(player, seed):
        return
    opening = Step(None, None, True, session.opening)
    player.play(plan, player.report.policy)
    steps = list(session.steps)
    if start.frugal:
        return
    # An engine's first games are all played, since state may leak from one into the next.
    early = number < EARLY
    for extra in range(0 if early else start.deals):
        if player.stopped or not _deal(player, game_seed(start.seed, "deal", number, extra)):
            return
        if not (player.sample and player.sample.whole):
            break
    player.sample = None
    if player.leaks.wanted and not early and number < 8 * book.players and not player.stopped:
        player.leaks.deals(number % book.players)
    repeats = "seed" in session.features and (number < 4 or player.random.random() < REPEATED)
    if repeats and not start.overtime and not player.stopped:
        repeat(session, seed, steps, opening)
    # They also show the house rules, under which a position must be valid.
    if start.recipes and steps:
        session.seed = seed
        reached = [step.before for step in steps if step.before]
        count, first = min(1 + len(steps) // STEPS_PER_POSITION, POSITIONS), number * POSITIONS
        try_positions(
            player, reached, [start.recipes[at % len(start.recipes)] for at in range(first, first + count)]
        )


def _deal(player: Player, seed: int) -> bool:
    session, steering = player.session, player.steering
    life, wrong = session.run, steering.wrong
    dealt = session.new(seed)
    # A deal that crashed may have done so for its cards, and only a seed gives the same ones again.
    draws = steering.draws if dealt and (session.run == life or "seed" in session.features) else ()
    player.sample = None
    if "fair" in player.book.properties and (draws or steering.wrong > wrong):
        player.sample = Sample(seed, session.run, tuple(draws))
        player.sample.dealt(player.book)
        player.report.samples.append(player.sample)
    return dealt
