import hashlib
import io
import re
import tarfile
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from lexsem import InputError
from lexsem.corpora import catalog
from lexsem.corpora.archives import DebianPackage, NltkPackage
from lexsem.corpora.catalog import DataSet

CONTENT = b"chat\tPetit animal.\n" * 100


def compute_checksum(content):
    return hashlib.sha256(content).hexdigest()


@pytest.fixture
def server(monkeypatch, tmp_path):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            http_server.requests.append(self.path)
            status, headers = http_server.failures.pop(0) if http_server.failures else (http_server.status, {})
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(http_server.content)))
            self.end_headers()
            self.wfile.write(http_server.content[: http_server.max_bytes])

        def log_message(self, *_):
            pass

    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("LEXSEM_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("LEXSEM_OFFLINE")
    with HTTPServer(("127.0.0.1", 0), Handler) as http_server:
        http_server.requests, http_server.content, http_server.status, http_server.max_bytes = [], CONTENT, 200, None
        http_server.failures, http_server.delays = [], []
        monkeypatch.setattr("time.sleep", http_server.delays.append)
        http_server.url = f"http://127.0.0.1:{http_server.server_port}/"
        threading.Thread(target=http_server.serve_forever, args=[0.01], daemon=True).start()
        yield http_server
        http_server.shutdown()


@pytest.fixture
def dataset(server):
    return DataSet("toy", "Toy", "Nobody", "CC0", {"sub/a b.tsv": compute_checksum(CONTENT)}, server.url)


def write_dataset_file(directory, content):
    (directory / "sub").mkdir(parents=True)
    (directory / "sub/a b.tsv").write_bytes(content)


def test_fetch_downloads_once_with_a_progress_bar(dataset, server, capsys):
    assert (dataset.fetch() / "sub/a b.tsv").read_bytes() == CONTENT
    dataset.fetch()
    assert server.requests == ["/sub/a%20b.tsv"]
    assert "100%" in capsys.readouterr().err


@pytest.mark.parametrize("server_settings", [{"max_bytes": 50}, {"content": b"other"}, {"status": 404}])
def test_fetch_leaves_no_file_after_a_failure_and_succeeds_later(dataset, server, tmp_path, server_settings):
    vars(server).update(server_settings)
    with pytest.raises(InputError, match=f"toy/sub/a b.tsv is missing.*{server.url}"):
        dataset.fetch()
    assert [file for file in (tmp_path / "cache").rglob("*") if file.is_file() and file.name != ".lock"] == []
    vars(server).update(max_bytes=None, content=CONTENT, status=200)
    assert (dataset.fetch() / "sub/a b.tsv").read_bytes() == CONTENT


def test_fetch_retries_with_backoff_and_retry_after(dataset, server):
    server.failures = [(429, {"Retry-After": "7"}), (503, {}), (502, {})]
    assert (dataset.fetch() / "sub/a b.tsv").read_bytes() == CONTENT
    assert server.delays == [7, 2, 4]


@pytest.mark.parametrize(("status", "request_count"), [(404, 1), (403, 1), (429, 7)])
def test_fetch_reports_the_http_status(dataset, server, status, request_count):
    server.status = status
    with pytest.raises(InputError, match=f"returned HTTP {status}"):
        dataset.fetch()
    assert len(server.requests) == request_count


def test_fetch_retries_an_interrupted_transfer(dataset, server):
    server.max_bytes = 50
    with pytest.raises(InputError, match="interrupted"):
        dataset.fetch()
    assert len(server.requests) == 3


def test_fetch_shows_one_progress_bar_per_dataset(dataset, capsys):
    replace(dataset, files={f"{index}.tsv": compute_checksum(CONTENT) for index in range(3)}).fetch()
    [line] = capsys.readouterr().err.strip().split("\n")
    assert "3/3" in line


def test_fetch_reads_a_read_only_cache(dataset, server, monkeypatch):
    directory = dataset.fetch()
    monkeypatch.setattr("os.access", lambda *_: False)
    assert (dataset.fetch(), len(server.requests)) == (directory, 1)


def test_fetch_replaces_a_corrupted_cache_entry(dataset):
    (dataset.fetch() / "sub/a b.tsv").write_bytes(b"damaged")
    assert (dataset.fetch() / "sub/a b.tsv").read_bytes() == CONTENT


def test_fetch_prefers_lexsem_data(dataset, server, tmp_path):
    write_dataset_file(tmp_path / "data/toy", CONTENT)
    assert dataset.fetch() == tmp_path / "data/toy"
    assert server.requests == []


def test_fetch_rejects_a_checksum_mismatch_in_lexsem_data(dataset, tmp_path):
    write_dataset_file(tmp_path / "data/toy", b"other")
    with pytest.raises(InputError, match="checksum differs"):
        dataset.fetch()


def test_fetch_reports_the_missing_file_and_url_when_offline(dataset, server, monkeypatch):
    monkeypatch.setenv("LEXSEM_OFFLINE", "1")
    with pytest.raises(InputError, match=f"a b.tsv is missing and LEXSEM_OFFLINE.*{server.url}sub/a%20b.tsv"):
        dataset.fetch()
    assert server.requests == []


def build_deb_archive(path, content):
    payload = io.BytesIO()
    with tarfile.open(fileobj=payload, mode="w:xz") as tar:
        member = tarfile.TarInfo(f".{path}")
        member.size = len(content)
        tar.addfile(member, io.BytesIO(content))
    members = {"debian-binary": b"2.0\n", "data.tar.xz": payload.getvalue()}
    return b"!<arch>\n" + b"".join(
        f"{name:<16}{0:<12}{0:<6}{0:<6}{644:<8}{len(body):<10}`\n".encode() + body for name, body in members.items()
    )


@pytest.mark.parametrize(("installed_content", "download_count"), [(CONTENT, 0), (b"another version", 1), (None, 1)])
def test_fetch_uses_or_extracts_a_debian_package(dataset, server, tmp_path, installed_content, download_count):
    install_directory = tmp_path / "usr/share/toy"
    if installed_content:
        write_dataset_file(install_directory, installed_content)
    server.content = build_deb_archive(install_directory / "sub/a b.tsv", CONTENT)
    package = DebianPackage("toy", server.url + "hash", compute_checksum(server.content), str(install_directory))
    assert (replace(dataset, archive=package).fetch() / "sub/a b.tsv").read_bytes() == CONTENT
    assert len(server.requests) == download_count


@pytest.mark.parametrize("name", catalog.list_dataset_names())
def test_get_dataset_returns_citation_licence_and_checksums(name):
    dataset = catalog.get_dataset(name)
    assert dataset.citation and dataset.licence and dataset.files
    for file, expected in dataset.files.items():
        assert re.fullmatch("[0-9a-f]{64}", expected)
        assert dataset.get_url(file).startswith("https://")


def build_zip_archive(content):
    payload = io.BytesIO()
    with zipfile.ZipFile(payload, "w") as archive:
        archive.writestr("toy/sub/a b.tsv", content)
    return payload.getvalue()


@pytest.fixture
def nltk_dataset(dataset, server, tmp_path, monkeypatch):
    """Returns a data set that lists a directory, whose checksum is that of the output of `sha256sum`."""
    monkeypatch.setattr("nltk.data.path", [str(tmp_path / "nltk")])
    listing = f"{compute_checksum(CONTENT)}  a b.tsv\n".encode()
    return replace(
        dataset, files={"sub": compute_checksum(listing)}, archive=NltkPackage("corpora/toy", server.url.rstrip("/"))
    )


@pytest.mark.parametrize(
    ("installed_content", "expected_requests"), [(CONTENT, []), (b"another version", ["/corpora/toy.zip"])]
)
def test_fetch_uses_or_extracts_an_nltk_package(nltk_dataset, server, tmp_path, installed_content, expected_requests):
    write_dataset_file(tmp_path / "nltk/corpora/toy", installed_content)
    server.content = build_zip_archive(CONTENT)
    nltk_dataset.fetch()
    assert (nltk_dataset.fetch() / "sub/a b.tsv").read_bytes() == CONTENT
    assert server.requests == expected_requests


@pytest.mark.parametrize(
    ("content", "cause"), [(build_zip_archive(b"other"), "another checksum"), (b"<html>", "not a zip file")]
)
def test_fetch_discards_an_invalid_zip_file(nltk_dataset, server, tmp_path, content, cause):
    server.content = content
    with pytest.raises(InputError, match=f"{cause}.*NLTK_DATA"):
        nltk_dataset.fetch()
    assert [file.name for file in (tmp_path / "cache/data/toy").iterdir() if file.name != ".lock"] == []
