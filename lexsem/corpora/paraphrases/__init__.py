"""Readers that yield pairs of sentences, labelled 1 if they are paraphrases."""
