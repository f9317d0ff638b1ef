"""Commands that need no engine."""
