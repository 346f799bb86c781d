import json
import logging
import socket
import sys
import threading
import traceback

import pytest

from lexsem.errors import FatalRunError, InputError
from lexsem.models.language_models.endpoint_client import EndpointClient
from tests.chat_server import Response, build_completion, run_chat_server

pytest.importorskip("openai")
KEY = 'test-key/"123'


@pytest.fixture
def server(chat_server):
    chat_server.handle_chat = lambda request: build_completion(request.prompt.upper())
    return chat_server


def fetch_texts(client, prompts, **fields):
    bodies = [{"model": "mock", "messages": [{"role": "user", "content": prompt}], **fields} for prompt in prompts]
    return [reply.text for reply in client.fetch_replies(bodies)]


def test_replies_keep_input_order_and_duplicates_are_sent_once(server):
    assert fetch_texts(EndpointClient(server.url + "/", cache=False), "abéab") == list("ABÉAB")
    assert sorted(request.prompt for request in server.requests) == ["a", "b", "é"]
    assert {request.path for request in server.requests} == {"/v1/chat/completions"}


def test_concurrency_is_reached_and_not_exceeded(server):
    barrier, active_prompts, active_counts = threading.Barrier(3, timeout=20), set(), []

    def handle_chat(request):
        active_prompts.add(request.prompt)
        barrier.wait()
        active_counts.append(len(active_prompts))
        active_prompts.remove(request.prompt)
        return build_completion("gloss")

    server.handle_chat = handle_chat
    fetch_texts(EndpointClient(server.url, concurrency=3, retries=0), "abcdefghi")
    assert max(active_counts) == 3


def test_cache_key_has_the_url_and_the_whole_request(server):
    for client, temperature, expected_count in [
        (EndpointClient(server.url), 0, 1),
        (EndpointClient(server.url), 0, 1),
        (EndpointClient(server.url), 1, 2),
        (EndpointClient(server.url + "beta"), 0, 3),
        (EndpointClient(server.url, cache=False), 0, 4),
    ]:
        assert fetch_texts(client, "a", temperature=temperature) == ["A"]
        assert len(server.requests) == expected_count


def test_corrupted_cache_entry_is_requested_again(server, tmp_path):
    fetch_texts(EndpointClient(server.url), "a")
    [path] = tmp_path.glob("cache/replies/*/*")
    path.write_text('{"text": "')
    assert fetch_texts(EndpointClient(server.url), "a") == ["A"]


def test_failure_stops_requests_and_keeps_earlier_replies(server):
    client, handle_chat = EndpointClient(server.url, concurrency=1), server.handle_chat
    server.handle_chat = lambda request: Response("too long", 400) if request.prompt == "c" else handle_chat(request)
    with pytest.raises(InputError, match="HTTP 400: too long"):
        fetch_texts(client, "abcde")
    server.handle_chat = handle_chat
    assert fetch_texts(client, "abcde") == list("ABCDE")
    assert [request.prompt for request in server.requests] == list("abccde")


def test_transient_errors_are_retried(server):
    responses = iter([Response("busy", 429), Response("loading", 503), build_completion("gloss")])
    server.handle_chat = lambda _: next(responses)
    assert fetch_texts(EndpointClient(server.url, retries=2), "a") == ["gloss"]


@pytest.mark.parametrize(
    ("response", "message", "request_count"),
    [
        (Response("busy", 429), "HTTP 429: busy. Decrease concurrency", 2),
        (Response("", 500), r"HTTP 500: \(empty\)", 2),
        (Response("no such model", 404), "ends in /v1", 1),
        (Response("denied", 401), "No key was sent", 1),
        (Response("<html>\n\x1bLog in"), "not a chat completion: <html> Log in$", 1),
        (Response("x" * 9000), "not a chat completion: x{1,300}[^x]*$", 1),
        (Response({"choices": []}), "not a chat completion", 1),
        (build_completion(7), "not a chat completion", 1),
    ],
)
def test_failure_names_its_cause(server, response, message, request_count):
    server.handle_chat = lambda _: response
    with pytest.raises(InputError, match=message):
        fetch_texts(EndpointClient(server.url, retries=1), "a")
    assert len(server.requests) == request_count


