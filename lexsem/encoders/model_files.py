"""The files of a model on the Hub or in a directory, pinned to the version that it had when opened."""

import json
import sys
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import EntryNotFoundError, LocalEntryNotFoundError

from lexsem.encoders.loading_errors import report_loading_errors
from lexsem.errors import InputError
from lexsem.runtime.checksums import compute_directory_checksums
from lexsem.runtime.storage import compute_fingerprint

_MODEL_FILE_PATTERNS = ("?*.safetensors", "?*.bin", "?*.json", "?*.txt", "?*.model")


class ModelFiles:
    """One version of a model's files. The constructor downloads at most `config.json`.

    Args:
        name: The Hub name or the directory.
        revision: A commit on the Hub. None selects the directory `name` if it exists, and otherwise the latest commit.

    Attributes:
        name: The Hub name or the directory.
        revision: The commit on the Hub, or None for a directory.
        identity: A string that changes with the weights, the tokenizer or the config.
    """

    def __init__(self, name: str | Path, revision: str | None = None) -> None:
        path = Path(name).expanduser()
        self.name, self.revision = str(path if path.is_dir() else name), revision
        with report_loading_errors(self.name):
            if revision:
                self.identity = revision
            elif path.is_dir():
                self.identity = self._directory_fingerprint = self._compute_directory_fingerprint()
            else:
                # The Hub's cache names a snapshot after its commit.
                self.identity = self.revision = Path(hf_hub_download(self.name, "config.json")).parent.name

    def find_file(self, filename: str) -> Path | None:
        """Returns the local path of one of the model's files, downloading it if needed, or None if it has none."""
        if self.revision is None:
            path = Path(self.name, filename)
            return path if path.is_file() else None
        with report_loading_errors(self.name):
            # The Hub's cache also records which files a commit lacks.
            if (cache_entry := try_to_load_from_cache(self.name, filename, revision=self.revision)) is not None:
                return Path(cache_entry) if isinstance(cache_entry, str) else None
            try:
                return Path(hf_hub_download(self.name, filename, revision=self.revision))
            except EntryNotFoundError as error:
                # Without the Hub, an absent file is indistinguishable from one that was never downloaded.
                if isinstance(error, LocalEntryNotFoundError) and filename == "modules.json":
                    print(
                        f"Warning: the Hub is unreachable and {filename} of {self.name} is not cached, so any "
                        "sentence-transformers settings are not applied.",
                        file=sys.stderr,
                    )
                return None

    def read_json(self, filename: str) -> Any:
        """Returns the content of one of the model's JSON files, or an empty dictionary if it has no such file."""
        path = self.find_file(filename)
        try:
            return json.loads(path.read_bytes()) if path else {}
        except ValueError as error:
            raise InputError(f"{path} is not valid JSON: {error}") from error

    def _compute_directory_fingerprint(self) -> str:
        return compute_fingerprint(list(compute_directory_checksums(Path(self.name), *_MODEL_FILE_PATTERNS).items()))
