"""From format 2 to format 3, in which Transformers get a start token and a leading space by default."""

import json
from collections.abc import Collection
from typing import Any

_OPEN_ENCODER = "lexsem.encoders.opening.open_encoder"
_ENCODER_TARGETS = (_OPEN_ENCODER, "lexsem.encoders.transformer.encoder.Encoder")


def migrate_config(config: dict[str, Any]) -> None:
    """Keeps the raw inputs of every encoder, and the shared glosses of vector data."""
    _migrate_node(config)
    datamodule = config.get("datamodule") or {}
    if "GlossVectorData" in datamodule.get("_target_", ""):
        datamodule.setdefault("shared_glosses", True)
        for kind, encoder in datamodule.get("encoders", {}).items():
            if encoder and isinstance(encoder, str):
                datamodule["encoders"][kind] = {"_target_": _OPEN_ENCODER, "name": encoder, "raw_inputs": True}


def restore_defaults(config: dict[str, Any], override_keys: Collection[str]) -> None:
    """Gives a newly composed config the defaults of format 2, in which `seed` also selected the splits."""
    migrate_config(config)
    if "split_seed" in config.get("datamodule", {}) and "datamodule.split_seed" not in override_keys:
        config["datamodule"]["split_seed"] = config["seed"]


def migrate_header(header: dict[str, Any]) -> None:
    """Records in the model config that the model trained on raw inputs, and with which target marks."""
    model_config = header["model"]
    if header["kind"] == "Probes":
        model_config["settings"]["raw_inputs"] = True
    if header["kind"] == "Comparer" and (mark := model_config["design"].get("mark")):
        files, input_format = model_config["files"], {"raw": True, "marks": [mark, mark]}
        files["config.json"] = json.dumps(json.loads(files["config.json"]) | {"lexsem_input_format": input_format})


def _migrate_node(node: dict[str, Any]) -> None:
    node.pop("published", None)
    if node.get("_target_") in _ENCODER_TARGETS:
        node["raw_inputs"] = True
    for child in node.values():
        if isinstance(child, dict):
            _migrate_node(child)
