"""The sources of config files: lexsem's `conf`, `LEXSEM_CONF`, each plugin's `conf`, and the registry."""

import inspect
import os
from annotationlib import Format
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import yaml

from lexsem.errors import InputError
from lexsem.plugins import import_plugins, list_plugin_config_directories
from lexsem.registry import READER_REGISTRY, STUDY_DEFAULTS, STUDY_REGISTRY

_PACKAGE_DIRECTORY = Path(__file__).parents[1]
# A wheel has the configs inside the package, and a checkout has them beside it.
CONFIG_DIRECTORY = (
    _PACKAGE_DIRECTORY if (_PACKAGE_DIRECTORY / "conf").is_dir() else _PACKAGE_DIRECTORY.parent
) / "conf"


def list_external_config_directories() -> list[Path]:
    """Returns the directories that are searched after `CONFIG_DIRECTORY`: `LEXSEM_CONF`, then those of the plugins."""
    directories = list_plugin_config_directories()
    if name := os.environ.get("LEXSEM_CONF"):
        if not (directory := Path(name).expanduser().absolute()).is_dir():
            raise InputError(f"LEXSEM_CONF is {name}, which is not a directory.")
        directories.insert(0, directory)
    return directories


def read_group_options(group: str) -> dict[str, dict[str, Any]]:
    """Returns the content of each option of a config group by name, without composing it."""
    options: dict[str, dict[str, Any]] = {}
    for directory in (CONFIG_DIRECTORY, *list_external_config_directories()):
        for path in sorted((directory / group).glob("*.yaml")):
            options.setdefault(path.stem, _read_config_file(path))
    return options | build_registered_options().get(group, {})


def build_registered_options() -> dict[str, dict[str, dict[str, Any]]]:
    """Returns, by group and name, a `data` option for each registered reader and an `experiment` for each study.

    Raises:
        InputError: If one of these, or a plugin's config file, has the name of another option.
    """
    import_plugins()
    options = {
        "data": {name: _build_data_config(path) for name, path in READER_REGISTRY.items()},
        "experiment": {name: _build_experiment_config(name, path) for name, path in STUDY_REGISTRY.items()},
    }
    files = [path.relative_to(root) for root in list_plugin_config_directories() for path in root.glob("*/**/*.yaml")]
    files += [Path(group, f"{name}.yaml") for group, configs in options.items() for name in configs]
    for file in files:
        if (CONFIG_DIRECTORY / file).exists() or files.count(file) > 1:
            raise InputError(
                f"A plugin defines {file.parent.as_posix()}={file.stem}, which already exists. Choose another name."
            )
    return options


def _read_config_file(path: Path) -> dict[str, Any]:
    with suppress(yaml.YAMLError, UnicodeError):  # Hydra reports an invalid file if a command selects it.
        content = yaml.load(path.read_text(encoding="utf-8-sig"), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        if isinstance(content, dict):
            return content
    return {}


def _build_data_config(reader_path: str) -> dict[str, Any]:
    reader = {"_target_": reader_path.replace(":", "."), "_partial_": True}
    corpus = {"_target_": "lexsem.corpora.corpus.Corpus", "reader": reader, "path": "???", "language": None}
    return corpus | _get_default_settings(reader_path, argument_count=2)


def _build_experiment_config(name: str, study_path: str) -> dict[str, Any]:
    groups = {group: option for group, option in STUDY_DEFAULTS[name].items() if option}
    settings = _get_default_settings(study_path, argument_count=2 if "encoder" in groups else 1)
    return {
        "defaults": [*({f"override /{group}": option} for group, option in groups.items()), "_self_"],
        "name": name,
        "description": (inspect.getdoc(resolve_name(study_path)) or "").partition("\n")[0].removesuffix("."),
        "study": {"_target_": study_path.replace(":", ".")} | settings,
    }


def _get_default_settings(function_path: str, argument_count: int) -> dict[str, Any]:
    """Returns the defaults that YAML can express, after the first `argument_count` parameters, which the run passes."""
    signature = inspect.signature(resolve_name(function_path), annotation_format=Format.FORWARDREF)
    settings = {}
    for parameter in list(signature.parameters.values())[argument_count:]:
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            default = "???" if parameter.default is parameter.empty else parameter.default
            with suppress(yaml.YAMLError):
                settings[parameter.name] = yaml.safe_load(yaml.safe_dump(default))
    return settings
