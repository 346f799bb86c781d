"""Data sets that are distributed as one archive, which a package manager may have installed already."""

import shutil
import tarfile
import zipfile
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

_NLTK_BASE_URL = "https://raw.githubusercontent.com/nltk/nltk_data/5db857e6f7df11eabb5e5665836db9ec8df07e28/packages"


@dataclass(frozen=True)
class DebianPackage:
    """A `.deb` file with the checksum `sha256`, which installs the files of a data set into `directory`."""

    name: str
    url: str
    sha256: str
    directory: str

    def list_install_directories(self) -> list[Path]:
        """Returns the directories that hold the files if the package is installed."""
        return [Path(self.directory)]

    def format_install_instructions(self, destination: str) -> str:
        """Returns instructions to install the package, or to copy its files into `destination`."""
        return (
            f"Install the Debian package {self.name}, or unpack it from {self.url} "
            f"and copy the files of {self.directory} into {destination}"
        )

    def extract_files(self, archive_path: Path, files: Collection[str], output_directory: Path) -> Path:
        """Extracts `files` under `output_directory`, and returns the directory to which they are relative."""
        import ar

        output_paths = {PurePosixPath(self.directory, file): output_directory / file for file in files}
        with archive_path.open("rb") as archive_file:
            archive = ar.Archive(archive_file)
            payload = next(member for member in archive if member.name.startswith("data.tar"))
            with tarfile.open(fileobj=archive.open(payload, "rb"), mode="r|*") as tar:
                for member in tar:
                    output_path = output_paths.get(PurePosixPath("/", member.name))
                    if output_path and (member_file := tar.extractfile(member)):
                        output_path.parent.mkdir(parents=True, exist_ok=True)
                        with output_path.open("wb") as output_file:
                            shutil.copyfileobj(member_file, output_file)
        return output_directory


@dataclass(frozen=True)
class NltkPackage:
    """A zip file of NLTK's data, with the same methods as `DebianPackage`.

    The extracted files have checksums, but the zip file has none.

    Attributes:
        path: The package's path in NLTK's data directory, such as `corpora/gutenberg`.
        base_url: The URL to which `path` is relative.
    """

    path: str
    base_url: str = _NLTK_BASE_URL
    sha256 = None

    @property
    def url(self) -> str:
        return f"{self.base_url}/{self.path}.zip"

    def list_install_directories(self) -> list[Path]:
        """Returns the package's directory under each entry of NLTK's search path."""
        import nltk.data

        return [Path(root, self.path) for root in nltk.data.path]

    def format_install_instructions(self, destination: str) -> str:
        """Returns instructions to install the package, or to copy its files into `destination`."""
        return (
            f"Set NLTK_DATA to a directory that contains {self.path} unzipped, or unzip {self.url} "
            f"and copy the files of its top-level directory into {destination}"
        )

    def extract_files(self, archive_path: Path, files: Collection[str], output_directory: Path) -> Path:
        """Extracts the whole archive, and returns the directory to which `files` are relative."""
        with zipfile.ZipFile(archive_path) as archive:
            archive.extractall(output_directory)
        return output_directory / PurePosixPath(self.path).name


type Archive = DebianPackage | NltkPackage
