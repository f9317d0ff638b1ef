"""Answer whether a move may be made in a position, under every reading."""
