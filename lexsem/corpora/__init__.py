"""Readers that convert files to records, and the catalog of public data sets."""
