"""From format 1 to format 2, which removes held-out words' glosses from the training split."""

from typing import Any


def migrate_header(header: dict[str, Any]) -> None:
    """Records that a definition model trained on every gloss that a training word shared with a held-out word."""
    if header["kind"] == "Definer":
        header["config"]["datamodule"]["shared_glosses"] = True
