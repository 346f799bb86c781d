"""Encoders that lexsem trains on running text."""
