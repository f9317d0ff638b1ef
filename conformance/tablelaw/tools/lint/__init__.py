"""Find the mistakes in a rulebook."""
