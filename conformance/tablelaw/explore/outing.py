"""One game of a check, with the probes, the queries and the positions that go with it."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal, NamedTuple

from tablelaw_reference import Game, Move, RulebookError, Seeded, State

from tablelaw.explore.leaks import Leaks
from tablelaw.explore.listing import check_legal
from tablelaw.explore.novelty import Fact, Novelty
from tablelaw.explore.plans import Plan, game_seed
from tablelaw.explore.policies import choose, gives_up, policy_names
from tablelaw.explore.positions import Edit, Editor
from tablelaw.explore.probes import ROWS_TRIED, probe, targets
from tablelaw.explore.replay import repeat
from tablelaw.explore.session import Session
from tablelaw.judge.compare import census
from tablelaw.judge.fairness import Sample
from tablelaw.judge.knowledge import Evidence, Knowledge
from tablelaw.judge.readings import compiled
from tablelaw.result import Failure, Step

MAX_MOVES = 5_000
MAX_WRONG = 8
"""Wrong steps after which a game is left."""
MOVES_WEIGHED = 6
MOVES_PER_POSITION = 14
"""A game is followed by one position for so many of its steps."""


@dataclass
class Brief:
    """What every game of a round starts from."""

    seed: int
    plans: tuple[Plan, ...]
    knowledge: Knowledge
    fail_fast: bool
    facts: Counter[Fact] = field(default_factory=Counter)
    probes: Literal["all", "some", "none"] = "all"
    """Fewer, once they have cost the engine a game."""
    frugal: bool = False
    """The engine fails to deal, so deals are spent only on games."""
    deals: int = 0
    """Extra ones for the tests of fairness, with each game."""
    aimed: bool = False
    """A core clause is still unmet, so games are played to their end and nothing else is done."""


class Findings(NamedTuple):
    news: list[Evidence | Failure]
    exercised: Counter[Any]
    facts: Counter[Fact]
    samples: list[Sample]
    moves: int
    wrong: int
    requests: int
    positions: int
    mishaps: Counter[str]
    harmed: str | None
    """The clause under which a probe cost the engine its game."""


class Outing:
    def __init__(self, session: Session, brief: Brief, number: int) -> None:
        self.session, self.brief, self.number, self.book = session, brief, number, session.book
        self.judge = session.judge.fork(brief.knowledge)
        self.random = Random(game_seed(brief.seed, "play", number))
        self.plan = brief.plans[number % len(brief.plans)]
        self.novelty = Novelty(brief.facts)
        self.leaks = Leaks(session, self.random)
        self.samples: list[Sample] = []
        self.sample: Sample | None = None
        self.harmed: str | None = None
        self.positions = 0
        self.plain = False
        self._zones = [slot.index for slot in self.book.slots if slot.field.shape in ("pile", "bag")]
        self._lows: list[int] = []
        self._knew: tuple[Any, ...] = ()

    def go(self) -> Findings:
        session, judge, parent = self.session, self.judge, self.session.judge
        requests, mishaps = session.requests, session.mishaps.copy()
        session.use(judge)
        try:
            self._explore()
        finally:
            session.use(parent)
        spent = session.requests - requests, self.positions, session.mishaps - mishaps, self.harmed
        found = judge.news or [], judge.exercised, self.novelty.own, self.samples
        return Findings(*found, judge.moves, judge.wrong, *spent)

    @property
    def game(self) -> Game:
        """The tables under one of the surviving readings. If it is not the engine's, a step will say so."""
        knows = self.judge.knows
        if self._knew != (knows.alive, knows.fixed):
            self._knew = knows.alive, dict(knows.fixed)
            self._game = compiled(self.book, knows.fixed, "play")
            self._game.assume(self.judge.readings.pick(knows.alive, self.random))
        return self._game

    @property
    def stopped(self) -> bool:
        judge = self.judge
        return judge.wrong >= MAX_WRONG or (
            self.brief.fail_fast and judge.wrong > 0 and bool(judge.failures())
        )

    def _explore(self) -> None:
        session, brief, names = self.session, self.brief, policy_names(self.book)
        seed = game_seed(brief.seed, "deal", self.number)
        if not self._deal(seed):
            return
        opening = Step(None, None, True, session.opening)
        self.plain = _overlooks_attributes(self.game, opening.after)
        policies = [
            names[(self.number + seat * self.plan.rival) % len(names)] for seat in range(self.book.players)
        ]
        self._play(policies, MAX_MOVES, self.plan.patience * (3 if brief.aimed else 1), self.plan.straying)
        steps, self.sample = list(session.steps), None
        if brief.frugal or self.stopped:
            return
        for extra in range(brief.deals):
            if self.stopped or not self._deal(game_seed(brief.seed, "deal", self.number, extra)):
                return
        self.sample = None
        if self.leaks.wanted and self.number % 4 == 0 and self.number < 64:
            self.leaks.deals(self.number // 4 % self.book.players)
        if (
            "seed" in session.features
            and (self.number < 4 or self.random.random() < 0.12)
            and not brief.aimed
        ):
            repeat(session, seed, steps, opening)
        if "load" in session.features and self.number > 1:
            session.seed = seed
            self._visit_positions([step.before for step in steps if step.before], names)

    def _deal(self, seed: int) -> bool:
        session, wrong = self.session, self.judge.wrong
        if not session.new(seed):
            return False
        self.sample = None
        if self.judge.draws and "fair" in self.book.properties:
            self.sample = Sample(seed, session.run, tuple(self.judge.draws))
            self.sample.dealt(self.book)
            self.samples.append(self.sample)
        # A wrong deal is told once, and must not keep the games from being played.
        self.judge.wrong = min(self.judge.wrong, wrong + 1)
        return True

    def _play(self, policies: list[str], most: int, patience: int, straying: float) -> None:
        session, random, plan = self.session, self.random, self.plan
        careful = self.brief.probes != "all"
        probing = self.brief.probes == "all" or (self.brief.probes == "some" and self.number % 3 == 0)
        loaded, idle, refused = session.start is not None, 0, set[Move]()
        while (
            (state := session.state) and state[-1] is None and len(session.steps) < most and not self.stopped
        ):
            if idle > patience or (not loaded and gives_up(self.game, policies[0], state) and idle > 10):
                break
            often = loaded and not session.steps
            if probing and random.random() < (0.7 if often else plan.probing):
                self._probe(ROWS_TRIED * (3 if often else 1))
                while not careful and session.state and random.random() < 0.25:
                    self._probe(ROWS_TRIED)
            self._query(0.4 if loaded else 0.1)
            if session.state is None or session.state[-1] is not None or self.stopped:
                continue
            try:
                chosen = self._choose(session.state, policies, refused, 1.0 if often else straying)
            except RulebookError:
                if not self.judge.failures():
                    raise
                chosen = None
            if chosen is None:
                break
            move, facts = chosen
            idle = 0 if self.novelty.score(facts) > 0.5 or self._record_low(session.state) else idle + 1
            self.novelty.meet(facts)
            step = session.play(move)
            refused = set() if step.accepted else refused | {move}
            if self.sample:
                self.sample.drew(self.book, self.judge.draws)
        if session.state and session.state[-1] is not None and not self.stopped:
            self._query(1.0)
            for _ in range(0 if not probing else 1 if careful else 3):
                if session.state and not self.stopped:
                    self._probe(len(targets(self.book)))

    def _record_low(self, state: State) -> bool:
        """Whether a zone is smaller than ever in this game, which is how games near their end."""
        sizes = [len(state[index]) for index in self._zones]
        lows = list(map(min, sizes, self._lows or sizes))
        changed, self._lows = lows != self._lows, lows
        return changed

    def _choose(
        self, state: State, policies: list[str], refused: set[Move], straying: float
    ) -> tuple[Move, list[Fact]] | None:
        game, random, novelty = self.game, self.random, self.novelty
        moves = [move for move in game.legal(state) if move not in refused]
        if not moves or len(refused) > 3:
            return None
        liked = choose(game, policies[state[self.book.turn]], state, moves, random)
        best = liked, novelty.of_move(game, state, liked)
        strays = random.random() < straying
        if len(moves) > 1 and (strays or random.random() < 0.15):
            others = [(move, novelty.of_move(game, state, move)) for move in _spread(moves, random)]
            rarest = max(others, key=lambda pair: novelty.score(pair[1]))
            if strays or novelty.count(rarest[1][0]) < min(2, novelty.count(best[1][0])):
                return rarest
        return best

    def _probe(self, rows: int) -> None:
        session, state = self.session, self.session.state
        assert state
        if not (found := probe(self.game, state, self.novelty, self.random, rows, self.plain)):
            return
        move, facts = found
        wrong, mishaps = self.judge.wrong, session.mishaps.copy()
        step = session.play(move)
        self.novelty.meet(facts)
        if self.judge.wrong > wrong or step.accepted is None:
            # It has shown what it can, and more of it would only spoil games or be skipped.
            self.novelty.own[facts[0]] += 1000 if self.judge.wrong > wrong else 3
        if step.after is None:
            self.harmed = next(iter(session.mishaps - mishaps))
        elif not step.accepted and self.judge.wrong > wrong and step.after[-1] != state[-1]:
            self.harmed = "engine.refusal"
        if self.sample and step.accepted:
            self.sample.drew(self.book, self.judge.draws)

    def _query(self, share: float) -> None:
        session, random = self.session, self.random

        def due(check: str) -> bool:
            """A check that has failed is seldom made again, so that it does not end every game."""
            if not session.state or random.random() >= share:
                return False
            failed = any(f.script and f.script.check == check for f in self.judge.knows.failures.values())
            return not failed or random.random() < 0.05

        if self.leaks.wanted and due("view"):
            self.leaks.direct(random.randrange(self.book.players))
        if "legal" in session.features and due("legal"):
            steps = len(session.steps)
            check_legal(session, self.game, random)
            if self.sample and len(session.steps) > steps:
                self.sample.drew(self.book, self.judge.draws)

    def _visit_positions(self, reached: list[State], policies: list[str]) -> None:
        """Edit states that the game reached toward the edges, and play a few moves from each."""
        session, judge, random = self.session, self.judge, self.random

        def valid(state: State) -> bool:
            return judge.is_position(state, edited=True, doubtful=doubtful) and bool(session.shaped(state))

        state = None
        for _ in range(1 + min(len(reached), 300) // MOVES_PER_POSITION):
            if self.stopped or not reached:
                return
            if state is None or random.random() < 0.3:
                doubtful = random.random() < 0.5
                state = next(filter(valid, random.choices(reached, k=8)), None)
            if state is None:
                continue
            editor = Editor(judge.game, valid, random)
            state = editor.edited(state, random.choice(random.choice(self.brief.plans).edits))
            state = self._toward_the_new(editor, state)
            position = session.shaped(state)
            self.positions += 1
            if position and session.load(position):
                self._play([random.choice(policies)] * self.book.players, random.choice((4, 8, 16)), 3, 0.5)
                if self.leaks.wanted and random.random() < 0.25 and not self.stopped:
                    self.leaks.twins(position, random.randrange(self.book.players))

    def _toward_the_new(self, editor: Editor, state: State) -> State:
        """Swap the mover's cards for others until a move would take a course that is rare."""
        book, turn = self.book, state[self.book.turn]
        zones = [slot.index for slot in book.slots if slot.field.kind and slot.owner == turn]

        def familiar(position: State) -> int:
            moves = _spread(self.game.legal(position), self.random)
            courses = (self.novelty.course(self.game, position, move) for move in moves)
            return min(map(self.novelty.count, courses), default=0)

        best = familiar(state)
        for _ in range(5 if zones else 0):
            if best < 3:
                break
            stirred = editor.edited(state, [Edit(self.random.choice(zones), "stirred")])
            if stirred is not state and (count := familiar(stirred)) <= best:
                state, best = stirred, count
        return state


def _spread(moves: list[Move], random: Random) -> list[Move]:
    """A few moves, with every type among them."""
    shuffled = random.sample(moves, len(moves))
    return list(dict.fromkeys([*{move[0]: move for move in shuffled}.values(), *shuffled[:MOVES_WEIGHED]]))


def _overlooks_attributes(game: Game, opening: State | None) -> bool:
    """Whether the tables deal cards without the optional attributes that the engine gives them."""
    assert opening
    book, (ours, _) = game.book, game.deal(Seeded(0))
    return any(
        all(kind.plain[card] == card for card in census(book, kind, ours))
        and any(kind.plain[card] != card for card in census(book, kind, opening))
        for kind in book.kinds.values()
    )
