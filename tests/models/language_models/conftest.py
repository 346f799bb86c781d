import pytest

from tests.chat_server import run_chat_server


@pytest.fixture
def chat_server(monkeypatch, tmp_path):
    """A running `ChatServer`, with an empty cache and none of the user's endpoint variables."""
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path / "cache"))
    for name in ("LEXSEM_ENDPOINT_URL", "LEXSEM_ENDPOINT_KEY"):
        monkeypatch.delenv(name, raising=False)
    with run_chat_server() as server:
        yield server
