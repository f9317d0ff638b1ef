"""The tables compiled to Python, for speed. Tests check that it agrees with the reference interpreter."""
