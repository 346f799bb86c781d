"""The encoder for Hugging Face Transformers: loading, input building and inference."""