def test_timeout_is_reported(server):
    release_event = threading.Event()
    server.handle_chat = lambda _: build_completion(str(release_event.wait(20)))
    with pytest.raises(InputError, match=r"timeout=0\.05 seconds"):
        fetch_texts(EndpointClient(server.url, timeout=0.05, retries=0), "a")
    release_event.set()


def test_refused_connection_is_fatal():
    with socket.socket() as reserved_socket:  # Bound, and not listening.
        reserved_socket.bind(("127.0.0.1", 0))
        client = EndpointClient(f"http://127.0.0.1:{reserved_socket.getsockname()[1]}/v1", retries=0)
        with pytest.raises(FatalRunError, match="that the server is running"):
            fetch_texts(client, "a")


def test_redirect_is_not_followed(server):
    with run_chat_server() as other_server:
        server.handle_chat = lambda _: Response("", 307, (("Location", f"{other_server.url}/chat/completions"),))
        with pytest.raises(InputError, match="Redirects are not followed"):
            fetch_texts(EndpointClient(server.url), "a")
    assert other_server.requests == []


@pytest.mark.parametrize("url", [None, ""])
def test_there_is_no_default_url(server, monkeypatch, url):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    with pytest.raises(InputError, match="No server is named"):
        EndpointClient(url)


@pytest.mark.parametrize(
    "template",
    [
        *("http://user:secret@{}/v1", "http://{}/v1?key=secret", "http://{}/v1#secret"),
        *("{}/secret", "ftp://{}/secret", "http://{}secret/v1", "http://{}/se\ncret", "secret"),
    ],
)
def test_invalid_url_is_rejected_and_not_quoted(server, template):
    with pytest.raises(InputError, match="The url must") as caught:
        EndpointClient(template.format(f"127.0.0.1:{server.server_port}"))
    assert "cret" not in str(caught.value)


@pytest.mark.parametrize("settings", [{"concurrency": 0}, {"timeout": 0}, {"retries": -1}])
def test_invalid_setting_is_rejected(server, settings):
    with pytest.raises(InputError, match="Expected concurrency >= 1"):
        EndpointClient(server.url, **settings)


def test_openai_variables_are_not_sent(server, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "secret")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: secret\nX-Api-Key: secret")
    fetch_texts(EndpointClient(server.url), "a")
    assert "secret" not in str(server.requests)
    assert "authorization" not in server.requests[0].headers


def test_key_is_sent_only_to_the_url_in_the_environment(server, monkeypatch):
    monkeypatch.setenv("LEXSEM_ENDPOINT_URL", server.url + "/")
    monkeypatch.setenv("LEXSEM_ENDPOINT_KEY", KEY + "\n")
    with run_chat_server() as other_server:
        fetch_texts(EndpointClient(), "a")
        fetch_texts(EndpointClient(other_server.url), "a")
    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"
    assert "authorization" not in other_server.requests[0].headers


def test_echoed_key_is_in_no_error_log_or_cache_entry(server, monkeypatch, caplog, tmp_path):
    monkeypatch.setenv("LEXSEM_ENDPOINT_URL", server.url)
    monkeypatch.setenv("LEXSEM_ENDPOINT_KEY", KEY)
    caplog.set_level(logging.DEBUG)
    server.handle_chat = lambda request: build_completion(request.headers["authorization"])
    fetch_texts(EndpointClient(), "a")
    [path] = tmp_path.glob("cache/replies/*/*")
    assert json.loads(path.read_bytes())["text"] == "Bearer [redacted]"
    server.handle_chat = lambda request: Response({"error": request.headers["authorization"]}, 401)
    with pytest.raises(FatalRunError, match=r"redacted.*Check LEXSEM_ENDPOINT_KEY") as caught:
        fetch_texts(EndpointClient(), "b")
    assert "test-key" not in "".join(traceback.format_exception(caught.value)) + caplog.text


def test_missing_package_names_the_extra(server, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    with pytest.raises(InputError, match=r"requires openai.*\[endpoint\]"):
        EndpointClient(server.url)
