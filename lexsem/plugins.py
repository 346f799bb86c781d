"""The users' packages that `LEXSEM_PLUGINS` lists. Only the environment can add one: no config or checkpoint can."""

import os
from importlib import import_module
from pathlib import Path
from types import ModuleType

from lexsem.errors import InputError


def get_plugin_names() -> list[str]:
    """Returns the module names in `LEXSEM_PLUGINS`, which separates them with commas."""
    names = [name.strip() for name in os.environ.get("LEXSEM_PLUGINS", "").split(",") if name.strip()]
    for name in names:
        if not all(part.isidentifier() for part in name.split(".")):
            raise InputError(f"LEXSEM_PLUGINS lists {name!r}, which is not a package name. Write it as in `import`.")
    return list(dict.fromkeys(names))


def import_plugins() -> list[ModuleType]:
    """Imports the plugins, which runs their `register_*` decorators once in each process, and returns them."""
    return [_import_plugin(name) for name in get_plugin_names()]


def list_plugin_config_directories() -> list[Path]:
    """Returns the `conf` directory of each plugin package that has one."""
    paths = (Path(root, "conf") for plugin in import_plugins() for root in getattr(plugin, "__path__", ()))
    return [path.absolute() for path in paths if path.is_dir()]


def _import_plugin(name: str) -> ModuleType:
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise  # The plugin exists, and one of its own imports failed.
        raise InputError(
            f"LEXSEM_PLUGINS lists {name}, which cannot be found. Install it, or add its parent to PYTHONPATH."
        ) from None
