"""Sends chat completion requests to an OpenAI-compatible server, concurrently and through a cache."""

import json
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from lexsem.errors import FatalRunError, InputError, report_missing_dependency
from lexsem.models.language_models.endpoint_address import KEY_VARIABLE, URL_VARIABLE, get_api_key, resolve_url
from lexsem.models.language_models.endpoint_cache import Reply, ReplyCache, hash_request
from lexsem.runtime.progress import show_progress

if TYPE_CHECKING:
    import httpx2
    import openai

type RequestBody = Mapping[str, Any]

# `openai` adds headers from OPENAI_ORG_ID, OPENAI_CUSTOM_HEADERS and other variables that are meant for another server.
_ALLOWED_HEADERS = {"host", "accept", "accept-encoding", "connection", "content-length", "content-type", "user-agent"}
_MAX_QUOTED_CHARACTERS = 300


class EndpointClient:
    """A client of one server, which it contacts only for a request that is not in the cache.

    Args:
        url: The base URL, which usually ends in `/v1`. None selects `LEXSEM_ENDPOINT_URL`.
        concurrency: The maximum number of simultaneous requests.
        timeout: The number of seconds to wait for the server in each attempt.
        retries: The number of further attempts, with exponential backoff, after a timeout, a connection error, or
            the HTTP status 408, 409, 429 or 5xx.
        cache: Whether replies are read from and written to the disk cache.

    Raises:
        InputError: If no server is named, an argument is invalid, or `openai` is not installed.
    """

    def __init__(
        self, url: str | None = None, concurrency: int = 8, timeout: float = 120, retries: int = 4, cache: bool = True
    ) -> None:
        self.url = resolve_url(url)
        if concurrency < 1 or not timeout > 0 or retries < 0:
            raise InputError(
                "Expected concurrency >= 1, timeout > 0 and retries >= 0, "
                f"but got {concurrency=}, {timeout=} and {retries=}."
            )
        if not find_spec("openai"):  # If it is imported before a run starts, W&B prints an advertisement.
            with report_missing_dependency():
                raise ModuleNotFoundError(name="openai")
        self.concurrency, self.timeout, self.retries = concurrency, timeout, retries
        self._cache = ReplyCache(self.url) if cache else None

    def fetch_replies(self, bodies: Sequence[RequestBody]) -> list[Reply]:
        """Returns the reply to each of `bodies`, the JSON objects of the requests. Equal requests are sent once.

        Raises:
            InputError: If a request fails after its retries. The replies that have arrived remain in the cache.
        """
        digests = [hash_request(body) for body in bodies]
        body_by_digest = dict(zip(digests, bodies, strict=True))
        replies = {}
        if self._cache:
            replies = {
                digest: reply for digest, body in body_by_digest.items() if (reply := self._cache.read_reply(body))
            }
        if cache_misses := {digest: body for digest, body in body_by_digest.items() if digest not in replies}:
            replies |= self._send_requests(cache_misses)
        return [replies[digest] for digest in digests]

    def _send_requests(self, body_by_digest: Mapping[str, RequestBody]) -> dict[str, Reply]:
        """After a failure or an interrupt, starts no further request, and waits for those in progress."""
        replies: dict[str, Reply] = {}
        stop_event = threading.Event()

        def fetch_reply(digest: str, body: RequestBody) -> None:
            if stop_event.is_set():
                return
            try:
                replies[digest] = self._send_request(client, body)
                if self._cache:
                    self._cache.write_reply(body, replies[digest])
            except Exception:
                stop_event.set()
                raise

        with self._create_client() as client, ThreadPoolExecutor(self.concurrency) as executor:
            try:
                futures = [executor.submit(fetch_reply, digest, body) for digest, body in body_by_digest.items()]
                for future in show_progress(as_completed(futures), "Requesting", len(futures), unit="reply"):
                    future.result()
            finally:
                stop_event.set()
        return replies

    def _create_client(self) -> openai.OpenAI:
        import openai

        api_key = get_api_key(self.url)

        def replace_headers(request: httpx2.Request) -> None:
            for name in request.headers.keys() - _ALLOWED_HEADERS:
                del request.headers[name]
            if api_key:
                request.headers["authorization"] = f"Bearer {api_key}"

        return openai.OpenAI(
            base_url=self.url,
            api_key="unused",  # With None, the client would read OPENAI_API_KEY.
            timeout=self.timeout,
            max_retries=self.retries,
            # A redirect would lead to a server that the user has not named.
            http_client=openai.DefaultHttpx2Client(follow_redirects=False, event_hooks={"request": [replace_headers]}),
        )

    def _send_request(self, client: openai.OpenAI, body: RequestBody) -> Reply:
        import openai

        try:
            response_text = client.post("/chat/completions", body=dict(body), cast_to=str)
        except openai.APIError as error:
            failure = self._convert_error(error)
        else:
            return self._parse_reply(response_text)
        raise failure  # Outside `except`, so that it has no reference to the request and its key.

    def _parse_reply(self, response_text: str) -> Reply:
        try:
            document = json.loads(response_text)
        except ValueError:
            document = None
        match document:
            case {"choices": [{"message": dict(message)} as choice, *_]}:
                if isinstance(text := message.get("content") or "", str):
                    text = text.encode(errors="replace").decode()  # JSON can escape a lone surrogate.
                    return Reply(self._redact_key(text), choice.get("finish_reason") == "length")
        raise InputError(f"The response of {self.url} is not a chat completion: {self._quote_text(response_text)}")

    def _convert_error(self, error: openai.APIError) -> InputError:
        import openai

        attempts = f"(retries={self.retries})"
        if isinstance(error, openai.APITimeoutError):
            return InputError(
                f"{self.url} did not reply within timeout={self.timeout:g} seconds {attempts}. "
                "Increase timeout, or decrease concurrency."
            )
        if not isinstance(error, openai.APIStatusError):
            return FatalRunError(
                f"The connection to {self.url} failed {attempts}: {self._quote_text(str(error.__cause__ or error))}. "
                "Check the URL, and that the server is running."
            )
        message = f"{self.url} returned HTTP {error.status_code}: {self._quote_text(error.response.text)}."
        match error.status_code:
            case 401 | 403 if get_api_key(self.url):
                return FatalRunError(f"{message} Check {KEY_VARIABLE}.")
            case 401 | 403:
                return FatalRunError(f"{message} No key was sent. Set {KEY_VARIABLE}, and {URL_VARIABLE} to this URL.")
            case 404:
                return InputError(f"{message} Check the model's name, and the URL, which usually ends in /v1.")
            case 429:
                return InputError(f"{message} Decrease concurrency, or increase retries={self.retries}.")
            case status if 300 <= status < 400:
                return FatalRunError(f"{message} Redirects are not followed. Give the final URL.")
        return InputError(message)

    def _quote_text(self, text: str) -> str:
        """Returns the start of a server's `text` on one line, without the key or control characters."""
        printable = "".join(character if character.isprintable() else " " for character in self._redact_key(text))
        return " ".join(printable.split())[:_MAX_QUOTED_CHARACTERS].rstrip(".") or "(empty)"

    def _redact_key(self, text: str) -> str:
        """Some servers quote the key that they reject, possibly with JSON's escapes."""
        if api_key := get_api_key(self.url):
            escaped_key = json.dumps(api_key)[1:-1]
            for spelling in (escaped_key.replace("/", "\\/"), escaped_key, api_key):
                text = text.replace(spelling, "[redacted]")
        return text
