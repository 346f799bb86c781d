"""The URL of an OpenAI-compatible server and its API key. Both come from the user, and never from a checkpoint."""

import os
from urllib.parse import urlsplit

from lexsem.errors import InputError

URL_VARIABLE = "LEXSEM_ENDPOINT_URL"
KEY_VARIABLE = "LEXSEM_ENDPOINT_KEY"
_EXAMPLE_URL = "http://localhost:8000/v1"


def resolve_url(url: str | None) -> str:
    """Returns `url`, or if that is None the value of `LEXSEM_ENDPOINT_URL`, without a trailing slash.

    Raises:
        InputError: If there is neither, or the URL is invalid. No message quotes the URL, which may contain a key.
    """
    source = URL_VARIABLE if url is None else "The url"
    url = (os.environ.get(URL_VARIABLE, "") if url is None else url).strip()
    if not url:
        raise InputError(
            f"No server is named. Set {URL_VARIABLE}={_EXAMPLE_URL}, for example, or give model.url to lexsem train, "
            "or url in Python. There is no default, and a checkpoint does not select a server."
        )
    if any(character in url for character in "@?#"):
        raise InputError(f"{source} must not have credentials, a query or a fragment. Put a key in {KEY_VARIABLE}.")
    if not _is_http_url(url):
        raise InputError(f"{source} must be an http or https URL with a host, such as {_EXAMPLE_URL}.")
    return url.rstrip("/")


def get_api_key(url: str) -> str | None:
    """Returns `LEXSEM_ENDPOINT_KEY` if `url` is that of `LEXSEM_ENDPOINT_URL`, so that no other server receives it."""
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not key or url != os.environ.get(URL_VARIABLE, "").strip().rstrip("/"):
        return None
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{KEY_VARIABLE} has a character that is not printable ASCII, which HTTP cannot send.")
    return key


def _is_http_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_address = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return has_address and parts.scheme in ("http", "https") and url.isprintable() and " " not in url
