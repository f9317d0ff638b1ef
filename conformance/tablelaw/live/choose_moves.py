"""Play on from an engine's present state: legal moves, with probes and queries between them."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial
from random import Random

from tablelaw_reference import Condition, Move, RulebookError, Seeded, State, is_over, result_of

from tablelaw.compiled.game import Game
from tablelaw.engines.protocol import CRASH
from tablelaw.generate.edit_positions import HISTORY
from tablelaw.generate.exploration_rates import Plan
from tablelaw.generate.probes import Target, near_misses, probe, targets
from tablelaw.generate.rulebook_policies import (
    choose,
    gives_up,
    goals_reached,
    policy_names,
    seated,
    short_of_goal,
)
from tablelaw.generate.situations import (
    NO_CHANCE,
    ONCE,
    QUOTA,
    Quotas,
    Situation,
    broken,
    in_action,
    of_move,
    of_query,
    of_witness,
    spread,
)
from tablelaw.judge.conventions import refusable
from tablelaw.judge.failure_conditions import FEWEST
from tablelaw.live.check_legal import check_legal
from tablelaw.live.check_views import Leaks
from tablelaw.live.round_data import GameReport, RareMove, RoundStart
from tablelaw.live.session import Session
from tablelaw.rules.compare_states import census, changes_nothing, is_plain
from tablelaw.rules.moves import alike_but_for, fair, first_like, outside

MAX_NEW_ERRORS = 8
"""A game stops after this many new kinds of wrong step, since the guessed reading is then probably wrong."""
REPEATS = 12
"""How often to repeat a move that seems to change nothing. It may change a counter the engine hides."""
IN_A_ROW = 3
"""The most probes from one state, so that the probes spread over a game."""
QUERIES = {"view": (0.03, 0.15), "legal": (0.05, 0.5)}
"""The chance of sending each query, as (after an ordinary step, after a rare step). A step is rare if it met
a situation below its quota (see `generate/situations.py`). Faults are likelier there."""
AFTER_FAILING = 0.05
"""Once a query has failed, its chance is multiplied by this. At its usual rate it would end every game."""
IDLE = 10
"""A policy's `give_up` condition applies only after more than this many steps in a row without progress."""
OVERRUN = 30
"""A game from a loaded position may exceed its plan by this many steps to finish an action that takes several
moves. There is a limit because the action may never end."""


