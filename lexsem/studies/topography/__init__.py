"""Topographic similarity: whether forms that are close have meanings that are close (Mickus 2022, chapter 3)."""
