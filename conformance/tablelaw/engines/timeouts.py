"""How long an engine may take."""

REPLY_TIMEOUT = 5.0
"""The default number of seconds to wait for each reply."""
START_TIMEOUT = 30.0
"""The fewest seconds to wait for the first reply, since the engine may have to be compiled or loaded."""
MAY_BE_LATE = 2
"""How many late replies to wait for. Restarting the engine instead loses the game, and it may stall again."""
GRACE = 3
"""While `Engine.may_be_late` is above 0, wait this many more timeout periods for an overdue reply."""
