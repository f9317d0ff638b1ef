"""Look for hidden cards in an engine's views."""

import json
from collections import Counter
from random import Random
from typing import Any

from tablelaw_reference import Move, Seeded, State, is_over
from tablelaw_reference.model import Slot

from tablelaw.compiled.game import Game
from tablelaw.engines.stderr_log import excerpt
from tablelaw.judge.result import Script
from tablelaw.judge.views import hidden_cards, leaves, read_view, spelled_out
from tablelaw.live.session import Session
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import census
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.position_text import move_text, slot_name
from tablelaw.rules.steps import Step

LOADS = 40
"""Two positions that differ only in hidden cards are loaded this many times in all, in random order. A part
of the view is a leak only if it differs between the two positions and is the same each time that one of them
is loaded again. That rules out clocks and counters."""
DEALS = 30
"""Report a leak only if a hidden zone's cards appear together in the view in this many deals in a row."""


class Leaks:
    def __init__(self, session: Session, random: Random) -> None:
        self.session, self.random, self.codec = session, random, Codec(session.book)
        self.clause = session.book.properties.get("hidden", "")
        self.wanted = bool(self.clause) and "view" in session.features

    def direct(self, player: int) -> None:
        """Check that a player's view shows the right cards, in those parts that are laid out like a state."""
        session, state = self.session, self.session.state
        # A finished game hides nothing, but the engine must still answer `view`.
        if state is None or (view := self._view(player)) is None or is_over(state):
            return
        seen = read_view(session.guessed.game, self.codec, state, player, view[0])
        session.record.checks[self.clause] += seen.in_shape
        if seen.fault:
            self._fail(
                seen.fault[0], f"player {player}'s view {seen.fault[1]}", state, session.script("view")
            )

    def twins(self, state: State, player: int) -> None:
        """Check that a player's view stays the same when only cards that are hidden from them change."""
        session, game = self.session, self.session.guessed.game
        twin = _twin(game, state, player, self.random)
        if twin != state and session.guessed.is_position(twin, own=True):
            wrong = session.guessed.wrong
            self._compare(state, twin, player, None)
            if session.guessed.wrong == wrong and (
                move := _secret_move(game, state, twin, player, self.random)
            ):
                self._compare(state, twin, player, move)

    def _compare(self, state: State, twin: State, player: int, move: Move | None) -> None:
        """Fail if the player's view tells `state` from `twin`. If `move` is given, play it in both first."""
        session, shown = self.session, None
        seen: list[dict[str, Any] | None] = [None, None]
        suspects: list[str] = []
        for number in range(LOADS):
            which = number % 2 if number < 4 else self.random.randrange(2)
            if not session.load((state, twin)[which]) or (move and not session.play(move).accepted):
                return
            if session.state is None or is_over(session.state):
                return
            now = session.guessed.game.view(session.state, player)
            if move and (shown := shown or _visible(session.book, now)) != _visible(session.book, now):
                return
            if (view := self._view(player)) is None:
                return
            parts, first = leaves(view[0]), seen[which]
            seen[which] = first or parts
            if number == 1 and seen[0]:
                suspects = [path for path in seen[0] | parts if seen[0].get(path) != parts.get(path)]
            suspects = [path for path in suspects if not first or first.get(path) == parts.get(path)]
            if number and not suspects:
                session.record.checks[self.clause] += 1
                return
        changes = [
            "{}: {} becomes {}".format(p, *(_shown(s and s.get(p)) for s in seen)) for p in suspects[:4]
        ]
        more = [f"and {len(suspects) - 4} more"] if len(suspects) > 4 else []
        message = f"player {player}'s view changes when only cards that are hidden from them do"
        message += f", after {move_text(session.book, move)}" if move else ""
        lines = "\n".join([message, *(excerpt(line, 200) for line in changes + more)])
        self._fail("follows-hidden-cards", lines, state, Script(session.seed, state, check="view"))

    def deals(self, player: int) -> None:
        """Deal games, and search the player's whole view for the hidden cards of each deal.

        `twins` misses this leak if the engine keeps a copy of the deal that `load` does not update. A match
        is ignored if the view also holds the previous deal's cards, as a list of all cards would.
        """
        session, last = self.session, dict[Slot, list[str]]()
        hits, cleared, seeds = Counter[Slot](), set[Slot](), 0
        for number in range(4 * DEALS):
            if (
                not session.new(seed := self.random.randrange(2**30, 2**31))
                or (view := self._view(player)) is None
            ):
                return
            state = session.state
            if state is None or is_over(state):
                return
            seeds += "seed" in session.features and str(seed) in _shown(view[0])
            if seeds == 2:
                message = f"player {player}'s view holds the seed, from which every hidden card follows"
                self._fail("holds-the-seed", message, state, session.script("view"))
                return
            for slot, cards in hidden_cards(session.guessed.game, state, player).items():
                path = spelled_out(self.codec, slot, cards, view[0])
                if path is None or (slot in last and spelled_out(self.codec, slot, last[slot], view[0])):
                    cleared.add(slot)
                last[slot] = cards
                hits[slot] += 1
                if slot not in cleared and hits[slot] == DEALS:
                    message = f"after each of {DEALS} deals, player {player}'s view held the hidden cards of "
                    message += f"{slot_name(slot)}, last at {excerpt(path or '', 200)}"
                    self._fail("holds-the-deal", message, state, session.script("view"))
                    return
            if number and hits.keys() <= cleared:
                return

    def _view(self, player: int) -> tuple[Any] | None:
        reply = self.session.ask({"cmd": "view", "player": player}, "view")
        return None if reply is None else (reply["view"],)

    def _fail(self, cause: str, message: str, state: State | None, script: Script) -> None:
        self.session.fault(self.clause, cause, message, Step(state, None, None, None), script=script)


