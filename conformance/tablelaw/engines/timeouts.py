"""How long an engine may take."""

REPLY_TIMEOUT = 5.0
"""The default number of seconds to wait for each reply."""
START_TIMEOUT = 30.0
"""Wait at least this many seconds for the reply to `start`: the engine may have to be compiled or loaded."""
MAY_BE_LATE = 2
"""How many replies are still accepted after their timeout has passed (see GRACE). Restarting the engine
instead would lose the game in progress, and the engine might stall again."""
GRACE = 3
"""While `Engine.may_be_late` is above 0, wait this many more timeout periods for an overdue reply."""
