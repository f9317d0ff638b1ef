"""Which states an engine can be put into."""

from tablelaw_reference import State

from tablelaw.compiled.game import Game


def is_position(game: Game, state: State, played: bool = False, doubtful: bool = False) -> bool:
    """Whether an engine can be put into a state. One that was `played` into may be in mid-action."""
    return (
        state[-1] is None
        and all(
            (played and row.data.get("edited")) or (doubtful and "doubtful" in row.data)
            for row in game.unsettled(state)
        )
        and not game.violations(state)
    )
