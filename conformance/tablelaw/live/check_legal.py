"""Compare an engine's `legal` with the tables, and settle each difference by making the move."""

from random import Random

from tablelaw_reference import Move, State, is_over

from tablelaw.compiled.game import Game
from tablelaw.engines import EngineFault
from tablelaw.live.session import Session
from tablelaw.rules.json_codec import ShapeError
from tablelaw.rules.moves import canonical, fair, outside
from tablelaw.rules.position_text import move_text
from tablelaw.rules.steps import Step


def check_legal(session: Session, game: Game, random: Random, group: int) -> None:
    """Ask the engine for its legal moves. If they differ from the tables', play one disputed move.

    The lists may differ just because the engine follows another reading than `game`, so `legal` fails only if
    `apply` contradicts it. Disputed moves are grouped by type, and by whether the engine added or omitted
    them. `group` picks one group, so that a large one does not crowd out the others.
    """
    state, script = session.state, session.script("legal")
    assert state is not None
    if (reply := session.ask({"cmd": "legal"}, "legal")) is None:
        return
    try:
        given = [session.codec.read_move(move) for move in reply["moves"]]
    except ShapeError as error:
        fault = EngineFault("engine.protocol", f"in the reply to legal: {error}", session.engine.log())
        session.faulted(fault, "legal", None, "legal")
        return
    ours = dict.fromkeys(game.legal(state))
    if set(given) == ours.keys():
        return
    listed = {_usual(game, state, move): move for move in given}
    legal = {_usual(game, state, move): move for move in ours}
    disputed = [move for key, move in (listed | legal).items() if (key in listed) != (key in legal)]
    if not disputed:
        return
    kinds = sorted({(move[0], move in ours) for move in disputed})
    move = random.choice([move for move in disputed if (move[0], move in ours) == kinds[group % len(kinds)]])
    offered = move not in ours
    if offered and (outside(game, state, move) or not fair(game, state, move)):
        # The protocol forbids sending this move, and no reading allows it.
        step, answer = Step(state, move, None, None), "it is no move there"
    else:
        step = session.play(move)
        if step.after is None or bool(step.accepted) == offered:
            return
        answer = "`apply` " + {True: "accepts", False: "refuses", None: "skips"}[step.accepted] + " it"
    what = f"{move_text(session.book, move)}: `legal` {'lists' if offered else 'leaves out'} this move"
    cause = "listed" if offered else "missing"
    session.fault("engine.legal", cause, f"{what}, but {answer}", step, script=script)


def _usual(game: Game, state: State, move: Move) -> Move:
    return move if is_over(state) else canonical(game, state, move)
