"""Clustering of a word's usages into senses (Garí Soler 2021, chapter 5)."""
