"""The interpreter of rule tables. It knows no game."""
