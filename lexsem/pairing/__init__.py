"""Labelled pairs for fine-tuning, built from other resources (Garí Soler 2021, 6.4.2)."""
