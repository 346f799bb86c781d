import hashlib

import pytest

from lexsem.runtime.checksums import compute_directory_checksums


@pytest.mark.parametrize("use_cache", [True, False])
@pytest.mark.parametrize(
    ("patterns", "expected_names"),
    [
        ((), [".hidden", "C.TXT", "a.json", "b.txt", "nested/c.txt"]),
        (("[!.]*",), ["C.TXT", "a.json", "b.txt"]),
        (("*.txt", "*.json", "b.*"), ["a.json", "b.txt"]),
        (("*.bin",), []),
    ],
)
def test_compute_directory_checksums_hashes_matching_files_in_order(tmp_path, patterns, expected_names, use_cache):
    (tmp_path / "nested").mkdir()
    for name in ("nested/c.txt", "b.txt", "a.json", "C.TXT", ".hidden"):
        (tmp_path / name).write_text(name)
    checksums = compute_directory_checksums(tmp_path, *patterns, use_cache=use_cache)
    assert list(checksums.items()) == [(name, hashlib.sha256(name.encode()).hexdigest()) for name in expected_names]
