"""Runs composed from a config. Only this package and `cli` see a whole config."""
