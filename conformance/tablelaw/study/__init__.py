"""Questions about a rulebook that need no engine."""
