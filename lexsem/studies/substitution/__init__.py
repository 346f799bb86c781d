"""Lexical substitution, and usage similarity from substitutes (Garí Soler 2021, chapters 3 and 4)."""
