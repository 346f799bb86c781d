"""Records to batches: splits, tokenising and length buckets."""
