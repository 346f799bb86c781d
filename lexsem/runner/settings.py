"""Converts a composed config to the plain values that a run stores."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from omegaconf import DictConfig, OmegaConf, open_dict

from lexsem.checkpoints.stored_runs import require_checkpoint_file
from lexsem.encoders.defaults import get_default_encoder, get_default_sentence_encoder, get_default_word_vectors
from lexsem.errors import InputError
from lexsem.languages import normalize_language
from lexsem.runner.instantiation import Config

_DEFAULT_MODEL_RESOLVERS = {
    "default_encoder": get_default_encoder,
    "default_sentence_encoder": get_default_sentence_encoder,
    "default_word_vectors": get_default_word_vectors,
}


def register_default_model_resolvers() -> None:
    """Lets a config select a model by the language of its data, as in `${default_encoder:}`."""
    for name, get_default in _DEFAULT_MODEL_RESOLVERS.items():

        def resolve_name(*, _root_: DictConfig, get_default: Callable[[str | None], str] = get_default) -> str:
            return get_default(normalize_language(OmegaConf.select(_root_, "data.language")))

        OmegaConf.register_resolver(name, resolve_name, replace=True)


register_default_model_resolvers()


def resolve_config(config: DictConfig) -> Config:
    """Returns `config` with its interpolations resolved, its language codes normalized and its paths absolute.

    The result has no `description`, which belongs to one experiment file and is not a setting of the run.

    Raises:
        InputError: If a mandatory value is missing, or `ckpt` is not a file.
    """
    if config.get("ckpt"):
        require_checkpoint_file(config.ckpt)
        if "data" in config and "study" not in config:
            _inherit_checkpoint_settings(config)
        elif config.get("studies_checkpoint"):
            _inherit_checkpoint_settings(config, only_language=True)
    _normalize_languages(config, OmegaConf.to_container(config))
    if missing_keys := OmegaConf.missing_keys(config):
        raise InputError(f"A setting is missing: add {min(missing_keys)}=...")
    resolved: Any = OmegaConf.to_container(config, resolve=True)
    resolved.pop("description", None)
    _make_data_paths_absolute(resolved.get("data"))
    datamodule = resolved.get("datamodule", {})
    _make_encoder_paths_absolute(datamodule.get("encoders") or {"encoder": datamodule.get("encoder")})
    return resolved


def _normalize_languages(node: DictConfig, unresolved: Any) -> None:
    """Normalizes each literal `language` in `node`, so that its interpolations get the canonical code too."""
    for key, value in unresolved.items():
        if isinstance(value, dict) and key not in ("hydra", "columns"):
            _normalize_languages(node[key], value)
        elif key == "language" and not (OmegaConf.is_interpolation(node, key) or OmegaConf.is_missing(node, key)):
            node[key] = normalize_language(value)


def _inherit_checkpoint_settings(config: DictConfig, only_language: bool = False) -> None:
    """Adds the checkpoint's language and top-level scalars, so that other data is read as its training data was."""
    from lexsem.checkpoints.files import Checkpoint

    stored = Checkpoint.read(config.ckpt).config
    scalars = {key: value for key, value in stored.items() if not (only_language or isinstance(value, dict | list))}
    with open_dict(config):
        for key, value in (scalars | {"language": stored["data"].get("language")}).items():
            if key not in config and (value is not None or key != "language"):
                config[key] = value


def _make_data_paths_absolute(node: Any) -> None:
    """A checkpoint must find its data from any working directory."""
    if isinstance(node, dict):
        if node.get("path") and "://" not in str(node["path"]):
            node["path"] = str(Path(str(node["path"])).expanduser().absolute())
        for child in node.values():
            _make_data_paths_absolute(child)


def _make_encoder_paths_absolute(encoders: Config) -> None:
    """Each value is an encoder's node or name. A name is a path only if that path exists."""
    for kind, encoder in encoders.items():
        parent, key = (encoder, "name") if isinstance(encoder, dict) else (encoders, kind)
        if parent[key] and (path := Path(str(parent[key])).expanduser()).exists():
            parent[key] = str(path.absolute())
