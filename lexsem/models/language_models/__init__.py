"""Definition models that prompt a decoder-only language model, in process or on a server."""
