"""The stored formats: cases, examples and known failures."""
