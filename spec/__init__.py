"""The rulebooks and the schemas, as data."""
