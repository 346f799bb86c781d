import errno
import hashlib
import os
import time

import pytest

from lexsem.runtime.storage import get_cache_directory, get_cache_path, get_cached_sha256, write_atomically


def test_write_atomically_keeps_only_the_old_file_after_an_error(tmp_path):
    path = tmp_path / "file"
    path.write_text("old")
    with pytest.raises(OSError, match="disk full"), write_atomically(path) as temporary_path:
        temporary_path.write_text("ne")
        raise OSError("disk full")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("file", "old")]


def test_get_cached_sha256_detects_a_change_with_the_same_size_and_mtime(tmp_path, monkeypatch):
    path = tmp_path / "file"
    path.write_bytes(b"one")
    old_status = path.stat()
    time.sleep(0.02)
    monkeypatch.setattr("lexsem.runtime.storage.time.time", lambda: old_status.st_ctime + 60)
    assert get_cached_sha256(path) == hashlib.sha256(b"one").hexdigest()
    path.write_bytes(b"two")
    os.utime(path, ns=(old_status.st_atime_ns, old_status.st_mtime_ns))
    assert get_cached_sha256(path) == hashlib.sha256(b"two").hexdigest()


def test_write_atomically_names_the_target_file_in_errors(tmp_path):
    with pytest.raises(OSError) as raised, write_atomically(tmp_path / "file"):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert raised.value.filename == str(tmp_path / "file")


def test_read_only_cache_is_read_but_not_written(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path))
    (get_cache_directory("records") / "old").write_text("old")
    access = os.access
    monkeypatch.setattr(os, "access", lambda path, mode: access(path, mode) and not mode & os.W_OK)
    assert get_cache_path("records", "old") == tmp_path / "records/old"
    get_cache_path("records", "new").write_text("new")
    assert get_cache_path("records", "new").read_text() == "new"
    assert [path.name for path in tmp_path.rglob("*")] == ["records", "old"]
    assert capsys.readouterr().err.count("is not writable") == 1
