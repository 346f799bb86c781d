"""Command lines built from shared settings, in which a test replaces some values."""


def merge_overrides(arguments):
    """Return the arguments as strings. For `train` and `evaluate`, only the last value of each key is kept."""
    texts = list(map(str, arguments))
    if texts[:1] not in (["train"], ["evaluate"]):
        return texts
    return list({text.partition("=")[0].lstrip("+"): text for text in texts}.values())
