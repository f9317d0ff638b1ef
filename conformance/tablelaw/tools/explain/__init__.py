"""Show a clause or an option in a small position."""
