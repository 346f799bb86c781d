"""Readers that yield words with their substitutes, in and out of context."""
