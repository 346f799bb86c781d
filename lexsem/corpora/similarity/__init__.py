"""Readers that yield rated or labelled pairs, and analogies."""
