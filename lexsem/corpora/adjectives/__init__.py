"""Readers for data sets about adjectives: scales, noun properties and entailment."""
