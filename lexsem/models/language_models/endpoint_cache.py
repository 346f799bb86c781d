"""A disk cache of a server's replies, with one atomically written file for each request."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from lexsem.runtime.storage import compute_fingerprint, get_cache_path, write_atomically


class Reply(NamedTuple):
    """The `text` of a chat completion. `is_truncated` is whether it ended at the request's token limit."""

    text: str
    is_truncated: bool


class ReplyCache:
    """The replies of the server at `url`. A file has only a reply, and its name is a hash of `url` and the request."""

    def __init__(self, url: str) -> None:
        self._directory_name = compute_fingerprint(url)

    def read_reply(self, body: Mapping[str, Any]) -> Reply | None:
        """Returns the reply to the request `body`, or None if its file is missing or corrupted."""
        try:
            return Reply(**json.loads(self._get_path(body).read_bytes()))
        except FileNotFoundError, ValueError, TypeError:
            return None

    def write_reply(self, body: Mapping[str, Any], reply: Reply) -> None:
        """Stores the `reply` to the request `body`."""
        with write_atomically(self._get_path(body)) as temporary_path:
            temporary_path.write_text(json.dumps(reply._asdict()), encoding="utf-8")

    def _get_path(self, body: Mapping[str, Any]) -> Path:
        return get_cache_path("replies", self._directory_name, f"{hash_request(body)}.json")


def hash_request(body: Mapping[str, Any]) -> str:
    """Returns a hash of the JSON object `body` that does not depend on the order of its keys."""
    return compute_fingerprint(json.dumps(body, sort_keys=True))
