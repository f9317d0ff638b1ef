"""Play many games and summarise the results."""