def _shown(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _twin(game: Game, state: State, player: int, random: Random) -> State:
    """The same position with the cards that a player cannot see shuffled.

    A card stays put if the player sees a copy of it, since an engine may number the copies during `load`.
    """
    masked, values = game.view(state, player), list(state)

    def walk(value: Any, shown: Any, swap: Any) -> Any:
        pairs = zip(value, shown, strict=True)
        return tuple(walk(a, b, swap) if type(a) is tuple else a and (b or swap(a)) for a, b in pairs)

    for kind in game.book.kinds.values():
        slots = [s.index for s in game.book.slots if s.field.kind is kind and not s.field.implies]
        hidden: list[str] = []
        for index in slots:
            walk(state[index], masked[index], hidden.append)
        seen = census(game.book, kind, state) - Counter(hidden)
        free = [card for card in hidden if card not in seen]
        random.shuffle(free)
        dealt = [card if card in seen else free.pop() for card in hidden][::-1]
        for index in slots:
            values[index] = walk(state[index], masked[index], lambda _, cards=dealt: cards.pop())
    return tuple(values)


def _visible(book: Rulebook, masked: State) -> list[Any]:
    return [
        Counter(value) if slot.field.shape == "bag" else value
        for slot, value in zip(book.slots, masked, strict=True)
    ]


def _secret_move(game: Game, state: State, twin: State, player: int, random: Random) -> Move | None:
    """Find a move, legal in both states, that moves cards the player cannot see. A log might leak them."""
    moves = [move for move in game.legal(state) if not game.objections(twin, move)]
    hidden = [value.count(None) if type(value) is tuple else 0 for value in game.view(state, player)]
    for move in random.sample(moves, min(len(moves), 8)):
        one, two = (game.view(game.apply(start, move, Seeded(0))[0], player) for start in (state, twin))
        grown = any(
            type(value) is tuple and value.count(None) > was for value, was in zip(one, hidden, strict=True)
        )
        if grown and _visible(game.book, one) == _visible(game.book, two):
            return move
    return None
