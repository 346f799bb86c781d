"""Experiments that train no network: an encoder and records give a Result."""
