"""Probing classifiers on frozen features (Mickus 2022, 1.3.2 and 6.4). Only `module` imports Lightning."""
