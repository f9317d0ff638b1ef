"""Which states an engine can be put into."""

from tablelaw_reference import State, is_over

from tablelaw.compiled.game import Game


def is_position(game: Game, state: State, played: bool = False, doubtful: bool = False) -> bool:
    """Whether an engine can be put into a state. One that was `played` into may be in mid-action."""
    return (
        not is_over(state)
        and all((played and row.edited) or (doubtful and row.doubtful) for row in game.unsettled(state))
        and not game.violations(state)
    )
