"""One game of a check, with the extra deals, the replay and the positions that go with it."""

from random import Random

from tablelaw_reference import Seeded, State

from tablelaw.compiled.game import Game
from tablelaw.generate.plans import game_seed
from tablelaw.generate.policies import policy_names
from tablelaw.judge.fairness import Sample
from tablelaw.rules.compare import census
from tablelaw.rules.steps import Step
from tablelaw.run.loaded import make_excursions
from tablelaw.run.player import Player
from tablelaw.run.replay import repeat
from tablelaw.run.round_data import GameReport, RoundStart
from tablelaw.run.session import Session

MAX_MOVES = 5_000
EARLY = 2
STEPS_PER_POSITION = 14
REPEATED = 0.1
"""The share of games that are played twice from their seed, beside the first few."""


def play_game(session: Session, brief: RoundStart, number: int) -> GameReport:
    """The session's own judge learns nothing here, so that games can be played in any order."""
    random, names = Random(game_seed(brief.seed, "play", number)), policy_names(session.book)
    weights = [brief.policies.get(name, 0.0) for name in names]
    tried_in_turn = number < 2 * len(names) or brief.overtime or not any(weights)
    findings = GameReport(names[number % len(names)] if tried_in_turn else random.choices(names, weights)[0])
    parent, requests, mishaps = session.judge, session.requests, session.mishaps.copy()
    session.use(judge := parent.fork(brief.knowledge))
    try:
        probing = brief.probes == "all" or (brief.probes == "some" and random.random() < 1 / 3)
        _go(Player(session, brief, findings, random, probing), number)
    finally:
        session.use(parent)
    findings.news, findings.exercised, findings.tally = judge.news or [], judge.exercised, judge.tally
    findings.fixed, findings.searches = judge.knows.fixed, judge.knows.searches
    findings.moves, findings.wrong = judge.moves, judge.wrong
    findings.requests, findings.mishaps = session.requests - requests, session.mishaps - mishaps
    return findings


def _go(player: Player, number: int) -> None:
    session, brief, book = player.session, player.brief, player.book
    seed, names = game_seed(brief.seed, "deal", number), policy_names(book)
    plan = brief.plans[number % len(brief.plans)]
    if not _deal(player, seed):
        return
    opening = Step(None, None, True, session.opening)
    player.plain = _overlooks_attributes(player.game, session.opening)
    first = names.index(player.findings.policy)
    policies = [names[(first + seat * plan.rival) % len(names)] for seat in range(book.players)]
    player.play(policies, plan._replace(patience=plan.patience * (3 if brief.overtime else 1)), MAX_MOVES)
    steps = list(session.steps)
    if brief.frugal:
        return
    # An engine's first games are all played, since state may leak from one into the next.
    early = number < EARLY
    for extra in range(0 if early else brief.deals):
        if player.stopped or not _deal(player, game_seed(brief.seed, "deal", number, extra)):
            return
        if not player.sample:
            break
    player.sample = None
    if player.leaks.wanted and not early and number < 8 * book.players and not player.stopped:
        player.leaks.deals(number % book.players)
    repeats = "seed" in session.features and (number < 4 or player.random.random() < REPEATED)
    if repeats and not brief.overtime and not player.stopped:
        repeat(session, seed, steps, opening)
    # They also show the house rules, under which a position must be valid.
    if "load" in session.features and steps and not early:
        session.seed = seed
        reached = [step.before for step in steps if step.before]
        make_excursions(player, reached, 1 + min(len(steps), 400) // STEPS_PER_POSITION)


def _deal(player: Player, seed: int) -> bool:
    session, judge, wrong = player.session, player.judge, player.judge.wrong
    player.sample = None
    if not session.new(seed):
        return False
    if judge.draws and "fair" in player.book.properties:
        player.sample = Sample(seed, session.run, tuple(judge.draws))
        player.sample.dealt(player.book)
        player.findings.samples.append(player.sample)
    # A deal that is wrong every time must not keep the rest from being tested.
    judge.wrong = min(judge.wrong, max(wrong, 1))
    return True


def _overlooks_attributes(game: Game, opening: State | None) -> bool:
    """Whether the tables deal cards without the optional attributes that the engine gives them."""
    assert opening
    book, (ours, _) = game.book, game.deal(Seeded(0))
    return any(
        all(kind.plain[card] == card for card in census(book, kind, ours))
        and any(kind.plain[card] != card for card in census(book, kind, opening))
        for kind in book.kinds.values()
    )
