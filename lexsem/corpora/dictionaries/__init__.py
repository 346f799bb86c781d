"""Readers that yield dictionary entries."""
