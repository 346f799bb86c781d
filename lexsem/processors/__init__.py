"""Items -> token ids -> batches: tokenizers, prompts and collators."""
