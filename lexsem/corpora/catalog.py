"""The catalog of public data sets. Each YAML file in `datasets/` has the URLs, checksums and licence of one."""

import hashlib
import os
import shutil
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import yaml
from filelock import FileLock

from lexsem.corpora.archives import Archive, DebianPackage, NltkPackage
from lexsem.errors import InputError
from lexsem.runtime.checksums import compute_directory_checksums
from lexsem.runtime.storage import compute_sha256, get_cache_directory, get_cache_root, is_offline

_CATALOG_DIRECTORY = Path(__file__).with_name("datasets")


@dataclass(frozen=True)
class DataSet:
    """An entry of the catalog.

    Attributes:
        name: The catalog name, which is also the name of the directory under `LEXSEM_DATA` and in the cache.
        title: The title that reports show, with `citation` and `licence`.
        files: The expected SHA-256 of each file, by relative path. A path may be a directory, whose checksum is
            the SHA-256 of the output of `sha256sum *` in it.
        base_url: The URL to which the paths in `files` are relative.
        urls: The URLs of the files that are not under `base_url`.
        archive: The package that contains all the files. It takes precedence over `base_url` and `urls`.
        cache_records: Whether `Corpus` caches the parsed records, because parsing is slow.
    """

    name: str
    title: str
    citation: str
    licence: str
    files: dict[str, str]
    base_url: str = ""
    urls: dict[str, str] | None = None
    archive: Archive | None = None
    cache_records: bool = False

    def get_url(self, file: str) -> str:
        """Returns the URL of `file`, a key of `files`, or that of the archive which contains it."""
        if self.archive:
            return self.archive.url
        return (self.urls or {}).get(file) or self.base_url + quote(file)

    def fetch(self) -> Path:
        """Returns a directory in which every file has its expected checksum.

        The search order is `LEXSEM_DATA`, the installed Debian or NLTK package, and the cache. If none has a
        complete copy, the missing and corrupted files are downloaded into the cache.

        Raises:
            InputError: If a file under `LEXSEM_DATA` has another checksum, or a download is disabled or fails.
        """
        if (directory := self._get_user_directory()) and self._has_all_files(directory):
            if invalid_files := self._find_invalid_files(directory):
                raise InputError(
                    f"{directory / invalid_files[0]} is not the published file: its checksum differs. Replace it "
                    f"from {self.get_url(invalid_files[0])}, or read this version with data.path={directory}."
                )
            return directory
        # A complete copy in the cache needs no lock, so the cache may be read-only.
        for directory in self._list_fallback_directories():
            if not self._find_invalid_files(directory):
                return directory
        cache_directory = get_cache_directory("data", self.name)
        with FileLock(cache_directory / ".lock"):
            if invalid_files := self._find_invalid_files(cache_directory):
                self._restore_files(invalid_files, cache_directory)
        return cache_directory

    def is_present(self) -> bool:
        """Returns whether a directory that `fetch` searches has all the files. Checksums are not verified."""
        directories = [self._get_user_directory(), *self._list_fallback_directories()]
        return any(self._has_all_files(directory) for directory in directories if directory)

    def _get_user_directory(self) -> Path | None:
        root = os.environ.get("LEXSEM_DATA")
        return Path(root).expanduser() / self.name if root else None

    def _list_fallback_directories(self) -> list[Path]:
        install_directories = self.archive.list_install_directories() if self.archive else []
        return [*install_directories, get_cache_root() / "data" / self.name]

    def _has_all_files(self, directory: Path) -> bool:
        return all((directory / file).exists() for file in self.files)

    def _find_invalid_files(self, directory: Path) -> list[str]:
        """Returns the keys of `files` that are missing from `directory` or have another checksum."""
        return [file for file, expected in self.files.items() if _compute_checksum(directory / file) != expected]

    def _restore_files(self, files: list[str], output_directory: Path) -> None:
        """Downloads `files` into `output_directory`, individually or in their archive."""
        if is_offline():
            raise self._make_unavailable_error(files[0], "LEXSEM_OFFLINE forbids downloads")
        if self.archive is None:
            self._download_files({file: (self.files[file], output_directory / file) for file in files})
            return
        with tempfile.TemporaryDirectory(dir=output_directory, prefix=".partial-") as temporary_directory:
            archive_path = Path(temporary_directory, "archive")
            self._download_files({files[0]: (self.archive.sha256, archive_path)})
            try:
                source_directory = self.archive.extract_files(archive_path, files, Path(temporary_directory, "files"))
            except zipfile.BadZipFile as error:
                raise self._make_unavailable_error(files[0], "the response is not a zip file") from error
            if invalid_files := set(files) & set(self._find_invalid_files(source_directory)):
                raise self._make_unavailable_error(min(invalid_files), "the downloaded file has another checksum")
            for file in files:
                shutil.rmtree(output_directory / file, ignore_errors=True)
                (output_directory / file).parent.mkdir(parents=True, exist_ok=True)
                (source_directory / file).replace(output_directory / file)

    def _download_files(self, downloads: dict[str, tuple[str | None, Path]]) -> None:
        """Downloads each key of `downloads`, whose value is the expected checksum and the output path."""
        from lexsem.corpora.downloads import DownloadError, open_downloader

        with open_downloader(f"Downloading {self.name}", len(downloads)) as downloader:
            for file, (expected_checksum, output_path) in downloads.items():
                try:
                    downloader.download_file(self.get_url(file), expected_checksum, output_path)
                except DownloadError as error:
                    raise self._make_unavailable_error(file, str(error)) from error

    def _make_unavailable_error(self, file: str, cause: str) -> InputError:
        destination = f"$LEXSEM_DATA/{self.name}/"
        if self.archive:
            instructions = self.archive.format_install_instructions(destination)
        else:
            instructions = f"Download it from {self.get_url(file)} and put the data set's files in {destination}"
        return InputError(f"{self.name}/{file} is missing and {cause}. {instructions}")


def list_dataset_names() -> list[str]:
    """Returns the names of the catalog's data sets, sorted."""
    return sorted(path.stem for path in _CATALOG_DIRECTORY.glob("*.yaml"))


def get_dataset(name: str) -> DataSet:
    """Returns the catalog entry `name`, or raises an `InputError` that lists the valid names."""
    if name not in list_dataset_names():
        raise InputError(f"The catalog has no data set {name!r}. It has: {', '.join(list_dataset_names())}.")
    fields = yaml.safe_load((_CATALOG_DIRECTORY / f"{name}.yaml").read_text(encoding="utf-8"))
    if "debian" in fields:
        fields["archive"] = DebianPackage(**fields.pop("debian"))
    if "nltk" in fields:
        fields["archive"] = NltkPackage(fields.pop("nltk"))
    return DataSet(name=name, **fields)


def _compute_checksum(path: Path) -> str | None:
    """Returns the checksum of a file or directory as `DataSet.files` defines it, or None if `path` does not exist."""
    if not path.is_dir():
        return compute_sha256(path) if path.is_file() else None
    checksums = compute_directory_checksums(path, "[!.]*", use_cache=False)
    # Windows orders paths without regard to case, so the names are sorted as strings.
    listing = "".join(f"{checksums[name]}  {name}\n" for name in sorted(checksums))
    return hashlib.sha256(listing.encode()).hexdigest()
