"""Encoders, which turn usages into vectors, with span alignment and a vector cache."""
