"""Composes a part of a config, for a command that takes some of the settings of `train` or `evaluate`."""

from collections.abc import Collection, Sequence

import hydra
from omegaconf import OmegaConf, open_dict

from lexsem.cli import composed
from lexsem.cli.config_sources import CONFIG_DIRECTORY
from lexsem.cli.overrides import check_overrides
from lexsem.runner.instantiation import Config
from lexsem.runner.settings import resolve_config


def compose_sections(command: str, overrides: Sequence[str], keys: Collection[str]) -> tuple[Config, str]:
    """Returns the resolved sections of a config, and its `hydra.run.dir`.

    Args:
        command: `train` or `evaluate`.
        overrides: Arguments in Hydra's grammar.
        keys: The top-level keys to return, if the config has them. Other sections may lack mandatory values.

    Raises:
        InputError: An override is invalid, or a mandatory value of these sections is missing.
    """
    composed.register_resolvers()
    composed.register_config_sources()
    try:
        # Without an experiment, `check_overrides` accepts only `evaluate`.
        check_overrides(command if any(text.startswith("experiment=") for text in overrides) else "evaluate", overrides)
        with hydra.initialize_config_dir(str(CONFIG_DIRECTORY)):
            config = hydra.compose(command, list(overrides), return_hydra_config=True)
        directory = config.hydra.run.dir
        sections = [key for key, value in OmegaConf.to_container(config).items() if isinstance(value, dict)]  # type: ignore[union-attr]
        with open_dict(config):
            # Top-level values stay until the end, since a section may interpolate them.
            for key in set(sections).difference(keys):
                del config[key]
        return {key: value for key, value in resolve_config(config).items() if key in keys}, directory
    except Exception as error:
        if cause := composed.find_config_error(error):
            raise cause from None
        raise
