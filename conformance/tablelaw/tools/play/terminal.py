"""Play a game in the terminal: show what the player may see, read a line of input, and respond."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from tablelaw_reference import InputError, Move, State, is_over

from tablelaw.compiled.game import Game
from tablelaw.generate.rulebook_policies import choose
from tablelaw.generate.selfplay import Keyed
from tablelaw.rules.compare_states import census
from tablelaw.rules.position_text import labelled, move_text, position_lines, slot_text
from tablelaw.rules.refusal_reasons import reason
from tablelaw.rules.wording import clause_text
from tablelaw.text import indented, printable
from tablelaw.tools.play.typed_moves import UnknownMove, distinct_moves, read_typed, spelled, usage

_COMMANDS = {
    "moves": "list the legal moves (or ?); a move's number in the list plays it",
    "why": "explain the last refusal or move; why MOVE asks about one without making it",
    "look": "show the position again",
    "undo": "take back your last move",
    "help": "show this",
    "quit": "leave the game",
}
_MAX_UNATTENDED = 5000


@dataclass
class TerminalGame:
    game: Game
    policies: Sequence[str | None]
    """The policy that plays each seat, or None for a seat that a person plays."""
    seed: int
    ask: Callable[[str], str]
    """Shows a prompt and returns a line of input. It raises EOFError when the input ends."""
    say: Callable[[str], None]
    cover: Callable[[int], None] = lambda player: None
    """Called before another person's cards are shown."""
    start: State | None = None
    """A position to start from instead of a deal."""
    explain: Callable[[State, Move], str] = lambda state, move: ""
    """Returns text that explains how each reading judges a move."""
    last: tuple[State, Move] | None = None
    """The move that a person last tried, with the state in which it was tried."""
    states: list[State] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    viewer: int | None = None

    def run(self) -> None:
        self.states.append(self.start or self.game.deal(Keyed(self.seed))[0])
        try:
            while self._policies_move() and self._person_moves():
                pass
        except EOFError:
            self.say("")
        result = self.states[-1][-1]
        self.say(
            f"Game over: {slot_text(self.game.book, -1, result)}." if result else "The game is unfinished."
        )

    def _policies_move(self) -> bool:
        game, viewer = self.game, self.policies.index(None) if self.viewer is None else self.viewer
        for _ in range(_MAX_UNATTENDED):
            state = self.states[-1]
            moves = game.legal(state) if not is_over(state) else []
            if not moves:
                self._look(viewer)
                if not is_over(state):
                    self.say("No move is legal, and the game is not over: the rulebook has a gap here.")
                return False
            if (policy := self.policies[state[game.book.turn]]) is None:
                return True
            self._make(choose(game, policy, state, moves, Random(f"{self.seed}/{len(self.moves)}")), viewer)
        return False

    def _person_moves(self) -> bool:
        """Respond to input until a line changes the position. Return False if the person quits."""
        game, state = self.game, self.states[-1]
        player = state[game.book.turn]
        if self.policies.count(None) > 1 and player != self.viewer:
            self.cover(player)
            since = next(
                (at + 1 for at in reversed(range(len(self.moves))) if self.moves[at][1] == player), 0
            )
            for at in range(since, len(self.moves)):
                self._tell(at, player)
        self.viewer = player
        self._look(player)
        while True:
            words = self.ask(f"player {player}> ").replace(",", " ").split()
            if not words:
                continue
            # A move may have a command's name. The command is then typed with a slash before it.
            command = "" if words[0].lower() in game.book.moves else words[0].lower().removeprefix("/")
            if command in ("quit", "exit"):
                return False
            if command == "undo":
                if self._undo():
                    return True
                self.say("There is nothing to take back.")
            elif command == "look":
                self._look(player)
            elif command == "why":
                self._why(state, words[1:])
            elif command == "help":
                self._help()
            elif command in ("moves", "?"):
                self._list(state)
            elif (move := self._understood(state, words)) and self._allowed(state, move):
                self._make(move, player)
                return True

    def _understood(self, state: State, words: list[str]) -> Move | None:
        """Parse a typed line as a move. If that fails, print the reason and return None."""
        game = self.game
        try:
            if len(words) == 1 and words[0].isdecimal():
                listed = {str(number): move for number, move in enumerate(distinct_moves(game, state), 1)}
                if words[0] not in listed:
                    raise InputError(
                        f"The moves are numbered from 1 to {len(listed)}. Type moves to see them."
                    )
                return listed[words[0]]
            return read_typed(game, state, words)
        except InputError as error:
            hint = " Type help for help." if isinstance(error, UnknownMove) else ""
            self.say(printable(f"{error}{hint}"))
            return None

    def _allowed(self, state: State, move: Move) -> bool:
        """Return whether a move is legal, and print the reason if it is not."""
        game, self.last = self.game, (state, move)
        if rows := game.objections(state, move):
            text = f"{rows[0].clause}  {clause_text(game.book, rows[0].clause, game.fixed)}"
            self.say(
                "\n".join(labelled("refused", text) + labelled("reason", reason(game, state, move, rows[0])))
            )
        return not rows

    def _why(self, state: State, words: list[str]) -> None:
        if words:
            if not (move := self._understood(state, words)):
                return
            self.last = state, move
        # Explaining another person's move would reveal their cards.
        if self.last and self.last[1][1] == self.viewer:
            self.say(move_text(self.game.book, self.last[1]))
            self.say(self.explain(*self.last))
        else:
            self.say("Type why after a move, or before one, as in: why MOVE")

    def _make(self, move: Move, viewer: int) -> None:
        # Chance is seeded by the move number, so a move that is undone and repeated draws the same cards.
        chance = Keyed(f"{self.seed}/{len(self.moves)}")
        self.states.append(self.game.apply(self.states[-1], move, chance)[0])
        self.moves.append(move)
        self._tell(len(self.moves) - 1, viewer)

    def _tell(self, at: int, viewer: int) -> None:
        """Print a move, omitting any card that was hidden from the viewer both before and after it."""
        book, move = self.game.book, list(self.moves[at])
        views = [self.game.view(state, viewer) for state in self.states[at : at + 2]]
        for name, kind in book.moves[move[0]].kinds.items():
            place = book.moves[move[0]].position(name)
            if move[1] != viewer and not any(move[place] in census(book, kind, view) for view in views):
                move[place] = None
        self.say(move_text(book, tuple(move)))

    def _undo(self) -> bool:
        made = [at for at, move in enumerate(self.moves) if self.policies[move[1]] is None]
        if made:
            del self.moves[made[-1] :], self.states[made[-1] + 1 :]
        return bool(made)

    def _look(self, viewer: int) -> None:
        lines = position_lines(self.game.book, self.game.view(self.states[-1], viewer))
        self.say("\n".join(["", *indented(lines), ""]))

    def _list(self, state: State) -> None:
        book = self.game.book
        for number, move in enumerate(distinct_moves(self.game, state), 1):
            self.say(printable(f"  {number:>3}  {spelled(book, move):<12}  {move_text(book, move)}"))

    def _help(self) -> None:
        book = self.game.book
        rows = [(usage(book, name), name) for name in book.moves] + list(_COMMANDS.items())
        width = max(len(typed) for typed, _ in rows)
        for typed, means in rows:
            self.say(printable(f"  {typed:<{width}}  {means}"))
        self.say("Piles and squares count from 0. Leave out the end of a move where only one is legal.")
