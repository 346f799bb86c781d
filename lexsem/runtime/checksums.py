"""Checksums of the files in a directory."""

from pathlib import Path

from lexsem.runtime.storage import compute_sha256, get_cached_sha256


def compute_directory_checksums(directory: Path, *patterns: str, use_cache: bool = True) -> dict[str, str]:
    """Returns the SHA-256 of each file that matches any of `patterns`, by relative POSIX path, in path order.

    Args:
        directory: The directory to which the patterns and the returned paths are relative.
        *patterns: Case-sensitive glob patterns, such as `*.json`. The default is every file at any depth.
        use_cache: Whether to reuse the cached checksum of a file that the file system reports as unchanged.
    """
    compute_checksum = get_cached_sha256 if use_cache else compute_sha256
    paths = {path for pattern in patterns or ["**/*"] for path in directory.glob(pattern, case_sensitive=True)}
    return {path.relative_to(directory).as_posix(): compute_checksum(path) for path in sorted(paths) if path.is_file()}
