"""States and moves: read, write, compare, name and translate them."""