class Player:
    """The one loop in which the suite chooses an engine's moves."""

    def __init__(
        self, session: Session, start: RoundStart, report: GameReport, random: Random, probing: bool
    ) -> None:
        self.session, self.start, self.report, self.random = session, start, report, random
        self.book, self.guessed, self.probing = session.book, session.guessed, probing
        self.quotas, self.leaks = Quotas(start.met, report.met), Leaks(session, random)
        self._zones = [slot.index for slot in self.book.slots if slot.field.shape in ("pile", "bag")]
        self._short_rows: dict[int, list[Target]] = {}
        """For each seat on turn, the `require` rows whose probes are still below their quota."""
        self._guess_of_game: object = None

    @classmethod
    def alone(cls, session: Session, seed: int, probing: bool = True) -> "Player":
        """A player that knows nothing of other games, so that a plan always gives the same game."""
        return cls(session, RoundStart(seed, session.guessed.guess), GameReport(), Random(seed), probing)

    @property
    def game(self) -> Game:
        """The tables under a reading picked at random from those that still fit the engine's steps. If the
        engine follows another, a later step will show that, and a new reading is picked."""
        guessed = self.guessed
        if self._guess_of_game != guessed.guess[:2]:
            self._guess_of_game = guessed.guess[:2]
            self._game = guessed.game.under(guessed.readings.pick(guessed.alive, self.random))
        return self._game

    @cached_property
    def plain(self) -> bool:
        """Whether the engine's cards have optional attributes that the tables' own deal leaves out."""
        book, (ours, _), theirs = self.book, self.game.deal(Seeded(0)), self.session.opening
        assert theirs
        return any(
            is_plain(kind, census(book, kind, ours)) and not is_plain(kind, census(book, kind, theirs))
            for kind in book.kinds.values()
        )

    @property
    def stopped(self) -> bool:
        """Whether enough new kinds of wrong step have shown to stop the game. Known kinds do not count."""
        return self.guessed.new_errors >= (1 if self.start.fail_fast else MAX_NEW_ERRORS)

    def play(self, plan: Plan, first: Sequence[Move] = ()) -> None:
        """Make the `first` moves, then play until the game ends or reaches a limit that `plan` sets."""
        with self.session.playing():
            self._play(plan, list(first))

    def _play(self, plan: Plan, first: list[Move]) -> None:
        names = policy_names(self.book)
        policies = seated(self.book, names[plan.policy % len(names)], plan.rival)
        session, loaded = self.session, self.session.start is not None
        # A policy's `goal` is worth reaching only as a place to send probes, so ignore goals if there are no
        # probes. `reached` makes a seat's goal count once per game, however many steps it holds for.
        short = short_of_goal(self.book, self.quotas) if self.probing else []
        sought, reached = [name for name in short if loaded or name == policies[0]], set[Situation]()
        idle, lows, rare = 0, list[int](), loaded
        # Counts the legal moves that the engine refused or that changed nothing. Once there is one, the other
        # legal moves are tried until one works, to see if the game is stuck.
        no_effect: Counter[Move] = Counter()
        while self._goes_on() and (
            no_effect
            or first
            or (loaded and self._is_in_action(plan))
            or (len(session.steps) < plan.length and idle <= plan.patience)
        ):
            if not no_effect:
                self._probe_and_query(plan, rare)
            if not self._goes_on():
                break
            state = session.state
            assert state
            reached.update(self.quotas.meet(set(goals_reached(self.game, sought, state)) - reached))
            if idle > IDLE and not loaded and not no_effect and gives_up(self.game, policies[0], state):
                break
            explores = (rare and loaded) or self.random.random() < plan.exploring
            own = policies[state[self.book.turn]]
            if not (move := self._choose(state, own, no_effect, plan, explores, first[:1])):
                break
            rare, instead = self._make(state, move, no_effect)
            first = first[1:] if instead is None else instead
            # A zone at its smallest size yet counts as progress, since that is how a game nears its end.
            sizes = [len(state[index]) for index in self._zones]
            earlier, lows = lows, list(map(min, sizes, lows or sizes))
            idle = 0 if rare or lows != earlier else idle + 1
        if session.state and is_over(session.state):
            self._probe_and_query(plan, rare=True)

    def _make(self, state: State, move: Move, no_effect: Counter[Move]) -> tuple[bool, list[Move] | None]:
        """Make a legal move. Return whether it met a situation below its quota, and what to play next.

        The second value is None unless the engine refused the move and a convention allows that. It then
        lists one similar move to try instead, if there is one.
        """
        session, wrong = self.session, self.guessed.wrong
        rare = [one for one in self.quotas.meet(of_move(self.game, state, move)[1]) if one[0] == QUOTA]
        step = session.play_legal(move)
        self.quotas.meet([(ONCE, "accepted", move[0])] if step.accepted else [])
        if rare and step.accepted and "load" in session.features:
            made = [one for one in session.steps[-HISTORY * (IN_A_ROW + 2) :] if one.accepted]
            self.report.rare_moves.append(RareMove(min(map(self.quotas.count, rare)), made[-HISTORY:]))
        if step.accepted and not (self.guessed.wrong > wrong and changes_nothing(self.book, step)):
            no_effect.clear()
            return bool(rare), None
        no_effect[move] += 1 if step.accepted else REPEATS
        if not (free := [name for row in refusable(self.game, step) for name in row.may_refuse or ()]):
            return bool(rare), None
        others = alike_but_for(self.game, state, move, free)
        return bool(rare), [one for one in others if one not in no_effect][:1]

    def _is_in_action(self, plan: Plan) -> bool:
        state, steps = self.session.state, len(self.session.steps)
        return bool(state and in_action(self.book, state)) and steps < plan.length + OVERRUN

    def _goes_on(self) -> bool:
        state = self.session.state
        return state is not None and not is_over(state) and not self.stopped

    def _choose(
        self,
        state: State,
        policy: str,
        no_effect: Counter[Move],
        plan: Plan,
        explores: bool,
        first: list[Move],
    ) -> Move | None:
        game, random = self.game, self.random
        moves = game.legal(state)
        if no_effect:
            allowed = self.guessed.branches(lambda game: game.legal(state))
            every = dict.fromkeys(move for branch in allowed for move in branch.result)
            untried = [move for move in every if no_effect[move] < REPEATS]
            moves = [move for move in moves if no_effect[move] < REPEATS] or untried
        elif self.start.unanswered_probes:
            # This engine crashes or hangs on some illegal moves, so prefer moves that every reading allows.
            allowed = self.guessed.branches(lambda game: game.legal(state))
            moves = [move for move in moves if all(move in branch.result for branch in allowed)] or moves
        if not moves:
            return None
        moves = first if first and first[0] in moves else moves
        if (standard := self.guessed.standard).only:
            # Under `--only`, avoid a move type that has crashed the engine if its clause is not judged. The
            # engine may not implement that type yet, and it would then end every game.
            crashed = {name for name in self.book.moves if (CRASH, name) in self.guessed.guess.met}
            avoided = {name for name in crashed if not standard.judges(self.book.moves[name].clause)}
            moves = [move for move in moves if move[0] not in avoided] or moves
        move = choose(game, policy, state, moves, random)
        # Actions that take several moves are rare. So within one, or at its start, always choose the move
        # that helps the quotas most instead of the policy's move, unless `plan.exploring` is 0.
        if len(moves) > 1 and (explores or (plan.exploring and self._is_pending(state, move))):
            return max([move, *spread(moves, random)], key=partial(self.quotas.promise, game, state))
        return move

    def _is_pending(self, state: State, move: Move) -> bool:
        return in_action(self.book, state) or in_action(self.book, self.game.apply(state, move, NO_CHANCE)[0])

    def _probe_and_query(self, plan: Plan, rare: bool) -> None:
        """Send probes, and `view` and `legal` queries. A row that has had fewer probes than its quota is
        probed whenever a move can break that row alone."""
        session, random = self.session, self.random
        # A probe cannot spoil a game that is already over.
        over = bool(session.state and is_over(session.state)) and self.start.probes != "none"
        if self.probing and not self.stopped:
            self._resend()
            self._probe_witness()
        for _ in range(IN_A_ROW if over or (self.probing and self.start.probes == "all") else self.probing):
            if self.stopped or not self._probe(rare, anyway=random.random() < plan.probing):
                break
        if self.leaks.wanted and self._due("view", rare):
            self.leaks.direct(random.randrange(self.book.players))
        if "legal" in session.features and self._due("legal", rare):
            # `check_legal` takes this number modulo its count of groups of disputed moves. 60 is divisible by
            # every count up to 6, so each group is picked equally often.
            check_legal(session, self.game, random, random.randrange(60))

    def _due(self, check: str, rare: bool) -> bool:
        if not (state := self.session.state) or self.stopped:
            return False
        is_short = self.quotas.meet([of_query(self.book, state, check)])
        if not is_short and self.random.random() >= QUERIES[check][rare]:
            return False
        clause = self.leaks.clause if check == "view" else f"engine.{check}"
        ids = (id for id in self.guessed.guess.met if isinstance(id, str))
        failed = any(id.startswith(f"{clause}/") or id.endswith(f"/{check}") for id in ids)
        return not failed or self.random.random() < AFTER_FAILING

    def _targets(self, turn: int, every: bool) -> list[Target]:
        """Return the rows to probe: those below their quota for this seat, then all rows if `every`."""
        if turn not in self._short_rows:
            short = (target for target in targets(self.book) if self.quotas.short([broken(target[1], turn)]))
            self._short_rows[turn] = [target for target in short if not self.game.always_holds(*target)]
        short_rows, others = self._short_rows[turn], targets(self.book) if every else []
        return [*self.random.sample(short_rows, len(short_rows)), *self.random.sample(others, len(others))]

    def _is_wanted(self, target: Target) -> bool:
        """Whether a row should be probed.

        Under `--only`, a row of another clause gets one probe, which helps to infer the reading. A move type
        of another clause gets none until the engine has accepted such a move, as it may be unimplemented. A
        row whose probes keep getting no answer is dropped.
        """
        (name, row), judges, count = target, self.guessed.standard.judges, self.quotas.count
        return bool(
            (judges(row.clause) or not count((ONCE, "probed", row.index)))
            and (judges(self.book.moves[name].clause) or count((ONCE, "accepted", name)))
            and self.start.unanswered_probes[first_like(self.book, row).index] < FEWEST
        )

    def _resend(self) -> None:
        """Probe with an out-of-date move, such as a slow network might deliver: the last move again, or a
        move that was legal before the last move."""
        session, state, random = self.session, self.session.state, self.random
        last = session.steps[-1] if session.steps else None
        if not (state and last and last.accepted and last.before and last.move):
            return
        again = random.random() < 0.5
        if not (situations := self.quotas.short([(QUOTA, "resent", again, *last.move[:2])])):
            return
        move = last.move if again else random.choice(self.game.legal(last.before) or [last.move])
        # The tables may raise an error for a move that names a pile which no longer exists.
        with suppress(RulebookError):
            rows = [] if outside(self.game, state, move) else self.game.objections(state, move)
            if rows and fair(self.game, state, move, self.plain) and self._is_wanted((move[0], rows[0])):
                self._try(move, situations, rows[0])

    def _probe_witness(self) -> None:
        """Some rows forbid a move while a card can be played. If only one card can, try the forbidden move,
        to see whether the engine overlooks that card. Do so once for each row and card."""
        if not (state := self.session.state) or self.stopped:
            return
        game, legal = self.game, self.game.legal(state)
        for name, row in targets(self.book):
            short = row.witness and self.quotas.short(of_witness(game, state, row, legal))
            if not (short and self._is_wanted((name, row))):
                continue
            if moves := near_misses(game, state, (name, row), self.plain, self.random):
                self._try(moves[0], short, row)
                return

    def _probe(self, rare: bool, anyway: bool) -> bool:
        """Send a probe if it meets a situation below its quota, or if `anyway`. Return True if sent."""
        if not (state := self.session.state):
            return False
        turn = state[self.book.turn]
        among = filter(self._is_wanted, self._targets(turn, rare or anyway))
        if not (found := probe(self.game, state, self.quotas, self.random, among, self.plain)):
            return False
        move, (of_row, *others), row = found
        if not (anyway or self.quotas.short(found[1])):
            return False
        # `of_row` is the situation "this row is broken alone". Count it only if none of the probe's other
        # situations is below its quota.
        self._try(move, self.quotas.short(others) or [of_row], row)
        if not self.quotas.short([of_row]):
            self._short_rows[turn] = [target for target in self._short_rows[turn] if target[1] is not row]
        return True

    def _try(self, move: Move, situations: list[Situation], row: Condition) -> None:
        session, state, guessed = self.session, self.session.state, self.guessed
        assert state
        wrong, engine_errors = guessed.wrong, session.engine_errors.copy()
        step = session.play(move)
        self.quotas.meet([*situations, (ONCE, "probed", row.index)])
        # If the engine got the probe wrong, skipped it or gave no answer, count it once more toward its row's
        # quota, so that fewer are sent. Such probes spoil the game or show nothing.
        if guessed.wrong > wrong or step.accepted is None:
            self.quotas.meet([broken(row, state[self.book.turn])])
        if step.after is None:
            self.report.probe_damage = next(iter(session.engine_errors - engine_errors))
            self.report.unanswered_probes[first_like(self.book, row).index] += 1
        elif not step.accepted and result_of(step.after) != result_of(state):
            self.report.probe_damage = "engine.refusal"
