"""Distributional substitution: which of two words a model prefers in blanked contexts (Mickus 2022, chapter 5)."""
