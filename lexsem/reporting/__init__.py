"""Writes a `Result` to files, the terminal and Weights & Biases, and compares stored runs."""
