"""Reverse dictionaries (Mickus 2022, 4.4.2). Only `module` imports Lightning."""
