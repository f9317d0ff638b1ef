"""Play many games, and sum them up."""
