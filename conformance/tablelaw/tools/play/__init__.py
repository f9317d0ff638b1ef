"""Play a game against a policy or a person."""
