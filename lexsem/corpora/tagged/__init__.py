"""Readers for corpora with a label on each word."""
