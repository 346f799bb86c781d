"""HTTP downloads with retries, verified by checksum, under one progress bar."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pooch
import requests
from requests.adapters import HTTPAdapter
from tqdm import tqdm
from urllib3 import Retry

_TIMEOUT_SECONDS = 30
_CHUNK_SIZE = 1 << 16
# urllib3 retries a request after 0, 2, 4, 8, 16 and 32 seconds, or after the server's Retry-After.
_REQUEST_RETRY = Retry(
    total=6,
    connect=2,
    other=2,
    backoff_factor=1,
    status_forcelist=(408, 429, 500, 502, 503, 504),
    retry_after_max=300,
    raise_on_status=False,
)
# pooch retries a transfer that was interrupted or has an unexpected checksum.
_TRANSFER_RETRY_COUNT = 2


class DownloadError(Exception):
    """A download that failed after all retries. The message is a clause that gives the cause."""


@dataclass(frozen=True)
class Downloader:
    """An HTTP session with a progress bar, which counts bytes if `counts_bytes` is true and otherwise files."""

    session: requests.Session
    progress_bar: tqdm
    counts_bytes: bool

    def download_file(self, url: str, sha256: str | None, output_path: Path) -> None:
        """Downloads `url` to a temporary file, verifies it, and moves it to `output_path`.

        Args:
            url: The HTTP or HTTPS URL of the file.
            sha256: The expected checksum, or None to skip the verification.
            output_path: The final path. It is never left partially written.

        Raises:
            DownloadError: If the server or the network failed. A local failure is an `OSError`.
        """
        registry, urls = {output_path.name: sha256 and f"sha256:{sha256}"}, {output_path.name: url}
        fetcher = pooch.Pooch(output_path.parent, "", registry, urls, retry_if_failed=_TRANSFER_RETRY_COUNT)
        try:
            fetcher.fetch(output_path.name, downloader=self._stream_response)
        except requests.RequestException as error:
            raise DownloadError(f"its transfer was interrupted ({type(error).__name__})") from None
        except ValueError:
            raise DownloadError("the downloaded file has another checksum") from None
        if not self.counts_bytes:
            self.progress_bar.update()

    def _stream_response(self, url: str, output_file: str, _fetcher: pooch.Pooch) -> None:
        # urllib3 has retried these failures already, and pooch does not retry a DownloadError.
        try:
            response = self.session.get(url, stream=True, timeout=_TIMEOUT_SECONDS)
        except requests.RequestException as error:
            raise DownloadError(f"the connection failed ({type(error).__name__})") from None
        with response, Path(output_file).open("wb") as file:
            if not response.ok:
                raise DownloadError(f"the server returned HTTP {response.status_code} {response.reason}")
            if self.counts_bytes:
                self.progress_bar.reset(int(response.headers.get("Content-Length", 0)) or None)
            for chunk in response.iter_content(_CHUNK_SIZE):
                file.write(chunk)
                if self.counts_bytes:
                    self.progress_bar.update(len(chunk))


@contextmanager
def open_downloader(description: str, file_count: int) -> Iterator[Downloader]:
    """Yields a `Downloader` whose progress bar counts files, or bytes if `file_count` is 1."""
    pooch.get_logger().setLevel("WARNING")
    counts_bytes = file_count == 1
    total, unit = (None, "B") if counts_bytes else (file_count, "file")
    with requests.Session() as session, tqdm(desc=description, total=total, unit=unit, unit_scale=counts_bytes) as bar:
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=_REQUEST_RETRY))
        yield Downloader(session, bar, counts_bytes)
