"""Reads users' tables in any supported format as a stream of rows, each with its file and position."""

from lexsem.corpora.tables.reader import Source, read_table
from lexsem.corpora.tables.rows import Row

__all__ = ["Row", "Source", "read_table"]
